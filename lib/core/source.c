#include "core/source.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

enum {
    CHUNK = 1 << 16
};

/* zlib passes through whatever is not gzip. */
static int read_file(gr_source_t *self, void *bytes, size_t size, size_t *got, gr_error_t *error)
{
    *got = gzfread(bytes, 1, size, self->file);
    int code = Z_OK;
    gzerror(self->file, &code);
    if (code == Z_ERRNO) {
        return GR_FAIL(error, GR_ERR_IO, "%s: cannot read: %s", self->name, strerror(errno));
    }
    if (code == Z_MEM_ERROR) {
        return GR_ERR_MEMORY;
    }
    if (code != Z_OK) {
        return GR_FAIL_AT(error, self->name, 0, "the gzip data is cut short or corrupt");
    }
    return GR_OK;
}

static int read_zstd(gr_source_t *self, void *bytes, size_t size, size_t *got, gr_error_t *error)
{
    ZSTD_outBuffer out = {bytes, size, 0};
    gr_buffer_t *compressed = &self->compressed;
    while (out.pos < size) {
        if (self->compressed_used == compressed->count) {
            self->compressed_used = 0;
            GR_TRY(GR_RESERVE(compressed, CHUNK));
            GR_TRY(read_file(self, compressed->items, CHUNK, &compressed->count, error));
        }
        if (compressed->count == 0 && !self->inside_frame) {
            break;
        }
        ZSTD_inBuffer in = {compressed->items, compressed->count, self->compressed_used};
        size_t before = out.pos;
        size_t result = ZSTD_decompressStream(self->zstd, &out, &in);
        if (ZSTD_isError(result) || (compressed->count == 0 && out.pos == before)) {
            return GR_FAIL_AT(error, self->name, 0, "the zstd data is cut short or corrupt");
        }
        self->compressed_used = in.pos;
        self->inside_frame = result != 0;
    }
    *got = out.pos;
    return GR_OK;
}

static int read_more(gr_source_t *self, void *bytes, size_t size, size_t *got, gr_error_t *error)
{
    return (self->zstd != NULL ? read_zstd : read_file)(self, bytes, size, got, error);
}

int gr_source_open(gr_source_t *self, const char *path, gr_error_t *error)
{
    bool standard = path == NULL || strcmp(path, "-") == 0;
    *self = (gr_source_t){.name = standard ? "standard input" : path};
    self->file = standard ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (self->file == NULL) {
        return GR_FAIL(error, GR_ERR_IO, "%s: cannot open: %s", self->name, strerror(errno));
    }
    gzbuffer(self->file, CHUNK / 2);
    int is_zstd = gr_source_starts_with(self, "\x28\xb5\x2f\xfd", 4, error);
    if (is_zstd <= 0) {
        return is_zstd;
    }
    self->compressed = self->ahead;
    self->ahead = (gr_buffer_t){0};
    self->zstd = ZSTD_createDStream();
    return self->zstd != NULL ? GR_OK : GR_ERR_MEMORY;
}

int gr_source_read(gr_source_t *self, void *bytes, size_t size, size_t *got, gr_error_t *error)
{
    size_t ready = GR_MIN(size, self->ahead.count - self->ahead_used);
    if (ready > 0) {
        memcpy(bytes, self->ahead.items + self->ahead_used, ready);
        self->ahead_used += ready;
    }
    *got = 0;
    if (ready < size) {
        GR_TRY(read_more(self, (char *)bytes + ready, size - ready, got, error));
    }
    *got += ready;
    return GR_OK;
}

int gr_source_starts_with(gr_source_t *self, const void *bytes, size_t size, gr_error_t *error)
{
    gr_buffer_t *ahead = &self->ahead;
    size_t end = self->ahead_used + size;
    if (ahead->count < end) {
        size_t got;
        GR_TRY(GR_RESERVE(ahead, end));
        GR_TRY(read_more(self, ahead->items + ahead->count, end - ahead->count, &got, error));
        ahead->count += got;
    }
    return ahead->count >= end && memcmp(ahead->items + self->ahead_used, bytes, size) == 0;
}

void gr_source_free(gr_source_t *self)
{
    if (self->file != NULL) {
        gzclose(self->file);
    }
    ZSTD_freeDStream(self->zstd);
    gr_buffer_free(&self->ahead);
    gr_buffer_free(&self->compressed);
    *self = (gr_source_t){0};
}
