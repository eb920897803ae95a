#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

void gr_error_set(gr_error_t *self, const char *file, size_t line, const char *format, ...)
{
    int used = 0;
    if (file != NULL && line > 0) {
        used = snprintf(self->message, sizeof self->message, "%.400s:%zu: ", file, line);
    } else if (file != NULL) {
        used = snprintf(self->message, sizeof self->message, "%.400s: ", file);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message + used, sizeof self->message - (size_t)used, format, arguments);
    va_end(arguments);

    /* Messages quote users' text, which must neither break the line nor drive the terminal. */
    for (char *at = self->message; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f') {
            *at = ' ';
        }
    }
}

const char *gr_error_text(const gr_error_t *self, int status)
{
    if (status == GR_ERR_MEMORY) {
        return "out of memory";
    }
    return self->message[0] != '\0' ? self->message : "failed";
}
