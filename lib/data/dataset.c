#include "data/dataset.h"

#include <stdarg.h>
#include <stdio.h>

void gr_dataset_free(gr_dataset_t *self)
{
    gr_texts_free(&self->provenance);
    gr_database_free(&self->database);
    gr_priors_free(&self->priors);
    GR_RELEASE(&self->family.positive_classes);
    gr_facts_free(&self->import_summary);
    gr_facts_free(&self->summary);
    gr_buffer_free(&self->tally);
    gr_texts_free(&self->unknown_before);
    gr_texts_free(&self->unknown_after);
    *self = (gr_dataset_t){0};
}

static bool starts_with_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && (text[length] == ' ' || text[length] == '\0');
}

bool gr_dataset_ran(const gr_dataset_t *self, const char *tool, const char *option)
{
    for (uint32_t stage = 0; stage < gr_texts_count(&self->provenance); stage++) {
        const char *line = gr_texts_get(&self->provenance, stage);
        if (tool != NULL && !starts_with_word(line, tool)) {
            continue;
        }
        while ((line = strchr(line, ' ')) != NULL) {
            if (starts_with_word(++line, option)) {
                return true;
            }
        }
    }
    return false;
}

bool gr_dataset_had_background(const gr_dataset_t *self)
{
    return self->priors.separate || gr_dataset_ran(self, "gr-priors", "--background") ||
           gr_dataset_ran(self, "gr-priors", "--load");
}

int gr_dataset_require(const gr_dataset_t *self, unsigned needs, gr_error_t *error)
{
    if ((needs & GR_NEED_WHOLE) && self->shard.count > 0) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "this is only shard %u/%u of a search: join all the shards with gr-merge",
                       self->shard.index, self->shard.count);
    }
    bool vectors = gr_database_has_vectors(&self->database);
    const struct {
        unsigned need;
        bool met;
        const char *message;
    } checks[] = {
        {GR_NEED_GRAPHS, gr_database_has_graphs(&self->database),
         "the records are counts, not graphs: mine them with gr-closedvect or gr-tarone"},
        {GR_NEED_NO_PATTERNS, !gr_dataset_has_patterns(self),
         "the stream already holds patterns: run this stage before gr-mine, gr-match, "
         "gr-closedvect or gr-tarone, on the database alone"},
        {GR_NEED_NO_PRIORS, !gr_dataset_has_priors(self),
         "the stream already holds priors: run this stage before gr-priors"},
        {GR_NEED_VECTORS, vectors, "no vectors in the stream: pipe through gr-featurize"},
        {GR_NEED_PRIORS, gr_dataset_has_priors(self),
         vectors ? "no priors in the stream: pipe through gr-priors"
                 : "no priors in the stream: pipe through gr-featurize, then gr-priors"},
        {GR_NEED_PATTERNS, gr_dataset_has_patterns(self),
         "no patterns in the stream: pipe through gr-mine, gr-match or gr-closedvect"},
    };
    for (size_t i = 0; i < GR_LENGTH(checks); i++) {
        if ((needs & checks[i].need) && !checks[i].met) {
            return GR_FAIL(error, GR_ERR_DATA, "%s", checks[i].message);
        }
    }
    return GR_OK;
}

void gr_family_rescore(gr_family_t *self, gr_score_t score)
{
    self->parts &=
        ~(unsigned)(GR_HAS_EXPECTED | GR_HAS_PVALUE | GR_HAS_POSITIVES | GR_HAS_CORRECTION);
    if (score != GR_SCORE_NONE) {
        self->parts |=
            GR_HAS_PVALUE | (score == GR_SCORE_FISHER ? GR_HAS_POSITIVES : GR_HAS_EXPECTED);
    }
    self->score = score;
    self->ranked = false;
    self->positive_classes.count = 0;
}

const char *gr_score_name(gr_score_t score)
{
    static const char *const names[] = {"none",        "exact",       "simplified",
                                        "lower-bound", "upper-bound", "fisher"};
    return names[score];
}

int gr_facts_set(gr_facts_t *self, const char *key, const char *format, ...)
{
    char *value;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&value, format, arguments);
    va_end(arguments);
    if (length < 0) {
        return GR_ERR_MEMORY;
    }
    uint32_t id;
    if (GR_RESERVE(&self->values, self->values.count + 1) < 0 ||
        gr_dictionary_intern(&self->keys, key, strlen(key), &id) < 0) {
        free(value);
        return GR_ERR_MEMORY;
    }
    if (id < self->values.count) {
        free(self->values.items[id]);
    } else {
        self->values.count++;
    }
    self->values.items[id] = value;
    return GR_OK;
}

const char *gr_facts_get(const gr_facts_t *self, const char *key)
{
    uint32_t id = gr_dictionary_find(&self->keys, key, strlen(key));
    return id != GR_NONE ? self->values.items[id] : NULL;
}

void gr_facts_free(gr_facts_t *self)
{
    for (size_t i = 0; i < self->values.count; i++) {
        free(self->values.items[i]);
    }
    GR_RELEASE(&self->values);
    gr_dictionary_free(&self->keys);
}
