/* Synthetic databases with planted subgraphs, as in section 7.1.2 of the GraphRank paper. */
#ifndef GR_SYNTH_SYNTH_H
#define GR_SYNTH_SYNTH_H

#include "data/database.h"

enum {
    GR_SYNTH_MAX_BLOCK_SIZE = 1000,
    GR_SYNTH_MAX_SETTING = 1000000, /* of the others, but for `graphs` */
};

/* Sizes are numbers of edges. Every count is at least 1. */
typedef struct {
    uint64_t seed;
    uint32_t vertex_labels, edge_labels; /* |Lv|, |Le| */
    uint32_t block_count, block_size;    /* m, zB */
    uint32_t planted_count;              /* k */
    double planted_size;                 /* zA, a Poisson mean */
    uint32_t graphs;                     /* |D| */
    double graph_size;                   /* zG, a Poisson mean */
    double plant_probability;            /* PA */
} gr_synth_options_t;

/* The paper's values. */
gr_synth_options_t gr_synth_defaults(void);

/* What a database was made of, with its labels. No two blocks are isomorphic, nor two planted
 * subgraphs. All-zero is safe to free. */
typedef struct {
    gr_graphs_t blocks, planted;
} gr_synth_parts_t;

/* Fills an empty database and parts. A record's class is "1" if a subgraph was planted in it, else
 * "0". Records draw independently, so asking for more leaves the earlier ones as they were. */
int gr_synth_generate(gr_database_t *database, gr_synth_parts_t *parts,
                      const gr_synth_options_t *options, gr_error_t *error);

void gr_synth_parts_free(gr_synth_parts_t *self);

#endif
