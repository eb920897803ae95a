/* Probabilities travel as natural logarithms; these turn them into text and back. */
#ifndef GR_CORE_LOGP_H
#define GR_CORE_LOGP_H

#include "core/buffer.h"

/* exp(log_value) in the manner of %g with `digits` (1 to 15) significant digits, at any depth:
 * "1.09e-10220". Only -infinity gives "0". */
void gr_buffer_add_exp(gr_buffer_t *self, double log_value, int digits);

/* A finite value in the manner of %g, several times faster than printf. */
void gr_buffer_add_real(gr_buffer_t *self, double value, int digits);

/* The logarithm of a non-negative decimal such as "0.05" or "1e-5000"; false if it is not one. */
bool gr_parse_log(const char *text, double *log_value);

#endif
