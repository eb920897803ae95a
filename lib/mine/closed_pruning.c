/* Throughout, P is the present pattern, and Q a closed supergraph with one copy of P singled out.
 * Each embedding of Q is then an embedding of P, grown. */
#include "mine/closed_pruning.h"

enum {
    FLOOD_LIMIT = 128, /* sites; past it, all that lie on rings are taken to be flooded */
};

typedef struct {
    gr_embeddings_t *embeddings;
    const gr_layer_t *layer;
    uint32_t min_support;
} chooser_t;

/* An extension that every embedding has. */
typedef struct {
    uint32_t extension;
    uint32_t doubts; /* the embeddings that have it only as a forward edge on a ring */
} pivot_t;

typedef struct {
    uint32_t count;
    uint32_t targets[FLOOD_LIMIT];
} flood_t;

uint32_t gr_sole_host(const gr_embeddings_t *embeddings, const gr_layer_t *layer)
{
    const gr_site_t *sites = embeddings->hosts->sites.items;
    const gr_embedding_t *all = embeddings->embeddings.items;
    uint32_t host = sites[gr_target_site(all[layer->end_embedding - 1].target)].host;
    for (uint32_t i = layer->first_embedding; i < layer->end_embedding; i++) {
        if (sites[gr_target_site(all[i].target)].host != host) {
            return GR_NONE;
        }
    }
    return host;
}

static gr_extension_t *extension_at(const chooser_t *self, uint32_t index)
{
    return &self->embeddings->extensions.items[index];
}

static bool is_candidate(const chooser_t *self, const gr_extension_t *extension)
{
    return !extension->dead && extension->support >= self->min_support;
}

/* Passes over the openings that one embedding has of one extension. Returns a target among them:
 * a bridge, if there is one. */
static uint32_t pass_embedding(const gr_opening_t *openings, uint32_t *at)
{
    uint32_t embedding = openings[*at].embedding, target = openings[*at].target;
    for (; *at != GR_NONE && openings[*at].embedding == embedding; *at = openings[*at].previous) {
        target = openings[*at].target & GR_TARGET_BRIDGE ? openings[*at].target : target;
    }
    return target;
}

static bool is_pivot(const chooser_t *self, pivot_t *pivot)
{
    const gr_opening_t *openings = self->embeddings->openings.items;
    const gr_extension_t *extension = extension_at(self, pivot->extension);
    if (extension->support < self->layer->support) {
        return false;
    }
    uint32_t at = extension->last_opening;
    for (uint32_t i = self->layer->end_embedding; i-- > self->layer->first_embedding;) {
        if (at == GR_NONE || openings[at].embedding != i) {
            return false;
        }
        uint32_t target = pass_embedding(openings, &at);
        pivot->doubts += extension->to == GR_NONE && (target & GR_TARGET_BRIDGE) == 0;
    }
    return true;
}

/* A forced edge is best, then a dead one, as neither adds a branch. Only what holds at every
 * minimum support may count here, so the number of frequent threats may not. */
static uint64_t cost_of(const chooser_t *self, pivot_t pivot)
{
    return (uint64_t)(pivot.doubts > 0) << 33 |
           (uint64_t)!extension_at(self, pivot.extension)->dead << 32 | pivot.doubts;
}

static bool is_flooded(const flood_t *flood, uint32_t target)
{
    for (uint32_t i = 0; i < flood->count; i++) {
        if (flood->targets[i] == target) {
            return true;
        }
    }
    return flood->count == FLOOD_LIMIT;
}

/* Spreads from a target along ring edges, over the sites that the embedding does not use. */
static void spread(const chooser_t *self, flood_t *flood, uint32_t embedding, uint32_t start)
{
    const gr_hosts_t *hosts = self->embeddings->hosts;
    flood->targets[0] = start;
    flood->count = 1;
    for (uint32_t next = 0; next < flood->count && flood->count < FLOOD_LIMIT; next++) {
        const gr_site_t *site = &hosts->sites.items[gr_target_site(flood->targets[next])];
        for (uint32_t i = site[0].first_arc; i < site[1].first_arc; i++) {
            uint32_t target = hosts->arcs.items[i].target;
            if ((target & GR_TARGET_BRIDGE) == 0 &&
                !gr_embeddings_uses(self->embeddings, embedding, target) &&
                !is_flooded(flood, target)) {
                flood->targets[flood->count++] = target;
            }
        }
    }
}

static bool is_listed(const gr_u32s_t *branches, uint32_t extension)
{
    for (size_t i = 0; i < branches->count; i++) {
        if (branches->items[i] == extension) {
            return true;
        }
    }
    return false;
}

static void add_threats_in(const chooser_t *self, uint32_t index, uint32_t start,
                           gr_u32s_t *branches)
{
    const gr_embedding_t *embedding = &self->embeddings->embeddings.items[index];
    flood_t flood;
    flood.count = 0;
    for (uint32_t i = embedding->first_opening; i < embedding->end_opening; i++) {
        gr_opening_t opening = self->embeddings->openings.items[i];
        const gr_extension_t *extension = extension_at(self, opening.extension);
        if ((opening.target & GR_TARGET_BRIDGE) || extension->to != GR_NONE ||
            !is_candidate(self, extension) || is_listed(branches, opening.extension)) {
            continue;
        }
        if (flood.count == 0) {
            spread(self, &flood, index, start);
        }
        if (is_flooded(&flood, opening.target)) {
            branches->items[branches->count++] = opening.extension;
        }
    }
}

/* Lists a pivot e, unless it is dead, and its threats. Suppose that Q lacks e.
 *
 * Forced edge. If e is backward, every embedding of Q has it too, so Q is not closed. If e is a
 * bridge in every embedding, Q can reach the far site only through e, so that site is always free
 * and again Q is not closed. Hence Q has e: it is the only branch, and if it is dead there is none.
 *
 * Ring pivot. Otherwise, as Q is closed, one of its embeddings takes the far site of e, which there
 * lies on a ring. Q reaches that site by a path that leaves P for good with some forward extension.
 * With e, and a path within P, that makes a ring, so the rest of the path runs along ring edges
 * and over sites that P does not use. The extension thus leads into the flood from the far site:
 * it is a threat. Hence Q has e or one of its threats. */
static void list_pivot(const chooser_t *self, pivot_t pivot, gr_u32s_t *branches)
{
    const gr_opening_t *openings = self->embeddings->openings.items;
    const gr_extension_t *extension = extension_at(self, pivot.extension);
    branches->count = 0;
    if (!extension->dead) {
        branches->items[branches->count++] = pivot.extension;
    }
    for (uint32_t at = extension->last_opening; pivot.doubts > 0 && at != GR_NONE;) {
        uint32_t embedding = openings[at].embedding;
        uint32_t target = pass_embedding(openings, &at);
        if ((target & GR_TARGET_BRIDGE) == 0) {
            add_threats_in(self, embedding, target, branches);
        }
    }
}

/* Backward edges, then the oldest vertex, then the lowest support. Each of these first leaves the
 * later siblings with a dead extension that is soon forced, or with few patterns. */
static int compare_branches(const void *left, const void *right, void *extensions)
{
    const gr_extension_t *a = (const gr_extension_t *)extensions + *(const uint32_t *)left;
    const gr_extension_t *b = (const gr_extension_t *)extensions + *(const uint32_t *)right;
    int order = GR_COMPARE(a->to == GR_NONE, b->to == GR_NONE);
    order = order != 0 ? order : GR_COMPARE(a->from, b->from);
    order = order != 0 ? order : GR_COMPARE(a->support, b->support);
    return order != 0 ? order : GR_COMPARE(a, b);
}

static void sort_branches(const chooser_t *self, gr_u32s_t *branches, size_t first)
{
    if (branches->count > first + 1) {
        qsort_r(branches->items + first, branches->count - first, sizeof *branches->items,
                compare_branches, self->embeddings->extensions.items);
    }
}

int gr_choose_branches(gr_embeddings_t *embeddings, const gr_layer_t *layer, uint32_t min_support,
                       gr_u32s_t *branches)
{
    chooser_t chooser = {embeddings, layer, min_support};
    GR_TRY(GR_RESERVE(branches, layer->end_extension - layer->first_extension));
    pivot_t best = {GR_NONE, 0};
    for (uint32_t i = layer->first_extension; !layer->closed && i < layer->end_extension; i++) {
        pivot_t pivot = {i, 0};
        if (!is_pivot(&chooser, &pivot)) {
            continue;
        }
        /* Any pivot that leaves no branch proves that there is nothing to find. */
        if (extension_at(&chooser, i)->dead) {
            list_pivot(&chooser, pivot, branches);
            if (branches->count == 0) {
                return GR_OK;
            }
        }
        if (best.extension == GR_NONE || cost_of(&chooser, pivot) < cost_of(&chooser, best)) {
            best = pivot;
        }
    }
    if (best.extension != GR_NONE) {
        list_pivot(&chooser, best, branches);
        sort_branches(&chooser, branches, !extension_at(&chooser, best.extension)->dead);
        return GR_OK;
    }
    branches->count = 0;
    for (uint32_t i = layer->first_extension; i < layer->end_extension; i++) {
        branches->items[branches->count] = i;
        branches->count += is_candidate(&chooser, extension_at(&chooser, i));
    }
    sort_branches(&chooser, branches, 0);
    return GR_OK;
}
