#include "graph/partition.h"

#include "core/hash.h"
#include "core/limits.h"
#include "graph/sort.h"

enum {
    VERTEX_BITS = 24
};
_Static_assert(GR_MAX_VERTICES < 1 << VERTEX_BITS, "a vertex must fit its part of a sort key");

int gr_partition_reset(gr_partition_t *self, const gr_ranked_graph_t *graph, uint32_t vertex_count)
{
    uint32_t **arrays[] = {&self->counts, &self->touched_counts, &self->is_waiting,
                           &self->cell,   &self->vertices,       &self->positions,
                           &self->sizes,  &self->splits,         &self->touched_cells,
                           &self->waiting};
    GR_TRY(GR_RESERVE(&self->memory, GR_LENGTH(arrays) * vertex_count));
    GR_TRY(GR_RESERVE(&self->vertex_keys, vertex_count));
    GR_TRY(GR_RESERVE(&self->arc_keys, graph->first[vertex_count]));
    for (size_t i = 0; i < GR_LENGTH(arrays); i++) {
        *arrays[i] = self->memory.items + i * vertex_count;
    }
    memset(self->counts, 0, (size_t)(self->cell - self->counts) * sizeof *self->counts);
    self->graph = *graph;
    return GR_OK;
}

void gr_partition_free(gr_partition_t *self)
{
    GR_RELEASE(&self->memory);
    GR_RELEASE(&self->arc_keys);
    GR_RELEASE(&self->vertex_keys);
}

static void place(gr_partition_t *self, uint32_t vertex, uint32_t position)
{
    self->vertices[position] = vertex;
    self->positions[vertex] = position;
}

static void move(gr_partition_t *self, uint32_t vertex, uint32_t position)
{
    place(self, self->vertices[position], self->positions[vertex]);
    place(self, vertex, position);
}

static void add_waiting(gr_partition_t *self, uint32_t cell)
{
    self->waiting[self->waiting_count] = cell;
    self->waiting_count += !self->is_waiting[cell];
    self->is_waiting[cell] = true;
}

/* Makes a new cell of a cell's positions from `start` on. */
static void cut(gr_partition_t *self, uint32_t cell, uint32_t start)
{
    uint32_t end = cell + self->sizes[cell];
    self->sizes[cell] = start - cell;
    self->sizes[start] = end - start;
    self->splits[self->split_count++] = start;
    for (uint32_t at = start; at < end; at++) {
        self->cell[self->vertices[at]] = start;
    }
}

static void sort_by_count(gr_partition_t *self, uint32_t start, uint32_t end)
{
    uint64_t *keys = self->vertex_keys.items;
    uint32_t differing = 0;
    for (uint32_t at = start; at < end; at++) {
        uint32_t vertex = self->vertices[at];
        keys[at - start] = gr_key_pack(self->counts[vertex], vertex);
        differing |= self->counts[vertex] ^ gr_key_high(keys[0]);
    }
    if (differing != 0) {
        gr_keys_sort(keys, end - start);
        for (uint32_t at = start; at < end; at++) {
            place(self, (uint32_t)keys[at - start], at);
        }
    }
}

/* Splits a cell by its vertices' counts; those above zero are already at its end. Unless the
 * whole cell was waiting to split others, its largest part need not: counts into that part follow
 * from counts into the whole and into the rest (Hopcroft's rule). */
static void split(gr_partition_t *self, uint32_t cell)
{
    uint32_t end = cell + self->sizes[cell];
    uint32_t start = end - self->touched_counts[cell];
    self->touched_counts[cell] = 0;
    if (end - start > 1) {
        sort_by_count(self, start, end);
    }
    for (uint32_t at = end; at-- > start;) {
        uint32_t *count = &self->counts[self->vertices[at]];
        if (at > cell && *count != self->counts[self->vertices[at - 1]]) {
            cut(self, cell, at);
        }
        *count = 0;
    }
    uint32_t spared = cell;
    for (uint32_t part = cell; part < end && !self->is_waiting[cell]; part += self->sizes[part]) {
        spared = self->sizes[part] > self->sizes[spared] ? part : spared;
    }
    for (uint32_t part = cell; part < end; part += self->sizes[part]) {
        if (part != spared) {
            add_waiting(self, part);
        }
    }
}

/* Splits every cell by how many of these arcs end at each vertex. */
static void split_by_arcs(gr_partition_t *self, const uint64_t *arcs, size_t count)
{
    uint32_t touched = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t vertex = (uint32_t)arcs[i];
        uint32_t cell = self->cell[vertex];
        if (self->sizes[cell] > 1 && self->counts[vertex]++ == 0) {
            self->touched_cells[touched] = cell;
            touched += self->touched_counts[cell]++ == 0;
            move(self, vertex, cell + self->sizes[cell] - self->touched_counts[cell]);
        }
    }
    if (touched > 1) {
        gr_sort_u32(self->touched_cells, touched);
    }
    for (uint32_t i = 0; i < touched; i++) {
        split(self, self->touched_cells[i]);
    }
}

/* Lists the arcs that leave a cell, by label. Those that can split nothing are left out unless
 * they are to be traced. */
static size_t gather_arcs(gr_partition_t *self, uint32_t cell, bool all)
{
    const gr_ranked_graph_t *graph = &self->graph;
    uint64_t *arcs = self->arc_keys.items;
    size_t count = 0;
    for (uint32_t at = cell; at < cell + self->sizes[cell]; at++) {
        uint32_t vertex = self->vertices[at];
        for (uint32_t a = graph->first[vertex]; a < graph->first[vertex + 1]; a++) {
            uint64_t arc = graph->arcs[a];
            arcs[count] = arc;
            count += all | (self->sizes[self->cell[(uint32_t)arc]] > 1);
        }
    }
    for (size_t i = 1; i < count; i++) {
        if (gr_key_high(arcs[i]) < gr_key_high(arcs[i - 1])) {
            gr_keys_sort(arcs, count);
            break;
        }
    }
    return count;
}

/* 0 if the step puts the present path below the best one, else 1. */
static int trace_step(gr_trace_t *trace, uint64_t step)
{
    if (trace->at < trace->best.count && step <= trace->best.items[trace->at]) {
        return step == trace->best.items[trace->at++];
    }
    trace->best.count = trace->at++;
    trace->improved = true;
    GR_TRY(GR_PUSH(&trace->best, step));
    return 1;
}

static int split_by_cell(gr_partition_t *self, uint32_t cell, gr_trace_t *trace)
{
    const uint64_t *arcs = self->arc_keys.items;
    size_t count = gather_arcs(self, cell, trace != NULL);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && gr_key_high(arcs[end]) == gr_key_high(arcs[start])) {
            end++;
        }
        split_by_arcs(self, arcs + start, end - start);
    }
    if (trace == NULL) {
        return 1;
    }
    uint64_t sum = cell - self->begin;
    for (size_t i = 0; i < count; i++) {
        sum += gr_hash_mix(self->graph.label_hashes[gr_key_high(arcs[i])],
                           self->cell[(uint32_t)arcs[i]] - self->begin);
    }
    /* The top bit keeps hashes apart from the exact step that ends a refinement. */
    return trace_step(trace, sum | UINT64_C(1) << 63);
}

static int refine(gr_partition_t *self, gr_trace_t *trace)
{
    int status = 1;
    while (self->waiting_count > 0) {
        uint32_t cell = self->waiting[--self->waiting_count];
        self->is_waiting[cell] = false;
        if (status > 0 && !gr_partition_is_discrete(self)) {
            status = split_by_cell(self, cell, trace);
        }
    }
    return status;
}

void gr_partition_start(gr_partition_t *self, uint32_t begin, uint32_t end)
{
    uint64_t *keys = self->vertex_keys.items;
    for (uint32_t at = begin; at < end; at++) {
        /* Refinement tells higher degrees apart. */
        uint32_t vertex = self->vertices[at];
        uint32_t degree = GR_MIN(self->graph.first[vertex + 1] - self->graph.first[vertex], 255);
        keys[at] = gr_key_pack(degree, self->graph.labels[vertex]) << VERTEX_BITS | vertex;
    }
    gr_keys_sort(keys + begin, end - begin);
    self->begin = begin;
    self->end = end;
    self->split_count = 0;
    self->waiting_count = 0;
    for (uint32_t at = begin, cell = begin; at < end; at++) {
        uint32_t vertex = (uint32_t)keys[at] & ((1U << VERTEX_BITS) - 1);
        if (keys[at] >> VERTEX_BITS != keys[cell] >> VERTEX_BITS) {
            self->splits[self->split_count++] = cell = at;
        }
        place(self, vertex, at);
        self->cell[vertex] = cell;
        self->sizes[cell] = at + 1 - cell;
        add_waiting(self, cell);
    }
    refine(self, NULL);
}

int gr_partition_single_out(gr_partition_t *self, uint32_t vertex, gr_trace_t *trace)
{
    uint32_t cell = self->cell[vertex];
    uint32_t last = cell + self->sizes[cell] - 1;
    move(self, vertex, last);
    cut(self, cell, last);
    add_waiting(self, last);
    int status = refine(self, trace);
    if (status > 0 && trace != NULL) {
        status = trace_step(trace, gr_key_pack(self->split_count, last - self->begin));
    }
    return status;
}

void gr_partition_undo(gr_partition_t *self, uint32_t split_count)
{
    while (self->split_count > split_count) {
        uint32_t start = self->splits[--self->split_count];
        uint32_t cell = self->cell[self->vertices[start - 1]];
        self->sizes[cell] += self->sizes[start];
        for (uint32_t at = start; at < start + self->sizes[start]; at++) {
            self->cell[self->vertices[at]] = cell;
        }
    }
}
