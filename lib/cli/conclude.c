#include "cli/conclude.h"

int gr_cli_conclude(gr_cli_t *self, gr_correction_t *correction)
{
    int status;
    gr_ranking_t *ranking;
    gr_buffer_t finding = {0};
    GR_CHECK(gr_correction_conclude(correction, &ranking));
    GR_CHECK(gr_cli_begin(self));
    GR_CHECK(gr_cli_write_ranking(self, ranking));
    gr_correction_explain(correction, &finding);
    gr_cli_say(self, "%s", gr_buffer_text(&finding));
out:
    gr_buffer_free(&finding);
    gr_ranking_free(ranking);
    return status;
}
