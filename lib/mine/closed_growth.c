#include "mine/closed_growth.h"

/* The functions marked thus are compiled twice: once for all rows, and once for the usual kind,
 * which lie in a small host and have one word of bits. */
#define SPECIALISED static inline __attribute__((always_inline))

enum {
    COPY_WORDS = 4 /* images are copied in such pieces, the last of which may pass the row's end */
};

/* What stays the same for all the rows of a layer. */
typedef struct batch {
    const struct batch *shared; /* the original of a copy that the compiler can keep in registers */
    gr_closed_tally_t *tally;
    gr_layers_t *layers;
    const gr_site_t *sites;
    const gr_host_arc_t *arcs;
    const uint64_t *newest_masks;
    uint32_t *targets, *spare_targets;
    uint32_t bit, slot, type, new_slot; /* of the extension that is taken */
    uint32_t words, old_words;
    uint32_t stride, copied; /* in words: of a row, and of the parent's images that it keeps */
} batch_t;

int gr_grower_init(gr_grower_t *self, gr_layers_t *layers)
{
    GR_TRY(gr_closed_tally_init(&self->tally, layers));
    return GR_ALLOC(self->targets, 2 * (size_t)layers->hosts->most_arcs);
}

void gr_grower_free(gr_grower_t *self)
{
    gr_closed_tally_free(&self->tally);
    free(self->targets);
    self->targets = NULL;
}

static inline uint64_t bit_in_word(uint32_t bit)
{
    return UINT64_C(1) << bit % 64;
}

SPECIALISED uint64_t *word_of(const batch_t *self, gr_layer_row_t *row, uint32_t bit)
{
    return &row->has[self->words > 1 ? bit / 64 : 0];
}

/* Whether growing onto the target may be skipped for its mirror image (see closed_symmetry.h). */
SPECIALISED bool is_mirrored(const batch_t *self, gr_footprint_t footprint, uint32_t target)
{
    if (!footprint.large) {
        return (self->sites[gr_target_site(target)].moved & footprint.used) == 0;
    }
    const gr_closed_hosts_t *hosts = self->layers->hosts;
    gr_swap_t swap = hosts->swaps.items[gr_target_site(target)];
    for (uint32_t i = 0; i < swap.count; i++) {
        if (gr_footprint_has(footprint, hosts->moved.items[swap.first + i] << GR_TARGET_SHIFT)) {
            return false;
        }
    }
    return swap.count > 0;
}

/* The bits of the unused sites that a packed site's arcs of one type lead to. It has some such
 * arc, so its lowest lane that equals the type is found by the usual test for a zero field. */
SPECIALISED uint64_t free_lane(const gr_site_t *site, gr_footprint_t footprint, uint32_t type)
{
    const uint64_t ones = UINT64_C(0x0001000100010001);
    const uint16_t *types = site->lane_types;
    uint64_t differences = (types[0] | (uint64_t)types[1] << 16 | (uint64_t)types[2] << 32 |
                            (uint64_t)types[3] << 48) ^
                           type * ones;
    int lane = __builtin_ctzll((differences - ones) & ~differences & ones << 15) / 16;
    return site->lanes[lane] & ~gr_footprint_window(footprint, site->window);
}

/* Lists the unused sites that arcs of one type lead to. */
static uint32_t list_targets(const batch_t *self, gr_footprint_t footprint, uint32_t source,
                             uint32_t type, uint32_t *targets)
{
    const gr_site_t *site = &self->sites[gr_target_site(source)];
    uint32_t count = 0;
    for (uint32_t i = site[0].first_arc; i < site[1].first_arc; i++) {
        targets[count] = self->arcs[i].target;
        count += (self->arcs[i].type == type) & !gr_footprint_has(footprint, self->arcs[i].target);
    }
    return count;
}

SPECIALISED bool has_one_target(const batch_t *self, gr_footprint_t footprint, uint32_t source,
                                uint32_t type)
{
    const gr_site_t *site = &self->sites[gr_target_site(source)];
    if (site->neighbours == 0) {
        return list_targets(self, footprint, source, type, self->spare_targets) == 1;
    }
    uint64_t targets = free_lane(site, footprint, type);
    return (targets & (targets - 1)) == 0;
}

/* The new site lies beside the image of another vertex. An extension that led from there to the
 * site now gives a backward edge, and stays only if it has another site to go to. */
SPECIALISED void close_ring(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                            gr_host_arc_t arc)
{
    gr_closed_tally_t *tally = self->tally;
    const uint32_t *images = gr_layer_row_images(row, self->words);
    uint32_t edge_label = self->layers->hosts->types.items[arc.type].edge_label;
    for (size_t i = 0; i < tally->closers.count; i++) {
        gr_closer_t *closer = &tally->closers.items[i];
        if (gr_target_site(images[closer->slot] ^ arc.target) != 0 ||
            closer->edge_label != edge_label) {
            continue;
        }
        uint32_t bit = closer->backward_bit;
        bit = bit != GR_BIT_UNSEEN ? bit : gr_closed_tally_add_backward(tally, closer);
        *word_of(self, row, bit) |= bit_in_word(bit);
        if (has_one_target(self, footprint, arc.target, closer->type)) {
            *word_of(self, row, closer->bit) &= ~bit_in_word(closer->bit);
        }
    }
}

/* Gives the row the extensions of its new site, one arc at a time. */
static __attribute__((noinline)) void add_arcs(const batch_t *self, gr_footprint_t footprint,
                                               gr_layer_row_t *row, uint32_t source)
{
    const gr_site_t *site = &self->sites[gr_target_site(row->target)];
    for (uint32_t i = site[0].first_arc; i < site[1].first_arc; i++) {
        gr_host_arc_t arc = self->arcs[i];
        if (!gr_footprint_has(footprint, arc.target)) {
            uint32_t bit = self->tally->newest[arc.type];
            bit = bit != GR_BIT_UNSEEN ? bit : gr_closed_tally_add_forward(self->tally, arc.type);
            *word_of(self, row, bit) |= bit_in_word(bit);
        } else if (gr_target_site(arc.target ^ source) != 0) {
            close_ring(self, footprint, row, arc);
        }
    }
}

static __attribute__((noinline)) void close_rings(const batch_t *self, gr_footprint_t footprint,
                                                  gr_layer_row_t *row, const gr_site_t *site,
                                                  uint64_t ends)
{
    for (; ends != 0; ends &= ends - 1) {
        gr_host_arc_t arc = {0, gr_site_in_window(site->window, ends) << GR_TARGET_SHIFT};
        for (unsigned lane = 0; lane < GR_LANES; lane++) {
            arc.type = site->lanes[lane] & ends & -ends ? site->lane_types[lane] : arc.type;
        }
        close_ring(self, footprint, row, arc);
    }
}

/* The same, faster. It declines a site that is not packed, or that has a new extension. */
SPECIALISED bool add_lanes(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                           uint32_t source, uint32_t target)
{
    const gr_site_t *site = &self->sites[gr_target_site(target)];
    uint64_t used = gr_footprint_window(footprint, site->window), bits = 0;
    for (unsigned lane = 0; lane < GR_LANES; lane++) {
        bits |= self->newest_masks[site->lane_types[lane]] &
                -(uint64_t)((site->lanes[lane] & ~used) != 0);
    }
    if (site->neighbours == 0 || (bits & bit_in_word(GR_BIT_UNSEEN))) {
        return false;
    }
    row->has[0] |= bits;
    uint64_t ends = site->neighbours & used & ~gr_site_bit(gr_target_site(source));
    if (ends != 0) {
        close_rings(self->shared, footprint, row, site, ends);
    }
    return true;
}

/* Pushes a copy of one of the parent's rows, for which there is room. */
SPECIALISED gr_layer_row_t *copy_row(const batch_t *self, size_t parent)
{
    const gr_layer_row_t *old = gr_layers_row(self->layers, parent);
    gr_layer_row_t *row = gr_layers_row(self->layers, self->layers->rows.count);
    self->layers->rows.count += self->stride;
    *row = *old;
    for (uint32_t word = 0; word < self->words; word++) {
        row->has[word] = word < self->old_words ? old->has[word] & self->tally->inherited[word] : 0;
    }
    const uint64_t *from = old->has + self->old_words, *end = from + self->copied;
    for (uint64_t *to = row->has + self->words; from < end; from += COPY_WORDS, to += COPY_WORDS) {
        memcpy(to, from, COPY_WORDS * sizeof *to);
    }
    return row;
}

SPECIALISED void show_row(const batch_t *self, const gr_layer_row_t *row)
{
    for (uint32_t word = 0; word < self->words; word++) {
        self->tally->shown[word] |= row->has[word];
    }
}

SPECIALISED void use_site(const batch_t *self, bool large, gr_layer_row_t *row, uint32_t target)
{
    uint32_t site = gr_target_site(target);
    gr_u64s_t *bitsets = &self->layers->bitsets;
    if (!large) {
        row->used |= gr_site_bit(site);
    } else if ((target & GR_TARGET_HUGE) == 0) {
        uint64_t *bitset = bitsets->items + bitsets->count;
        memcpy(bitset, bitsets->items + row->bitset, GR_LARGE_WORDS * sizeof *bitset);
        bitset[site / 64 % GR_LARGE_WORDS] |= gr_site_bit(site);
        row->bitset = bitsets->count;
        bitsets->count += GR_LARGE_WORDS;
    }
    row->target = target;
    gr_layer_row_images(row, self->words)[self->new_slot] = target;
}

SPECIALISED void add_site(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                          uint32_t source, uint32_t target)
{
    use_site(self, footprint.large, row, target);
    if (!add_lanes(self, footprint, row, source, target)) {
        add_arcs(self->shared, footprint, row, source);
    }
    show_row(self, row);
}

/* Adds the row that grows onto one target. If that is the only one, the extension is used up. */
SPECIALISED void grow_onto(const batch_t *self, gr_footprint_t footprint, size_t parent,
                           uint32_t source, uint32_t target, bool only)
{
    if (!is_mirrored(self, footprint, target)) {
        gr_layer_row_t *row = copy_row(self, parent);
        row->parent = footprint.large && (target & GR_TARGET_HUGE) ? parent : row->parent;
        *word_of(self, row, self->bit) ^= (uint64_t)only << self->bit % 64;
        add_site(self, footprint, row, source, target);
    }
}

SPECIALISED uint32_t source_of(const batch_t *self, size_t parent)
{
    return gr_layer_row_images(gr_layers_row(self->layers, parent), self->old_words)[self->slot];
}

SPECIALISED int make_room(const batch_t *self, size_t rows, bool large)
{
    gr_layers_t *layers = self->layers;
    GR_TRY(GR_RESERVE(&layers->rows, layers->rows.count + rows * self->stride + COPY_WORDS));
    return large ? GR_RESERVE(&layers->bitsets, layers->bitsets.count + rows * GR_LARGE_WORDS)
                 : GR_OK;
}

SPECIALISED int grow_backward(const batch_t *self, size_t parent)
{
    GR_TRY(make_room(self, 1, false));
    show_row(self, copy_row(self, parent));
    return GR_OK;
}

static __attribute__((noinline)) int grow_from_arcs(const batch_t *self, size_t parent,
                                                    uint32_t source)
{
    const gr_site_t *site = &self->sites[gr_target_site(source)];
    GR_TRY(make_room(self, site[1].first_arc - site[0].first_arc, true));
    gr_footprint_t footprint = gr_layers_footprint(self->layers, parent, source & GR_TARGET_LARGE);
    uint32_t count = list_targets(self, footprint, source, self->type, self->targets);
    for (uint32_t i = 0; i < count; i++) {
        grow_onto(self, footprint, parent, source, self->targets[i], count == 1);
    }
    return GR_OK;
}

SPECIALISED int grow_from_lane(const batch_t *self, size_t parent, uint32_t source, bool large)
{
    const gr_site_t *site = &self->sites[gr_target_site(source)];
    GR_TRY(make_room(self, 64, large));
    gr_footprint_t footprint = gr_layers_footprint(self->layers, parent, large);
    uint64_t targets = free_lane(site, footprint, self->type);
    bool only = (targets & (targets - 1)) == 0;
    uint32_t flags = large ? source & (GR_TARGET_LARGE | GR_TARGET_HUGE) : 0;
    do {
        uint32_t target = gr_site_in_window(site->window, targets) << GR_TARGET_SHIFT | flags;
        grow_onto(self, footprint, parent, source, target, only);
    } while ((targets &= targets - 1) != 0);
    return GR_OK;
}

SPECIALISED int grow_forward(const batch_t *self, size_t parent)
{
    uint32_t source = source_of(self, parent);
    if (self->sites[gr_target_site(source)].neighbours == 0) {
        return grow_from_arcs(self->shared, parent, source);
    }
    return source & GR_TARGET_LARGE ? grow_from_lane(self, parent, source, true)
                                    : grow_from_lane(self, parent, source, false);
}

static batch_t make_batch(gr_grower_t *self)
{
    gr_closed_tally_t *tally = &self->tally;
    const gr_layer_t *parent = tally->step.parent, *layer = tally->layer;
    const gr_closed_hosts_t *hosts = tally->layers->hosts;
    return (batch_t){.tally = tally,
                     .layers = tally->layers,
                     .sites = hosts->sites.items,
                     .arcs = hosts->arcs.items,
                     .newest_masks = tally->newest_masks,
                     .targets = self->targets,
                     .spare_targets = self->targets + hosts->most_arcs,
                     .bit = tally->step.bit,
                     .new_slot = tally->new_slot,
                     .words = layer->words,
                     .old_words = parent->words,
                     .stride = layer->stride,
                     .copied =
                         GR_MIN(layer->stride - layer->words, parent->stride - parent->words) -
                         GR_ROW_HEAD};
}

/* Which of up to 64 rows have the bit. Taken one by one, that would be a branch hard to predict. */
static uint64_t select_rows(const gr_layers_t *layers, const gr_layer_t *layer, size_t first,
                            uint32_t bit)
{
    const uint64_t *words = layers->rows.items + GR_ROW_HEAD + bit / 64;
    size_t end = GR_MIN(layer->end_row, first + 64 * (size_t)layer->stride);
    uint64_t selected = 0;
    for (; end > first; end -= layer->stride) {
        selected = selected * 2 + (words[end - layer->stride] >> bit % 64 & 1);
    }
    return selected;
}

SPECIALISED int grow_rows(const batch_t self, bool forward)
{
    const gr_layer_t parent = *self.tally->step.parent;
    uint32_t record = GR_NONE;
    for (size_t first = parent.first_row; first < parent.end_row;
         first += 64 * (size_t)parent.stride) {
        uint64_t rows = select_rows(self.layers, &parent, first, self.bit);
        for (; rows != 0; rows &= rows - 1) {
            size_t at = first + (size_t)__builtin_ctzll(rows) * parent.stride;
            uint32_t next = gr_layers_row(self.layers, at)->record;
            if (next != record && record != GR_NONE &&
                !gr_closed_tally_count_record(self.tally, record)) {
                return GR_OK;
            }
            record = next;
            GR_TRY(forward ? grow_forward(&self, at) : grow_backward(&self, at));
        }
    }
    gr_closed_tally_count_record(self.tally, record);
    return GR_OK;
}

static int add_children(gr_grower_t *self)
{
    batch_t batch = make_batch(self);
    batch.shared = &batch;
    gr_extension_t taken = gr_layers_extensions(batch.layers, self->tally.step.parent)[batch.bit];
    batch.slot = taken.slot;
    batch.type = taken.type;
    if (batch.words > 1 || batch.old_words > 1) {
        return grow_rows(batch, taken.to == GR_NONE);
    }
    batch.words = batch.old_words = 1;
    return taken.to == GR_NONE ? grow_rows(batch, true) : grow_rows(batch, false);
}

static int add_seeds(gr_grower_t *self)
{
    batch_t batch = make_batch(self);
    batch.shared = &batch;
    gr_layers_t *layers = batch.layers;
    const gr_closed_hosts_t *hosts = layers->hosts;
    uint64_t label = hosts->roots.items[self->tally.first_live_rank].key;
    const gr_seed_t *end = hosts->seeds + hosts->first_seeds[label + 1];
    for (const gr_seed_t *seed = hosts->seeds + hosts->first_seeds[label]; seed < end; seed++) {
        GR_TRY(make_room(&batch, 1, true));
        gr_layer_row_t *row = copy_row(&batch, 0);
        row->record = seed->record;
        row->has[0] = bit_in_word(GR_BIT_SELF);
        add_site(&batch, gr_layers_footprint(layers, 0, seed->target & GR_TARGET_LARGE), row,
                 seed->target, seed->target);
        if (seed + 1 == end || seed[1].record != seed->record) {
            gr_closed_tally_count_record(&self->tally, seed->record);
        }
    }
    return GR_OK;
}

static int build(gr_grower_t *self, const gr_layer_step_t *step, int (*add_rows)(gr_grower_t *),
                 gr_layer_t *layer)
{
    for (uint32_t words = 1;; words = layer->words * 2) {
        GR_TRY(gr_closed_tally_begin(&self->tally, step, words, layer));
        GR_TRY(add_rows(self));
        gr_closed_tally_end(&self->tally);
        if (!self->tally.overflowed) {
            return GR_OK;
        }
        gr_layers_pop(self->tally.layers, layer);
    }
}

int gr_grower_start(gr_grower_t *self, uint32_t rank, uint32_t min_support, gr_layer_t *layer)
{
    const gr_layer_t empty = {.stride = GR_ROW_HEAD};
    gr_layer_step_t step = {&empty, GR_BIT_SELF, 0,
                            self->tally.layers->hosts->roots.items[rank].support, min_support};
    self->tally.first_live_rank = rank;
    return build(self, &step, add_seeds, layer);
}

int gr_grower_extend(gr_grower_t *self, const gr_layer_t *parent, uint32_t bit, uint32_t new_vertex,
                     uint32_t min_support, gr_layer_t *layer)
{
    gr_extension_t taken = gr_layers_extensions(self->tally.layers, parent)[bit];
    gr_layer_step_t step = {parent, bit, taken.to == GR_NONE ? new_vertex : GR_NONE, taken.support,
                            min_support};
    return build(self, &step, add_children, layer);
}
