/* Counting goes through the groups a batch at a time, for all candidates at once, and drops a
 * candidate as soon as it has missed too many hosts.
 *
 * Candidates that leave the same vertex share a probe: one pass over a group's rows that gathers
 * all that is within reach of that vertex. Most answers can be read from it. Only the rest are put
 * to the rows one by one. */
#include "mine/frequent_extend.h"
#include "mine/frequent_targets.h"

enum {
    LEAST_BATCH = 4,
    MOST_PROBES = 64,
    MOST_QUESTIONS = 1024,
};

/* A question about all of a group's rows: what do they reach from one vertex of the pattern? In a
 * host with one-word masks the answer is the vertices that the edge could lead to. In one with
 * outlines it is the gr_slot_bit of the types that it could have. */
typedef struct {
    uint32_t from;
    uint32_t edge; /* the rank of the edge label; hosts with outlines ignore it */
    uint32_t to;   /* the last vertex, for a backward edge; else GR_NONE */
} gr_probe_t;

/* A candidate that is still being counted. */
typedef struct {
    gr_candidate_t *candidate;
    gr_extension_t extension;
    uint32_t probe;
} question_t;

struct gr_count_scratch {
    question_t questions[MOST_QUESTIONS];
    size_t question_count;
    gr_probe_t probes[MOST_PROBES + 1];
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
         p > 0 && self->probes[p - 1].from == probe.from && self->probes[p - 1].to == probe.to;
         p--) {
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

static uint64_t probe_plainly(const uint64_t *row, uint32_t vertex_count, gr_probe_t probe,
                              const gr_host_t *host, const gr_index_t *index)
{
    const gr_host_vertex_t *from = &host->vertices[gr_row_image(row, probe.from, 0)];
    uint64_t reach = 0;
    for (uint32_t a = from[1].first; a-- > from[0].first;) { /* the last twins are unused */
        const gr_edge_type_t *type = &index->types.list.items[gr_key_high(host->arcs[a])];
        uint64_t bit = gr_slot_bit(gr_edge_type_slot(type, from->label));
        if (!(reach & bit) &&
            gr_row_allows_vertex(row, vertex_count, probe.to, (uint32_t)host->arcs[a])) {
            reach |= bit;
        }
    }
    return reach;
}

GR_SPECIALISED uint64_t reach_by_outline(const uint64_t *row, uint32_t vertex_count,
                                         gr_probe_t probe, const gr_indexed_host_t *host,
                                         const gr_index_t *index)
{
    const gr_outline_t *outline = &host->outlines[gr_row_image(row, probe.from, 0)];
    if (outline->slots[0] == GR_IRREGULAR) {
        return probe_plainly(row, vertex_count, probe, &host->graph, index);
    }
    uint64_t reach = 0;
    for (int parts = 1 + gr_outline_is_full(outline); parts > 0; parts--) {
        uint64_t slots = gr_row_open_slots(row, vertex_count, probe.to, outline);
        for (int lane = 0; lane < GR_LANES; lane++) {
            reach |= UINT64_C(1) << (slots >> 8 * lane) % 64;
        }
        outline += parts > 1 ? host->graph.vertex_count : 0;
    }
    return reach;
}

GR_SPECIALISED void probe_outlines(const gr_count_scratch_t *self, const uint64_t *rows,
                                   const uint64_t *end, uint32_t vertex_count,
                                   const gr_indexed_host_t *host, const gr_index_t *index,
                                   uint64_t *restrict answers)
{
    for (uint32_t p = 0; p < self->probe_count; p++) {
        uint64_t reach = 0;
        for (const uint64_t *row = rows; row < end; row += gr_row_words(vertex_count, 0)) {
            reach |= reach_by_outline(row, vertex_count, self->probes[p], host, index);
        }
        answers[p] = reach;
    }
}

/* Takes the probes in pairs, since a loop over few rows costs more to end than to run. */
GR_SPECIALISED void probe_masks(const gr_count_scratch_t *self, const uint64_t *rows,
                                const uint64_t *end, uint32_t vertex_count,
                                const uint64_t *adjacent, size_t stride, uint64_t *restrict answers)
{
    for (uint32_t p = 0; p < self->probe_count; p += 2) {
        const gr_probe_t *pair = &self->probes[p];
        const uint64_t *bases[2] = {adjacent + pair[0].edge, adjacent + pair[1].edge};
        size_t from[2] = {pair[0].from, pair[1].from};
        uint64_t reach[2] = {0};
        if ((pair[0].to & pair[1].to) == GR_NONE) {
            for (const uint64_t *row = rows; row < end; row += gr_row_words(vertex_count, 1)) {
                reach[0] |= bases[0][gr_row_image(row, from[0], 1) * stride] & ~row[0];
                reach[1] |= bases[1][gr_row_image(row, from[1], 1) * stride] & ~row[0];
            }
        } else {
            for (const uint64_t *row = rows; row < end; row += gr_row_words(vertex_count, 1)) {
                uint64_t last = gr_row_allows(row, vertex_count - 1, 0, 1);
                reach[0] |= bases[0][gr_row_image(row, from[0], 1) * stride] &
                            (pair[0].to == GR_NONE ? ~row[0] : last);
                reach[1] |= bases[1][gr_row_image(row, from[1], 1) * stride] & last;
            }
        }
        answers[p] = reach[0];
        answers[p + 1] = reach[1];
    }
}

/* Starts to fetch what extending the parent's first rows will read. */
GR_SPECIALISED void prefetch(const gr_group_t *parent, const gr_level_t *level,
                             const gr_index_t *index)
{
    const gr_indexed_host_t *host = &index->hosts[parent->host];
    const uint64_t *rows = level[-1].arena.items + parent->rows;
    if (host->width == 1) {
        const uint64_t *adjacent = host->masks + index->label_masks;
        size_t last = (size_t)host->graph.vertex_count * index->edge_masks - 1;
        __builtin_prefetch(rows);
        __builtin_prefetch(host->followers);
        for (size_t quarter = 0; quarter <= 4; quarter++) {
            __builtin_prefetch(adjacent + last * quarter / 4);
        }
    } else if (host->width == 0 && parent->count > 0) {
        size_t words = gr_row_words(level[-1].vertex_count, 0);
        for (uint32_t r = 0; r < 4; r++) {
            const uint64_t *row = rows + GR_MIN(r, parent->count - 1) * words;
            __builtin_prefetch(&host->outlines[gr_row_image(row, level->extension.from, 0)]);
        }
    }
}

/* Gives the batch's groups their first rows. Hosts lie all over memory, so each stage is done for
 * all of them in turn, and their cache misses overlap. */
static int start_batch(gr_cursor_t *self, uint32_t first, uint64_t batch)
{
    gr_level_t *level = gr_cursor_level(self);
    for (uint64_t rest = self->index->exceeds_cache ? batch : 0; rest != 0; rest &= rest - 1) {
        const gr_group_t *group = &level->groups.items[first + (uint32_t)__builtin_ctzll(rest)];
        prefetch(&level[-1].groups.items[group->parent], level, self->index);
    }
    return gr_groups_start(level->groups.items + first, batch, level, self->index);
}

GR_CLONED static void probe_batch(gr_cursor_t *self, uint32_t first, uint64_t batch)
{
    gr_count_scratch_t *scratch = self->counting;
    const gr_index_t *index = self->index;
    const gr_level_t *level = gr_cursor_level(self);
    const uint32_t vertex_count = level->vertex_count;
    uint64_t masked = 0;
    uint64_t outlined = 0;
    uint64_t done = 0;
    scratch->probes[scratch->probe_count] = scratch->probes[scratch->probe_count - 1];
    for (; batch != 0; batch &= batch - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(batch);
        const gr_group_t *group = &level->groups.items[first + bit];
        const gr_indexed_host_t *host = &index->hosts[group->host];
        if (host->width > 1) {
            scratch->probed_rows[bit] = 0;
            continue;
        }
        const uint64_t *rows = level->arena.items + group->rows;
        if (host->width == 1) {
            probe_masks(scratch, rows, rows + group->count * gr_row_words(vertex_count, 1),
                        vertex_count, host->masks + index->label_masks, index->edge_masks,
                        scratch->reach[bit]);
            masked |= batch & -batch;
        } else {
            probe_outlines(scratch, rows, rows + group->count * gr_row_words(vertex_count, 0),
                           vertex_count, host, index, scratch->reach[bit]);
            outlined |= batch & -batch;
        }
        scratch->labelled[bit] = host->masks;
        scratch->probed_rows[bit] = group->count;
        done |= (uint64_t)(group->state == GR_GROUP_DONE) << bit;
    }
    scratch->masked = masked;
    scratch->outlined = outlined;
    scratch->done = done;
}

/* Those of the `asked` groups whose probe reaches what the question needs. */
GR_SPECIALISED uint64_t read_probes(const gr_count_scratch_t *self, const question_t *question,
                                    uint64_t asked)
{
    const gr_extension_t *extension = &question->extension;
    uint64_t reached = 0;
    if (extension->label < GR_MASK_LABELS && extension->edge < GR_MASK_EDGE_LABELS) {
        for (uint64_t rest = asked & self->masked; rest != 0; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest);
            uint64_t targets =
                self->reach[bit][question->probe] & self->labelled[bit][extension->label];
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

GR_SPECIALISED int answer(gr_cursor_t *self, const question_t *question, uint32_t first,
                          uint64_t batch)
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
    for (uint64_t rest = asked ^ sure ^ missed;
         rest != 0 && candidate->support >= self->min_support; rest &= rest - 1) {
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
GR_CLONED static int answer_all(gr_cursor_t *self)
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
