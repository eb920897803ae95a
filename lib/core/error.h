/* Status codes, and the message that travels with a failure up to main. */
#ifndef GR_CORE_ERROR_H
#define GR_CORE_ERROR_H

#include <stddef.h>

/* A function that can fail returns one of these, or a documented positive value. */
enum {
    GR_OK = 0,
    GR_ERR_MEMORY = -1, /* needs no message, so functions that fail only thus take no gr_error_t */
    GR_ERR_DATA = -2,   /* the input is malformed, or does not suit the request */
    GR_ERR_IO = -3,
    GR_ERR_USAGE = -4, /* the options make no sense, whatever the input */
};

typedef struct {
    char message[1024]; /* one line: place, cause, remedy */
} gr_error_t;

void gr_error_set(gr_error_t *self, const char *file, size_t line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The text for a failed status: the message where there is one. */
const char *gr_error_text(const gr_error_t *self, int status);

/* Record a message and yield the status: `return GR_FAIL(error, GR_ERR_DATA, "...")`. */
#define GR_FAIL(error, status, ...) (gr_error_set(error, NULL, 0, __VA_ARGS__), (status))

/* Bad data at "file:line: "; line 0 names the file alone. */
#define GR_FAIL_AT(error, file, line, ...)                                                         \
    (gr_error_set(error, file, line, __VA_ARGS__), GR_ERR_DATA)

/* Returns a failure from a function that has nothing to release. */
#define GR_TRY(call)                                                                               \
    do {                                                                                           \
        int tried_ = (call);                                                                       \
        if (tried_ < 0) {                                                                          \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

/* Stores the result in the local `status`, and on failure jumps to the cleanup label `out`. */
#define GR_CHECK(call)                                                                             \
    do {                                                                                           \
        status = (call);                                                                           \
        if (status < 0) {                                                                          \
            goto out;                                                                              \
        }                                                                                          \
    } while (0)

#endif
