/* The end of a correction, which gr-tarone and gr-merge share. */
#ifndef GR_CLI_CONCLUDE_H
#define GR_CLI_CONCLUDE_H

#include "cli/cli.h"
#include "correct/correction.h"

/* Concludes a correction of the input's dataset, writes the result and says what was found. */
int gr_cli_conclude(gr_cli_t *self, gr_correction_t *correction);

#endif
