/* Embeddings are tried in lexical order of their images, step by step. Each rule against symmetry
 * skips only embeddings that an automorphism, of the pattern or of the host, turns into an earlier
 * one. The first embedding therefore survives them all, alone or together. */
#include "match/query.h"

enum {
    SIFT_WIDTH = 32 /* the bits of gr_choice_t.suited */
};

int gr_query_set(gr_query_t *self, const gr_graph_t *pattern, const gr_rarity_t *rarity)
{
    gr_host_t view;
    self->symmetry_broken = false;
    GR_TRY(gr_hosts_load(&self->pattern, pattern, &view));
    GR_TRY(GR_RESERVE(&self->choices, pattern->vertex_count));
    return gr_plan_make(&self->plan, &view, rarity);
}

void gr_query_free(gr_query_t *self)
{
    gr_hosts_free(&self->pattern);
    gr_plan_free(&self->plan);
    GR_RELEASE(&self->choices);
    GR_RELEASE(&self->used);
    GR_RELEASE(&self->twins);
    GR_RELEASE(&self->orbit);
    gr_symmetry_free(&self->symmetry);
    GR_RELEASE(&self->labels);
    GR_RELEASE(&self->edges);
}

static inline uint32_t candidate_at(const gr_query_t *self, const gr_step_t *step, uint32_t at)
{
    return step->parent != GR_NONE ? (uint32_t)self->host.arcs[at] : at;
}

static inline bool suits(const gr_query_t *self, const gr_step_t *step, uint32_t vertex)
{
    const gr_host_vertex_t *candidate = &self->host.vertices[vertex];
    return (candidate->label == step->label) & !(step->signature & ~candidate->signature) &
           (candidate[1].first - candidate->first >= step->degree) & !self->used.items[vertex];
}

/* Ends a step's range where no more candidates are left than it has followers. Next in a row of
 * like steps, that is one candidate further on than for the step before. */
static void leave_room(const gr_query_t *self, const gr_step_t *step, gr_choice_t *choice)
{
    const gr_step_t *above = step->above != GR_NONE ? &self->plan.steps.items[step->above] : NULL;
    if (above != NULL && above->parent == step->parent && above->followers == step->followers + 1) {
        uint32_t at = self->choices.items[step->above].end;
        while (at < choice->end && !suits(self, step, candidate_at(self, step, at))) {
            at++;
        }
        choice->end = GR_MIN(at + 1, choice->end);
        return;
    }
    for (uint32_t left = step->followers; left > 0 && choice->end > choice->next;) {
        left -= suits(self, step, candidate_at(self, step, --choice->end));
    }
}

/* Narrows a step's range by binary search, and by what symmetry demands. */
static void narrow(gr_query_t *self, const gr_step_t *step, gr_choice_t *choice)
{
    const gr_choice_t *choices = self->choices.items;
    choice->next = step->above != GR_NONE ? choices[step->above].image + 1 : 0;
    if (step->parent != GR_NONE) {
        uint32_t from = choices[step->parent].image;
        choice->next = gr_host_seek(&self->host, from, gr_key_pack(step->edge_label, choice->next));
        choice->end = gr_host_seek(&self->host, from, gr_key_pack(step->edge_label, GR_NONE));
    }
    if (step->followers > 0) {
        leave_room(self, step, choice);
    }
}

/* Sifts the next stretch of the range, without a branch on each candidate. */
static inline void sift(gr_query_t *self, const gr_step_t *step, gr_choice_t *choice)
{
    uint32_t base = choice->next;
    uint32_t count = GR_MIN(choice->end - base, SIFT_WIDTH);
    uint32_t suited = 0;
    if (step->parent == GR_NONE) {
        for (uint32_t i = 0; i < count; i++) {
            suited |= (uint32_t)suits(self, step, base + i) << i;
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            uint64_t arc = self->host.arcs[base + i];
            bool along = gr_key_high(arc) == step->edge_label;
            suited |= (uint32_t)(along & suits(self, step, (uint32_t)arc)) << i;
        }
    }
    choice->base = base;
    choice->next = base + count;
    choice->suited = suited;
    self->patience -= 1 + count;
}

static inline void open_step(gr_query_t *self)
{
    const gr_step_t *step = &self->plan.steps.items[self->placed];
    gr_choice_t *choice = &self->choices.items[self->placed];
    choice->next = 0;
    choice->end = self->host.vertex_count;
    if (step->parent != GR_NONE) {
        const gr_host_vertex_t *from =
            &self->host.vertices[self->choices.items[step->parent].image];
        choice->next = from[0].first;
        choice->end = from[1].first;
    }
    if ((choice->end - choice->next > SIFT_WIDTH) | (step->above != GR_NONE) |
        (step->followers > 0)) {
        narrow(self, step, choice);
    }
    sift(self, step, choice);
}

static inline bool closes_rings(const gr_query_t *self, const gr_step_t *step, uint32_t vertex)
{
    for (uint32_t r = step->first_ring; r < step->ring_end; r++) {
        uint64_t ring = self->plan.rings.items[r];
        uint32_t image = self->choices.items[(uint32_t)ring].image;
        if (!gr_host_has_arc(&self->host, vertex, gr_key_pack(gr_key_high(ring), image))) {
            return false;
        }
    }
    return true;
}

/* Whether an automorphism of the host takes it to a lower vertex, and moves no used one. */
static bool is_mirrored(const gr_query_t *self, uint32_t vertex)
{
    uint32_t twin = self->twins.items[vertex];
    if (twin != GR_NONE && !self->used.items[twin]) {
        return true;
    }
    gr_swap_t swap = self->symmetry.swaps.items[vertex];
    for (uint32_t i = 0; i < swap.count; i++) {
        if (self->used.items[self->symmetry.moved.items[swap.first + i]]) {
            return false;
        }
    }
    return swap.count > 0;
}

static inline void place(gr_query_t *self, uint32_t vertex)
{
    self->choices.items[self->placed++].image = vertex;
    self->used.items[vertex] = true;
}

static inline void retreat_to(gr_query_t *self, uint32_t placed)
{
    while (self->placed > placed) {
        self->used.items[self->choices.items[--self->placed].image] = false;
    }
}

static inline bool place_next_candidate(gr_query_t *self)
{
    const gr_step_t *step = &self->plan.steps.items[self->placed];
    gr_choice_t *choice = &self->choices.items[self->placed];
    for (;;) {
        while (choice->suited != 0) {
            uint32_t at = choice->base + (uint32_t)__builtin_ctz(choice->suited);
            uint32_t vertex = candidate_at(self, step, at);
            choice->suited &= choice->suited - 1;
            if (!(self->by_mirrors && is_mirrored(self, vertex)) &&
                closes_rings(self, step, vertex)) {
                place(self, vertex);
                return true;
            }
        }
        if (choice->next == choice->end) {
            return false;
        }
        sift(self, step, choice);
    }
}

/* Goes on from an open step to a whole embedding, keeping the first `fixed` images. */
static bool complete(gr_query_t *self, uint32_t fixed)
{
    while (self->patience >= 0) {
        if (place_next_candidate(self)) {
            if (self->placed == self->plan.steps.count) {
                return true;
            }
            open_step(self);
        } else if (self->placed > fixed) {
            retreat_to(self, self->placed - 1);
        } else {
            break;
        }
    }
    return false;
}

static int enter_host(gr_query_t *self, const gr_host_t *host, int64_t patience)
{
    retreat_to(self, 0);
    size_t known = self->used.count;
    if (known < host->vertex_count) {
        GR_TRY(GR_RESIZE(&self->used, host->vertex_count));
        memset(self->used.items + known, 0, host->vertex_count - known);
    }
    self->host = *host;
    self->by_mirrors = false;
    self->patience = patience;
    open_step(self);
    return GR_OK;
}

/* With the steps before it fixed, finds the later steps onto which an automorphism takes this one.
 * One that is already above another step follows that step's fate, and needs no search. */
static void order_orbit(gr_query_t *self, uint32_t index)
{
    gr_step_t *steps = self->plan.steps.items;
    self->orbit.count = 0;
    retreat_to(self, index);
    open_step(self);
    while (place_next_candidate(self)) {
        uint32_t other = self->plan.step_of.items[self->choices.items[index].image];
        if (other != index && steps[other].above == GR_NONE) {
            open_step(self);
            if (complete(self, index + 1)) {
                self->orbit.items[self->orbit.count++] = other;
            }
        }
        retreat_to(self, index);
    }
    for (size_t i = 0; i < self->orbit.count; i++) {
        steps[self->orbit.items[i]].above = index;
        steps[index].followers += 1 + steps[self->orbit.items[i]].followers;
    }
}

/* Demands that each step have the lowest image in its orbit under the automorphisms that fix the
 * steps before it. Of the embeddings that share a set of edges, exactly one meets all the demands
 * (Grochow and Kellis). Working from the last step lets each search use the demands so far. */
static int break_symmetry(gr_query_t *self)
{
    if (self->symmetry_broken) {
        return GR_OK;
    }
    gr_host_t pattern = gr_hosts_get(&self->pattern, 0);
    GR_TRY(GR_RESERVE(&self->orbit, pattern.vertex_count));
    GR_TRY(enter_host(self, &pattern, INT64_MAX));
    for (uint32_t index = 0; index < pattern.vertex_count; index++) {
        place(self, self->plan.steps.items[index].vertex);
    }
    for (uint32_t index = pattern.vertex_count - 1; index-- > 0;) {
        order_orbit(self, index);
    }
    self->symmetry_broken = true;
    return GR_OK;
}

int gr_query_start(gr_query_t *self, const gr_host_t *host)
{
    GR_TRY(break_symmetry(self));
    return enter_host(self, host, gr_listing_limit(host->vertices[host->vertex_count].first / 2));
}

bool gr_query_next(gr_query_t *self)
{
    retreat_to(self, (uint32_t)self->plan.steps.count - 1);
    return complete(self, 0);
}

static bool is_too_small(const gr_query_t *self, const gr_host_t *host)
{
    return host->vertex_count < self->plan.steps.count ||
           host->vertices[host->vertex_count].first < self->pattern.arcs.count;
}

int gr_query_count(gr_query_t *self, const gr_host_t *host, uint32_t *count)
{
    *count = 0;
    if (is_too_small(self, host)) {
        return GR_OK;
    }
    GR_TRY(gr_query_start(self, host));
    size_t last = self->plan.steps.count - 1;
    const gr_step_t *step = &self->plan.steps.items[last];
    while (gr_query_next(self)) {
        ++*count;
        /* With no ring to close, every candidate sifted for the last step is another place. */
        if (step->first_ring == step->ring_end) {
            *count += (uint32_t)__builtin_popcount(self->choices.items[last].suited);
            self->choices.items[last].suited = 0;
        }
    }
    return self->patience >= 0 ? GR_OK : GR_ERR_DATA;
}

static int find_mirrors(gr_query_t *self, const gr_host_t *host)
{
    self->labels.count = self->edges.count = 0;
    for (uint32_t v = 0; v < host->vertex_count; v++) {
        GR_TRY(GR_PUSH(&self->labels, host->vertices[v].label));
        for (uint32_t a = host->vertices[v].first; a < host->vertices[v + 1].first; a++) {
            gr_edge_t edge = {v, (uint32_t)host->arcs[a], gr_key_high(host->arcs[a])};
            GR_TRY(edge.from < edge.to ? GR_PUSH(&self->edges, edge) : GR_OK);
        }
    }
    gr_graph_t graph = {host->vertex_count, (uint32_t)self->edges.count, self->labels.items,
                        self->edges.items};
    GR_TRY(gr_symmetry_find(&self->symmetry, &graph));
    return gr_host_find_twins(host, &self->twins);
}

int gr_query_find_symmetric(gr_query_t *self, const gr_host_t *host)
{
    GR_TRY(break_symmetry(self));
    GR_TRY(enter_host(self, host, INT64_MAX));
    GR_TRY(find_mirrors(self, host));
    self->by_mirrors = true;
    return complete(self, 0);
}

int gr_query_find(gr_query_t *self, const gr_host_t *host)
{
    if (is_too_small(self, host)) {
        return 0;
    }
    uint32_t arc_count = host->vertices[host->vertex_count].first;
    /* Symmetry is studied only once a search has cost about as much as that would. */
    GR_TRY(enter_host(self, host, 2000 + 16 * ((int64_t)arc_count + host->vertex_count)));
    bool found = complete(self, 0);
    return found || self->patience >= 0 ? found : gr_query_find_symmetric(self, host);
}

void gr_query_get_images(const gr_query_t *self, uint32_t *images)
{
    for (size_t i = 0; i < self->plan.steps.count; i++) {
        images[self->plan.steps.items[i].vertex] = self->choices.items[i].image;
    }
}
