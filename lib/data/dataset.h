/* Everything in a stream but its patterns, which pass by one at a time. */
#ifndef GR_DATA_DATASET_H
#define GR_DATA_DATASET_H

#include "data/database.h"
#include "data/pattern.h"
#include "data/priors.h"

/* One part of a search that was split; `count` is 0 for a whole result. */
typedef struct {
    uint32_t index; /* from 1 */
    uint32_t count;
} gr_shard_t;

/* Keys with text values, in the order in which they were first set. */
typedef struct {
    gr_dictionary_t keys;
    GR_ARRAY(char *) values;
} gr_facts_t;

/* All-zero is a valid empty dataset. */
typedef struct {
    gr_texts_t provenance; /* a line a stage: tool, version, options */
    gr_shard_t shard;
    gr_database_t database;
    gr_priors_t priors;
    gr_family_t family;
    gr_facts_t import_summary; /* what gr-import counted */

    /* These follow the patterns, so a reader has them only after the last one. */
    gr_facts_t summary; /* a correction's figures: root_support, testable, threshold, ... */
    gr_buffer_t tally;  /* what a shard's correction leaves for gr-merge */

    /* Blocks from a later release, each its tag byte and its payload, to be passed on. */
    gr_texts_t unknown_before, unknown_after;
} gr_dataset_t;

void gr_dataset_free(gr_dataset_t *self);

static inline bool gr_dataset_has_priors(const gr_dataset_t *self)
{
    return self->priors.records > 0;
}

static inline bool gr_dataset_has_patterns(const gr_dataset_t *self)
{
    return self->family.parts != 0;
}

/* Whether an earlier stage was this tool with this option; NULL stands for any tool. */
bool gr_dataset_ran(const gr_dataset_t *self, const char *tool, const char *option);

/* Whether its priors, or any that they replaced, came from other records. */
bool gr_dataset_had_background(const gr_dataset_t *self);

/* What a stage needs of its input. */
enum {
    GR_NEED_GRAPHS = 1 << 0,
    GR_NEED_VECTORS = 1 << 1,
    GR_NEED_PRIORS = 1 << 2,
    GR_NEED_PATTERNS = 1 << 3,
    GR_NEED_NO_PATTERNS = 1 << 4,
    GR_NEED_NO_PRIORS = 1 << 5,
    GR_NEED_WHOLE = 1 << 6, /* not a lone shard */
};

/* Fails with the missing stage, or with the right order of stages. */
int gr_dataset_require(const gr_dataset_t *self, unsigned needs, gr_error_t *error);

/* Describes patterns whose p-values `score` is about to replace: they lose their order, their
 * correction and their table of classes. The caller clears the summary after the last pattern. */
void gr_family_rescore(gr_family_t *self, gr_score_t score);

/* The names of gr_score_t from GR_SCORE_EXACT on, as options spell them. */
const char *gr_score_name(gr_score_t score);

int gr_facts_set(gr_facts_t *self, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The value, or NULL. */
const char *gr_facts_get(const gr_facts_t *self, const char *key);

void gr_facts_free(gr_facts_t *self);

#endif
