#include "formats/yaml_file.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

static int append_bytes(void *text, unsigned char *bytes, size_t size)
{
    gr_buffer_add(text, bytes, size);
    return gr_buffer_status(text) == GR_OK;
}

/* The emitter takes the event over, whether or not it succeeds. */
static void emit(gr_yaml_writer_t *self, int initialised, yaml_event_t *event)
{
    if (initialised && self->status < 0) {
        yaml_event_delete(event);
    } else if (!initialised || !yaml_emitter_emit(&self->emitter, event)) {
        self->status = GR_ERR_DATA;
    }
}

static void emit_scalar(gr_yaml_writer_t *self, const char *text, yaml_scalar_style_t style)
{
    yaml_event_t event;
    emit(self,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
                                      style),
         &event);
}

/* libyaml quotes what its syntax needs quoted, but knows nothing of numbers or truth values. */
static void emit_text(gr_yaml_writer_t *self, const char *text)
{
    static const char *const words[] = {"y",   "n",    "yes",   "no",  "on",
                                        "off", "true", "false", "null"};
    bool plain = isalpha((unsigned char)text[0]);
    for (size_t i = 0; i < GR_LENGTH(words); i++) {
        plain = plain && strcasecmp(text, words[i]) != 0;
    }
    emit_scalar(self, text, plain ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static void emit_key(gr_yaml_writer_t *self, const char *key)
{
    if (key != NULL) {
        emit_text(self, key);
    }
}

void gr_yaml_writer_open(gr_yaml_writer_t *self, gr_buffer_t *text, const char *kind)
{
    *self = (gr_yaml_writer_t){0};
    if (!yaml_emitter_initialize(&self->emitter)) {
        self->status = GR_ERR_MEMORY;
        return;
    }
    yaml_emitter_set_output(&self->emitter, append_bytes, text);
    yaml_emitter_set_unicode(&self->emitter, 1);
    yaml_emitter_set_width(&self->emitter, -1);
    yaml_event_t event;
    emit(self, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    emit(self, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
    gr_yaml_begin_map(self, NULL, false);
    if (kind != NULL) {
        gr_yaml_put_text(self, "graphrank", kind);
        gr_yaml_put(self, "version", "%d", GR_YAML_VERSION);
    }
}

void gr_yaml_begin_map(gr_yaml_writer_t *self, const char *key, bool on_one_line)
{
    emit_key(self, key);
    yaml_event_t event;
    yaml_mapping_style_t style = on_one_line ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
    emit(self, yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, style), &event);
    self->is_list <<= 1;
}

void gr_yaml_begin_list(gr_yaml_writer_t *self, const char *key, bool on_one_line)
{
    emit_key(self, key);
    yaml_event_t event;
    yaml_sequence_style_t style =
        on_one_line ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE;
    emit(self, yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, style), &event);
    self->is_list = self->is_list << 1 | 1;
}

void gr_yaml_end(gr_yaml_writer_t *self)
{
    yaml_event_t event;
    emit(self,
         self->is_list & 1 ? yaml_sequence_end_event_initialize(&event)
                           : yaml_mapping_end_event_initialize(&event),
         &event);
    self->is_list >>= 1;
}

void gr_yaml_put_text(gr_yaml_writer_t *self, const char *key, const char *text)
{
    emit_key(self, key);
    emit_text(self, text);
}

void gr_yaml_put(gr_yaml_writer_t *self, const char *key, const char *format, ...)
{
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text - 2, format, arguments);
    va_end(arguments);

    /* YAML 1.1, and so PyYAML, takes 1e-05 for text unless it has a point. */
    char *exponent = text + strspn(text, "-0123456789");
    if (exponent > text && *exponent == 'e') {
        memmove(exponent + 2, exponent, strlen(exponent) + 1);
        exponent[0] = '.';
        exponent[1] = '0';
    }
    emit_key(self, key);
    emit_scalar(self, text, YAML_PLAIN_SCALAR_STYLE);
}

int gr_yaml_writer_close(gr_yaml_writer_t *self, gr_error_t *error)
{
    gr_yaml_end(self);
    yaml_event_t event;
    emit(self, yaml_document_end_event_initialize(&event, 1), &event);
    emit(self, yaml_stream_end_event_initialize(&event), &event);
    yaml_emitter_delete(&self->emitter);
    if (self->status == GR_ERR_DATA) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "cannot write YAML: out of memory, or some text is not UTF-8");
    }
    return self->status;
}
