#include "mine/closed_embeddings.h"

/* Extension 0 takes the openings that are to be dropped, so that copying needs no branch. */
enum {
    DROPPED = 0
};

/* A layer while it is built. */
typedef struct {
    gr_layer_t *layer;
    uint32_t new_vertex; /* GR_NONE after a backward edge */
    uint32_t slack;      /* how many of the layer's records a frequent extension may lack */
    uint32_t records, last_record;
} growth_t;

int gr_embeddings_init(gr_embeddings_t *self, const gr_hosts_t *hosts)
{
    uint32_t marks = 64;
    while (marks < hosts->most_vertices) {
        marks *= 2;
    }
    *self = (gr_embeddings_t){.hosts = hosts, .mark_mask = marks - 1, .marked = GR_NONE};
    GR_TRY(GR_ALLOC(self->marks, marks));
    GR_TRY(GR_ALLOC(self->newest, hosts->types.count));
    GR_TRY(GR_PUSH(&self->extensions, (gr_extension_t){0}));
    /* Embedding 0 is that of the empty pattern, from which all others descend. */
    return GR_PUSH(&self->embeddings, (gr_embedding_t){0});
}

void gr_embeddings_free(gr_embeddings_t *self)
{
    GR_RELEASE(&self->extensions);
    GR_RELEASE(&self->embeddings);
    GR_RELEASE(&self->openings);
    free(self->newest);
    free(self->marks);
    *self = (gr_embeddings_t){0};
}

/* In a large host several sites share a bit, so there a set bit is checked against the ancestors.
 */
static bool uses_site_of_large_host(gr_embeddings_t *self, uint32_t embedding, uint32_t site)
{
    const gr_embedding_t *embeddings = self->embeddings.items;
    if ((embeddings[embedding].used & gr_site_bit(site)) == 0) {
        return false;
    }
    if (self->marked != embedding) {
        self->marked = embedding;
        self->stamp++;
        for (uint32_t i = embedding; i != 0; i = embeddings[i].parent) {
            self->marks[gr_target_site(embeddings[i].target) & self->mark_mask] = self->stamp;
        }
    }
    return self->marks[site & self->mark_mask] == self->stamp;
}

bool gr_embeddings_uses(gr_embeddings_t *self, uint32_t embedding, uint32_t target)
{
    uint32_t site = gr_target_site(target);
    return target & GR_TARGET_LARGE
               ? uses_site_of_large_host(self, embedding, site)
               : (self->embeddings.items[embedding].used & gr_site_bit(site)) != 0;
}

/* Whether a forward opening may be skipped for its mirror image (see closed_symmetry.h). */
static bool is_mirrored(gr_embeddings_t *self, const gr_opening_t *opening)
{
    const gr_hosts_t *hosts = self->hosts;
    uint32_t site = gr_target_site(opening->target);
    if ((opening->target & GR_TARGET_LARGE) == 0) {
        return (hosts->sites.items[site].moved & self->embeddings.items[opening->embedding].used) ==
               0;
    }
    gr_swap_t swap = hosts->swaps.items[site];
    for (uint32_t i = 0; i < swap.count; i++) {
        if (uses_site_of_large_host(self, opening->embedding, hosts->moved.items[swap.first + i])) {
            return false;
        }
    }
    return swap.count > 0;
}

/* There is room, which begin_layer made. */
static uint32_t add_extension(gr_embeddings_t *self, uint32_t from, uint32_t to, uint32_t type,
                              bool dead)
{
    self->extensions.items[self->extensions.count] = (gr_extension_t){.from = from,
                                                                      .to = to,
                                                                      .type = type,
                                                                      .last_record = GR_NONE,
                                                                      .last_opening = GR_NONE,
                                                                      .kept = 1,
                                                                      .dead = dead};
    return (uint32_t)self->extensions.count++;
}

static void add_type(gr_embeddings_t *self, uint32_t vertex, uint32_t type)
{
    uint32_t rank = self->hosts->ranks[self->hosts->types.items[type].far_label];
    self->newest[type] = add_extension(self, vertex, GR_NONE, type, rank < self->first_live_rank);
}

/* Writes an opening at `end`, and returns the new end, which is the same if it is not kept. */
static inline uint32_t add_opening(gr_opening_t *restrict openings, uint32_t end,
                                   gr_extension_t *restrict extensions, gr_opening_t opening,
                                   uint32_t record)
{
    gr_extension_t *extension = &extensions[opening.extension];
    opening.previous = extension->last_opening;
    openings[end] = opening;
    extension->last_opening = end;
    extension->support += extension->last_record != record;
    extension->last_record = record;
    return end + extension->kept;
}

/* Adds the embedding that grows from `parent` onto the target. */
static inline __attribute__((always_inline)) int add_embedding(gr_embeddings_t *self,
                                                               uint32_t new_vertex, uint32_t parent,
                                                               uint32_t record, uint32_t target)
{
    const gr_embedding_t old = self->embeddings.items[parent];
    const gr_site_t *site = &self->hosts->sites.items[gr_target_site(target)];
    const gr_host_arc_t *arc = self->hosts->arcs.items + site[0].first_arc;
    uint32_t degree = new_vertex != GR_NONE ? site[1].first_arc - site[0].first_arc : 0;
    size_t most = self->openings.count + (old.end_opening - old.first_opening) + degree;
    if (GR_MAX(most, self->embeddings.count) >= GR_NONE) {
        return GR_ERR_MEMORY;
    }
    GR_TRY(GR_RESERVE(&self->openings, most));
    GR_TRY(GR_RESERVE(&self->embeddings, self->embeddings.count));

    gr_opening_t *openings = self->openings.items;
    gr_extension_t *extensions = self->extensions.items;
    uint32_t index = (uint32_t)self->embeddings.count++;
    uint32_t first = (uint32_t)self->openings.count, end = first;
    for (uint32_t i = old.first_opening; i < old.end_opening; i++) {
        uint32_t far = openings[i].target;
        uint32_t extension = extensions[openings[i].extension].becomes[far == target];
        end = add_opening(openings, end, extensions, (gr_opening_t){extension, far, index, 0},
                          record);
    }
    for (const gr_host_arc_t *last = arc + degree; arc < last; arc++) {
        if (__builtin_expect(self->newest[arc->type] == DROPPED, 0)) {
            add_type(self, new_vertex, arc->type);
        }
        uint32_t far = gr_target_site(arc->target);
        uint32_t used = __builtin_expect(target & GR_TARGET_LARGE, 0)
                            ? uses_site_of_large_host(self, parent, far)
                            : (uint32_t)(old.used >> (far & 63)) & 1;
        uint32_t extension = self->newest[arc->type] & (used - 1);
        end = add_opening(openings, end, extensions,
                          (gr_opening_t){extension, arc->target, index, 0}, record);
    }
    self->openings.count = end;
    self->embeddings.items[index] = (gr_embedding_t){
        old.used | gr_site_bit(gr_target_site(target)), record, target, parent, first, end};
    return GR_OK;
}

/* Gives up the extensions that already lack too many records, and settles what can be said of the
 * layer from the records so far: it is closed if no extension has them all, and barren if no live
 * one is left. Once `records` exceeds the slack, an extension not yet seen cannot change either. */
static void review(gr_embeddings_t *self, const growth_t *growth)
{
    bool live = false, complete = false;
    for (size_t i = growth->layer->first_extension; i < self->extensions.count; i++) {
        gr_extension_t *extension = &self->extensions.items[i];
        extension->kept = extension->support + growth->slack >= growth->records;
        live |= extension->kept & !extension->dead;
        complete |= extension->support == growth->records;
    }
    growth->layer->barren = !live;
    growth->layer->closed = !complete;
}

static int begin_layer(gr_embeddings_t *self, gr_layer_t *layer, uint32_t support, size_t inherited)
{
    *layer = (gr_layer_t){.first_extension = (uint32_t)self->extensions.count,
                          .first_embedding = (uint32_t)self->embeddings.count,
                          .first_opening = (uint32_t)self->openings.count,
                          .support = support,
                          .unbuilt = GR_NONE};
    size_t most = self->extensions.count + inherited + self->hosts->types.count;
    return most < GR_NONE ? GR_RESERVE(&self->extensions, most) : GR_ERR_MEMORY;
}

static void end_layer(gr_embeddings_t *self, const growth_t *growth)
{
    gr_layer_t *layer = growth->layer;
    review(self, growth);
    layer->end_extension = (uint32_t)self->extensions.count;
    layer->end_embedding = (uint32_t)self->embeddings.count;
    for (uint32_t i = layer->first_extension; i < layer->end_extension; i++) {
        self->newest[self->extensions.items[i].type] = DROPPED;
    }
}

int gr_embeddings_start(gr_embeddings_t *self, uint32_t rank, uint32_t min_support,
                        gr_layer_t *layer)
{
    const gr_hosts_t *hosts = self->hosts;
    gr_child_t root = hosts->roots.items[rank];
    self->first_live_rank = rank;
    GR_TRY(begin_layer(self, layer, root.support, 0));
    for (size_t i = hosts->first_seeds[root.key]; i < hosts->first_seeds[root.key + 1]; i++) {
        GR_TRY(add_embedding(self, 0, 0, hosts->seeds[i].record, hosts->seeds[i].target));
    }
    end_layer(self, &(growth_t){layer, 0, root.support - min_support, root.support, GR_NONE});
    return GR_OK;
}

/* Each frequent extension carries on in the child. Where a forward one led to the site that the
 * new vertex takes, it turns into a backward edge. The child with that edge contains the parent
 * with the forward one, so it is no more frequent, and is dead if that was. */
static void inherit(gr_embeddings_t *self, const gr_layer_t *parent, uint32_t taken,
                    uint32_t new_vertex, uint32_t min_support)
{
    const gr_arc_type_t *types = self->hosts->types.items;
    uint32_t new_label = types[self->extensions.items[taken].type].far_label;
    for (uint32_t i = parent->first_extension; i < parent->end_extension; i++) {
        gr_extension_t *old = &self->extensions.items[i];
        old->becomes[0] = old->becomes[1] = DROPPED;
        if (old->support < min_support || (i == taken && old->to != GR_NONE)) {
            continue;
        }
        old->becomes[0] = add_extension(self, old->from, old->to, old->type, old->dead);
        if (old->to != GR_NONE) {
            old->becomes[1] = old->becomes[0];
        } else if (new_vertex != GR_NONE && i != taken && types[old->type].far_label == new_label) {
            old->becomes[1] = add_extension(self, old->from, new_vertex, old->type, old->dead);
        }
    }
}

int gr_embeddings_extend(gr_embeddings_t *self, const gr_layer_t *parent, uint32_t extension,
                         uint32_t new_vertex, uint32_t min_support, gr_layer_t *layer)
{
    gr_extension_t taken = self->extensions.items[extension];
    growth_t growth = {layer, taken.to == GR_NONE ? new_vertex : GR_NONE,
                       taken.support - min_support, 0, GR_NONE};
    GR_TRY(begin_layer(self, layer, taken.support,
                       2 * (size_t)(parent->end_extension - parent->first_extension)));
    inherit(self, parent, extension, growth.new_vertex, min_support);

    uint32_t next_review = growth.slack + 1;
    for (uint32_t i = taken.last_opening; i != GR_NONE; i = self->openings.items[i].previous) {
        gr_opening_t opening = self->openings.items[i];
        if (taken.to == GR_NONE && is_mirrored(self, &opening)) {
            continue;
        }
        uint32_t record = self->embeddings.items[opening.embedding].record;
        uint32_t records = growth.records + (record != growth.last_record);
        if (records > next_review) {
            review(self, &growth);
            if (layer->barren && layer->closed) {
                layer->unbuilt = i;
                break;
            }
            next_review += 2 + (next_review - growth.slack) / 2;
        }
        growth.records = records;
        growth.last_record = record;
        GR_TRY(add_embedding(self, growth.new_vertex, opening.embedding, record, opening.target));
    }
    end_layer(self, &growth);
    return GR_OK;
}

void gr_embeddings_pop(gr_embeddings_t *self, const gr_layer_t *layer)
{
    self->extensions.count = layer->first_extension;
    self->embeddings.count = layer->first_embedding;
    self->openings.count = layer->first_opening;
    self->marked = GR_NONE;
}

void gr_embeddings_list_records(const gr_embeddings_t *self, const gr_layer_t *layer,
                                uint32_t *records)
{
    const gr_embedding_t *embeddings = self->embeddings.items;
    const gr_opening_t *openings = self->openings.items;
    uint32_t last = embeddings[layer->first_embedding].record, count = 0;
    for (uint32_t i = layer->first_embedding; i < layer->end_embedding; i++) {
        count += embeddings[i].record != last;
        records[count] = last = embeddings[i].record;
    }
    for (uint32_t i = layer->unbuilt; i != GR_NONE; i = openings[i].previous) {
        uint32_t record = embeddings[openings[i].embedding].record;
        count += record != last;
        records[count] = last = record;
    }
}
