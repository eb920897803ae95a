/* Which hosts hold each path of two edges. */
#include "match/record_set.h"
#include "mine/frequent_index.h"

enum {
    PATH_BITS_PER_ARC = 32 /* bounds the memory of the sets */
};

/* Adds host `number` to the sets of the paths through one vertex, whose arcs are sorted by type.
 * `slots` is scratch. */
static void note_paths(const gr_index_t *self, const gr_host_t *host, uint32_t vertex,
                       uint32_t *slots, uint32_t number)
{
    uint32_t label = host->vertices[vertex].label;
    size_t words = gr_record_set_words(self->host_count);
    uint32_t count = 0;
    for (uint32_t a = host->vertices[vertex].first; a < host->vertices[vertex + 1].first; a++) {
        uint32_t slot =
            gr_edge_type_slot(&self->types.list.items[gr_key_high(host->arcs[a])], label);
        bool repeated = count > 0 && slots[count - 1] == slot;
        for (uint32_t i = repeated ? count - 1 : 0; i < count; i++) {
            size_t path = gr_index_path(self, label, slots[i], slot);
            uint64_t *word = self->path_sets + path * words + number / 64;
            self->path_supports[path] += (uint32_t)(~*word >> number % 64 & 1);
            *word |= UINT64_C(1) << number % 64;
        }
        slots[count] = slot;
        count += !repeated;
    }
}

int gr_index_list_paths(gr_index_t *self)
{
    size_t labels = self->types.vertex_labels.count;
    size_t words = gr_record_set_words(self->host_count);
    GR_TRY(GR_ALLOC(self->first_path, labels + 1));
    for (uint32_t label = 0; label < labels; label++) {
        uint64_t types = gr_edge_types_count_at(&self->types, label);
        self->first_path[label + 1] = self->first_path[label] + types * (types + 1) / 2;
    }
    self->path_set_count = 1;
    while (self->path_set_count < self->first_path[labels] &&
           self->path_set_count * words * 64 < self->graphs.arcs.count * PATH_BITS_PER_ARC) {
        self->path_set_count *= 2;
    }
    GR_TRY(GR_ALLOC(self->path_sets, self->path_set_count * words));
    GR_TRY(GR_ALLOC(self->path_supports, self->path_set_count));
    uint32_t *slots;
    GR_TRY(GR_ALLOC(slots, self->types.list.count + 1));
    for (uint32_t h = 0; h < self->host_count; h++) {
        for (uint32_t v = 0; v < self->hosts[h].graph.vertex_count; v++) {
            note_paths(self, &self->hosts[h].graph, v, slots, h);
        }
    }
    free(slots);
    return GR_OK;
}
