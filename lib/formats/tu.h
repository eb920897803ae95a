/* TUDataset folders: NAME_A.txt and NAME_graph_indicator.txt, with optional files of labels. */
#ifndef GR_FORMATS_TU_H
#define GR_FORMATS_TU_H

#include "data/database.h"

/* Reads a folder, or the dataset of one NAME_A.txt, into an empty database, with its graph labels
 * as classes if `classes` asks for them. `simplified` is as for gr_gspan_read. */
int gr_tu_read(gr_database_t *database, const char *path, bool classes, uint64_t *simplified,
               gr_error_t *error);

#endif
