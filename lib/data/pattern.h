/* A pattern with its scores, and what all the patterns of one stream have in common. */
#ifndef GR_DATA_PATTERN_H
#define GR_DATA_PATTERN_H

#include "core/buffer.h"
#include "data/graph.h"
#include "data/vector.h"

/* The parts of a gr_pattern_t that a family fills in. Every pattern has a support. */
enum {
    GR_HAS_GRAPH = 1 << 0,
    GR_HAS_VECTOR = 1 << 1, /* with a graph, it is the graph that the support counts */
    GR_HAS_NAME = 1 << 2,
    GR_HAS_EXPECTED = 1 << 3,
    GR_HAS_PVALUE = 1 << 4,
    GR_HAS_POSITIVES = 1 << 5,
    GR_HAS_CORRECTION = 1 << 6, /* log_adjusted and significant */
    GR_HAS_OCCURRENCES = 1 << 7,
    GR_HAS_EMBEDDINGS = 1 << 8,
    GR_HAS_ANY = (1 << 9) - 1,
};

/* A view: it owns nothing. Logarithms are natural. */
typedef struct {
    gr_graph_t graph;
    gr_vector_t vector;
    const char *name;
    uint32_t support;
    uint32_t positives; /* the rest of the support are negatives */
    double log_expected;
    double log_p;
    double log_adjusted; /* NAN where the method gives none */
    bool significant;
    const uint32_t *occurrences; /* `support` record numbers, ascending */
    const uint32_t *embeddings;  /* each a record number, then the image of every vertex */
    uint32_t embedding_count;
} gr_pattern_t;

/* Appends the name of a stream's `serial`th pattern (from 0): its own, or its number from 1. */
static inline void gr_pattern_add_name(const gr_pattern_t *self, uint64_t serial, gr_buffer_t *text)
{
    if (self->name != NULL && self->name[0] != '\0') {
        gr_buffer_add_text(text, self->name);
    } else {
        gr_buffer_add_number(text, serial + 1);
    }
}

/* What gave the p-values. */
typedef enum {
    GR_SCORE_NONE,
    GR_SCORE_EXACT,
    GR_SCORE_SIMPLIFIED,
    GR_SCORE_LOWER_BOUND,
    GR_SCORE_UPPER_BOUND,
    GR_SCORE_FISHER,
} gr_score_t;

/* Whether these records' classes had a say in the choice of the patterns. */
typedef enum {
    GR_SELECTION_BLIND,
    GR_SELECTION_BY_CLASS,   /* mined from some classes alone, or filtered by a test */
    GR_SELECTION_UNVERIFIED, /* from a text file that does not show how they were chosen */
} gr_selection_t;

/* All-zero means that the stream has no pattern section. */
typedef struct {
    unsigned parts; /* GR_HAS_... */
    gr_score_t score;
    gr_selection_t selection;

    /* The bounds of the search that found them; 0 for none or unknown. */
    uint32_t min_support, max_vertices, max_edges;
    bool closed;
    bool supplied; /* matched from elsewhere, not mined here */
    bool partial;  /* some that lie within the bounds were since dropped */
    bool ranked;   /* best first */

    /* With GR_HAS_POSITIVES: supports count only records that have a class, and these are the
     * ids of the positive classes, ascending. */
    gr_u32s_t positive_classes;
} gr_family_t;

#endif
