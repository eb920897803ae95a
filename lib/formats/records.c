#include "formats/records.h"

#include <stdio.h>

#include "core/limits.h"

/* Names the records before `end` that have no name yet by their numbers. */
static int number_names(gr_texts_t *names, uint32_t end)
{
    for (uint32_t record = gr_texts_count(names); record < end; record++) {
        char digits[16];
        GR_TRY(gr_texts_add(names, digits, (size_t)snprintf(digits, sizeof digits, "%u", record)));
    }
    return GR_OK;
}

int gr_records_add(gr_database_t *database, gr_span_t name, const gr_lines_t *lines)
{
    if (database->record_count == GR_MAX_RECORDS) {
        return GR_LINES_FAIL(lines, "more than the limit of %d records", GR_MAX_RECORDS);
    }
    gr_texts_t *names = &database->names;
    uint32_t record = database->record_count++;
    if (name.length == 0) {
        return gr_texts_count(names) > 0 ? number_names(names, record + 1) : GR_OK;
    }
    if (gr_texts_count(names) == 0 && gr_span_index(name) == record) {
        return GR_OK;
    }
    GR_TRY(number_names(names, record));
    return gr_texts_add(names, name.text, name.length);
}

int gr_records_require(size_t count, const gr_lines_t *lines)
{
    if (count > 0) {
        return GR_OK;
    }
    return GR_FAIL_AT(lines->error, lines->name, 0, "no records: the input %s",
                      lines->number == 0 ? "is empty"
                                         : "has only headers, comments or blank lines");
}
