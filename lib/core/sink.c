#include "core/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40 /* as in Linux */
};

static int fail(const gr_sink_t *self, gr_error_t *error)
{
    return GR_FAIL(error, GR_ERR_IO, "%s: cannot write: %s", self->name, strerror(errno));
}

/* The length of a path's folder, with its slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (int)(slash + 1 - path) : 0;
}

/* Where links lead, even to a file that is yet to be made. NULL without memory. */
static char *follow_links(const char *path)
{
    char *target = strdup(path);
    char link[PATH_MAX];
    ssize_t length;
    for (int links = 0;
         links < MOST_LINKS && target != NULL && (length = readlink(target, link, sizeof link)) > 0;
         links++) {
        char *next;
        int size = asprintf(&next, "%.*s%.*s", link[0] == '/' ? 0 : folder_length(target), target,
                            (int)length, link);
        free(target);
        target = size >= 0 ? next : NULL;
    }
    return target;
}

/* The temporary file lies beside the target, since only a rename within one file system is
 * atomic. A link is followed, so that it stays a link. */
static int open_temporary(gr_sink_t *self, const char *path)
{
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return -1;
    }
    self->target = follow_links(path);
    if (self->target == NULL) {
        return -1;
    }
    for (unsigned attempt = 0;; attempt++) {
        char *temporary;
        if (asprintf(&temporary, "%.*s.graphrank-%ld-%u.tmp", folder_length(self->target),
                     self->target, (long)getpid(), attempt) < 0) {
            return -1;
        }
        int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            self->temporary = temporary;
            if (exists) {
                int ignored = fchown(descriptor, geteuid() == 0 ? existing.st_uid : (uid_t)-1,
                                     existing.st_gid);
                (void)ignored; /* the writer may not be in that group */
                fchmod(descriptor, existing.st_mode & 0777);
            }
            return descriptor;
        }
        free(temporary);
        if (errno != EEXIST) {
            return -1;
        }
    }
}

/* The open descriptor that a path stands for, or -1. Replacing the file behind one would lose what
 * others write there. */
static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < GR_LENGTH(folders); i++) {
        size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) == 0 && path[length] != '\0' &&
            path[length + strspn(path + length, "0123456789")] == '\0') {
            return (int)GR_MIN(strtol(path + length, NULL, 10), INT_MAX);
        }
    }
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ? STDOUT_FILENO
           : strcmp(path, "/dev/stderr") == 0                         ? STDERR_FILENO
                                                                      : -1;
}

bool gr_sink_is_direct(const char *path)
{
    struct stat existing;
    return path == NULL || descriptor_named(path) >= 0 ||
           (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode));
}

int gr_sink_open(gr_sink_t *self, const char *path, gr_error_t *error)
{
    int named = path != NULL ? descriptor_named(path) : STDOUT_FILENO;
    if (named == STDOUT_FILENO) {
        *self = (gr_sink_t){.name = "standard output", .descriptor = STDOUT_FILENO};
        return GR_OK;
    }
    *self = (gr_sink_t){.name = path};
    int descriptor = named >= 0                ? fcntl(named, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                     : gr_sink_is_direct(path) ? open(path, O_WRONLY | O_CLOEXEC)
                                               : open_temporary(self, path);
    if (descriptor < 0) {
        return fail(self, error);
    }
    self->descriptor = descriptor;
    return GR_OK;
}

static bool stat_folder(const char *path, struct stat *status)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    return stat(folder, status) == 0;
}

bool gr_sink_replaces(const gr_sink_t *self, const char *path)
{
    char *other = self->target != NULL ? follow_links(path) : NULL;
    struct stat folders[2];
    bool same =
        other != NULL &&
        strcmp(self->target + folder_length(self->target), other + folder_length(other)) == 0 &&
        stat_folder(self->target, &folders[0]) && stat_folder(other, &folders[1]) &&
        folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino;
    free(other);
    return same;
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
