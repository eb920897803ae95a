#include "view/cover.h"

#include <limits.h>

#include "match/matcher.h"
#include "view/effect.h"

/* Untested patterns see every record as a negative. */
enum {
    NEGATIVE,
    POSITIVE,
    SETTLED, /* explained already, or without a class */
};

/* The graphs of one side that were unexplained when it was last made. Nearly every subgraph is
 * turned down, and these few records are enough to tell. */
typedef struct {
    gr_database_t database; /* owns only its graphs */
    gr_u32s_t records;      /* their numbers in the whole database */
    gr_matcher_t *matcher;
} remainder_t;

struct gr_cover {
    const gr_database_t *database;
    unsigned parts;
    gr_class_totals_t totals;
    gr_matcher_t *matcher;
    unsigned char *states;   /* by record */
    uint32_t unexplained[2]; /* by state */
    remainder_t remainders[2];
};

int gr_cover_new(gr_cover_t **self, const gr_dataset_t *dataset)
{
    const gr_database_t *database = &dataset->database;
    GR_TRY(GR_ALLOC(*self, 1));
    gr_cover_t *cover = *self;
    cover->database = database;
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

static void remainder_free(remainder_t *self)
{
    gr_matcher_free(self->matcher);
    gr_graphs_free(&self->database.graphs);
    GR_RELEASE(&self->records);
    *self = (remainder_t){0};
}

void gr_cover_free(gr_cover_t *self)
{
    if (self != NULL) {
        gr_matcher_free(self->matcher);
        remainder_free(&self->remainders[NEGATIVE]);
        remainder_free(&self->remainders[POSITIVE]);
        free(self->states);
        free(self);
    }
}

/* It is made anew each time that it has shrunk by a fifth, so O(log records) times. */
static int refresh_remainder(gr_cover_t *self, unsigned side)
{
    remainder_t *rest = &self->remainders[side];
    if (rest->matcher != NULL && self->unexplained[side] > rest->records.count / 5 * 4) {
        return GR_OK;
    }
    remainder_free(rest);
    GR_TRY(GR_RESERVE(&rest->records, self->unexplained[side]));
    for (uint32_t record = 0; record < self->database->record_count; record++) {
        if (self->states[record] == side) {
            gr_graph_t graph = gr_graphs_get(&self->database->graphs, record);
            GR_TRY(gr_graphs_add(&rest->database.graphs, &graph));
            GR_TRY(GR_PUSH(&rest->records, record));
        }
    }
    rest->database.labels = self->database->labels;
    rest->database.record_count = (uint32_t)rest->records.count;
    return gr_matcher_new(&rest->matcher, &rest->database, &(gr_family_t){.parts = GR_HAS_GRAPH},
                          1);
}

/* The number of unexplained records of one side that hold a subgraph. */
static int count_in_remainder(gr_cover_t *self, unsigned side, gr_pattern_t pattern)
{
    const remainder_t *rest = &self->remainders[side];
    GR_TRY(refresh_remainder(self, side));
    GR_TRY(gr_matcher_find(rest->matcher, 0, &pattern));
    int count = 0;
    for (uint32_t i = 0; i < pattern.support; i++) {
        count += self->states[rest->records.items[pattern.occurrences[i]]] == side;
    }
    return count;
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
        int most = self->parts & GR_HAS_GRAPH ? count_in_remainder(self, side, *pattern) : INT_MAX;
        if (most <= (int)(explained / 2)) {
            return GR_MIN(most, 0);
        }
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
