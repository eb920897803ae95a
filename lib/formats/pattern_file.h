/* Patterns from a text file: a subgraph miner's output, plain gSpan text, or a count table. */
#ifndef GR_FORMATS_PATTERN_FILE_H
#define GR_FORMATS_PATTERN_FILE_H

#include "core/source.h"
#include "data/database.h"
#include "formats/legend.h"

/* All-zero is a valid empty one. Each list has an item a pattern, in the order of the file, but
 * either `graphs` or `vectors` stays empty. */
typedef struct {
    bool keep_vertices; /* set before reading: single vertices are listed too */

    unsigned parts; /* GR_HAS_GRAPH or GR_HAS_VECTOR */
    uint32_t count;
    gr_graphs_t graphs;   /* simple, with at least one edge; not always connected */
    gr_vectors_t vectors; /* over the database's basis */
    gr_texts_t names;     /* the file's, else the pattern's number in it from 0 */
    gr_u32s_t supports;   /* as the file claims them; GR_NONE where it does not */
    gr_offsets_t lines;
    uint32_t passed_over; /* single vertices and empty patterns, which are not listed */
    bool scored;          /* the file has p-values, or says that the choice was not blind */
} gr_pattern_file_t;

/* Reads the whole source. Labels are decoded by the legend, unless it is NULL, and are added to the
 * database's. A table is read only for a database with vectors, and may count only its features. A
 * file with no pattern at all is an error. */
int gr_pattern_file_read(gr_pattern_file_t *self, gr_database_t *database, gr_source_t *source,
                         const gr_legend_t *legend, gr_error_t *error);

void gr_pattern_file_free(gr_pattern_file_t *self);

#endif
