/* If any supergraph within the limits has the pattern's support, so does one with a single edge
 * more. Every host has that edge, so the cheapest one proposes and the others are asked.
 *
 * Rows show twin leaves in one order only. So a proposal names the first leaf of a run (and the
 * second, for an edge within it), and stands for the same edge at any of its leaves. */
#include "mine/frequent_rows.h"

static uint32_t first_twin(const gr_code_t *code, uint32_t vertex)
{
    while (code->vertices[vertex].twin != GR_NONE) {
        vertex--;
    }
    return vertex;
}

static uint32_t next_twin(const gr_code_t *code, uint32_t vertex)
{
    bool more = vertex != GR_NONE && vertex + 1 < code->vertex_count &&
                code->vertices[vertex + 1].twin != GR_NONE;
    return more ? vertex + 1 : GR_NONE;
}

static bool are_joined(const gr_code_t *code, uint32_t one, uint32_t other)
{
    uint32_t a = code->vertices[one].last_arc;
    while (a != GR_NONE && code->arcs[a].vertex != other) {
        a = code->arcs[a].next;
    }
    return a != GR_NONE;
}

static int holds_at_any_twin(gr_cursor_t *self, uint32_t group, const gr_extension_t *proposal)
{
    const gr_code_t *code = &self->code;
    gr_extension_t edge = *proposal;
    for (; edge.from != GR_NONE; edge.from = next_twin(code, edge.from)) {
        edge.to = proposal->to;
        do {
            int holds = edge.to != edge.from ? gr_cursor_holds(self, group, &edge, 0) : 0;
            if (holds != 0) {
                return holds;
            }
            edge.to = next_twin(code, edge.to);
        } while (edge.to != GR_NONE);
    }
    return 0;
}

/* 1 if every host has the edge. The one that last refused an edge is asked first. */
static int propose(gr_cursor_t *self, uint32_t from, uint32_t to, uint32_t type, uint32_t *refuser)
{
    const gr_code_t *code = &self->code;
    uint32_t support = gr_cursor_level(self)->support;
    if (self->index->types.list.items[type].support < support ||
        (to == GR_NONE ? code->vertex_count >= self->index->max_vertices
                       : from >= to || are_joined(code, to, from))) {
        return 0;
    }
    from = first_twin(code, from);
    to = to != GR_NONE ? GR_MAX(first_twin(code, to), from + 1) : GR_NONE;
    for (size_t e = 0; e < self->refused.count; e++) {
        gr_edge_t refused = self->refused.items[e];
        if (refused.from == from && refused.to == to && refused.label == type) {
            return 0;
        }
    }
    gr_extension_t proposal = gr_cursor_extension(self, from, to, type);
    int holds = holds_at_any_twin(self, *refuser, &proposal);
    for (uint32_t group = 0; group < support && holds > 0; group++) {
        holds = holds_at_any_twin(self, group, &proposal);
        *refuser = holds == 0 ? group : *refuser;
    }
    return holds != 0 ? holds : GR_PUSH(&self->refused, (gr_edge_t){from, to, type});
}

/* Proposes each edge that the first host has at one of its rows. */
static int propose_at_row(gr_cursor_t *self, uint32_t number, uint32_t *refuser)
{
    const gr_level_t *level = gr_cursor_level(self);
    const gr_group_t *group = level->groups.items;
    const gr_host_t *host = &self->index->hosts[group->host].graph;
    uint32_t width = self->index->hosts[group->host].width;
    const uint64_t *row = gr_level_row(level, group, number, width);
    uint32_t *images = self->images.items;
    uint32_t *places = self->places.items; /* valid where `images` agrees */
    for (uint32_t v = 0; v < level->vertex_count; v++) {
        images[v] = gr_row_image(row, v, width);
        places[images[v]] = v;
    }
    int found = 0;
    for (uint32_t v = 0; v < level->vertex_count && found == 0; v++) {
        const gr_host_vertex_t *vertex = &host->vertices[images[v]];
        for (uint32_t a = vertex[0].first; a < vertex[1].first && found == 0; a++) {
            uint32_t place = places[(uint32_t)host->arcs[a]];
            bool used = place < level->vertex_count && images[place] == (uint32_t)host->arcs[a];
            found = propose(self, v, used ? place : GR_NONE, gr_key_high(host->arcs[a]), refuser);
        }
    }
    return found;
}

/* Proposes each edge that the labels allow. */
static int propose_all(gr_cursor_t *self, uint32_t *refuser)
{
    const gr_edge_types_t *types = &self->index->types;
    uint32_t vertex_count = self->code.vertex_count;
    int found = 0;
    for (uint32_t from = 0; from < vertex_count; from++) {
        uint32_t label = self->code.ranks[from];
        for (size_t t = types->first[label]; t < types->first[label + 1] && found == 0; t++) {
            uint32_t type = types->by_label[t];
            found = propose(self, from, GR_NONE, type, refuser);
            for (uint32_t to = from + 1; to < vertex_count && found == 0; to++) {
                if (self->code.ranks[to] == gr_edge_type_across(&types->list.items[type], label)) {
                    found = propose(self, from, to, type, refuser);
                }
            }
        }
    }
    return found;
}

/* 1 if some edge extends the pattern in every host. */
static int find_common_edge(gr_cursor_t *self)
{
    const gr_level_t *level = gr_cursor_level(self);
    GR_TRY(gr_cursor_group(self));
    const gr_group_t *first = level->groups.items;
    GR_TRY(GR_RESERVE(&self->images, level->vertex_count));
    while (self->places.count < self->index->hosts[first->host].graph.vertex_count) {
        GR_TRY(GR_PUSH(&self->places, 0));
    }
    self->refused.count = 0;
    uint32_t refuser = level->support > 1;
    int found = 0;
    for (uint32_t row = 0; found == 0 && (row < first->count || first->state == GR_GROUP_OPEN);) {
        found = row < first->count ? propose_at_row(self, row++, &refuser)
                                   : gr_cursor_add_rows(self, 0);
    }
    return found == 0 && first->state == GR_GROUP_CROWDED ? propose_all(self, &refuser) : found;
}

int gr_cursor_is_closed(gr_cursor_t *self)
{
    if (self->code.edge_count >= self->index->max_edges) {
        return 1;
    }
    /* The walk will want the candidates anyway, and one of them often settles it. */
    GR_TRY(gr_cursor_list_candidates(self));
    const gr_level_t *level = gr_cursor_level(self);
    for (size_t c = 0; c < level->candidates.count; c++) {
        const gr_candidate_t *candidate = &level->candidates.items[c];
        if (candidate->canonical && candidate->support == level->support) {
            return 0;
        }
    }
    int found = find_common_edge(self);
    return found < 0 ? found : !found;
}
