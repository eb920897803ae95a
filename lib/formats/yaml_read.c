#include "formats/yaml_file.h"

#include <math.h>

#include "core/limits.h"
#include "core/texts.h"

enum {
    READ_SIZE = 1 << 16
};

static int read_whole(gr_source_t *source, gr_buffer_t *bytes, gr_error_t *error)
{
    for (size_t got = READ_SIZE; got == READ_SIZE; bytes->count += got) {
        if (bytes->count > GR_MAX_YAML_SIZE) {
            return GR_FAIL_AT(error, source->name, 0, "a YAML file may have at most %d MiB",
                              GR_MAX_YAML_SIZE >> 20);
        }
        GR_TRY(GR_RESERVE(bytes, bytes->count + READ_SIZE));
        GR_TRY(gr_source_read(source, bytes->items + bytes->count, READ_SIZE, &got, error));
    }
    return GR_OK;
}

static int parser_failed(gr_yaml_t *self, const yaml_parser_t *parser, const gr_buffer_t *bytes)
{
    if (parser->error == YAML_MEMORY_ERROR || parser->problem == NULL) {
        return GR_ERR_MEMORY;
    }
    if (parser->error != YAML_READER_ERROR) {
        return GR_FAIL_AT(self->error, self->name, parser->problem_mark.line + 1,
                          "not valid YAML: %s %s", parser->problem,
                          parser->context != NULL ? parser->context : "");
    }
    size_t line = 1;
    for (size_t i = 0; i < GR_MIN(parser->problem_offset, bytes->count); i++) {
        line += bytes->items[i] == '\n';
    }
    return GR_FAIL_AT(self->error, self->name, line, "%s: save the file as UTF-8 text",
                      parser->problem);
}

/* libyaml's time grows with the square of the depth, so this is checked before the loading. */
static int check_events(gr_yaml_t *self, yaml_parser_t *parser, const gr_buffer_t *bytes)
{
    int depth = 0;
    for (int documents = 0;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return parser_failed(self, parser, bytes);
        }
        yaml_event_type_t type = event.type;
        size_t line = event.start_mark.line + 1;
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        const char *problem = depth > GR_MAX_YAML_DEPTH  ? "the YAML is nested too deeply"
                              : type == YAML_ALIAS_EVENT ? "aliases (*) are not read: write it out"
                              : documents > 1            ? "a second YAML document starts here"
                              : type == YAML_STREAM_END_EVENT && documents == 0
                                  ? "the file is empty"
                                  : NULL;
        if (problem != NULL) {
            return GR_FAIL_AT(self->error, self->name, line, "%s", problem);
        }
        if (type == YAML_STREAM_END_EVENT) {
            return GR_OK;
        }
    }
}

static int load_document(gr_yaml_t *self, yaml_parser_t *parser, const gr_buffer_t *bytes)
{
    if (!yaml_parser_load(parser, &self->document)) {
        return parser_failed(self, parser, bytes);
    }
    self->root = yaml_document_get_root_node(&self->document);
    return GR_OK;
}

static int parse(gr_yaml_t *self, const gr_buffer_t *bytes,
                 int (*pass)(gr_yaml_t *self, yaml_parser_t *parser, const gr_buffer_t *bytes))
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return GR_ERR_MEMORY;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes->items, bytes->count);
    int status = pass(self, &parser, bytes);
    yaml_parser_delete(&parser);
    return status;
}

static int check_distinct_keys(gr_yaml_t *self, const yaml_node_t *mapping)
{
    int status = GR_OK;
    gr_dictionary_t seen = {0};
    for (size_t i = 0; i < gr_yaml_length(mapping); i++) {
        const yaml_node_t *node = gr_yaml_key(self, mapping, i);
        const char *key;
        uint32_t id;
        GR_CHECK(gr_yaml_text(self, node, &key));
        GR_CHECK(gr_dictionary_intern(&seen, key, strlen(key), &id));
        if (id != i) {
            GR_CHECK(GR_YAML_FAIL(self, node, "'%.80s' is given twice: keep one", key));
        }
    }
out:
    gr_dictionary_free(&seen);
    return status;
}

int gr_yaml_read(gr_yaml_t *self, gr_source_t *source, gr_error_t *error)
{
    int status;
    gr_buffer_t bytes = {0};
    *self = (gr_yaml_t){.name = source->name, .error = error};
    GR_CHECK(read_whole(source, &bytes, error));
    GR_CHECK(parse(self, &bytes, check_events));
    GR_CHECK(parse(self, &bytes, load_document));
    for (yaml_node_t *node = self->document.nodes.start; node < self->document.nodes.top; node++) {
        if (node->type == YAML_MAPPING_NODE) {
            GR_CHECK(check_distinct_keys(self, node));
        }
    }
out:
    gr_buffer_free(&bytes);
    return status;
}

int gr_yaml_load(gr_yaml_t *self, const char *path, gr_error_t *error)
{
    int status;
    gr_source_t source;
    *self = (gr_yaml_t){0};
    GR_CHECK(gr_source_open(&source, path, error));
    status = gr_yaml_read(self, &source, error);
out:
    gr_source_free(&source);
    return status;
}

void gr_yaml_free(gr_yaml_t *self)
{
    if (self->root != NULL) {
        yaml_document_delete(&self->document);
    }
    *self = (gr_yaml_t){0};
}

int gr_yaml_check_kind(gr_yaml_t *self, const char *kind)
{
    const yaml_node_t *node = gr_yaml_find(self, self->root, "graphrank");
    if (node == NULL) {
        return GR_YAML_FAIL(self, self->root, "not a %s file: it lacks the line 'graphrank: %s'",
                            kind, kind);
    }
    const char *found;
    GR_TRY(gr_yaml_text(self, node, &found));
    if (strcmp(found, kind) != 0) {
        return GR_YAML_FAIL(self, node,
                            "not a %s file: it has 'graphrank: %.80s', and needs 'graphrank: %s'",
                            kind, found, kind);
    }
    yaml_node_t *version_node;
    uint32_t version;
    GR_TRY(gr_yaml_get(self, self->root, "version", YAML_SCALAR_NODE, &version_node));
    GR_TRY(gr_yaml_number(self, version_node, UINT32_MAX, &version));
    if (version != GR_YAML_VERSION) {
        return GR_YAML_FAIL(self, version_node,
                            "the file has version %u, and this release reads version %d: upgrade "
                            "graphrank",
                            version, GR_YAML_VERSION);
    }
    return GR_OK;
}

static int check_type(gr_yaml_t *self, const yaml_node_t *node, yaml_node_type_t type)
{
    if (node->type == type) {
        return GR_OK;
    }
    return GR_YAML_FAIL(self, node, "expected %s here",
                        type == YAML_SCALAR_NODE     ? "a single value"
                        : type == YAML_SEQUENCE_NODE ? "a list"
                                                     : "'key: value' pairs");
}

static const char *key_text(gr_yaml_t *self, const yaml_node_t *mapping, size_t index)
{
    return (const char *)gr_yaml_key(self, mapping, index)->data.scalar.value;
}

int gr_yaml_check_keys(gr_yaml_t *self, const yaml_node_t *mapping, const char *const *keys)
{
    GR_TRY(check_type(self, mapping, YAML_MAPPING_NODE));
    for (size_t i = 0; i < gr_yaml_length(mapping); i++) {
        const char *const *known = keys;
        while (*known != NULL && strcmp(*known, key_text(self, mapping, i)) != 0) {
            known++;
        }
        if (*known == NULL) {
            return GR_YAML_FAIL(self, gr_yaml_key(self, mapping, i),
                                "unknown key '%.80s': check its spelling and indentation",
                                key_text(self, mapping, i));
        }
    }
    return GR_OK;
}

yaml_node_t *gr_yaml_find(gr_yaml_t *self, const yaml_node_t *mapping, const char *key)
{
    for (size_t i = 0; mapping->type == YAML_MAPPING_NODE && i < gr_yaml_length(mapping); i++) {
        if (strcmp(key_text(self, mapping, i), key) == 0) {
            return gr_yaml_item(self, mapping, i);
        }
    }
    return NULL;
}

int gr_yaml_get(gr_yaml_t *self, const yaml_node_t *mapping, const char *key, yaml_node_type_t type,
                yaml_node_t **value)
{
    GR_TRY(check_type(self, mapping, YAML_MAPPING_NODE));
    *value = gr_yaml_find(self, mapping, key);
    if (*value == NULL) {
        return GR_YAML_FAIL(self, mapping, "the key '%s' is missing", key);
    }
    return check_type(self, *value, type);
}

size_t gr_yaml_length(const yaml_node_t *node)
{
    if (node->type == YAML_SEQUENCE_NODE) {
        return (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
    }
    if (node->type == YAML_MAPPING_NODE) {
        return (size_t)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    }
    return 0;
}

yaml_node_t *gr_yaml_item(gr_yaml_t *self, const yaml_node_t *node, size_t index)
{
    return yaml_document_get_node(&self->document,
                                  node->type == YAML_SEQUENCE_NODE
                                      ? node->data.sequence.items.start[index]
                                      : node->data.mapping.pairs.start[index].value);
}

yaml_node_t *gr_yaml_key(gr_yaml_t *self, const yaml_node_t *mapping, size_t index)
{
    return yaml_document_get_node(&self->document, mapping->data.mapping.pairs.start[index].key);
}

int gr_yaml_text(gr_yaml_t *self, const yaml_node_t *node, const char **text)
{
    GR_TRY(check_type(self, node, YAML_SCALAR_NODE));
    *text = (const char *)node->data.scalar.value;
    if (strlen(*text) != node->data.scalar.length) {
        return GR_YAML_FAIL(self, node, "text may not hold a NUL character");
    }
    return GR_OK;
}

int gr_yaml_real(gr_yaml_t *self, const yaml_node_t *node, double *real)
{
    const char *text;
    GR_TRY(gr_yaml_text(self, node, &text));
    char *end;
    *real = strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(*real) || *real < 0) {
        return GR_YAML_FAIL(self, node,
                            "'%.80s' is not a number of at least 0, written like 1234.5", text);
    }
    return GR_OK;
}

int gr_yaml_number(gr_yaml_t *self, const yaml_node_t *node, uint32_t most, uint32_t *number)
{
    const char *text;
    GR_TRY(gr_yaml_text(self, node, &text));
    double real;
    if (gr_yaml_real(self, node, &real) < 0 || real != floor(real) || real > most) {
        return GR_YAML_FAIL(self, node, "'%.80s' is not a whole number from 0 to %u", text, most);
    }
    *number = (uint32_t)real;
    return GR_OK;
}
