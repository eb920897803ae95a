/* Correcting GraphRank p-values over the whole space of vectors.
 *
 * Mining chose the patterns by the very support that is tested, so their number is no measure of
 * the tests. Instead alpha is shared among the sizes, size s getting 1 / (s (s + 1)) of it (these
 * shares sum to 1), and then evenly among the C(s + m - 1, s) vectors of that size on m features.
 */
#ifndef GR_CORRECT_VECTOR_BOUND_H
#define GR_CORRECT_VECTOR_BOUND_H

#include "rank/ranking.h"
#include "stream/stream.h"

/* The logarithm of min(1, p s (s + 1) C(s + m - 1, s)); of 1 for size 0. */
double gr_vector_bound_adjust(double log_p, uint64_t size, uint32_t features);

/* Corrects the reader's patterns, and makes its dataset's family and summary describe the result:
 * the significant ones, or `all`. Refuses p-values for which the bound does not hold. The caller
 * frees the ranking even after a failure. */
int gr_vector_bound_correct(gr_reader_t *reader, double alpha, bool all, gr_ranking_t **ranking,
                            gr_error_t *error);

#endif
