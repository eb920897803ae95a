#include "core/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int fail(const gr_sink_t *self, gr_error_t *error)
{
    return GR_FAIL(error, GR_ERR_IO, "%s: cannot write: %s", self->name, strerror(errno));
}

/* The temporary file lies beside the target, since only a rename within one file system is
 * atomic. A link is followed, so that it stays a link. */
static int open_temporary(gr_sink_t *self, const char *path, const struct stat *existing)
{
    self->target = existing != NULL ? realpath(path, NULL) : strdup(path);
    if (self->target == NULL) {
        return -1;
    }
    const char *slash = strrchr(self->target, '/');
    int folder_length = slash != NULL ? (int)(slash + 1 - self->target) : 0;
    for (unsigned attempt = 0;; attempt++) {
        char *temporary;
        if (asprintf(&temporary, "%.*s.graphrank-%ld-%u.tmp", folder_length, self->target,
                     (long)getpid(), attempt) < 0) {
            return -1;
        }
        int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            self->temporary = temporary;
            if (existing != NULL) {
                fchmod(descriptor, existing->st_mode & 0777);
            }
            return descriptor;
        }
        free(temporary);
        if (errno != EEXIST) {
            return -1;
        }
    }
}

int gr_sink_open(gr_sink_t *self, const char *path, gr_error_t *error)
{
    if (path == NULL || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        *self = (gr_sink_t){.name = "standard output", .descriptor = STDOUT_FILENO};
        return GR_OK;
    }
    *self = (gr_sink_t){.name = path};
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    int descriptor = exists && !S_ISREG(existing.st_mode)
                         ? open(path, O_WRONLY | O_CLOEXEC)
                         : open_temporary(self, path, exists ? &existing : NULL);
    if (descriptor < 0) {
        return fail(self, error);
    }
    self->descriptor = descriptor;
    return GR_OK;
}

int gr_sink_write(gr_sink_t *self, const void *bytes, size_t size, gr_error_t *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(self->descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return fail(self, error);
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return GR_OK;
}

int gr_sink_drain(gr_sink_t *self, gr_buffer_t *buffer, gr_error_t *error)
{
    GR_TRY(gr_buffer_status(buffer));
    GR_TRY(gr_sink_write(self, buffer->items, buffer->count, error));
    buffer->count = 0;
    return GR_OK;
}

int gr_sink_commit(gr_sink_t *self, gr_error_t *error)
{
    /* Some file systems report a full disk only on closing. */
    int descriptor = self->descriptor;
    self->descriptor = 0;
    if (close(descriptor == STDOUT_FILENO ? dup(descriptor) : descriptor) != 0 ||
        (self->temporary != NULL && rename(self->temporary, self->target) != 0)) {
        return fail(self, error);
    }
    free(self->target);
    self->target = NULL;
    return GR_OK;
}

void gr_sink_free(gr_sink_t *self)
{
    if (self->descriptor > STDOUT_FILENO) {
        close(self->descriptor);
    }
    if (self->temporary != NULL && self->target != NULL) {
        unlink(self->temporary);
    }
    free(self->temporary);
    free(self->target);
    *self = (gr_sink_t){0};
}
