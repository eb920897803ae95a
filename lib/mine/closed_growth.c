#include "mine/closed_growth.h"

#include "mine/closed_rows.h"

enum {
    BLOCK = 64, /* rows of the parent that are looked over at once */
    SEEDS_AHEAD = 16,
    CACHED_SITES = 1 << 16,
};

static batch_t make_batch(gr_closed_tally_t *tally)
{
    const gr_layer_t *parent = tally->step.parent, *layer = tally->layer;
    const gr_closed_hosts_t *hosts = tally->layers->hosts;
    uint32_t images = GR_MIN(layer->stride - layer->words, parent->stride - parent->words);
    return (batch_t){.tally = tally,
                     .layers = tally->layers,
                     .sites = hosts->sites.items,
                     .arcs = hosts->arcs.items,
                     .newest_masks = tally->newest_masks,
                     .shown = tally->shown,
                     .inherited = tally->inherited[0],
                     .bit = tally->step.bit,
                     .new_slot = tally->new_slot,
                     .words = layer->words,
                     .old_words = parent->words,
                     .stride = layer->stride,
                     .copied = images - GR_ROW_HEAD};
}

/* This may move all rows. */
static int make_room(const batch_t *batch, size_t rows)
{
    gr_layers_t *layers = batch->layers;
    GR_TRY(GR_RESERVE(&layers->rows, layers->rows.count + rows * batch->stride + COPY_WORDS));
    return GR_RESERVE(&layers->bitsets, layers->bitsets.count + rows * GR_LARGE_WORDS);
}

/* Which rows have the bit. Taken one by one, that would be a branch that is hard to predict. */
static uint64_t select_rows(const uint64_t *first, const uint64_t *end, size_t stride, size_t bit)
{
    uint64_t selected = 0, mask = bit_in_word(bit);
    for (size_t word = GR_ROW_HEAD + bit / 64; end > first;) {
        end -= stride;
        selected = selected * 2 + ((end[word] & mask) != 0);
    }
    return selected;
}

/* Lets the rows' cache misses overlap. A site's neighbours are mostly numbered next to it. */
GR_SPECIALISED void prefetch_sites(const batch_t *self, uint64_t *first, size_t stride,
                                   uint64_t selected)
{
    for (; selected != 0; selected &= selected - 1) {
        gr_layer_row_t *row =
            (gr_layer_row_t *)(first + (size_t)__builtin_ctzll(selected) * stride);
        uint32_t site = gr_target_site(gr_layer_row_images(row, self->old_words)[self->slot]);
        for (uint32_t near = 0; near < 4; near++) {
            __builtin_prefetch(&self->sites[site - (site > 0) + near]);
        }
    }
}

GR_SPECIALISED int grow_rows(const batch_t batch, bool forward)
{
    const gr_layer_t parent = *batch.tally->step.parent;
    gr_u64s_t *rows = &batch.layers->rows;
    /* A block is as long as keeps the room for its children modest, even beside a hub. */
    size_t fan = batch.layers->hosts->most_arcs, block = GR_MIN(BLOCK, 1 + BLOCK * BLOCK / fan);
    uint32_t record = GR_NONE;
    bool barren = false, exceeds_cache = batch.layers->hosts->sites.count > CACHED_SITES;
    for (size_t at = parent.first_row; at < parent.end_row; at += block * parent.stride) {
        GR_TRY(make_room(batch.original, block * fan));
        uint64_t *first = rows->items + at;
        uint64_t *end = rows->items + GR_MIN(parent.end_row, at + block * parent.stride);
        gr_layer_row_t *row = gr_layers_row(batch.layers, rows->count);
        uint64_t selected = select_rows(first, end, parent.stride, batch.bit);
        if (forward && exceeds_cache) {
            prefetch_sites(&batch, first, parent.stride, selected);
        }
        for (uint64_t left = selected; left != 0; left &= left - 1) {
            gr_layer_row_t *old =
                (gr_layer_row_t *)(first + (size_t)(unsigned)__builtin_ctzll(left) * parent.stride);
            if (old->record != record) {
                if (record != GR_NONE && !gr_closed_tally_count_record(batch.tally, record)) {
                    return GR_OK;
                }
                record = old->record;
                barren = batch.tally->layer->barren;
            }
            if (barren && batch.words == 1 && (batch.tally->viable[0] & ~batch.shown[0]) == 0) {
                continue; /* only closedness is in question, and this record can say no more */
            }
            row = forward ? grow_forward(&batch, row, old) : grow_backward(&batch, row, old);
        }
        rows->count = (size_t)((uint64_t *)row - rows->items);
    }
    gr_closed_tally_count_record(batch.tally, record);
    return GR_OK;
}

static int add_children(gr_closed_tally_t *tally)
{
    batch_t original = make_batch(tally);
    gr_extension_t taken = gr_layers_extensions(tally->layers, tally->step.parent)[original.bit];
    original.original = &original;
    original.slot = taken.slot;
    original.type = taken.type;
    original.dead_end = tally->layers->hosts->dead_ends.items[taken.type];
    batch_t batch = original;
    if (batch.words > 1 || batch.old_words > 1) {
        return grow_rows(batch, taken.to == GR_NONE);
    }
    batch.words = batch.old_words = 1;
    return taken.to == GR_NONE ? grow_rows(batch, true) : grow_rows(batch, false);
}

static int add_seeds(gr_closed_tally_t *tally)
{
    batch_t batch = make_batch(tally);
    batch.original = &batch;
    gr_layers_t *layers = tally->layers;
    const gr_closed_hosts_t *hosts = layers->hosts;
    uint64_t label = hosts->roots.items[tally->first_live_rank].key;
    const gr_seed_t *end = hosts->seeds + hosts->first_seeds[label + 1];
    for (const gr_seed_t *seed = hosts->seeds + hosts->first_seeds[label]; seed < end; seed++) {
        if (end - seed > SEEDS_AHEAD) {
            const gr_site_t *site = site_of(&batch, seed[SEEDS_AHEAD].target);
            __builtin_prefetch(site);
            __builtin_prefetch(site + 1);
            __builtin_prefetch(
                &batch.arcs[site_of(&batch, seed[SEEDS_AHEAD / 2].target)->first_arc]);
        }
        GR_TRY(make_room(&batch, 1));
        grow_seed(&batch, gr_layers_row(layers, layers->rows.count), *seed);
        layers->rows.count += batch.stride;
        if (seed + 1 == end || seed[1].record != seed->record) {
            gr_closed_tally_count_record(tally, seed->record);
        }
    }
    return GR_OK;
}

static int build(gr_closed_tally_t *tally, const gr_layer_step_t *step,
                 int (*add_rows)(gr_closed_tally_t *), gr_layer_t *layer)
{
    for (uint32_t words = 1;; words = layer->words * 2) {
        GR_TRY(gr_closed_tally_begin(tally, step, words, layer));
        GR_TRY(add_rows(tally));
        gr_closed_tally_end(tally);
        if (!tally->overflowed) {
            return GR_OK;
        }
        gr_layers_pop(tally->layers, layer);
    }
}

int gr_grow_root(gr_closed_tally_t *tally, uint32_t rank, uint32_t min_support, gr_layer_t *layer)
{
    const gr_layer_t empty = {.stride = GR_ROW_HEAD};
    uint32_t support = tally->layers->hosts->roots.items[rank].support;
    gr_layer_step_t step = {&empty, GR_BIT_SELF, 0, support, min_support};
    tally->first_live_rank = rank;
    return build(tally, &step, add_seeds, layer);
}

int gr_grow_child(gr_closed_tally_t *tally, const gr_layer_t *parent, uint32_t bit,
                  uint32_t new_vertex, uint32_t min_support, gr_layer_t *layer)
{
    gr_extension_t taken = gr_layers_extensions(tally->layers, parent)[bit];
    gr_layer_step_t step = {parent, bit, taken.to == GR_NONE ? new_vertex : GR_NONE, taken.support,
                            min_support};
    return build(tally, &step, add_children, layer);
}
