/* Small random databases, and brute-force answers that share no logic with the library. */
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include "search/tree.h"

/* Up to 24 small graphs rich in rings, symmetry and repeated labels, some disconnected or empty,
 * each of class "0" or "1" (ids 0 and 1). */
void random_graph_database(gr_database_t *database, uint64_t seed);

/* Up to 64 short count vectors, many repeated, with classes likewise. */
void random_vector_database(gr_database_t *database, uint64_t seed);

typedef struct {
    uint64_t records; /* a bit for each record that holds the pattern */
    uint32_t support;
    bool closed;
} oracle_pattern_t;

/* Every pattern within some bounds; with bounds.closed, only the closed ones. */
typedef struct {
    GR_ARRAY(oracle_pattern_t) patterns;
    gr_graphs_t graphs;   /* by pattern, from oracle_subgraphs */
    gr_vectors_t vectors; /* by pattern, from oracle_subvectors */
    gr_dictionary_t keys; /* by pattern: a form equal exactly for equal patterns */
} oracle_t;

/* These take any database of up to 64 records, each of up to 16 vertices and 20 edges. */
void oracle_subgraphs(oracle_t *self, const gr_database_t *database, const gr_bounds_t *bounds);
void oracle_subvectors(oracle_t *self, const gr_database_t *database, const gr_bounds_t *bounds);

/* The index of the pattern with this one's graph (if it has one) or vector, or GR_NONE. */
uint32_t oracle_find(const oracle_t *self, const gr_pattern_t *pattern);

void oracle_free(oracle_t *self);

/* Searches the tree and fails the test unless it gives exactly the oracle's patterns, each once,
 * with the right support, records and closedness. */
void oracle_check_tree(const oracle_t *self, const gr_tree_t *tree, unsigned threads);

#endif
