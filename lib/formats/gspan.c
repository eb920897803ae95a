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

int gr_gspan_read(gr_database_t *database, gr_source_t *source, uint64_t *simplified,
                  gr_error_t *error)
{
    int status;
    gr_gspan_parser_t parser = {.labels = &database->labels, .simplified = simplified};
    gr_gspan_entry_t entry;
    GR_CHECK(gr_lines_open(&parser.lines, source, error));
    while ((status = gr_gspan_parser_next(&parser, &entry)) > 0) {
        GR_CHECK(gr_records_add(database, entry.name, &parser.lines));
        GR_CHECK(add_vertex_ids(database, entry.vertex_ids));
        GR_CHECK(gr_graphs_add(&database->graphs, &entry.graph));
    }
    if (status == 0 && database->record_count == 0) {
        status = GR_FAIL_AT(error, source->name, 0, "no records: %s",
                            parser.lines.number == 0 ? "the input is empty"
                                                     : "each graph starts with a line 't # NAME'");
    }
out:
    gr_gspan_parser_free(&parser);
    return status;
}
