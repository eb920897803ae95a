/* Reading and writing YAML through libyaml, with errors that give the file and line. */
#ifndef GR_FORMATS_YAML_FILE_H
#define GR_FORMATS_YAML_FILE_H

#include <yaml.h>

#include "core/source.h"

enum {
    GR_YAML_VERSION = 1
};

/* All-zero is safe to free. */
typedef struct {
    const char *name;
    yaml_document_t document;
    yaml_node_t *root;
    gr_error_t *error; /* receives the message of every failure below */
} gr_yaml_t;

/* Loads a file's one document. Aliases, repeated keys and deep nesting are refused. */
int gr_yaml_load(gr_yaml_t *self, const char *path, gr_error_t *error);
int gr_yaml_read(gr_yaml_t *self, gr_source_t *source, gr_error_t *error);
void gr_yaml_free(gr_yaml_t *self);

/* Fails with a message at a node's line. */
#define GR_YAML_FAIL(self, node, ...)                                                              \
    GR_FAIL_AT((self)->error, (self)->name, (node)->start_mark.line + 1, __VA_ARGS__)

/* Checks that the root is a mapping that opens with `graphrank: KIND` and `version: 1`, as
 * gr_yaml_writer_open writes them. */
int gr_yaml_check_kind(gr_yaml_t *self, const char *kind);

/* Checks that a node is a mapping whose keys are all in a NULL-ended list. */
int gr_yaml_check_keys(gr_yaml_t *self, const yaml_node_t *mapping, const char *const *keys);

/* A mapping's value for a key, or NULL. */
yaml_node_t *gr_yaml_find(gr_yaml_t *self, const yaml_node_t *mapping, const char *key);

/* The same, failing where it is missing or not of the type. */
int gr_yaml_get(gr_yaml_t *self, const yaml_node_t *mapping, const char *key, yaml_node_type_t type,
                yaml_node_t **value);

/* The number of items in a sequence or pairs in a mapping; 0 for a scalar. */
size_t gr_yaml_length(const yaml_node_t *node);

/* A sequence's item or a mapping's value, and a mapping's key, by position. */
yaml_node_t *gr_yaml_item(gr_yaml_t *self, const yaml_node_t *node, size_t index);
yaml_node_t *gr_yaml_key(gr_yaml_t *self, const yaml_node_t *mapping, size_t index);

/* A scalar as text, as a whole number up to `most`, or as a finite real that is not negative. */
int gr_yaml_text(gr_yaml_t *self, const yaml_node_t *node, const char **text);
int gr_yaml_number(gr_yaml_t *self, const yaml_node_t *node, uint32_t most, uint32_t *number);
int gr_yaml_real(gr_yaml_t *self, const yaml_node_t *node, double *real);

/* Writes one mapping to a buffer. A failure is remembered, and reported on closing. */
typedef struct {
    yaml_emitter_t emitter;
    int status;
    uint64_t is_list; /* a bit for each open collection */
} gr_yaml_writer_t;

/* Opens the root mapping, with the keys `graphrank: KIND` and `version` unless kind is NULL. */
void gr_yaml_writer_open(gr_yaml_writer_t *self, gr_buffer_t *text, const char *kind);

/* Each of these adds a value; `key` comes first, or is NULL within a list. */
void gr_yaml_begin_map(gr_yaml_writer_t *self, const char *key, bool on_one_line);
void gr_yaml_begin_list(gr_yaml_writer_t *self, const char *key, bool on_one_line);
void gr_yaml_end(gr_yaml_writer_t *self);

/* Quoted wherever a reader might take it for anything but text. */
void gr_yaml_put_text(gr_yaml_writer_t *self, const char *key, const char *text);

/* A number or a truth value, unquoted. */
void gr_yaml_put(gr_yaml_writer_t *self, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Ends the document and releases the writer. */
int gr_yaml_writer_close(gr_yaml_writer_t *self, gr_error_t *error);

#endif
