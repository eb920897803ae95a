/* Counting a basis's features in one graph after another. */
#ifndef GR_FEATURES_COUNTER_H
#define GR_FEATURES_COUNTER_H

#include "core/error.h"
#include "data/graph.h"
#include "data/vector.h"

/* It has scratch space for each of `threads` workers. */
typedef struct gr_counter gr_counter_t;

/* The features are connected and distinct. They and the labels, which they share with the graphs to
 * be counted, must outlive the counter. The caller frees it even after a failure. */
int gr_counter_new(gr_counter_t **self, const gr_graphs_t *features, const gr_labels_t *labels,
                   unsigned threads);
void gr_counter_free(gr_counter_t *self);

/* The graph's vector, valid until that worker's next call. A graph with too many subgraphs gives
 * GR_ERR_DATA, for gr_counter_explain. */
int gr_counter_count(gr_counter_t *self, unsigned worker, const gr_graph_t *graph,
                     gr_vector_t *vector);

/* Passes a status on, with a message about the named record (NULL for a pattern) if it needs one.
 */
int gr_counter_explain(int status, const char *record, gr_error_t *error);

#endif
