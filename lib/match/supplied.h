/* Patterns from elsewhere, carried into a database's terms and counted in it. They are held in
 * memory, compactly, because their labels and their standing precede them in a stream. */
#ifndef GR_MATCH_SUPPLIED_H
#define GR_MATCH_SUPPLIED_H

#include "core/parallel.h"
#include "match/matcher.h"
#include "stream/pattern_list.h"

/* All-zero is a valid empty one. */
typedef struct {
    const char *file;       /* for messages */
    gr_pattern_list_t list; /* named graphs or vectors, with the supports claimed for them */
    gr_offsets_t starts;    /* where each queueful of patterns starts in the list */
    gr_offsets_t lines;     /* by pattern; empty for a stream */
    uint32_t passed_over;   /* single vertices and empty patterns */
    bool scored;            /* a text file has p-values, or says that its choice was not blind */
    gr_dataset_t origin;    /* the stream that they came from; empty for a text file */

    /* Set by gr_supplied_count. */
    gr_u32s_t supports; /* by pattern; GR_NONE for one that repeats an earlier one */
    uint64_t repeated, absent;
    uint32_t lowest_support;
    bool claims_hold; /* every pattern came with the support that it has here */
} gr_supplied_t;

/* Reads a miner's output, a count table, or a stream's patterns or else its records. Their labels
 * are added to the target's. `legend` is the path of a file from gr-view --labels, or NULL. */
int gr_supplied_load(gr_supplied_t *self, gr_dataset_t *target, const char *path,
                     const char *legend, gr_error_t *error);

/* The matcher is for the same database, the list's parts and as many threads. */
int gr_supplied_count(gr_supplied_t *self, const gr_database_t *database, gr_matcher_t *matcher,
                      unsigned threads, gr_progress_t *progress, gr_error_t *error);

void gr_supplied_free(gr_supplied_t *self);

#endif
