#include "formats/classes.h"

#include <strings.h>

#include "formats/values.h"

enum {
    SHORTEST_WORD = 3,   /* genotypes such as Aa and AA differ on purpose */
    MOST_COMPARED = 256, /* more classes than this are measurements */
};

#define ANSWERS "true|false|yes|no|active|inactive"

static gr_span_t without_period(gr_span_t text)
{
    text.length -= gr_span_ends(text, ".");
    return text;
}

/* The class that differs from a word only in letter case or a last period, or GR_NONE. */
static uint32_t find_lookalike(const gr_dictionary_t *names, gr_span_t word)
{
    word = without_period(word);
    uint32_t count = gr_dictionary_count(names);
    for (uint32_t id = 0; id < count && count <= MOST_COMPARED; id++) {
        gr_span_t name = without_period(gr_span_at(&names->texts, id));
        if (name.length == word.length && strncasecmp(name.text, word.text, word.length) == 0) {
            return id;
        }
    }
    return GR_NONE;
}

uint32_t gr_classes_find(const gr_database_t *database, gr_span_t text)
{
    const gr_dictionary_t *names = &database->class_names;
    char room[GR_VALUE_ROOM];
    text = gr_value_normal(gr_span_trim(text), room);
    uint32_t id = gr_dictionary_find(names, text.text, text.length);
    return id == GR_NONE && gr_span_is_any(without_period(text), ANSWERS)
               ? find_lookalike(names, text)
               : id;
}

int gr_classes_add(gr_database_t *database, gr_span_t cell, const gr_lines_t *file, size_t line)
{
    gr_dictionary_t *names = &database->class_names;
    cell = gr_value_bare(gr_span_trim(cell));
    uint32_t id = gr_classes_find(database, cell);
    if (id == GR_NONE && !gr_value_is_missing(cell)) {
        char room[GR_VALUE_ROOM];
        gr_span_t name = gr_value_normal(cell, room);
        uint32_t other = name.length >= SHORTEST_WORD ? find_lookalike(names, name) : GR_NONE;
        if (other != GR_NONE) {
            return GR_FAIL_AT(file->error, file->name, line,
                              "the class '%.*s' is nearly '%.80s', which came before: spell them "
                              "alike, or tell them apart by more than letter case or a period",
                              GR_SHOW(name), gr_dictionary_text(names, other));
        }
        GR_TRY(gr_dictionary_intern(names, name.text, name.length, &id));
    }
    return GR_PUSH(&database->classes, id);
}
