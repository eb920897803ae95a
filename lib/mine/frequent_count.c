/* Counting goes through the groups a batch at a time, for all candidates at once, and drops a
 * candidate as soon as it has missed too many hosts. Most answers are read from probes. Only the
 * rest are put to the rows one by one. */
#include "mine/frequent_probe.h"
#include "mine/frequent_rows.h"

enum {
    LEAST_BATCH = 4,
    MOST_QUESTIONS = 256, /* at a time */
};

/* A candidate that is still being counted. */
typedef struct {
    gr_candidate_t *candidate;
    gr_extension_t extension;
    uint32_t probe;
} question_t;

struct gr_counting {
    question_t questions[MOST_QUESTIONS];
    size_t count;
    gr_probes_t probes;
};

/* Drops the questions that have failed. Returns the most misses that any other can still afford. */
static uint32_t renew_questions(gr_counting_t *self, uint32_t min_support)
{
    uint32_t slack = 0;
    size_t kept = 0;
    for (size_t q = 0; q < self->count; q++) {
        uint32_t support = self->questions[q].candidate->support;
        if (support >= min_support) {
            slack = GR_MAX(slack, support - min_support);
            if (kept < q) {
                self->questions[kept] = self->questions[q];
            }
            kept++;
        }
    }
    if (kept < self->count) {
        self->count = kept;
        self->probes.count = 0;
        for (size_t q = 0; q < kept; q++) {
            self->questions[q].probe = gr_probes_add(&self->probes, &self->questions[q].extension);
        }
    }
    return slack;
}

GR_SPECIALISED int answer(gr_cursor_t *self, const question_t *question, uint32_t first,
                          uint64_t batch)
{
    const gr_probes_t *probes = &self->counting->probes;
    const gr_extension_t *extension = &question->extension;
    gr_candidate_t *candidate = question->candidate;
    uint64_t *set = gr_cursor_level(self)->sets.items + candidate->set + first / 64;
    uint64_t asked = *set & batch;
    uint64_t reached = gr_probes_read(probes, question->probe, extension, asked);
    uint64_t sure = extension->slot < GR_RARE_SLOT ? reached : reached & probes->masked;
    uint64_t missed = asked & ~reached & probes->done;
    *set ^= missed;
    candidate->support -= (uint32_t)__builtin_popcountll(missed);
    for (uint64_t rest = asked ^ sure ^ missed;
         rest != 0 && candidate->support >= self->min_support; rest &= rest - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(rest);
        uint32_t first_row = reached >> bit & 1 ? 0 : probes->rows[bit];
        int holds = gr_cursor_holds(self, first + bit, extension, first_row);
        GR_TRY(holds);
        *set ^= holds ? 0 : rest & -rest;
        candidate->support -= !holds;
    }
    return GR_OK;
}

/* A batch lies within one word of the sets. It starts as small as could fail every question, so
 * that few groups get rows in vain. */
GR_CLONED static int answer_all(gr_cursor_t *self)
{
    gr_counting_t *counting = self->counting;
    gr_level_t *level = gr_cursor_level(self);
    for (uint32_t next = 0; next < level->support;) {
        uint32_t slack = renew_questions(counting, self->min_support);
        if (counting->count == 0) {
            break;
        }
        uint32_t first = next / 64 * 64;
        uint32_t size = GR_MIN(GR_MAX(slack + 1, LEAST_BATCH + 2 * next), first + 64 - next);
        uint64_t asked = 0;
        for (size_t q = 0; q < counting->count; q++) {
            asked |= level->sets.items[counting->questions[q].candidate->set + first / 64];
        }
        uint64_t batch = asked & UINT64_MAX >> (64 - size) << next % 64;
        GR_TRY(gr_probes_run(&counting->probes, level->groups.items + first, batch, level,
                             self->index));
        for (size_t q = 0; q < counting->count; q++) {
            GR_TRY(answer(self, &counting->questions[q], first, batch));
        }
        next += size;
    }
    return GR_OK;
}

int gr_cursor_count(gr_cursor_t *self)
{
    if (self->counting == NULL) {
        GR_TRY(GR_ALLOC(self->counting, 1));
    }
    gr_counting_t *counting = self->counting;
    gr_level_t *level = gr_cursor_level(self);
    for (size_t c = 0; c < level->candidates.count;) {
        counting->count = counting->probes.count = 0;
        for (; c < level->candidates.count && counting->count < MOST_QUESTIONS &&
               counting->probes.count < GR_MOST_PROBES;
             c++) {
            gr_candidate_t *candidate = &level->candidates.items[c];
            if (candidate->canonical) {
                question_t *question = &counting->questions[counting->count++];
                question->candidate = candidate;
                question->extension = gr_cursor_decode(self, candidate->key);
                question->probe = gr_probes_add(&counting->probes, &question->extension);
            }
        }
        GR_TRY(answer_all(self));
    }
    return GR_OK;
}
