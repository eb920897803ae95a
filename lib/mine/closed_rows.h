/* Growing one row into a child's rows: the inner loop of the search, private to closed_growth.c.
 *
 * A packed site is handled with its lanes, and any other with its arcs. */
#ifndef GR_MINE_CLOSED_ROWS_H
#define GR_MINE_CLOSED_ROWS_H

#include "core/compiler.h"
#include "mine/closed_tally.h"

#define RARE static __attribute__((noinline))

enum {
    COPY_WORDS = 4 /* images are copied in such pieces, the last of which may pass the row's end */
};

/* What stays the same for all the rows of a layer. */
typedef struct batch {
    const struct batch *original; /* for RARE functions, so that a copy can stay in registers */
    gr_closed_tally_t *tally;
    gr_layers_t *layers;
    const gr_site_t *sites;
    const gr_host_arc_t *arcs;
    const uint64_t *newest_masks;
    uint64_t *shown;
    uint64_t inherited;     /* the first word of that set */
    size_t bit, slot, type; /* of the extension that is taken */
    bool dead_end;          /* its new vertex never has another edge */
    size_t new_slot;
    size_t words, old_words;
    size_t stride, copied; /* in words: of a row, and of the parent's images that it keeps */
} batch_t;

static inline uint64_t bit_in_word(size_t bit)
{
    return UINT64_C(1) << bit % 64;
}

GR_SPECIALISED uint64_t *word_of(const batch_t *self, gr_layer_row_t *row, size_t bit)
{
    return &row->has[self->words > 1 ? bit / 64 : 0];
}

GR_SPECIALISED const gr_site_t *site_of(const batch_t *self, uint32_t target)
{
    return &self->sites[gr_target_site(target)];
}

/* Whether growing onto the target may be skipped for its mirror image (see graph/symmetry.h). */
GR_SPECIALISED bool is_mirrored(const batch_t *self, gr_footprint_t footprint, uint32_t target)
{
    if (!footprint.large) {
        return (site_of(self, target)->moved & footprint.used) == 0;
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

/* The bits of the unused sites that a packed site's arcs of one type lead to. It must have such an
 * arc; the usual test for a zero field then finds the lowest lane that equals the type. */
GR_SPECIALISED uint64_t free_lane(const gr_site_t *site, gr_footprint_t footprint, uint64_t type)
{
    const uint64_t ones = UINT64_C(0x0001000100010001);
    const uint16_t *types = site->lane_types;
    uint64_t all =
        types[0] | (uint64_t)types[1] << 16 | (uint64_t)types[2] << 32 | (uint64_t)types[3] << 48;
    uint64_t differences = all ^ type * ones;
    unsigned lane =
        (unsigned)__builtin_ctzll((differences - ones) & ~differences & ones << 15) / 16;
    return site->lanes[lane] & ~gr_footprint_window(footprint, site->window);
}

/* How many unused sites the arcs of one type lead to, but 0 unless `target` is among them.
 * GR_NONE stands for any target. */
RARE uint32_t count_free_arcs(const batch_t *self, gr_footprint_t footprint, const gr_site_t *site,
                              size_t type, uint32_t target)
{
    uint32_t count = 0;
    bool met = target == GR_NONE;
    for (uint32_t i = site[0].first_arc; i < site[1].first_arc; i++) {
        gr_host_arc_t arc = self->arcs[i];
        bool fits = (arc.type == type) & !gr_footprint_has(footprint, arc.target);
        met |= fits & (gr_target_site(arc.target ^ target) == 0);
        count += fits;
    }
    return met ? count : 0;
}

/* The new site lies beside the image of the closer's vertex. If the closer led there, it now gives
 * a backward edge, and stays only if it has another site to go to. */
GR_SPECIALISED void close_ring(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                               gr_closer_t *closer, const gr_site_t *from)
{
    bool led, only;
    if (from->neighbours != 0) {
        uint64_t targets = free_lane(from, footprint, closer->type);
        led = targets & gr_site_bit(gr_target_site(row->target));
        only = (targets & (targets - 1)) == 0;
    } else {
        uint32_t count =
            count_free_arcs(self->original, footprint, from, closer->type, row->target);
        led = count > 0;
        only = count == 1;
    }
    if (led) {
        uint32_t bit = closer->backward_bit;
        bit = bit != GR_BIT_UNSEEN ? bit : gr_closed_tally_add_backward(self->tally, closer);
        *word_of(self, row, bit) |= bit_in_word(bit);
        *word_of(self, row, closer->bit) ^= (uint64_t)only << closer->bit % 64;
    }
}

/* `ends` are the bits of used sites within the window that lie beside the new one. */
GR_SPECIALISED void close_rings(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                                uint32_t window, uint64_t ends)
{
    const uint32_t *images = gr_layer_row_images(row, self->words);
    gr_closer_t *closer = self->tally->closers.items;
    for (const gr_closer_t *end = closer + self->tally->closers.count; closer < end; closer++) {
        uint32_t site = gr_target_site(images[closer->slot]);
        if ((ends >> site % 64 & 1) && (!footprint.large || site - window < 64) &&
            (*word_of(self, row, closer->bit) & bit_in_word(closer->bit))) {
            close_ring(self, footprint, row, closer, &self->sites[site]);
        }
    }
}

/* Gives the row the extensions of its new site, one arc at a time. */
RARE void add_arcs(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                   uint32_t source)
{
    const gr_site_t *site = site_of(self, row->target);
    for (uint32_t i = site[0].first_arc; i < site[1].first_arc; i++) {
        gr_host_arc_t arc = self->arcs[i];
        uint32_t far = gr_target_site(arc.target);
        if (!gr_footprint_has(footprint, arc.target)) {
            uint32_t bit = self->tally->newest[arc.type];
            bit = bit != GR_BIT_UNSEEN ? bit : gr_closed_tally_add_forward(self->tally, arc.type);
            *word_of(self, row, bit) |= bit_in_word(bit);
        } else if (far != gr_target_site(source)) {
            close_rings(self, footprint, row, far, gr_site_bit(far));
        }
    }
}

/* The same, with lanes where the site has them and none of its extensions is new. */
GR_SPECIALISED void add_lanes(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                              uint32_t source, uint32_t target)
{
    const gr_site_t *site = site_of(self, target);
    uint64_t unused = ~gr_footprint_window(footprint, site->window), bits = 0;
    for (unsigned lane = 0; lane < GR_LANES; lane++) {
        bits |= self->newest_masks[site->lane_types[lane]] &
                -(uint64_t)((site->lanes[lane] & unused) != 0);
    }
    if (site->neighbours == 0 || (bits & bit_in_word(GR_BIT_UNSEEN))) {
        add_arcs(self->original, footprint, row, source);
        return;
    }
    row->has[0] |= bits;
    uint64_t ends = site->neighbours & ~unused;
    if ((ends & (ends - 1)) != 0) {
        close_rings(self, footprint, row, site->window, ends ^ gr_site_bit(gr_target_site(source)));
    }
}

GR_SPECIALISED void copy_row(const batch_t *self, gr_layer_row_t *row, const gr_layer_row_t *old)
{
    const uint64_t *from = old->has + self->old_words, *end = from + self->copied;
    uint64_t *to = row->has + self->words;
    do {
        memcpy(to, from, COPY_WORDS * sizeof *to);
        to += COPY_WORDS;
    } while ((from += COPY_WORDS) < end);
    *row = *old;
    row->has[0] = old->has[0] & self->inherited;
    for (size_t word = 1; word < self->words; word++) {
        row->has[word] = word < self->old_words ? old->has[word] & self->tally->inherited[word] : 0;
    }
}

/* Adds the row to the present record's bits, and returns the place of the next. */
GR_SPECIALISED gr_layer_row_t *finish_row(const batch_t *self, gr_layer_row_t *row)
{
    for (size_t word = 0; word < self->words; word++) {
        self->shown[word] |= row->has[word];
    }
    return (gr_layer_row_t *)((uint64_t *)row + self->stride);
}

GR_SPECIALISED void use_site(const batch_t *self, gr_footprint_t footprint, gr_layer_row_t *row,
                             const gr_layer_row_t *old, uint32_t target)
{
    uint32_t site = gr_target_site(target);
    gr_u64s_t *bitsets = &self->layers->bitsets;
    if (!footprint.large) {
        row->used = footprint.used | gr_site_bit(site);
    } else if (target & GR_TARGET_HUGE) {
        row->parent = (size_t)((const uint64_t *)old - self->layers->rows.items);
    } else {
        uint64_t *bitset = bitsets->items + (row->bitset = bitsets->count);
        bitsets->count += GR_LARGE_WORDS;
        memcpy(bitset, footprint.bitset, GR_LARGE_WORDS * sizeof *bitset);
        bitset[site / 64 % GR_LARGE_WORDS] |= gr_site_bit(site);
    }
    row->target = target;
    gr_layer_row_images(row, self->words)[self->new_slot] = target;
}

/* The remaining functions write rows from `row` on, where there is room, and return their end. */

/* If the target is the only one, the extension that is taken is used up. */
GR_SPECIALISED gr_layer_row_t *grow_onto(const batch_t *self, gr_footprint_t footprint,
                                         gr_layer_row_t *row, const gr_layer_row_t *old,
                                         uint32_t source, uint32_t target, bool only)
{
    if (is_mirrored(self, footprint, target)) {
        return row;
    }
    copy_row(self, row, old);
    *word_of(self, row, self->bit) ^= bit_in_word(self->bit) & -(uint64_t)only;
    use_site(self, footprint, row, old, target);
    if (!self->dead_end) {
        add_lanes(self, footprint, row, source, target);
    }
    return finish_row(self, row);
}

RARE gr_layer_row_t *grow_from_arcs(const batch_t *self, gr_layer_row_t *row,
                                    const gr_layer_row_t *old, uint32_t source)
{
    const gr_site_t *site = site_of(self, source);
    gr_footprint_t footprint = gr_layers_footprint(self->layers, old, source & GR_TARGET_LARGE);
    bool only = count_free_arcs(self, footprint, site, self->type, GR_NONE) == 1;
    for (uint32_t i = site[0].first_arc; i < site[1].first_arc; i++) {
        gr_host_arc_t arc = self->arcs[i];
        if (arc.type == self->type && !gr_footprint_has(footprint, arc.target)) {
            row = grow_onto(self, footprint, row, old, source, arc.target, only);
        }
    }
    return row;
}

GR_SPECIALISED gr_layer_row_t *grow_from_lane(const batch_t *self, gr_layer_row_t *row,
                                              const gr_layer_row_t *old, uint32_t source,
                                              bool large)
{
    const gr_site_t *site = site_of(self, source);
    gr_footprint_t footprint = gr_layers_footprint(self->layers, old, large);
    uint64_t targets = free_lane(site, footprint, self->type);
    bool only = (targets & (targets - 1)) == 0;
    uint32_t flags = large ? source & (GR_TARGET_LARGE | GR_TARGET_HUGE) : 0;
    do {
        uint32_t target = gr_site_in_window(site->window, targets) << GR_TARGET_SHIFT | flags;
        row = grow_onto(self, footprint, row, old, source, target, only);
    } while ((targets &= targets - 1) != 0);
    return row;
}

GR_SPECIALISED gr_layer_row_t *grow_forward(const batch_t *self, gr_layer_row_t *row,
                                            gr_layer_row_t *old)
{
    uint32_t source = gr_layer_row_images(old, self->old_words)[self->slot];
    if (site_of(self, source)->neighbours == 0) {
        return grow_from_arcs(self->original, row, old, source);
    }
    return source & GR_TARGET_LARGE ? grow_from_lane(self, row, old, source, true)
                                    : grow_from_lane(self, row, old, source, false);
}

GR_SPECIALISED gr_layer_row_t *grow_backward(const batch_t *self, gr_layer_row_t *row,
                                             const gr_layer_row_t *old)
{
    copy_row(self, row, old);
    return finish_row(self, row);
}

static inline gr_layer_row_t *grow_seed(const batch_t *self, gr_layer_row_t *row, gr_seed_t seed)
{
    const gr_layer_row_t *empty = gr_layers_row(self->layers, 0);
    gr_footprint_t footprint =
        gr_layers_footprint(self->layers, empty, seed.target & GR_TARGET_LARGE);
    memset(row, 0, self->stride * sizeof(uint64_t));
    row->record = seed.record;
    row->has[0] = bit_in_word(GR_BIT_SELF);
    use_site(self, footprint, row, empty, seed.target);
    add_lanes(self, footprint, row, seed.target, seed.target);
    return finish_row(self, row);
}

#endif
