/* Reusing the work on one pattern for the next, where they share their first edges.
 *
 * The latest pattern is kept as a stack of edges. Each level holds, for each small record, those
 * embeddings of the edges so far that have been needed; it asks the level below for more on demand.
 * In a miner's order a pattern then costs about one edge's work. */
#ifndef GR_MATCH_TRAIL_H
#define GR_MATCH_TRAIL_H

#include "match/hosts.h"

enum {
    GR_TRAIL_VERTICES = 64, /* larger patterns and hosts are left to a plain search */
};

enum {
    GR_TRAIL_ABSENT,
    GR_TRAIL_PRESENT,
    GR_TRAIL_UNKNOWN,
};

typedef struct gr_trail_level gr_trail_level_t;

/* All-zero is valid, for no records. */
typedef struct {
    uint32_t record_count, record_capacity;
    GR_ARRAY(gr_trail_level_t) levels;
    uint32_t depth; /* the levels in use: one for vertex 0, then one an edge */
    uint64_t clock;
    size_t bytes;
} gr_trail_t;

/* Forgets all, and turns to other records, numbered from 0. */
void gr_trail_restart(gr_trail_t *self, uint32_t record_count);
void gr_trail_free(gr_trail_t *self);

/* Moves to a pattern, and takes out of `records` those known to lack a part of it. Returns 1 if it
 * shares enough with the last one for gr_trail_test to pay, else 0. */
int gr_trail_follow(gr_trail_t *self, const gr_graph_t *pattern, uint64_t *records);

/* Looks for the pattern in a record, and returns a GR_TRAIL_ value. */
int gr_trail_test(gr_trail_t *self, uint32_t record, const gr_host_t *host);

/* Notes the records that turned out to hold the pattern. */
int gr_trail_conclude(gr_trail_t *self, const uint64_t *records);

#endif
