#include "view/cover.h"

#include "match/matcher.h"
#include "view/effect.h"

/* Untested patterns see every record as a negative. */
enum {
    NEGATIVE,
    POSITIVE,
    SETTLED, /* explained already, or without a class */
};

struct gr_cover {
    unsigned parts;
    gr_class_totals_t totals;
    gr_matcher_t *matcher;
    unsigned char *states;   /* by record */
    uint32_t unexplained[2]; /* by state */
};

int gr_cover_new(gr_cover_t **self, const gr_dataset_t *dataset)
{
    const gr_database_t *database = &dataset->database;
    GR_TRY(GR_ALLOC(*self, 1));
    gr_cover_t *cover = *self;
    cover->parts = dataset->family.parts;
    cover->totals = gr_class_totals(dataset);
    GR_TRY(GR_ALLOC(cover->states, database->record_count));
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint32_t class_id = gr_database_class(database, record);
        if ((cover->parts & GR_HAS_POSITIVES) && class_id == GR_NONE) {
            cover->states[record] = SETTLED;
        } else {
            cover->states[record] = gr_family_is_positive(&dataset->family, class_id);
            cover->unexplained[cover->states[record]]++;
        }
    }
    return gr_matcher_new(&cover->matcher, database, &dataset->family, 1);
}

void gr_cover_free(gr_cover_t *self)
{
    if (self != NULL) {
        gr_matcher_free(self->matcher);
        free(self->states);
        free(self);
    }
}

int gr_cover_offer(gr_cover_t *self, gr_pattern_t *pattern)
{
    unsigned side = gr_is_enriched(pattern, self->totals) ? POSITIVE : NEGATIVE;
    uint32_t explained =
        side == POSITIVE ? pattern->positives : pattern->support - pattern->positives;
    if (((self->parts & GR_HAS_CORRECTION) && !pattern->significant) ||
        self->unexplained[side] <= explained / 2) {
        return 0;
    }
    if (!(self->parts & GR_HAS_OCCURRENCES)) {
        GR_TRY(gr_matcher_find(self->matcher, 0, pattern));
    }
    uint32_t fresh = 0;
    for (uint32_t i = 0; i < pattern->support; i++) {
        fresh += self->states[pattern->occurrences[i]] == side;
    }
    if (fresh <= explained / 2) {
        return 0;
    }
    for (uint32_t i = 0; i < pattern->support; i++) {
        unsigned char *state = &self->states[pattern->occurrences[i]];
        *state = *state == side ? SETTLED : *state;
    }
    self->unexplained[side] -= fresh;
    return (int)fresh;
}
