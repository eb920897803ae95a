#include "formats/classes.h"

#include "formats/values.h"

uint32_t gr_classes_find(const gr_database_t *database, gr_span_t text)
{
    static const char *const truths[] = {"TRUE", "True", "true", "FALSE", "False", "false"};
    const gr_dictionary_t *names = &database->class_names;
    char room[GR_VALUE_ROOM];
    text = gr_value_normal(gr_span_trim(text), room);
    uint32_t id = gr_dictionary_find(names, text.text, text.length);
    for (size_t i = 0; i < GR_LENGTH(truths) && id == GR_NONE; i++) {
        if (gr_span_is(text, truths[i])) {
            id = gr_dictionary_find(names, truths[i], text.length);
        }
    }
    return id;
}

int gr_classes_add(gr_database_t *database, gr_span_t cell)
{
    cell = gr_value_bare(gr_span_trim(cell));
    uint32_t id = gr_classes_find(database, cell);
    if (id == GR_NONE && !gr_value_is_missing(cell)) {
        char room[GR_VALUE_ROOM];
        gr_span_t name = gr_value_normal(cell, room);
        GR_TRY(gr_dictionary_intern(&database->class_names, name.text, name.length, &id));
    }
    return GR_PUSH(&database->classes, id);
}
