#include "formats/gspan.h"

#include "formats/gspan_parser.h"
#include "formats/records.h"

/* Ids are stored only once some record has other ids than 0, 1, 2, ... */
static int add_vertex_ids(gr_database_t *database, gr_span_t ids)
{
    if (ids.length == 0 && gr_texts_count(&database->vertex_ids) == 0) {
        return GR_OK;
    }
    while (gr_texts_count(&database->vertex_ids) + 1 < database->record_count) {
        GR_TRY(gr_texts_add(&database->vertex_ids, "", 0));
    }
    return gr_texts_add(&database->vertex_ids, ids.text, ids.length);
}

int gr_gspan_read_lines(gr_database_t *database, gr_lines_t *lines, uint64_t *simplified)
{
    int status;
    gr_gspan_parser_t parser = {.lines = lines, .labels = &database->labels};
    parser.simplified = simplified;
    gr_gspan_entry_t entry;
    while ((status = gr_gspan_parser_next(&parser, &entry)) > 0) {
        GR_CHECK(gr_records_add(database, entry.name, lines));
        GR_CHECK(add_vertex_ids(database, entry.vertex_ids));
        GR_CHECK(gr_graphs_add(&database->graphs, &entry.graph));
    }
    GR_CHECK(status);
    status = gr_records_require(database->record_count, lines);
out:
    gr_gspan_parser_free(&parser);
    return status;
}

int gr_gspan_read(gr_database_t *database, gr_source_t *source, uint64_t *simplified,
                  gr_error_t *error)
{
    gr_lines_t lines;
    int status = gr_lines_open(&lines, source, error);
    if (status >= 0) {
        status = gr_gspan_read_lines(database, &lines, simplified);
    }
    gr_lines_free(&lines);
    return status;
}
