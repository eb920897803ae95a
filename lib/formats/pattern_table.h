/* What the two readers behind gr_pattern_file_read share. */
#ifndef GR_FORMATS_PATTERN_TABLE_H
#define GR_FORMATS_PATTERN_TABLE_H

#include "formats/lines.h"
#include "formats/pattern_file.h"

/* Headings and comments that show that the patterns were scored. */
#define GR_SCORE_WORDS "p|pvalue|p-value|p_value|log10_p|adjusted"

/* Lists a pattern whose graph or vector has been added. */
int gr_pattern_file_add(gr_pattern_file_t *self, const gr_lines_t *lines, gr_span_t name,
                        uint32_t support, size_t line);

/* Reads a count table, taking over the lines. */
int gr_pattern_table_read(gr_pattern_file_t *self, const gr_basis_t *basis, gr_lines_t *lines);

#endif
