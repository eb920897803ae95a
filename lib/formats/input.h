/* Opening what every tool reads: a stream, or gSpan text as a stream without patterns. */
#ifndef GR_FORMATS_INPUT_H
#define GR_FORMATS_INPUT_H

#include "stream/stream.h"

/* All-zero is safe to free. Once opened it must stay where it is. */
typedef struct {
    gr_source_t source;
    gr_dataset_t dataset;
    gr_reader_t reader; /* gives the patterns */
} gr_input_t;

/* NULL or "-" is standard input. The path must outlive the input. */
int gr_input_open(gr_input_t *self, const char *path, gr_error_t *error);
void gr_input_free(gr_input_t *self);

#endif
