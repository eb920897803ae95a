/* Putting the output of several threads into the order of one.
 *
 * Each piece of a search writes to a segment, and segments are chained in output order. The first
 * writes straight through. The others hold their patterns back, beyond a budget in a temporary
 * file, so that no thread waits for another and memory does not grow with the output. */
#ifndef GR_SEARCH_SEQUENCE_H
#define GR_SEARCH_SEQUENCE_H

#include <pthread.h>
#include <stdio.h>

#include "search/search.h"
#include "stream/pattern_list.h"

typedef struct gr_segment gr_segment_t;

typedef struct {
    const gr_search_t *search;
    pthread_mutex_t lock;
    gr_segment_t *first;
    size_t held_bytes, budget;
    FILE *spill;
    size_t spill_size;
} gr_sequence_t;

/* Starts with one segment, `first`. */
int gr_sequence_init(gr_sequence_t *self, const gr_search_t *search);
void gr_sequence_free(gr_sequence_t *self);

/* A new segment right after `segment`, or NULL for want of memory. */
gr_segment_t *gr_sequence_split(gr_sequence_t *self, gr_segment_t *segment);

/* Only a segment's one owner calls these, and `finish` gives it up. */
int gr_sequence_add(gr_sequence_t *self, gr_segment_t *segment, const gr_pattern_t *pattern,
                    gr_error_t *error);
int gr_sequence_finish(gr_sequence_t *self, gr_segment_t *segment, gr_error_t *error);

#endif
