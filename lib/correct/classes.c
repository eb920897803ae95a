#include "correct/classes.h"

#include <math.h>
#include <strings.h>

#include "formats/span.h"

enum {
    MOST_LISTED = 8 /* classes in a message */
};

/* The classes that records have. The dictionary may hold more, after records were dropped. */
typedef struct {
    const gr_dictionary_t *names;
    gr_u32s_t ids;
    gr_buffer_t listing;
} present_t;

static int find_present(present_t *self, const gr_database_t *database, gr_error_t *error)
{
    bool *seen;
    int status = GR_OK;
    self->names = &database->class_names;
    GR_TRY(GR_ALLOC(seen, gr_dictionary_count(self->names)));
    for (size_t record = 0; record < database->classes.count; record++) {
        uint32_t id = database->classes.items[record];
        if (id != GR_NONE && !seen[id]) {
            seen[id] = true;
            GR_CHECK(GR_PUSH(&self->ids, id));
        }
    }
    if (self->ids.count == 0) {
        status = GR_FAIL(error, GR_ERR_DATA,
                         "the records have no classes: give them with --classes FILE, or with "
                         "gr-import --class-column NAME");
    }
out:
    free(seen);
    return status;
}

static void free_present(present_t *self)
{
    GR_RELEASE(&self->ids);
    gr_buffer_free(&self->listing);
}

static const char *name_at(const present_t *self, size_t index)
{
    return gr_dictionary_text(self->names, self->ids.items[index]);
}

static const char *list_present(present_t *self)
{
    for (size_t i = 0; i < GR_MIN(self->ids.count, MOST_LISTED); i++) {
        gr_buffer_printf(&self->listing, "%s'%.40s'", i > 0 ? ", " : "", name_at(self, i));
    }
    if (self->ids.count > MOST_LISTED) {
        gr_buffer_printf(&self->listing, " and %zu more", self->ids.count - MOST_LISTED);
    }
    return gr_buffer_text(&self->listing);
}

/* NAN for anything but a decimal number. */
static double number_in(const char *text)
{
    double value;
    return gr_span_real(gr_span_trim(gr_span_of(text)), &value) ? value : NAN;
}

static bool same_value(const char *a, const char *b)
{
    return strcmp(a, b) == 0 || number_in(a) == number_in(b);
}

static bool same_word(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0 || number_in(a) == number_in(b);
}

/* Returns how many classes match. */
static size_t mark_matches(const present_t *present, const char *name,
                           bool (*same)(const char *, const char *), bool *marked)
{
    size_t matches = 0;
    for (size_t i = 0; i < present->ids.count; i++) {
        if (same(name_at(present, i), name)) {
            marked[present->ids.items[i]] = true;
            matches++;
        }
    }
    return matches;
}

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static int mark_list(present_t *present, const char *list, bool *marked, gr_error_t *error)
{
    char *copy = strdup(list);
    int status = copy != NULL ? GR_OK : GR_ERR_MEMORY;
    for (char *rest = copy; rest != NULL && status == GR_OK;) {
        const char *name = trim(strsep(&rest, ","));
        if (mark_matches(present, name, same_value, marked) == 0 &&
            mark_matches(present, name, same_word, marked) == 0) {
            status = GR_FAIL(error, GR_ERR_DATA, "no record has the class '%.80s': choose among %s",
                             name, list_present(present));
        }
    }
    free(copy);
    return status;
}

static int mark_cutoff(const present_t *present, const char *expression, bool *marked,
                       gr_error_t *error)
{
    bool inclusive = expression[1] == '=';
    double cutoff = number_in(expression + 1 + inclusive);
    if (isnan(cutoff)) {
        return GR_FAIL(error, GR_ERR_USAGE, "'%.80s' is not a cut-off: write one such as '>=7'",
                       expression);
    }
    for (size_t i = 0; i < present->ids.count; i++) {
        double value = number_in(name_at(present, i));
        if (isnan(value)) {
            return GR_FAIL(error, GR_ERR_DATA,
                           "the class '%.80s' is not a number, so '%.80s' cannot place it: list "
                           "the classes by name, or leave that one blank in the input",
                           name_at(present, i), expression);
        }
        marked[present->ids.items[i]] =
            value == cutoff ? inclusive : (value > cutoff) == (expression[0] == '>');
    }
    return GR_OK;
}

/* A pair such as 1 and 2 is left to the user: conventions differ on which is the case. */
static int mark_default(present_t *present, bool *marked, gr_error_t *error)
{
    static const char *const pairs[][2] = {
        {"1", "0"}, {"1", "-1"}, {"true", "false"}, {"yes", "no"}, {"active", "inactive"}};
    for (size_t pair = 0; pair < GR_LENGTH(pairs); pair++) {
        size_t i = 0;
        while (i < present->ids.count && (same_word(name_at(present, i), pairs[pair][0]) ||
                                          same_word(name_at(present, i), pairs[pair][1]))) {
            i++;
        }
        if (i == present->ids.count) {
            mark_matches(present, pairs[pair][0], same_word, marked);
            return GR_OK;
        }
    }
    return GR_FAIL(error, GR_ERR_DATA,
                   "the classes are %s: say which are positive, as in --positive '%s%.40s'",
                   list_present(present),
                   present->ids.count > MOST_LISTED && !isnan(number_in(name_at(present, 0))) ? ">="
                                                                                              : "",
                   name_at(present, 0));
}

static int mark(present_t *present, const char *expression, bool *marked, gr_error_t *error)
{
    memset(marked, 0, gr_dictionary_count(present->names) * sizeof *marked);
    if (expression == NULL) {
        return mark_default(present, marked, error);
    }
    /* A class may itself be called "<10" or "weak, doubtful". */
    if (mark_matches(present, expression, same_value, marked) > 0) {
        return GR_OK;
    }
    if (expression[0] == '<' || expression[0] == '>') {
        return mark_cutoff(present, expression, marked, error);
    }
    return mark_list(present, expression, marked, error);
}

int gr_classes_mark(const gr_database_t *database, const char *expression, bool *marked,
                    gr_error_t *error)
{
    present_t present = {0};
    int status = find_present(&present, database, error);
    if (status == GR_OK) {
        status = mark(&present, expression, marked, error);
    }
    free_present(&present);
    return status;
}

static int place_records(gr_split_t *self, const gr_database_t *database, const bool *marked,
                         gr_error_t *error)
{
    for (uint32_t id = 0; id < gr_dictionary_count(&database->class_names); id++) {
        GR_TRY(marked[id] ? GR_PUSH(&self->positive_classes, id) : GR_OK);
    }
    GR_TRY(GR_ALLOC(self->positive, database->record_count));
    GR_TRY(GR_ALLOC(self->left_out, database->record_count));
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint32_t id = gr_database_class(database, record);
        self->left_out[record] = id == GR_NONE;
        self->positive[record] = id != GR_NONE && marked[id];
        self->unclassified += self->left_out[record];
        self->positives += self->positive[record];
    }
    self->negatives = database->record_count - self->unclassified - self->positives;
    if (self->unclassified == 0) {
        free(self->left_out);
        self->left_out = NULL;
    }
    if (self->positives == 0 || self->negatives == 0) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "all %u records with a class are %s, which leaves one class only: choose a "
                       "--positive that parts them",
                       self->positives + self->negatives,
                       self->positives > 0 ? "positive" : "negative");
    }
    return GR_OK;
}

int gr_split_init(gr_split_t *self, const gr_database_t *database, const char *expression,
                  gr_error_t *error)
{
    int status;
    present_t present = {0};
    bool *marked = NULL;
    *self = (gr_split_t){0};
    GR_CHECK(find_present(&present, database, error));
    if (present.ids.count == 1) {
        GR_CHECK(GR_FAIL(error, GR_ERR_DATA,
                         "the records have one class only, %s, and Fisher's test compares two: "
                         "keep both classes in the database",
                         list_present(&present)));
    }
    GR_CHECK(GR_ALLOC(marked, gr_dictionary_count(present.names)));
    GR_CHECK(mark(&present, expression, marked, error));
    GR_CHECK(place_records(self, database, marked, error));
out:
    free(marked);
    free_present(&present);
    return status;
}

int gr_split_by_ids(gr_split_t *self, const gr_database_t *database, const gr_u32s_t *ids,
                    gr_error_t *error)
{
    bool *marked;
    *self = (gr_split_t){0};
    GR_TRY(GR_ALLOC(marked, gr_dictionary_count(&database->class_names)));
    for (size_t i = 0; i < ids->count; i++) {
        marked[ids->items[i]] = true;
    }
    int status = place_records(self, database, marked, error);
    free(marked);
    return status;
}

void gr_split_free(gr_split_t *self)
{
    free(self->positive);
    free(self->left_out);
    GR_RELEASE(&self->positive_classes);
    *self = (gr_split_t){0};
}
