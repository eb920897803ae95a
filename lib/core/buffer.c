#include "core/buffer.h"

#include <stdarg.h>
#include <stdio.h>

void gr_buffer_free(gr_buffer_t *self)
{
    GR_RELEASE(self);
}

void gr_buffer_add_number(gr_buffer_t *self, uint64_t number)
{
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) {
        length++;
    }
    char *room = gr_buffer_room(self, length);
    if (room == NULL) {
        return;
    }
    self->count += length;
    for (; length > 0; number /= 10) {
        room[--length] = (char)('0' + number % 10);
    }
}

void gr_buffer_printf(gr_buffer_t *self, const char *format, ...)
{
    for (size_t size = 64; gr_buffer_room(self, size) != NULL;) {
        size_t available = self->capacity - self->count;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(self->items + self->count, available, format, arguments);
        va_end(arguments);
        if (length < 0) {
            self->failed = true;
            return;
        }
        if ((size_t)length < available) {
            self->count += (size_t)length;
            return;
        }
        size = (size_t)length + 1;
    }
}

const char *gr_buffer_text(gr_buffer_t *self)
{
    char *end = gr_buffer_room(self, 1);
    if (end == NULL) {
        return "";
    }
    *end = '\0';
    return self->items;
}
