/* Counting goes through the groups a batch at a time, for all candidates at once, and drops a
 * candidate as soon as it has missed too many hosts.
 *
 * Candidates that leave the same vertex share a probe: one pass over a group's rows that gathers
 * all that is within reach of that vertex. Most answers can be read from it. Only the rest are put
 * to the rows one by one. */
#include "mine/frequent_extend.h"
#include "mine/frequent_rows.h"

enum {
    LEAST_BATCH = 4,
    MOST_PROBES = 64,
    MOST_QUESTIONS = 1024,
};

/* A candidate that is still being counted. */
typedef struct {
    gr_candidate_t *candidate;
    gr_extension_t extension;
    uint32_t probe;
} question_t;

struct gr_count_scratch {
    question_t questions[MOST_QUESTIONS];
    size_t question_count;
    gr_probe_t probes[MOST_PROBES];
    uint32_t probe_count;

    /* By a group's bit in the batch. */
    uint64_t reach[64][MOST_PROBES];
    const uint64_t *labelled[64];
    uint32_t probed_rows[64];

    /* Sets of the batch's groups. */
    uint64_t masked, outlined; /* probed, in a host with one-word masks or with outlines */
    uint64_t done;
};

/* Finds or adds the question's probe. Questions come in order of key. */
static void assign_probe(gr_count_scratch_t *self, question_t *question)
{
    const gr_extension_t *extension = &question->extension;
    gr_probe_t probe = {extension->from,
                        extension->edge < GR_MASK_EDGE_LABELS ? extension->edge : 0, extension->to};
    for (uint32_t p = self->probe_count;
         p > 0 && self->probes[p - 1].from == probe.from && self->probes[p - 1].to == probe.to; p--) {
        if (self->probes[p - 1].edge == probe.edge) {
            question->probe = p - 1;
            return;
        }
    }
    question->probe = self->probe_count;
    self->probes[self->probe_count++] = probe;
}

/* Drops the questions that have failed. Returns the most misses that any other can still afford. */
static uint32_t renew_questions(gr_count_scratch_t *self, uint32_t min_support)
{
    uint32_t slack = 0;
    size_t kept = 0;
    self->probe_count = 0;
    for (size_t q = 0; q < self->question_count; q++) {
        uint32_t support = self->questions[q].candidate->support;
        if (support >= min_support) {
            slack = GR_MAX(slack, support - min_support);
            self->questions[kept] = self->questions[q];
            assign_probe(self, &self->questions[kept++]);
        }
    }
    self->question_count = kept;
    return slack;
}

/* Gives the batch's groups their first rows. Hosts lie all over memory, so each stage is done for
 * all of them in turn, and their cache misses overlap. */
static int start_batch(gr_cursor_t *self, uint32_t first, uint64_t batch)
{
    const gr_level_t *level = gr_cursor_level(self);
    for (uint64_t rest = self->index->exceeds_cache ? batch : 0; rest != 0; rest &= rest - 1) {
        const gr_group_t *group = &level->groups.items[first + (uint32_t)__builtin_ctzll(rest)];
        gr_group_prefetch(&level[-1].groups.items[group->parent], level, self->index);
    }
    for (uint64_t rest = batch; rest != 0; rest &= rest - 1) {
        uint32_t number = first + (uint32_t)__builtin_ctzll(rest);
        const gr_group_t *group = &level->groups.items[number];
        if (group->count == 0 && group->state == GR_GROUP_OPEN) {
            GR_TRY(gr_cursor_add_rows(self, number));
        }
    }
    return GR_OK;
}

static void probe_batch(gr_cursor_t *self, uint32_t first, uint64_t batch)
{
    gr_count_scratch_t *scratch = self->counting;
    const gr_level_t *level = gr_cursor_level(self);
    scratch->masked = scratch->outlined = scratch->done = 0;
    for (; batch != 0; batch &= batch - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(batch);
        const gr_group_t *group = &level->groups.items[first + bit];
        const gr_indexed_host_t *host = &self->index->hosts[group->host];
        scratch->probed_rows[bit] = 0;
        if (host->width <= 1) {
            gr_group_probe(group, scratch->probes, scratch->probe_count, level, self->index,
                           scratch->reach[bit]);
            *(host->width == 1 ? &scratch->masked : &scratch->outlined) |= batch & -batch;
            scratch->labelled[bit] = host->masks;
            scratch->probed_rows[bit] = group->count;
            scratch->done |= (uint64_t)(group->state == GR_GROUP_DONE) << bit;
        }
    }
}

/* Those of the `asked` groups whose probe reaches what the question needs. */
static uint64_t read_probes(const gr_count_scratch_t *self, const question_t *question,
                            uint64_t asked)
{
    const gr_extension_t *extension = &question->extension;
    uint64_t reached = 0;
    if (extension->label < GR_MASK_LABELS && extension->edge < GR_MASK_EDGE_LABELS) {
        for (uint64_t rest = asked & self->masked; rest != 0; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest);
            uint64_t targets = self->reach[bit][question->probe] & self->labelled[bit][extension->label];
            reached |= rest & -rest & -(uint64_t)(targets != 0);
        }
    }
    uint64_t needed = gr_slot_bit(extension->slot);
    for (uint64_t rest = asked & self->outlined; rest != 0; rest &= rest - 1) {
        uint64_t found = self->reach[__builtin_ctzll(rest)][question->probe] & needed;
        reached |= rest & -rest & -(uint64_t)(found != 0);
    }
    return reached;
}

static int answer(gr_cursor_t *self, const question_t *question, uint32_t first, uint64_t batch)
{
    const gr_count_scratch_t *scratch = self->counting;
    const gr_extension_t *extension = &question->extension;
    gr_candidate_t *candidate = question->candidate;
    uint64_t *set = gr_cursor_level(self)->sets.items + candidate->set + first / 64;
    uint64_t asked = *set & batch;
    uint64_t reached = read_probes(scratch, question, asked);
    uint64_t sure = extension->slot < GR_RARE_SLOT ? reached : reached & scratch->masked;
    uint64_t missed = asked & ~reached & scratch->done;
    *set ^= missed;
    candidate->support -= (uint32_t)__builtin_popcountll(missed);
    for (uint64_t rest = asked ^ sure ^ missed; rest != 0 && candidate->support >= self->min_support;
         rest &= rest - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(rest);
        uint32_t first_row = reached >> bit & 1 ? 0 : scratch->probed_rows[bit];
        int holds = gr_cursor_holds(self, first + bit, extension, first_row);
        GR_TRY(holds);
        *set ^= holds ? 0 : rest & -rest;
        candidate->support -= !holds;
    }
    return GR_OK;
}

/* A batch is no larger than it takes to fail every question, so few groups get rows in vain. */
static int answer_all(gr_cursor_t *self)
{
    gr_count_scratch_t *scratch = self->counting;
    const gr_level_t *level = gr_cursor_level(self);
    for (uint32_t next = 0; next < level->support;) {
        uint32_t slack = renew_questions(scratch, self->min_support);
        if (scratch->question_count == 0) {
            break;
        }
        uint32_t first = next / 64 * 64;
        uint32_t size = GR_MIN(GR_MAX(slack + 1, LEAST_BATCH + next % 64), first + 64 - next);
        uint64_t asked = 0;
        for (size_t q = 0; q < scratch->question_count; q++) {
            asked |= level->sets.items[scratch->questions[q].candidate->set + first / 64];
        }
        uint64_t batch = asked & UINT64_MAX >> (64 - size) << next % 64;
        GR_TRY(start_batch(self, first, batch));
        probe_batch(self, first, batch);
        for (size_t q = 0; q < scratch->question_count; q++) {
            GR_TRY(answer(self, &scratch->questions[q], first, batch));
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
    gr_count_scratch_t *scratch = self->counting;
    gr_level_t *level = gr_cursor_level(self);
    for (size_t c = 0; c < level->candidates.count;) {
        scratch->question_count = scratch->probe_count = 0;
        for (; c < level->candidates.count && scratch->question_count < MOST_QUESTIONS &&
               scratch->probe_count < MOST_PROBES;
             c++) {
            gr_candidate_t *candidate = &level->candidates.items[c];
            if (candidate->canonical) {
                question_t *question = &scratch->questions[scratch->question_count++];
                *question = (question_t){candidate, gr_cursor_decode(self, candidate->key), 0};
                assign_probe(scratch, question);
            }
        }
        GR_TRY(answer_all(self));
    }
    return GR_OK;
}

void gr_count_scratch_free(gr_count_scratch_t *self)
{
    free(self);
}
