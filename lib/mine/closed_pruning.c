/* Let P be the present pattern, e an extension that every embedding of P has (a pivot), and Q a
 * closed supergraph, with one copy of P singled out. Each embedding of Q is one of P, grown.
 * Suppose that Q lacks e at that copy.
 *
 * Forced edge. If e is backward, every embedding of Q has it too, so Q is not closed. If every
 * embedding of P has e as a bridge of its host, Q could reach the far site only through e, so that
 * site is always free, and again Q is not closed. Hence Q has e: it is the only branch, and if it
 * is dead there is none.
 *
 * Ring pivot. Otherwise, as Q is closed, one of its embeddings takes the far site of e, which there
 * lies on a ring. Q reaches that site by a path that leaves P for good with some forward extension.
 * With e and a path within P that makes a ring, so the path runs along ring edges and over sites
 * that P does not use. The extension thus leads into the flood that spreads from the far site over
 * such edges and sites: it is a threat. Hence Q has e or one of its threats. */
#include "mine/closed_pruning.h"

typedef struct {
    gr_layers_t *layers;
    const gr_layer_t *layer;
    gr_extension_t *extensions;
    uint32_t min_support;
} chooser_t;

/* Where a forward extension leads in one embedding. */
typedef struct {
    bool by_bridge;
    uint64_t sites; /* their bits */
} reach_t;

uint32_t gr_sole_host(const gr_layers_t *layers, const gr_layer_t *layer)
{
    const gr_ring_site_t *sites = layers->hosts->rings.items;
    size_t last = layer->end_row - layer->stride;
    uint32_t host = sites[gr_target_site(gr_layers_row(layers, last)->target)].host;
    for (size_t at = layer->first_row; at < last; at += layer->stride) {
        if (sites[gr_target_site(gr_layers_row(layers, at)->target)].host != host) {
            return GR_NONE;
        }
    }
    return host;
}

static inline uint32_t source_of(const chooser_t *self, size_t at, uint32_t bit)
{
    gr_layer_row_t *row = gr_layers_row(self->layers, at);
    return gr_layer_row_images(row, self->layer->words)[self->extensions[bit].slot];
}

static inline reach_t reach_of(const chooser_t *self, size_t at, uint32_t bit)
{
    const gr_closed_hosts_t *hosts = self->layers->hosts;
    uint32_t source = source_of(self, at, bit), type = self->extensions[bit].type, bridges = 0;
    gr_footprint_t footprint = gr_layers_footprint(self->layers, gr_layers_row(self->layers, at),
                                                   source & GR_TARGET_LARGE);
    const gr_site_t *site = &hosts->sites.items[gr_target_site(source)];
    uint64_t sites = 0;
    for (uint32_t i = site[0].first_arc; i < site[1].first_arc; i++) {
        gr_host_arc_t arc = hosts->arcs.items[i];
        uint32_t fits = (arc.type == type) & !gr_footprint_has(footprint, arc.target);
        bridges |= fits & arc.target;
        sites |= (uint64_t)fits << gr_target_site(arc.target) % 64;
    }
    return (reach_t){bridges & GR_TARGET_BRIDGE, sites};
}

static bool is_pivot(const chooser_t *self, uint32_t bit)
{
    const gr_layer_t *layer = self->layer;
    bool everywhere = self->extensions[bit].support == layer->support;
    for (size_t at = layer->first_row; everywhere && at < layer->end_row; at += layer->stride) {
        everywhere = gr_layer_row_has(gr_layers_row(self->layers, at), bit);
    }
    return everywhere;
}

static bool is_forced(const chooser_t *self, uint32_t pivot)
{
    const gr_layer_t *layer = self->layer;
    if (self->extensions[pivot].to != GR_NONE) {
        return true;
    }
    for (size_t at = layer->first_row; at < layer->end_row; at += layer->stride) {
        if (!reach_of(self, at, pivot).by_bridge) {
            return false;
        }
    }
    return true;
}

/* The flood from the lowest of these sites of a small host. */
static uint64_t flood_from(const chooser_t *self, size_t at, uint64_t starts)
{
    const gr_closed_hosts_t *hosts = self->layers->hosts;
    const gr_layer_row_t *row = gr_layers_row(self->layers, at);
    uint32_t base = hosts->sites.items[gr_target_site(row->target)].window;
    uint64_t flood = starts & -starts;
    for (uint64_t waiting = flood; waiting != 0;) {
        uint32_t site = gr_site_in_window(base, waiting);
        uint64_t fresh = hosts->rings.items[site].neighbours & ~(row->used | flood);
        flood |= fresh;
        waiting = (waiting & (waiting - 1)) | fresh;
    }
    return flood;
}

/* Moves the threats that one row shows to the front of `bits`, after the `count` known ones, and
 * returns the new count. In a large host, the whole ring system stands in for the flood. */
static size_t gather_threats_in(const chooser_t *self, size_t at, uint32_t pivot, gr_u32s_t *bits,
                                size_t count)
{
    const gr_ring_site_t *rings = self->layers->hosts->rings.items;
    const gr_layer_row_t *row = gr_layers_row(self->layers, at);
    uint32_t system = rings[gr_target_site(source_of(self, at, pivot))].system;
    uint64_t flood = 0;
    for (size_t i = count; i < bits->count; i++) {
        uint32_t bit = bits->items[i];
        if (!gr_layer_row_has(row, bit) ||
            rings[gr_target_site(source_of(self, at, bit))].system != system) {
            continue;
        }
        if (flood == 0) {
            reach_t reach = reach_of(self, at, pivot);
            if (reach.by_bridge) {
                break;
            }
            flood = row->target & GR_TARGET_LARGE ? UINT64_MAX : flood_from(self, at, reach.sites);
        }
        if (reach_of(self, at, bit).sites & flood) {
            bits->items[i] = bits->items[count];
            bits->items[count++] = bit;
        }
    }
    return count;
}

static void list_live(const chooser_t *self, gr_u32s_t *bits, bool forward_only, uint32_t except)
{
    bits->count = 0;
    for (uint32_t bit = GR_BIT_FIRST; bit < self->layer->bit_count; bit++) {
        const gr_extension_t *extension = &self->extensions[bit];
        bits->items[bits->count] = bit;
        bits->count += !extension->dead & (extension->support >= self->min_support) &
                       (!forward_only | (extension->to == GR_NONE)) & (bit != except);
    }
}

/* Lists the live, frequent threats of a forward pivot, but stops at `enough`. */
static void list_threats(const chooser_t *self, uint32_t pivot, size_t enough, gr_u32s_t *bits)
{
    const gr_layer_t *layer = self->layer;
    list_live(self, bits, true, pivot);
    size_t count = 0;
    enough = GR_MIN(enough, bits->count);
    for (size_t at = layer->first_row; count < enough && at < layer->end_row; at += layer->stride) {
        count = gather_threats_in(self, at, pivot, bits, count);
    }
    bits->count = count;
}

/* Backward edges, then the oldest vertex, then the lowest support. Bits are no part of the order,
 * because which are vacant depends on the minimum support. */
static int compare_extensions(const void *left, const void *right, void *extensions)
{
    const gr_extension_t *a = (const gr_extension_t *)extensions + *(const uint32_t *)left;
    const gr_extension_t *b = (const gr_extension_t *)extensions + *(const uint32_t *)right;
    int order = GR_COMPARE(a->to == GR_NONE, b->to == GR_NONE);
    order = order != 0 ? order : GR_COMPARE(a->from, b->from);
    order = order != 0 ? order : GR_COMPARE(a->support, b->support);
    order = order != 0 ? order : GR_COMPARE(a->to, b->to);
    return order != 0 ? order : GR_COMPARE(a->type, b->type);
}

static void keep_first(const chooser_t *self, uint32_t *best, uint32_t bit)
{
    if (*best == GR_NONE || compare_extensions(&bit, best, self->extensions) < 0) {
        *best = bit;
    }
}

/* The best pivot of each kind, or GR_NONE. The number of threats has no say, because it depends on
 * the minimum support. */
typedef struct {
    uint32_t forced, dead, live;
} pivots_t;

/* Returns false if some pivot leaves no branch, which proves that there is nothing to find. */
static bool find_pivots(const chooser_t *self, pivots_t *best, gr_u32s_t *scratch)
{
    for (uint32_t bit = GR_BIT_FIRST; bit < self->layer->bit_count; bit++) {
        if (self->extensions[bit].dead && is_pivot(self, bit)) {
            if (self->extensions[bit].to != GR_NONE) {
                return false;
            }
            list_threats(self, bit, 1, scratch);
            if (scratch->count == 0) {
                return false;
            }
            keep_first(self, &best->dead, bit);
        }
    }
    for (uint32_t bit = GR_BIT_FIRST; bit < self->layer->bit_count; bit++) {
        bool beaten = best->forced != GR_NONE &&
                      compare_extensions(&bit, &best->forced, self->extensions) > 0;
        if (!self->extensions[bit].dead && !beaten && is_pivot(self, bit)) {
            keep_first(self, is_forced(self, bit) ? &best->forced : &best->live, bit);
        }
    }
    return true;
}

int gr_choose_branches(gr_layers_t *layers, const gr_layer_t *layer, uint32_t min_support,
                       gr_u32s_t *branches)
{
    chooser_t chooser = {layers, layer, gr_layers_extensions(layers, layer), min_support};
    pivots_t pivots = {GR_NONE, GR_NONE, GR_NONE};
    GR_TRY(GR_RESERVE(branches, layer->bit_count));
    if (!layer->closed && !find_pivots(&chooser, &pivots, branches)) {
        branches->count = 0;
    } else if (pivots.forced != GR_NONE) {
        branches->items[0] = pivots.forced;
        branches->count = 1;
    } else if (pivots.dead != GR_NONE) {
        list_threats(&chooser, pivots.dead, SIZE_MAX, branches);
    } else if (pivots.live != GR_NONE) {
        list_threats(&chooser, pivots.live, SIZE_MAX, branches);
        branches->items[branches->count++] = pivots.live;
    } else {
        list_live(&chooser, branches, false, GR_NONE);
    }
    if (branches->count > 1) {
        qsort_r(branches->items, branches->count, sizeof *branches->items, compare_extensions,
                chooser.extensions);
    }
    return GR_OK;
}
