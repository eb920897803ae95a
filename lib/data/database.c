#include "data/database.h"

void gr_basis_free(gr_basis_t *self)
{
    self->kind = GR_BASIS_NONE;
    gr_dictionary_free(&self->names);
    gr_graphs_free(&self->graphs);
}

static void free_records(gr_database_t *self)
{
    self->record_count = 0;
    GR_RELEASE(&self->classes);
    gr_texts_free(&self->names);
    gr_graphs_free(&self->graphs);
    gr_texts_free(&self->sources);
    gr_texts_free(&self->vertex_ids);
    gr_vectors_free(&self->vectors);
}

void gr_database_free(gr_database_t *self)
{
    free_records(self);
    gr_labels_free(&self->labels);
    gr_dictionary_free(&self->class_names);
    gr_basis_free(&self->basis);
}

void gr_database_add_name(const gr_database_t *self, uint32_t record, gr_buffer_t *text)
{
    if (gr_texts_count(&self->names) > 0) {
        gr_buffer_add_text(text, gr_texts_get(&self->names, record));
    } else {
        gr_buffer_add_number(text, record);
    }
}

static int copy_text(gr_texts_t *target, const gr_texts_t *source, uint32_t record)
{
    if (gr_texts_count(source) == 0) {
        return GR_OK;
    }
    return gr_texts_add(target, gr_texts_get(source, record), gr_texts_length(source, record));
}

static int copy_record(gr_database_t *target, const gr_database_t *source, uint32_t record,
                       gr_buffer_t *name)
{
    /* A record known by its number keeps that number as its name. */
    name->count = 0;
    gr_database_add_name(source, record, name);
    GR_TRY(gr_buffer_status(name));
    GR_TRY(gr_texts_add(&target->names, name->items, name->count));
    GR_TRY(copy_text(&target->sources, &source->sources, record));
    GR_TRY(copy_text(&target->vertex_ids, &source->vertex_ids, record));
    if (source->classes.count > 0) {
        GR_TRY(GR_PUSH(&target->classes, source->classes.items[record]));
    }
    if (gr_database_has_graphs(source)) {
        gr_graph_t graph = gr_graphs_get(&source->graphs, record);
        GR_TRY(gr_graphs_add(&target->graphs, &graph));
    }
    if (gr_database_has_vectors(source)) {
        gr_vector_t vector = gr_vectors_get(&source->vectors, record);
        GR_TRY(gr_vectors_add(&target->vectors, &vector));
    }
    target->record_count++;
    return GR_OK;
}

int gr_database_keep(gr_database_t *self, const bool *keep)
{
    int status = GR_OK;
    gr_buffer_t name = {0};
    gr_database_t kept = {.chemistry = self->chemistry,
                          .renumbered = self->renumbered || gr_texts_count(&self->names) == 0,
                          .labels = self->labels,
                          .class_names = self->class_names,
                          .basis = self->basis};
    for (uint32_t record = 0; record < self->record_count && status == GR_OK; record++) {
        status = keep[record] ? copy_record(&kept, self, record, &name) : GR_OK;
    }
    gr_buffer_free(&name);
    free_records(status == GR_OK ? self : &kept);
    if (status == GR_OK) {
        *self = kept;
    }
    return status;
}

void gr_basis_add_vector(const gr_basis_t *self, const gr_vector_t *vector, gr_buffer_t *text)
{
    for (uint32_t i = 0; i < vector->length; i++) {
        gr_buffer_add(text, ";", i > 0);
        const char *name = gr_dictionary_text(&self->names, vector->entries[i].feature);
        while (*name != '\0') {
            size_t plain = strcspn(name, ";=\\");
            gr_buffer_add(text, name, plain);
            name += plain;
            if (*name != '\0') {
                gr_buffer_add_char(text, '\\');
                gr_buffer_add_char(text, *name++);
            }
        }
        gr_buffer_add_char(text, '=');
        gr_buffer_add_number(text, vector->entries[i].count);
    }
}
