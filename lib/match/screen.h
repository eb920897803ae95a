/* Ruling out records that have too few of some edge or two-edge path to hold a pattern. */
#ifndef GR_MATCH_SCREEN_H
#define GR_MATCH_SCREEN_H

#include "match/hosts.h"

/* A set of records for each bucket of a hash table. All-zero is safe to free. */
typedef struct {
    uint64_t *sets;
    uint64_t *unscreened; /* records with a hub, whose paths are too many to list */
    size_t words;
    unsigned bucket_bits;
} gr_screen_t;

/* One thread's scratch space. All-zero is valid. */
typedef struct {
    gr_u32s_t keys, buckets;
    uint8_t *repeats; /* by bucket; zero between calls */
} gr_screen_scratch_t;

int gr_screen_init(gr_screen_t *self, const gr_hosts_t *hosts, gr_screen_scratch_t *scratch);
void gr_screen_free(gr_screen_t *self);
void gr_screen_scratch_free(gr_screen_scratch_t *self);

/* Takes some of the records that lack the pattern out of a part of a set, from word `first` on. */
int gr_screen_apply(const gr_screen_t *self, const gr_host_t *pattern, size_t first, size_t words,
                    uint64_t *records, gr_screen_scratch_t *scratch);

#endif
