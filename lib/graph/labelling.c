#include "graph/labelling.h"

#include "graph/sort.h"

int gr_labelling_reset(gr_labelling_t *self, const gr_ranked_graph_t *graph, uint32_t vertex_count)
{
    gr_u32s_t *arrays[] = {&self->order,   &self->first, &self->orbits,
                           &self->cursors, &self->marks, &self->stack};
    for (size_t i = 0; i < GR_LENGTH(arrays); i++) {
        GR_TRY(GR_RESERVE(arrays[i], (size_t)vertex_count + 1));
    }
    GR_TRY(GR_RESERVE(&self->arcs, graph->first[vertex_count]));
    GR_TRY(GR_RESERVE(&self->rival_arcs, graph->first[vertex_count]));
    memset(self->marks.items, 0, vertex_count * sizeof *self->marks.items);
    self->first.items[0] = 0;
    return gr_partition_reset(&self->partition, graph, vertex_count);
}

void gr_labelling_free(gr_labelling_t *self)
{
    gr_partition_free(&self->partition);
    GR_RELEASE(&self->order);
    GR_RELEASE(&self->first);
    GR_RELEASE(&self->arcs);
    GR_RELEASE(&self->trace.best);
    GR_RELEASE(&self->branches);
    GR_RELEASE(&self->choices);
    GR_RELEASE(&self->orbits);
    GR_RELEASE(&self->rival_arcs);
    GR_RELEASE(&self->cursors);
    GR_RELEASE(&self->marks);
    GR_RELEASE(&self->stack);
}

/* Whether the vertex lies in a tree once the vertices with cells of their own are taken away. In
 * an equitable partition the walks from any other vertex of its cell then unfold into the same
 * finite tree, cell for cell, so an automorphism exchanges the two. */
static bool lies_in_tree(gr_labelling_t *self, uint32_t root)
{
    const gr_partition_t *partition = &self->partition;
    const gr_ranked_graph_t *graph = &partition->graph;
    uint32_t *reached = self->stack.items;
    uint32_t *marks = self->marks.items;
    uint32_t count = 1;
    bool tree = true;
    reached[0] = root;
    marks[root] = 1;
    for (uint32_t i = 0; i < count && tree; i++) {
        uint32_t known = 0;
        for (uint32_t a = graph->first[reached[i]]; a < graph->first[reached[i] + 1]; a++) {
            uint32_t next = (uint32_t)graph->arcs[a];
            known += marks[next];
            if (marks[next] == 0 && partition->sizes[partition->cell[next]] > 1) {
                marks[next] = 1;
                reached[count++] = next;
            }
        }
        tree = known <= 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        marks[reached[i]] = 0;
    }
    return tree;
}

/* Whether the vertex is joined to all or none of each cell, by one label. The rest of its cell
 * then is too, so exchanging any two of them is an automorphism. */
static bool has_only_twins(gr_labelling_t *self, uint32_t vertex)
{
    const gr_partition_t *partition = &self->partition;
    const gr_ranked_graph_t *graph = &partition->graph;
    uint32_t *joined = self->marks.items;
    uint32_t *labels = self->stack.items;
    bool twins = true;
    for (uint32_t a = graph->first[vertex]; a < graph->first[vertex + 1]; a++) {
        uint32_t cell = partition->cell[(uint32_t)graph->arcs[a]];
        twins &= joined[cell]++ == 0 || labels[cell] == gr_key_high(graph->arcs[a]);
        labels[cell] = gr_key_high(graph->arcs[a]);
    }
    for (uint32_t a = graph->first[vertex]; a < graph->first[vertex + 1]; a++) {
        uint32_t cell = partition->cell[(uint32_t)graph->arcs[a]];
        twins &= joined[cell] == 0 ||
                 joined[cell] + (cell == partition->cell[vertex]) == partition->sizes[cell];
        joined[cell] = 0;
    }
    return twins;
}

/* Writes the graph as a discrete partition numbers it. */
static void write_arcs(gr_labelling_t *self, uint64_t *arcs)
{
    const gr_partition_t *partition = &self->partition;
    const gr_ranked_graph_t *graph = &partition->graph;
    uint32_t *first = self->first.items;
    uint32_t *cursors = self->cursors.items;
    for (uint32_t at = partition->begin; at < partition->end; at++) {
        uint32_t vertex = partition->vertices[at];
        cursors[vertex] = first[at];
        first[at + 1] = first[at] + graph->first[vertex + 1] - graph->first[vertex];
    }
    for (uint32_t at = partition->begin; at < partition->end; at++) {
        uint32_t vertex = partition->vertices[at];
        for (uint32_t a = graph->first[vertex]; a < graph->first[vertex + 1]; a++) {
            uint64_t arc = graph->arcs[a];
            arcs[cursors[(uint32_t)arc]++] = gr_key_pack(at - partition->begin, gr_key_high(arc));
        }
    }
}

static uint32_t find_orbit(gr_labelling_t *self, uint32_t vertex)
{
    uint32_t *parents = self->orbits.items;
    while (parents[vertex] != vertex) {
        vertex = parents[vertex] = parents[parents[vertex]];
    }
    return vertex;
}

static int compare_with_best(gr_labelling_t *self)
{
    write_arcs(self, self->rival_arcs.items);
    const uint32_t *first = self->first.items;
    for (uint32_t a = first[self->partition.begin]; a < first[self->partition.end]; a++) {
        if (self->rival_arcs.items[a] != self->arcs.items[a]) {
            return GR_COMPARE(self->rival_arcs.items[a], self->arcs.items[a]);
        }
    }
    return 0;
}

/* Weighs a discrete partition against the best. Where they give the same graph, an automorphism
 * takes the one path to the other, so all that remains below their last common branch mirrors
 * what has been searched. */
static void reach_leaf(gr_labelling_t *self)
{
    const gr_partition_t *partition = &self->partition;
    int verdict = self->trace.improved ? 1 : compare_with_best(self);
    if (verdict > 0) {
        write_arcs(self, self->arcs.items);
        for (uint32_t at = partition->begin; at < partition->end; at++) {
            uint32_t vertex = partition->vertices[at];
            self->order.items[at] = self->orbits.items[vertex] = vertex;
        }
        self->trace.improved = false;
        self->shared_branches = self->branches.count;
    } else if (verdict == 0) {
        for (uint32_t at = partition->begin; at < partition->end; at++) {
            uint32_t one = find_orbit(self, partition->vertices[at]);
            uint32_t other = find_orbit(self, self->order.items[at]);
            self->orbits.items[GR_MAX(one, other)] = GR_MIN(one, other);
        }
        if (self->branches.count > self->shared_branches) {
            self->choices.count = self->branches.items[self->shared_branches].choices_start;
            self->branches.count = self->shared_branches;
        }
    }
}

static void return_to(gr_labelling_t *self, const gr_branch_t *branch)
{
    gr_partition_undo(&self->partition, branch->split_count);
    self->trace.at = branch->trace_at;
}

static int list_choices(gr_labelling_t *self, gr_branch_t *branch)
{
    const gr_partition_t *partition = &self->partition;
    branch->listed = true;
    return GR_APPEND(&self->choices, partition->vertices + branch->cell,
                     partition->sizes[branch->cell]);
}

/* Raises the trace to that of the branch's best choice. Without this, finding a better choice
 * after each whole subtree could double the work at every level. */
static int look_ahead(gr_labelling_t *self, gr_branch_t *branch)
{
    GR_TRY(list_choices(self, branch));
    for (size_t i = branch->choices_start; i < self->choices.count; i++) {
        GR_TRY(gr_partition_single_out(&self->partition, self->choices.items[i], &self->trace));
        return_to(self, branch);
    }
    return GR_OK;
}

/* Takes first choices down to a leaf, or until the trace falls below the best. */
static int descend(gr_labelling_t *self, uint32_t cell, bool first_path)
{
    gr_partition_t *partition = &self->partition;
    while (!gr_partition_is_discrete(partition)) {
        while (partition->sizes[cell] == 1) {
            cell++;
        }
        uint32_t vertex = partition->vertices[cell];
        if (!lies_in_tree(self, vertex) && !has_only_twins(self, vertex)) {
            gr_branch_t branch = {cell,           partition->split_count, vertex,
                                  self->trace.at, self->choices.count,    false};
            if (self->trace.improved && !first_path) {
                GR_TRY(look_ahead(self, &branch));
            }
            GR_TRY(GR_PUSH(&self->branches, branch));
        }
        gr_trace_t *trace = self->branches.count > 0 ? &self->trace : NULL;
        int status = gr_partition_single_out(partition, vertex, trace);
        if (status <= 0) {
            return status;
        }
    }
    reach_leaf(self);
    return GR_OK;
}

/* The latest branch's next vertex worth trying, or GR_NONE. On the path to the best order, every
 * automorphism in `orbits` fixes the choices above, so one vertex of each orbit is enough. */
static uint32_t next_choice(gr_labelling_t *self, const gr_branch_t *branch)
{
    bool by_orbit = !self->trace.improved && self->branches.count == self->shared_branches;
    while (self->choices.count > branch->choices_start) {
        uint32_t vertex = self->choices.items[--self->choices.count];
        if (by_orbit ? find_orbit(self, vertex) == vertex &&
                           find_orbit(self, branch->first_choice) != vertex
                     : vertex != branch->first_choice) {
            return vertex;
        }
    }
    return GR_NONE;
}

int gr_labelling_run(gr_labelling_t *self, uint32_t begin, uint32_t end)
{
    gr_partition_start(&self->partition, begin, end);
    self->trace.best.count = self->trace.at = self->branches.count = self->choices.count = 0;
    self->trace.improved = true;
    GR_TRY(descend(self, begin, true));
    while (self->branches.count > 0) {
        gr_branch_t *branch = &self->branches.items[self->branches.count - 1];
        self->shared_branches = GR_MIN(self->shared_branches, self->branches.count);
        return_to(self, branch);
        GR_TRY(branch->listed ? GR_OK : list_choices(self, branch));
        uint32_t vertex = next_choice(self, branch);
        if (vertex == GR_NONE) {
            self->branches.count--;
            continue;
        }
        int status = gr_partition_single_out(&self->partition, vertex, &self->trace);
        GR_TRY(status > 0 ? descend(self, branch->cell, false) : status);
    }
    return GR_OK;
}
