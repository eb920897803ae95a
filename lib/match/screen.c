#include "match/screen.h"

#include "match/record_set.h"

enum {
    HUB_DEGREE = 32,
    MOST_REPEATS = 6, /* of one path that are told apart */
    MOST_BUCKET_BITS = 20,
};

static uint32_t scramble(uint32_t value)
{
    return (value ^ value >> 15) * 0x2c1b3c6dU;
}

static void add_vertex_keys(const gr_host_t *graph, uint32_t vertex, gr_u32s_t *keys)
{
    uint32_t ends[HUB_DEGREE];
    uint32_t centre = graph->vertices[vertex].label * 0x85ebca6bU;
    uint32_t *key = keys->items + keys->count;
    for (uint32_t i = 0; i < gr_host_degree(graph, vertex); i++) {
        uint64_t arc = graph->arcs[graph->vertices[vertex].first + i];
        ends[i] = scramble(gr_host_arc_type(graph, arc) + centre);
        *key++ = ends[i];
        for (uint32_t j = 0; j < i; j++) {
            *key++ = scramble(ends[i] + ends[j]);
        }
    }
    keys->count = (size_t)(key - keys->items);
}

/* Lists a bucket for the first, second, ... time that each path is met. A graph has every bucket
 * of its subgraphs, unless it has a hub: then 1 is returned. */
static int list_buckets(const gr_screen_t *self, const gr_host_t *graph,
                        gr_screen_scratch_t *scratch)
{
    bool has_hub = false;
    gr_u32s_t *keys = &scratch->keys;
    keys->count = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        if (gr_host_degree(graph, v) > HUB_DEGREE) {
            has_hub = true;
        } else {
            GR_TRY(GR_RESERVE(keys, keys->count + (size_t)HUB_DEGREE * HUB_DEGREE));
            add_vertex_keys(graph, v, keys);
        }
    }
    if (scratch->repeats == NULL) {
        GR_TRY(GR_ALLOC(scratch->repeats, (size_t)1 << self->bucket_bits));
    }
    GR_TRY(GR_RESERVE(&scratch->buckets, keys->count));
    unsigned shift = 32 - self->bucket_bits;
    size_t count = 0;
    for (size_t i = 0; i < keys->count; i++) {
        uint32_t home = keys->items[i] >> shift;
        uint8_t repeats = scratch->repeats[home];
        scratch->buckets.items[count] = ((home << shift) + repeats * 0x9e3779b9U) >> shift;
        count += repeats < MOST_REPEATS;
        scratch->repeats[home] = (uint8_t)(repeats + (repeats < MOST_REPEATS));
    }
    for (size_t i = 0; i < keys->count; i++) {
        scratch->repeats[keys->items[i] >> shift] = 0;
    }
    scratch->buckets.count = count;
    return has_hub;
}

int gr_screen_init(gr_screen_t *self, const gr_hosts_t *hosts, gr_screen_scratch_t *scratch)
{
    /* About two bytes an arc, so that an average record marks a small share of the buckets. */
    uint32_t records = (uint32_t)hosts->vertex_starts.count;
    self->words = gr_record_set_words(records);
    self->bucket_bits = 8;
    while (self->bucket_bits < MOST_BUCKET_BITS &&
           (self->words * 4 << self->bucket_bits) < hosts->arcs.count) {
        self->bucket_bits++;
    }
    GR_TRY(GR_ALLOC(self->sets, self->words << self->bucket_bits));
    GR_TRY(GR_ALLOC(self->unscreened, self->words));
    for (uint32_t record = 0; record < records; record++) {
        gr_host_t host = gr_hosts_get(hosts, record);
        int has_hub = list_buckets(self, &host, scratch);
        GR_TRY(has_hub);
        if (has_hub) {
            gr_record_set_add(self->unscreened, record);
        }
        for (size_t i = 0; i < scratch->buckets.count; i++) {
            gr_record_set_add(self->sets + scratch->buckets.items[i] * self->words, record);
        }
    }
    for (size_t w = 0; w < self->words; w++) {
        for (size_t bucket = 0; self->unscreened[w] != 0 && !(bucket >> self->bucket_bits);) {
            self->sets[bucket++ * self->words + w] |= self->unscreened[w];
        }
    }
    return GR_OK;
}

void gr_screen_free(gr_screen_t *self)
{
    free(self->sets);
    free(self->unscreened);
}

void gr_screen_scratch_free(gr_screen_scratch_t *self)
{
    GR_RELEASE(&self->keys);
    GR_RELEASE(&self->buckets);
    free(self->repeats);
}

int gr_screen_apply(const gr_screen_t *self, const gr_host_t *pattern, size_t first, size_t words,
                    uint64_t *records, gr_screen_scratch_t *scratch)
{
    int has_hub = list_buckets(self, pattern, scratch);
    GR_TRY(has_hub);
    if (has_hub) {
        gr_record_set_intersect(records, self->unscreened + first, words);
    }
    for (size_t i = 0; i < scratch->buckets.count; i++) {
        gr_record_set_intersect(
            records, self->sets + scratch->buckets.items[i] * self->words + first, words);
    }
    return GR_OK;
}
