/* A pattern with an edge occurs only where its parent had that edge, so candidates are inherited
 * along with their sets of hosts. Only a new vertex brings new ones. */
#include "match/record_set.h"
#include "mine/frequent_rows.h"

enum {
    MANY_SLOTS = 128
};

/* Makes room for the set of one more candidate. */
static int open_set(gr_level_t *level, uint64_t **set)
{
    GR_TRY(GR_RESERVE(&level->sets, level->sets.count + gr_record_set_words(level->support)));
    *set = level->sets.items + level->sets.count;
    return GR_OK;
}

static int add_candidate(gr_level_t *level, uint64_t key, uint32_t support, bool canonical)
{
    GR_TRY(
        GR_PUSH(&level->candidates, (gr_candidate_t){key, level->sets.count, support, canonical}));
    level->sets.count += gr_record_set_words(level->support);
    return GR_OK;
}

/* Fills a set of the level's groups from a set of hosts, or of the groups above. */
GR_SPECIALISED uint32_t gather(const gr_level_t *level, const uint64_t *source, bool of_hosts,
                               uint64_t *set)
{
    uint32_t count = 0;
    for (uint32_t first = 0; first < level->support; first += 64) {
        uint64_t word = 0;
        for (uint32_t g = GR_MIN(first + 64, level->support); g-- > first;) {
            uint32_t bit = of_hosts ? level->groups.items[g].host : level->groups.items[g].parent;
            word = 2 * word + (source[bit / 64] >> bit % 64 & 1);
        }
        *set++ = word;
        count += (uint32_t)__builtin_popcountll(word);
    }
    return count;
}

/* Considers an edge that can only be where the level above had `ancestor`. */
GR_CLONED static int inherit(gr_cursor_t *self, const gr_candidate_t *ancestor, uint64_t key)
{
    gr_level_t *level = gr_cursor_level(self);
    const gr_level_t *above = level - 1;
    const uint64_t *own = above->sets.items + above->candidates.items[level->candidate].set;
    const uint64_t *other = above->sets.items + ancestor->set;
    uint32_t support = 0;
    for (size_t w = 0; w < gr_record_set_words(above->support); w++) {
        support += (uint32_t)__builtin_popcountll(own[w] & other[w]);
    }
    int verdict = support >= self->min_support ? gr_rivals_judge(&self->rivals, key) : GR_BEATEN;
    GR_TRY(verdict);
    if (verdict == GR_BEATEN) {
        return GR_OK;
    }
    uint64_t *set;
    GR_TRY(gr_cursor_group(self));
    GR_TRY(open_set(level, &set));
    gather(level, other, false, set);
    return add_candidate(level, key, support, verdict == GR_CANONICAL);
}

/* Marks the slots at a label that a frequent edge could have. Where there are very many, it pays
 * to look: such an edge is in at least one of any (support - min_support + 1) hosts. */
static int list_slots(gr_cursor_t *self, uint32_t label)
{
    const gr_index_t *index = self->index;
    const gr_level_t *level = gr_cursor_level(self);
    uint32_t count = gr_edge_types_count_at(&index->types, label);
    uint32_t enough = level->support - GR_MIN(self->min_support, level->support) + 1;
    bool look = count > MANY_SLOTS &&
                index->hosts[level->groups.items[enough - 1].host].graph.vertex_count < count;
    GR_TRY(GR_RESIZE(&self->slots, gr_record_set_words(count)));
    for (size_t w = 0; w < self->slots.count; w++) {
        self->slots.items[w] = look ? 0 : UINT64_MAX >> (64 - GR_MIN(count - 64 * w, 64));
    }
    for (uint32_t g = 0; look && g < enough; g++) {
        const gr_host_t *host = &index->hosts[level->groups.items[g].host].graph;
        for (const gr_host_vertex_t *at = host->vertices; at < host->vertices + host->vertex_count;
             at++) {
            for (uint32_t a = at[0].first; at->label == label && a < at[1].first; a++) {
                const gr_edge_type_t *type = &index->types.list.items[gr_key_high(host->arcs[a])];
                gr_record_set_add(self->slots.items, gr_edge_type_slot(type, label));
            }
        }
    }
    return GR_OK;
}

/* An edge from the new vertex makes a path of two with the edge that led there. */
GR_SPECIALISED int add_path(gr_cursor_t *self, uint32_t label, uint32_t arrival, uint32_t slot)
{
    const gr_index_t *index = self->index;
    gr_level_t *level = gr_cursor_level(self);
    uint32_t type = index->types.by_label[index->types.first[label] + slot];
    size_t path = gr_index_path(index, label, arrival, slot);
    if (index->path_supports[path] < self->min_support ||
        gr_edge_type_across(&index->types.list.items[type], label) > self->code.ranks[0]) {
        return GR_OK;
    }
    uint64_t *set;
    GR_TRY(open_set(level, &set));
    const uint64_t *hosts = index->path_sets + path * gr_record_set_words(index->host_count);
    uint32_t support = gather(level, hosts, true, set);
    uint64_t key = gr_key_pack(level->vertex_count - 1, type);
    int verdict = support >= self->min_support ? gr_rivals_judge(&self->rivals, key) : GR_BEATEN;
    GR_TRY(verdict);
    return verdict != GR_BEATEN ? add_candidate(level, key, support, verdict == GR_CANONICAL)
                                : GR_OK;
}

GR_CLONED static int add_onward(gr_cursor_t *self)
{
    const gr_extension_t *extension = &gr_cursor_level(self)->extension;
    uint32_t label = extension->label;
    uint32_t arrival = gr_edge_type_slot(&self->index->types.list.items[extension->type], label);
    GR_TRY(gr_cursor_group(self));
    GR_TRY(list_slots(self, label));
    for (uint32_t w = 0; w < self->slots.count; w++) {
        for (uint64_t rest = self->slots.items[w]; rest != 0; rest &= rest - 1) {
            GR_TRY(add_path(self, label, arrival, 64 * w + (uint32_t)__builtin_ctzll(rest)));
        }
    }
    return GR_OK;
}

/* Taking away the new vertex's first edge turns one back to w into one forward from w, so the level
 * above had that as a candidate. */
static int add_backward(gr_cursor_t *self)
{
    const gr_level_t *level = gr_cursor_level(self);
    const gr_edge_type_t *types = self->index->types.list.items;
    for (const gr_candidate_t *ancestor = level[-1].candidates.items;
         gr_key_high(ancestor->key) < level->extension.from; ancestor++) {
        uint32_t label = self->code.ranks[gr_key_high(ancestor->key)];
        if (gr_edge_type_across(&types[(uint32_t)ancestor->key], label) == level->extension.label) {
            GR_TRY(inherit(self, ancestor, ancestor->key | GR_BACKWARD));
        }
    }
    return GR_OK;
}

/* An edge with a greater key than the last one could have come first and made a greater code, so
 * only the candidates up to the level's own are inherited. */
static int list_below_root(gr_cursor_t *self)
{
    const gr_level_t *level = gr_cursor_level(self);
    const gr_candidate_t *ancestors = level[-1].candidates.items;
    bool forward = level->extension.to == GR_NONE;
    bool may_grow = level->vertex_count < self->index->max_vertices;
    for (uint32_t c = 0; c < level->candidate + forward; c++) {
        if (may_grow || ancestors[c].key >= GR_BACKWARD) {
            GR_TRY(inherit(self, &ancestors[c], ancestors[c].key));
        }
    }
    if (forward && level->extension.above == GR_NONE) {
        GR_TRY(may_grow ? add_onward(self) : GR_OK);
        GR_TRY(add_backward(self));
    }
    return gr_cursor_count(self);
}

/* Any edge of a lone vertex extends it, so one pass over the seeds counts them all. */
static int list_at_root(gr_cursor_t *self)
{
    const gr_index_t *index = self->index;
    gr_level_t *level = gr_cursor_level(self);
    uint32_t label = self->code.ranks[0];
    uint32_t slots = gr_edge_types_count_at(&index->types, label);
    size_t words = gr_record_set_words(level->support);
    GR_TRY(gr_cursor_group(self));
    GR_TRY(GR_RESIZE(&level->sets, slots * words));
    memset(level->sets.items, 0, slots * words * sizeof(uint64_t));
    uint32_t group = 0;
    for (size_t s = index->first_seed[label]; s < index->first_seed[label + 1]; s++) {
        group += level->groups.items[group].host != gr_key_high(index->seeds[s]);
        const gr_host_t *host = &index->hosts[gr_key_high(index->seeds[s])].graph;
        const gr_host_vertex_t *vertex = &host->vertices[(uint32_t)index->seeds[s]];
        for (uint32_t a = vertex[0].first; a < vertex[1].first; a++) {
            const gr_edge_type_t *type = &index->types.list.items[gr_key_high(host->arcs[a])];
            gr_record_set_add(level->sets.items + gr_edge_type_slot(type, label) * words, group);
        }
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        uint32_t type = index->types.by_label[index->types.first[label] + slot];
        const gr_edge_type_t *details = &index->types.list.items[type];
        if (gr_edge_type_across(details, label) <= label) {
            gr_candidate_t candidate = {type, slot * words, details->support, true};
            GR_TRY(GR_PUSH(&level->candidates, candidate));
        }
    }
    return gr_rivals_start(&self->rivals);
}

int gr_cursor_list_candidates(gr_cursor_t *self)
{
    gr_level_t *level = gr_cursor_level(self);
    if (level->expanded) {
        return GR_OK;
    }
    level->expanded = true;
    level->candidates.count = level->sets.count = 0;
    if (self->code.edge_count >= self->index->max_edges || self->index->max_vertices < 2) {
        return GR_OK;
    }
    GR_TRY(self->depth == 1 ? list_at_root(self) : list_below_root(self));
    size_t kept = 0;
    for (size_t c = 0; c < level->candidates.count; c++) {
        level->candidates.items[kept] = level->candidates.items[c];
        kept += level->candidates.items[c].support >= self->min_support;
    }
    level->candidates.count = kept;
    return GR_OK;
}
