/* Patterns with one table are taken from the largest down. Those that were kept become the records
 * of a small database, in which the matcher looks for the smaller ones. */
#include "correct/maximal.h"

#include "match/matcher.h"

typedef struct {
    uint64_t table, size;
    size_t offset;
} entry_t;

typedef struct {
    gr_pattern_list_t patterns; /* each coded on its own */
    GR_ARRAY(entry_t) entries;
    gr_pattern_cursor_t cursor;
    gr_family_t family;
    gr_database_t larger; /* it borrows its labels and its basis */
    gr_offsets_t kept;    /* of the present size */
} sieve_t;

static int compare_entries(const void *first, const void *second)
{
    const entry_t *a = first;
    const entry_t *b = second;
    return a->table != b->table ? GR_COMPARE(a->table, b->table) : GR_COMPARE(b->size, a->size);
}

static int add_entry(void *context, gr_pattern_t *pattern)
{
    sieve_t *self = context;
    gr_pattern_list_restart(&self->patterns);
    entry_t entry = {(uint64_t)pattern->support << 32 | pattern->positives,
                     self->family.parts == GR_HAS_GRAPH ? pattern->graph.edge_count
                                                        : gr_vector_size(&pattern->vector),
                     self->patterns.bytes.count};
    GR_TRY(GR_PUSH(&self->entries, entry));
    return gr_pattern_list_add(&self->patterns, pattern);
}

static int fetch(sieve_t *self, size_t offset, gr_pattern_t *pattern)
{
    gr_pattern_cursor_start(&self->cursor, &self->patterns, offset);
    return gr_pattern_cursor_next(&self->cursor, pattern);
}

/* Lists in `kept` those of some entries that lie within no larger pattern. */
static int sift(sieve_t *self, const entry_t *entry, const entry_t *end)
{
    int status = GR_OK;
    gr_matcher_t *matcher = NULL;
    self->kept.count = 0;
    if (self->larger.record_count > 0) {
        GR_CHECK(gr_matcher_new(&matcher, &self->larger, &self->family, 1));
    }
    for (; entry < end; entry++) {
        gr_pattern_t pattern = {0};
        if (matcher != NULL) {
            GR_CHECK(fetch(self, entry->offset, &pattern));
            GR_CHECK(gr_matcher_find(matcher, 0, &pattern));
        }
        GR_CHECK(pattern.support == 0 ? GR_PUSH(&self->kept, entry->offset) : GR_OK);
    }
out:
    gr_matcher_free(matcher);
    return status;
}

static int accept_kept(sieve_t *self, gr_candidates_t *list)
{
    for (size_t i = 0; i < self->kept.count; i++) {
        gr_pattern_t pattern;
        GR_TRY(fetch(self, self->kept.items[i], &pattern));
        GR_TRY(gr_candidates_add(list, &pattern));
        GR_TRY(list->parts & GR_HAS_GRAPH ? gr_graphs_add(&self->larger.graphs, &pattern.graph)
                                          : gr_vectors_add(&self->larger.vectors, &pattern.vector));
        self->larger.record_count++;
    }
    return GR_OK;
}

static void forget_larger(sieve_t *self)
{
    gr_graphs_free(&self->larger.graphs);
    gr_vectors_free(&self->larger.vectors);
    self->larger.record_count = 0;
}

int gr_keep_maximal(gr_candidates_t *list, const gr_database_t *database)
{
    int status;
    sieve_t self = {.patterns.parts = list->parts,
                    .family.parts = list->parts & GR_HAS_GRAPH ? GR_HAS_GRAPH : GR_HAS_VECTOR,
                    .larger = {.labels = database->labels, .basis = database->basis}};
    GR_CHECK(gr_candidates_drain(list, add_entry, &self));
    if (self.entries.count > 0) {
        qsort(self.entries.items, self.entries.count, sizeof(entry_t), compare_entries);
    }
    const entry_t *entries = self.entries.items;
    for (size_t first = 0, end = 0; first < self.entries.count; first = end) {
        while (end < self.entries.count && compare_entries(&entries[first], &entries[end]) == 0) {
            end++;
        }
        if (first > 0 && entries[first].table != entries[first - 1].table) {
            forget_larger(&self);
        }
        GR_CHECK(sift(&self, entries + first, entries + end));
        GR_CHECK(accept_kept(&self, list));
    }
out:
    forget_larger(&self);
    gr_pattern_list_free(&self.patterns);
    gr_pattern_cursor_free(&self.cursor);
    GR_RELEASE(&self.entries);
    GR_RELEASE(&self.kept);
    return status;
}
