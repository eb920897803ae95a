/* The files of a TUDataset, each a list with one entry a line. */
#ifndef GR_FORMATS_TU_FILES_H
#define GR_FORMATS_TU_FILES_H

#include "formats/lines.h"

/* Appends what the dataset's paths have in common, such as "data/MUTAG/MUTAG". */
int gr_tu_find_prefix(gr_buffer_t *prefix, const char *path, gr_error_t *error);

/* Sets `path` to PREFIX_PART.txt, or to its compressed form; false if there is none. */
bool gr_tu_find_part(gr_buffer_t *path, const char *prefix, const char *part);

/* All-zero is safe to free. Once opened it must stay where it is. */
typedef struct {
    gr_buffer_t path;
    gr_source_t source;
    gr_lines_t lines;
    bool present;
} gr_tu_file_t;

/* Opens such a part. Its absence is an error only if `required`. */
int gr_tu_file_open(gr_tu_file_t *self, const char *prefix, const char *part, bool required,
                    gr_error_t *error);

/* 1 with the `count` whole numbers on the next line, or 0 at the end. */
int gr_tu_file_numbers(gr_tu_file_t *self, uint32_t *numbers, size_t count);

/* The label of the vertex or edge that `owner` has just given; `fallback` if the file is absent. */
int gr_tu_file_label(gr_tu_file_t *self, const gr_tu_file_t *owner, const char *fallback,
                     gr_dictionary_t *labels, uint32_t *label);

/* Fails if labels are left when `owner` has ended. */
int gr_tu_file_check_end(gr_tu_file_t *self, const gr_tu_file_t *owner);

void gr_tu_file_free(gr_tu_file_t *self);

#endif
