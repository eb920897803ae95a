#include "match/plan.h"

/* An urgency counts a vertex's placed neighbours above this, and its rareness below. */
#define PLACED_NEIGHBOUR (UINT64_C(1) << 40)

enum {
    WINDOW = 32 /* of the frontier that is weighed, which keeps planning linear */
};

static size_t rarity_slot(const gr_host_t *host, uint32_t vertex, uint64_t arc)
{
    return (gr_host_arc_type(host, arc) ^ host->vertices[vertex].label) * 0x9e3779b1U >> 22;
}

void gr_rarity_add(gr_rarity_t *self, const gr_host_t *host)
{
    for (uint32_t v = 0; v < host->vertex_count; v++) {
        for (uint32_t a = host->vertices[v].first; a < host->vertices[v + 1].first; a++) {
            uint32_t *count = &self->counts[rarity_slot(host, v, host->arcs[a])];
            *count += *count < UINT32_MAX;
        }
    }
}

/* Vertices with a rare edge come first, then those of high degree; leaves never do. */
static uint64_t rate_vertex(const gr_host_t *pattern, const gr_rarity_t *rarity, uint32_t vertex)
{
    uint32_t degree = gr_host_degree(pattern, vertex);
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < degree && rarity != NULL; i++) {
        uint64_t arc = pattern->arcs[pattern->vertices[vertex].first + i];
        least = GR_MIN(least, rarity->counts[rarity_slot(pattern, vertex, arc)]);
    }
    return degree > 1 ? (uint64_t)(UINT32_MAX - least) << 8 | GR_MIN(degree, 255) : 0;
}

static void add_step(gr_plan_t *self, const gr_host_t *pattern, uint32_t vertex)
{
    gr_step_t step = {.vertex = vertex,
                      .label = pattern->vertices[vertex].label,
                      .signature = pattern->vertices[vertex].signature,
                      .degree = gr_host_degree(pattern, vertex),
                      .parent = GR_NONE,
                      .first_ring = (uint32_t)self->rings.count,
                      .above = GR_NONE};
    for (uint32_t i = 0; i < step.degree; i++) {
        uint64_t arc = pattern->arcs[pattern->vertices[vertex].first + i];
        uint32_t next = (uint32_t)arc;
        uint32_t earlier = self->step_of.items[next];
        if (earlier == GR_NONE) {
            if (self->urgencies.items[next] < PLACED_NEIGHBOUR &&
                gr_host_degree(pattern, next) > 1) {
                self->frontier.items[self->frontier.count++] = next;
            }
            self->urgencies.items[next] += PLACED_NEIGHBOUR;
        } else if (step.parent == GR_NONE) {
            step.parent = earlier;
            step.edge_label = gr_key_high(arc);
        } else {
            self->rings.items[self->rings.count++] = gr_key_pack(gr_key_high(arc), earlier);
        }
    }
    step.ring_end = (uint32_t)self->rings.count;
    self->step_of.items[vertex] = (uint32_t)self->steps.count;
    self->steps.items[self->steps.count++] = step;
}

/* Ties go to the latest, so that a ring is followed round and closed early. */
static uint32_t take_most_urgent(gr_plan_t *self)
{
    uint32_t *frontier = self->frontier.items;
    size_t last = --self->frontier.count;
    size_t best = last;
    for (size_t i = last; i-- > last - GR_MIN(last, WINDOW);) {
        if (self->urgencies.items[frontier[i]] > self->urgencies.items[frontier[best]]) {
            best = i;
        }
    }
    uint32_t vertex = frontier[best];
    memmove(frontier + best, frontier + best + 1, (last - best) * sizeof *frontier);
    return vertex;
}

/* Leaves come last: signatures have all but checked them, and their many arrangements would
 * otherwise be tried again for each failure further on. */
static void add_component(gr_plan_t *self, const gr_host_t *pattern, uint32_t root)
{
    size_t first = self->steps.count;
    add_step(self, pattern, root);
    while (self->frontier.count > 0) {
        add_step(self, pattern, take_most_urgent(self));
    }
    for (size_t i = first; i < self->steps.count; i++) {
        const gr_host_vertex_t *vertex = &pattern->vertices[self->steps.items[i].vertex];
        for (uint32_t a = vertex[0].first; a < vertex[1].first; a++) {
            if (self->step_of.items[(uint32_t)pattern->arcs[a]] == GR_NONE) {
                add_step(self, pattern, (uint32_t)pattern->arcs[a]);
            }
        }
    }
}

int gr_plan_make(gr_plan_t *self, const gr_host_t *pattern, const gr_rarity_t *rarity)
{
    uint32_t size = pattern->vertex_count;
    GR_TRY(GR_RESERVE(&self->steps, size));
    GR_TRY(GR_RESERVE(&self->rings, pattern->vertices[size].first / 2));
    GR_TRY(GR_RESERVE(&self->step_of, size));
    GR_TRY(GR_RESERVE(&self->urgencies, size));
    GR_TRY(GR_RESERVE(&self->frontier, size));
    self->steps.count = self->rings.count = 0;
    uint32_t root = 0;
    for (uint32_t v = 0; v < size; v++) {
        self->step_of.items[v] = GR_NONE;
        self->urgencies.items[v] = rate_vertex(pattern, rarity, v);
        root = self->urgencies.items[v] > self->urgencies.items[root] ? v : root;
    }
    for (; self->steps.count < size; root = (root + 1) % size) {
        if (self->step_of.items[root] == GR_NONE) {
            add_component(self, pattern, root);
        }
    }
    return GR_OK;
}

void gr_plan_free(gr_plan_t *self)
{
    GR_RELEASE(&self->steps);
    GR_RELEASE(&self->rings);
    GR_RELEASE(&self->step_of);
    GR_RELEASE(&self->urgencies);
    GR_RELEASE(&self->frontier);
}
