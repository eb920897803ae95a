/* Fisher's test on a family of patterns, with a correction for their number.
 *
 * A correction is made, fed by gr_correction_mine or gr_correction_read, and concluded. A shard's
 * is saved instead (tally.h). docs/corrections.md defines the methods. */
#ifndef GR_CORRECT_CORRECTION_H
#define GR_CORRECT_CORRECTION_H

#include "core/parallel.h"
#include "correct/fisher.h"
#include "rank/ranking.h"
#include "stream/stream.h"

enum {
    GR_MAX_PERMUTATIONS = 1000000
};

typedef enum {
    GR_METHOD_TARONE,
    GR_METHOD_BONFERRONI,
    GR_METHOD_WESTFALL_YOUNG,
    GR_METHOD_FDR,
} gr_method_t;

/* How Tarone's root is found: in one search whose support rises, or by a search at each support
 * from above. */
typedef enum {
    GR_SEARCH_INCREMENTAL,
    GR_SEARCH_DECREMENTAL,
} gr_root_search_t;

typedef struct {
    gr_method_t method;
    gr_alternative_t alternative;
    gr_root_search_t search;
    double alpha;
    const char *positive;  /* as for gr_split_init */
    bool closed;           /* report closed patterns, and count each occurrence set once */
    bool all;              /* report every pattern tested */
    uint32_t max_vertices; /* 0 for no limit */
    uint32_t permutations;
    uint64_t seed;

    unsigned threads;
    gr_progress_t *progress; /* may be NULL */
} gr_correction_options_t;

/* Refuses options that make no sense, as GR_ERR_USAGE. */
int gr_correction_check(const gr_correction_options_t *options, gr_error_t *error);

typedef struct gr_correction gr_correction_t;

/* The dataset must outlive the correction, which makes its family and its summary describe the
 * result. Patterns that the classes helped to choose are refused. The caller frees the correction
 * even after a failure. */
int gr_correction_new(gr_correction_t **self, gr_dataset_t *dataset,
                      const gr_correction_options_t *options, gr_error_t *error);
void gr_correction_free(gr_correction_t *self);

/* For a dataset without patterns: tests its closed sub-vectors if it has vectors, else its
 * subgraphs; where it has a shard, that part of them. */
int gr_correction_mine(gr_correction_t *self, gr_error_t *error);

/* Tests the patterns of the reader that gave the dataset, none of which it has yet given. */
int gr_correction_read(gr_correction_t *self, gr_reader_t *reader, gr_error_t *error);

/* Gives the patterns to report, unsorted. The caller frees the ranking even after a failure. */
int gr_correction_conclude(gr_correction_t *self, gr_ranking_t **ranking);

/* After concluding: appends the finding as one line, which explains an empty result. */
void gr_correction_explain(const gr_correction_t *self, gr_buffer_t *text);

#endif
