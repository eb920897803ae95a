#include "match/matcher.h"

#include "match/postings.h"
#include "match/query.h"
#include "match/record_set.h"
#include "match/screen.h"
#include "match/trail.h"
#include "stream/pattern_list.h"

enum {
    STRETCH_VERTICES = 1 << 16, /* so that their hosts and their trail stay in the cache */
};

/* Some consecutive records, by the words that they have in a set. */
typedef struct {
    size_t first, count;
} stretch_t;

typedef struct {
    gr_query_t query;
    gr_trail_t trail;
    stretch_t stretch; /* that the trail is in */
    gr_screen_scratch_t screening;
    gr_u64s_t sets, spare; /* the first has one for each queued pattern, or for the latest */
    gr_pattern_list_t queue;
    gr_pattern_cursor_t cursor;
    size_t taken; /* from the queue */
    gr_u32s_t occurrences, embeddings;
    char padding[64]; /* keeps workers off each other's cache lines */
} worker_t;

struct gr_matcher {
    bool of_graphs;
    uint32_t record_count;
    size_t words, stretch_words; /* in a set of all the records, and of a stretch */
    uint64_t *counted;           /* the set of records that supports count */
    gr_hosts_t hosts;
    gr_rarity_t rarity;
    gr_screen_t screen;
    gr_postings_t postings;
    worker_t *workers;
    unsigned worker_count;
};

static int index_graphs(gr_matcher_t *self, const gr_graphs_t *graphs)
{
    GR_TRY(GR_RESERVE(&self->hosts.vertices, graphs->labels.count + gr_graphs_count(graphs)));
    GR_TRY(GR_RESERVE(&self->hosts.arcs, 2 * graphs->edges.count));
    for (uint32_t record = 0; record < gr_graphs_count(graphs); record++) {
        gr_graph_t graph = gr_graphs_get(graphs, record);
        GR_TRY(gr_hosts_add(&self->hosts, &graph));
        gr_host_t host = gr_hosts_get(&self->hosts, record);
        gr_rarity_add(&self->rarity, &host);
    }
    size_t stretches = GR_MAX(graphs->labels.count / STRETCH_VERTICES, 1);
    self->stretch_words = (self->words + stretches - 1) / stretches;
    return gr_screen_init(&self->screen, &self->hosts, &self->workers[0].screening);
}

int gr_matcher_new(gr_matcher_t **self, const gr_database_t *database, const gr_family_t *family,
                   unsigned threads)
{
    GR_TRY(GR_ALLOC(*self, 1));
    gr_matcher_t *matcher = *self;
    matcher->of_graphs = family->parts & GR_HAS_GRAPH;
    matcher->record_count = database->record_count;
    GR_TRY(GR_ALLOC(matcher->workers, threads));
    matcher->worker_count = threads;
    for (unsigned w = 0; w < threads; w++) {
        matcher->workers[w].queue.parts = family->parts;
    }
    matcher->words = matcher->stretch_words = gr_record_set_words(database->record_count);
    GR_TRY(GR_ALLOC(matcher->counted, matcher->words));
    for (uint32_t record = 0; record < database->record_count; record++) {
        if (!(family->parts & GR_HAS_POSITIVES) || gr_database_class(database, record) != GR_NONE) {
            gr_record_set_add(matcher->counted, record);
        }
    }
    return matcher->of_graphs ? index_graphs(matcher, &database->graphs)
                              : gr_postings_init(&matcher->postings, database);
}

void gr_matcher_free(gr_matcher_t *self)
{
    if (self == NULL) {
        return;
    }
    for (unsigned w = 0; w < self->worker_count; w++) {
        worker_t *worker = &self->workers[w];
        gr_query_free(&worker->query);
        gr_trail_free(&worker->trail);
        gr_screen_scratch_free(&worker->screening);
        gr_pattern_list_free(&worker->queue);
        gr_pattern_cursor_free(&worker->cursor);
        GR_RELEASE(&worker->sets);
        GR_RELEASE(&worker->spare);
        GR_RELEASE(&worker->occurrences);
        GR_RELEASE(&worker->embeddings);
    }
    gr_hosts_free(&self->hosts);
    gr_screen_free(&self->screen);
    gr_postings_free(&self->postings);
    free(self->workers);
    free(self->counted);
    free(self);
}

/* In these, `records` is the part of a set that lies in the worker's stretch. */

/* Settles what the trail can, and leaves the other records in `spare`. Returns 1 if any are. */
static int ask_trail(const gr_matcher_t *self, worker_t *worker, uint64_t *records)
{
    bool unsettled = false;
    for (uint32_t w = 0; w < worker->stretch.count; w++) {
        uint64_t verdicts[3] = {0};
        for (uint64_t rest = records[w]; rest != 0; rest &= rest - 1) {
            uint32_t record = w * 64 + (uint32_t)__builtin_ctzll(rest);
            gr_host_t host = gr_hosts_get(&self->hosts, worker->stretch.first * 64 + record);
            int verdict = gr_trail_test(&worker->trail, record, &host);
            GR_TRY(verdict);
            verdicts[verdict] |= rest & -rest;
        }
        records[w] ^= verdicts[GR_TRAIL_ABSENT];
        worker->spare.items[w] = verdicts[GR_TRAIL_UNKNOWN];
        unsettled |= verdicts[GR_TRAIL_UNKNOWN] != 0;
    }
    return unsettled;
}

/* Takes out of `records` those of the doubtful ones that lack the graph. */
static int search_records(const gr_matcher_t *self, worker_t *worker, const gr_graph_t *graph,
                          const uint64_t *doubtful, uint64_t *records)
{
    stretch_t stretch = worker->stretch;
    GR_TRY(gr_query_set(&worker->query, graph, &self->rarity));
    gr_host_t pattern = gr_hosts_get(&worker->query.pattern, 0);
    GR_TRY(gr_screen_apply(&self->screen, &pattern, stretch.first, stretch.count, records,
                           &worker->screening));
    for (size_t w = 0; w < stretch.count; w++) {
        for (uint64_t rest = doubtful[w] & records[w]; rest != 0; rest &= rest - 1) {
            size_t record = (stretch.first + w) * 64 + (size_t)__builtin_ctzll(rest);
            gr_host_t host = gr_hosts_get(&self->hosts, record);
            int found = gr_query_find(&worker->query, &host);
            GR_TRY(found);
            records[w] ^= found ? 0 : rest & -rest;
        }
    }
    return GR_OK;
}

static int find_graph(const gr_matcher_t *self, worker_t *worker, const gr_graph_t *graph,
                      uint64_t *records)
{
    int on_trail = gr_trail_follow(&worker->trail, graph, records);
    GR_TRY(on_trail);
    int unsettled = on_trail ? ask_trail(self, worker, records) : 1;
    GR_TRY(unsettled);
    if (unsettled) {
        GR_TRY(
            search_records(self, worker, graph, on_trail ? worker->spare.items : records, records));
    }
    return gr_trail_conclude(&worker->trail, records);
}

/* Fills one stretch of the set of the records that hold a pattern. Vectors have only one. */
static int find_in_stretch(const gr_matcher_t *self, worker_t *worker, const gr_pattern_t *pattern,
                           stretch_t stretch, uint64_t *set)
{
    if (stretch.first != worker->stretch.first || stretch.count != worker->stretch.count) {
        worker->stretch = stretch;
        gr_trail_restart(&worker->trail, (uint32_t)stretch.count * 64);
    }
    uint64_t *records = set + stretch.first;
    memcpy(records, self->counted + stretch.first, stretch.count * sizeof *records);
    GR_TRY(GR_RESERVE(&worker->spare, stretch.count));
    if (!self->of_graphs) {
        gr_postings_apply(&self->postings, &pattern->vector, records, worker->spare.items);
        return GR_OK;
    }
    return pattern->graph.vertex_count > 0 ? find_graph(self, worker, &pattern->graph, records)
                                           : GR_OK;
}

static int list_occurrences(const gr_matcher_t *self, worker_t *worker, const uint64_t *set,
                            gr_pattern_t *pattern)
{
    GR_TRY(GR_RESERVE(&worker->occurrences, self->record_count));
    uint32_t support = 0;
    for (uint32_t w = 0; w < self->words; w++) {
        for (uint64_t rest = set[w]; rest != 0; rest &= rest - 1) {
            worker->occurrences.items[support++] = w * 64 + (uint32_t)__builtin_ctzll(rest);
        }
    }
    pattern->support = support;
    pattern->occurrences = worker->occurrences.items;
    return GR_OK;
}

int gr_matcher_find(gr_matcher_t *self, unsigned worker, gr_pattern_t *pattern)
{
    worker_t *own = &self->workers[worker];
    GR_TRY(GR_RESERVE(&own->sets, self->words));
    GR_TRY(find_in_stretch(self, own, pattern, (stretch_t){0, self->words}, own->sets.items));
    return list_occurrences(self, own, own->sets.items, pattern);
}

int gr_matcher_queue(gr_matcher_t *self, unsigned worker, const gr_pattern_t *pattern)
{
    return gr_pattern_list_add(&self->workers[worker].queue, pattern);
}

static int find_queued(const gr_matcher_t *self, worker_t *worker)
{
    GR_TRY(GR_RESERVE(&worker->sets, worker->queue.count * self->words));
    for (size_t first = 0; first < self->words; first += self->stretch_words) {
        stretch_t stretch = {first, GR_MIN(self->stretch_words, self->words - first)};
        gr_pattern_cursor_start(&worker->cursor, &worker->queue, 0);
        for (size_t i = 0; i < worker->queue.count; i++) {
            gr_pattern_t pattern;
            GR_TRY(gr_pattern_cursor_next(&worker->cursor, &pattern));
            GR_TRY(find_in_stretch(self, worker, &pattern, stretch,
                                   worker->sets.items + i * self->words));
        }
    }
    return GR_OK;
}

int gr_matcher_next(gr_matcher_t *self, unsigned worker, gr_pattern_t *pattern)
{
    worker_t *own = &self->workers[worker];
    bool together = self->stretch_words < self->words;
    if (own->taken == own->queue.count) {
        own->taken = 0;
        gr_pattern_list_clear(&own->queue);
        return 0;
    }
    if (own->taken == 0) {
        GR_TRY(together ? find_queued(self, own) : GR_OK);
        gr_pattern_cursor_start(&own->cursor, &own->queue, 0);
    }
    GR_TRY(gr_pattern_cursor_next(&own->cursor, pattern));
    size_t index = own->taken++;
    GR_TRY(together ? list_occurrences(self, own, own->sets.items + index * self->words, pattern)
                    : gr_matcher_find(self, worker, pattern));
    return 1;
}

int gr_matcher_embed(gr_matcher_t *self, unsigned worker, const gr_graph_t *graph, uint32_t record,
                     uint32_t *images)
{
    gr_query_t *query = &self->workers[worker].query;
    gr_host_t host = gr_hosts_get(&self->hosts, record);
    GR_TRY(gr_query_set(query, graph, &self->rarity));
    int found = gr_query_find(query, &host);
    if (found > 0) {
        gr_query_get_images(query, images);
    }
    return found;
}

static int add_embedding(worker_t *worker, uint32_t record)
{
    gr_u32s_t *embeddings = &worker->embeddings;
    size_t first = embeddings->count;
    GR_TRY(GR_RESIZE(embeddings, first + 1 + worker->query.plan.steps.count));
    embeddings->items[first] = record;
    gr_query_get_images(&worker->query, embeddings->items + first + 1);
    return GR_OK;
}

/* Returns 1 if the list may be incomplete; it has at least one embedding even then. */
static int add_embeddings(worker_t *worker, uint32_t record, const gr_host_t *host, uint32_t most)
{
    uint32_t count = 0;
    GR_TRY(gr_query_start(&worker->query, host));
    for (; gr_query_next(&worker->query); count++) {
        if (count == most) {
            return 1;
        }
        GR_TRY(add_embedding(worker, record));
    }
    bool gave_up = worker->query.patience < 0;
    if (gave_up && count == 0) {
        int found = gr_query_find_symmetric(&worker->query, host);
        GR_TRY(found > 0 ? add_embedding(worker, record) : found);
    }
    return gave_up;
}

int gr_matcher_locate(gr_matcher_t *self, unsigned worker, gr_pattern_t *pattern, uint32_t most)
{
    worker_t *own = &self->workers[worker];
    int cut = 0;
    GR_TRY(gr_query_set(&own->query, &pattern->graph, &self->rarity));
    GR_TRY(GR_RESIZE(&own->embeddings, 0));
    for (uint32_t i = 0; i < pattern->support; i++) {
        gr_host_t host = gr_hosts_get(&self->hosts, pattern->occurrences[i]);
        int status = add_embeddings(own, pattern->occurrences[i], &host, most);
        GR_TRY(status);
        cut |= status;
    }
    pattern->embeddings = own->embeddings.items;
    pattern->embedding_count =
        (uint32_t)(own->embeddings.count / ((size_t)pattern->graph.vertex_count + 1));
    return cut;
}
