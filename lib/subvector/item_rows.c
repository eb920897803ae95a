#include "subvector/item_rows.h"

typedef struct {
    uint32_t weight, id;
} group_t;

typedef struct {
    const gr_database_t *database;
    gr_u32s_t records; /* those that count */
    uint32_t min_support;
    gr_u32s_t levels;     /* by item: its count */
    uint32_t *first_item; /* by feature, and one more */
    gr_dictionary_t distinct;
    uint32_t *shapes; /* by place in `records`: an id in `distinct` */
} builder_t;

/* Gathers the counts feature by feature; `ends` receives where each feature's stop. */
static int gather_counts(const builder_t *self, uint32_t features, size_t *ends, uint32_t **counts)
{
    const gr_vectors_t *vectors = &self->database->vectors;
    for (size_t i = 0; i < self->records.count; i++) {
        gr_vector_t vector = gr_vectors_get(vectors, self->records.items[i]);
        for (uint32_t j = 0; j < vector.length; j++) {
            ends[vector.entries[j].feature + 1]++;
        }
    }
    for (uint32_t feature = 0; feature < features; feature++) {
        ends[feature + 1] += ends[feature];
    }
    GR_TRY(GR_ALLOC(*counts, ends[features]));
    for (size_t i = 0; i < self->records.count; i++) {
        gr_vector_t vector = gr_vectors_get(vectors, self->records.items[i]);
        for (uint32_t j = 0; j < vector.length; j++) {
            (*counts)[ends[vector.entries[j].feature]++] = vector.entries[j].count;
        }
    }
    return GR_OK;
}

static int list_items(builder_t *self, gr_item_rows_t *rows)
{
    int status;
    size_t *ends = NULL;
    uint32_t *counts = NULL;
    GR_CHECK(GR_ALLOC(ends, (size_t)rows->feature_count + 1));
    GR_CHECK(GR_ALLOC(self->first_item, (size_t)rows->feature_count + 1));
    GR_CHECK(gather_counts(self, rows->feature_count, ends, &counts));
    size_t start = 0;
    for (uint32_t feature = 0; feature < rows->feature_count; start = ends[feature++]) {
        gr_sort_u32(counts + start, ends[feature] - start);
        for (size_t i = start; i + self->min_support <= ends[feature]; i++) {
            if (i == start || counts[i] != counts[i - 1]) {
                GR_CHECK(GR_PUSH(&self->levels, counts[i]));
                GR_CHECK(GR_PUSH(&rows->items, (gr_entry_t){feature, counts[i]}));
            }
        }
        GR_CHECK(rows->items.count < GR_NONE ? GR_OK : GR_ERR_MEMORY);
        self->first_item[feature + 1] = (uint32_t)rows->items.count;
    }
out:
    free(ends);
    free(counts);
    return status;
}

static int find_shapes(builder_t *self, uint32_t features)
{
    int status;
    uint32_t *cells = NULL;
    GR_CHECK(GR_ALLOC(self->shapes, self->records.count));
    GR_CHECK(GR_ALLOC(cells, features));
    for (size_t i = 0; i < self->records.count; i++) {
        gr_vector_t vector = gr_vectors_get(&self->database->vectors, self->records.items[i]);
        size_t length = 0;
        for (uint32_t j = 0; j < vector.length; j++) {
            gr_entry_t entry = vector.entries[j];
            uint32_t first = self->first_item[entry.feature];
            uint32_t count = self->first_item[entry.feature + 1] - first;
            if (count > 0) {
                size_t level =
                    gr_first_at_least(self->levels.items + first, count - 1, entry.count);
                cells[length++] = first + (uint32_t)level;
            }
        }
        GR_CHECK(
            gr_dictionary_intern(&self->distinct, cells, length * sizeof *cells, &self->shapes[i]));
    }
out:
    free(cells);
    return status;
}

static int add_row(gr_item_rows_t *self, const builder_t *builder, group_t group)
{
    const gr_texts_t *shapes = &builder->distinct.texts;
    size_t bytes = gr_texts_length(shapes, group.id);
    size_t first = self->cells.count;
    GR_TRY(GR_RESIZE(&self->cells, first + bytes / sizeof *self->cells.items));
    gr_copy(self->cells.items + first, gr_texts_get(shapes, group.id), bytes);
    self->first_cell[self->count + 1] = self->cells.count;
    self->first_record[self->count + 1] = self->first_record[self->count] + group.weight;
    self->count++;
    return GR_OK;
}

static int compare_groups(const void *left, const void *right)
{
    const group_t *a = left;
    const group_t *b = right;
    return a->weight != b->weight ? GR_COMPARE(b->weight, a->weight) : GR_COMPARE(a->id, b->id);
}

static int add_merged_rows(gr_item_rows_t *self, const builder_t *builder)
{
    int status;
    uint32_t count = gr_dictionary_count(&builder->distinct);
    group_t *groups = NULL;
    uint32_t *next_record = NULL; /* by shape */
    GR_CHECK(GR_ALLOC(groups, count));
    GR_CHECK(GR_ALLOC(next_record, count));
    for (size_t i = 0; i < builder->records.count; i++) {
        uint32_t id = builder->shapes[i];
        groups[id] = (group_t){groups[id].weight + 1, id};
    }
    qsort(groups, count, sizeof *groups, compare_groups);
    for (uint32_t row = 0; row < count; row++) {
        next_record[groups[row].id] = self->first_record[row];
        GR_CHECK(add_row(self, builder, groups[row]));
    }
    for (size_t i = 0; i < builder->records.count; i++) {
        self->records[next_record[builder->shapes[i]]++] = builder->records.items[i];
    }
out:
    free(groups);
    free(next_record);
    return status;
}

/* Weights slow every count a little, so rows are merged only where that at least halves them. */
static int add_rows(gr_item_rows_t *self, const builder_t *builder)
{
    size_t records = builder->records.count;
    size_t distinct = gr_dictionary_count(&builder->distinct);
    bool merge = distinct <= records / 2;
    GR_TRY(GR_ALLOC(self->first_cell, (merge ? distinct : records) + 1));
    GR_TRY(GR_ALLOC(self->first_record, (merge ? distinct : records) + 1));
    GR_TRY(GR_ALLOC(self->records, records));
    if (merge) {
        return add_merged_rows(self, builder);
    }
    for (size_t i = 0; i < records; i++) {
        self->records[i] = builder->records.items[i];
        GR_TRY(add_row(self, builder, (group_t){1, builder->shapes[i]}));
    }
    return GR_OK;
}

int gr_item_rows_init(gr_item_rows_t *self, const gr_database_t *database,
                      const gr_bounds_t *bounds)
{
    int status;
    builder_t builder = {.database = database, .min_support = bounds->min_support};
    *self = (gr_item_rows_t){.feature_count = gr_basis_count(&database->basis)};
    for (uint32_t record = 0; record < database->record_count; record++) {
        if (bounds->left_out == NULL || !bounds->left_out[record]) {
            GR_CHECK(GR_PUSH(&builder.records, record));
        }
    }
    GR_CHECK(list_items(&builder, self));
    GR_CHECK(find_shapes(&builder, self->feature_count));
    GR_CHECK(add_rows(self, &builder));
out:
    GR_RELEASE(&builder.records);
    GR_RELEASE(&builder.levels);
    free(builder.first_item);
    gr_dictionary_free(&builder.distinct);
    free(builder.shapes);
    return status;
}

void gr_item_rows_free(gr_item_rows_t *self)
{
    GR_RELEASE(&self->items);
    GR_RELEASE(&self->cells);
    free(self->first_cell);
    free(self->records);
    free(self->first_record);
    *self = (gr_item_rows_t){0};
}
