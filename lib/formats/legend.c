#include "formats/legend.h"

#include <stdio.h>

#include "formats/yaml_file.h"

static void write_codes(gr_yaml_writer_t *writer, const char *key, const gr_dictionary_t *labels)
{
    gr_yaml_begin_map(writer, key, false);
    for (uint32_t id = 0; id < gr_dictionary_count(labels); id++) {
        char code[16];
        snprintf(code, sizeof code, "%u", id);
        gr_yaml_put_text(writer, code, gr_dictionary_text(labels, id));
    }
    gr_yaml_end(writer);
}

int gr_legend_write(gr_buffer_t *text, const gr_labels_t *labels, gr_error_t *error)
{
    gr_yaml_writer_t writer;
    gr_yaml_writer_open(&writer, text, "labels");
    write_codes(&writer, "vertices", &labels->vertex);
    write_codes(&writer, "edges", &labels->edge);
    return gr_yaml_writer_close(&writer, error);
}

static int load_codes(gr_yaml_t *yaml, const char *key, gr_dictionary_t *codes, gr_texts_t *labels)
{
    yaml_node_t *mapping;
    GR_TRY(gr_yaml_get(yaml, yaml->root, key, YAML_MAPPING_NODE, &mapping));
    for (size_t i = 0; i < gr_yaml_length(mapping); i++) {
        const char *code;
        const char *label;
        uint32_t id; /* is i, since a YAML file with a repeated key does not load */
        GR_TRY(gr_yaml_text(yaml, gr_yaml_key(yaml, mapping, i), &code));
        GR_TRY(gr_yaml_text(yaml, gr_yaml_item(yaml, mapping, i), &label));
        GR_TRY(gr_dictionary_intern(codes, code, strlen(code), &id));
        GR_TRY(gr_texts_add(labels, label, strlen(label)));
    }
    return GR_OK;
}

int gr_legend_load(gr_legend_t *self, const char *path, gr_error_t *error)
{
    static const char *const keys[] = {"graphrank", "version", "vertices", "edges", NULL};
    int status;
    gr_yaml_t yaml = {0};
    GR_CHECK(gr_yaml_load(&yaml, path, error));
    GR_CHECK(gr_yaml_check_kind(&yaml, "labels"));
    GR_CHECK(gr_yaml_check_keys(&yaml, yaml.root, keys));
    GR_CHECK(load_codes(&yaml, "vertices", &self->codes.vertex, &self->vertex));
    status = load_codes(&yaml, "edges", &self->codes.edge, &self->edge);
out:
    gr_yaml_free(&yaml);
    return status;
}

void gr_legend_free(gr_legend_t *self)
{
    gr_labels_free(&self->codes);
    gr_texts_free(&self->vertex);
    gr_texts_free(&self->edge);
}
