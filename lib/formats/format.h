/* The formats of users' files, and how a file's name or first lines tell them apart. */
#ifndef GR_FORMATS_FORMAT_H
#define GR_FORMATS_FORMAT_H

#include "formats/lines.h"

#define GR_FORMAT_NAMES "gspan|tu|table|baskets|smiles|sdf"

typedef enum {
    GR_FORMAT_GSPAN,
    GR_FORMAT_TU,
    GR_FORMAT_TABLE,
    GR_FORMAT_BASKETS,
    GR_FORMAT_SMILES,
    GR_FORMAT_SDF,
    GR_FORMAT_UNKNOWN,
} gr_format_t;

const char *gr_format_name(gr_format_t format);

/* By the extension, before any .gz or .zst. A folder is a TUDataset. */
gr_format_t gr_format_of_path(const char *path);

/* By the lines still to be read, for the formats that cannot be mistaken: gSpan text and SDF. */
gr_format_t gr_format_of_lines(const gr_lines_t *lines);

#endif
