/* Embeddings are tried in lexical order of their images, step by step. Each rule against symmetry
 * skips only embeddings that an automorphism, of the pattern or of the host, turns into an earlier
 * one. The first embedding therefore survives them all, alone or together. */
#include "match/query.h"

#include "core/limits.h"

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

/* Sets out the candidates of the next step. */
static inline void open_step(gr_query_t *self)
{
    const gr_step_t *step = &self->plan.steps.items[self->placed];
    gr_choice_t *choices = self->choices.items;
    uint32_t next = step->above != GR_NONE ? choices[step->above].image + 1 : 0;
    uint32_t end = self->host.vertex_count;
    if (step->parent != GR_NONE) {
        uint32_t from = choices[step->parent].image;
        next = gr_host_seek(&self->host, from, gr_key_pack(step->edge_label, next));
        end = gr_host_seek(&self->host, from, gr_key_pack(step->edge_label, GR_NONE));
    }
    /* The first of several like steps must leave enough candidates for the others. */
    for (uint32_t left = step->above == GR_NONE ? step->followers : 0; left > 0 && end > next;) {
        left -= suits(self, step, candidate_at(self, step, --end));
    }
    self->patience -= 1 + end - next;
    choices[self->placed] = (gr_choice_t){GR_NONE, next, end};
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

static inline bool has_free_twin(const gr_query_t *self, uint32_t vertex)
{
    return self->by_twins && self->twins.items[vertex] != GR_NONE &&
           !self->used.items[self->twins.items[vertex]];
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
    for (uint32_t at = choice->next; at < choice->end; at++) {
        uint32_t vertex = candidate_at(self, step, at);
        if (suits(self, step, vertex) && !has_free_twin(self, vertex) &&
            closes_rings(self, step, vertex)) {
            choice->next = at + 1;
            place(self, vertex);
            return true;
        }
    }
    return false;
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
    self->by_twins = false;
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

int gr_query_start(gr_query_t *self, const gr_host_t *host, int64_t patience)
{
    GR_TRY(break_symmetry(self));
    return enter_host(self, host, patience);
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
    /* Each place uses up a candidate, so the count stays within its limit. */
    GR_TRY(gr_query_start(self, host, GR_MAX_COUNT / 2));
    while (gr_query_next(self)) {
        ++*count;
    }
    return self->patience >= 0 ? GR_OK : GR_ERR_DATA;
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
    if (found || self->patience >= 0) {
        return found;
    }
    GR_TRY(gr_query_start(self, host, INT64_MAX));
    GR_TRY(gr_host_find_twins(host, &self->twins));
    self->by_twins = true;
    return complete(self, 0);
}

void gr_query_get_images(const gr_query_t *self, uint32_t *images)
{
    for (size_t i = 0; i < self->plan.steps.count; i++) {
        images[self->plan.steps.items[i].vertex] = self->choices.items[i].image;
    }
}
