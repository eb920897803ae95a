/* Preloaded into a tool, makes its FAIL_AT'th allocation fail, and then creates FAIL_MARK. */
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t nmemb, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *ptr, size_t size) __asm__("__libc_realloc");

static long remaining;
static const char *mark;

__attribute__((constructor)) static void start_counting(void)
{
    const char *count = getenv("FAIL_AT");
    mark = getenv("FAIL_MARK");
    remaining = count != NULL && mark != NULL ? strtol(count, NULL, 10) : 0;
}

static bool fails(void)
{
    if (__atomic_sub_fetch(&remaining, 1, __ATOMIC_RELAXED) != 0) {
        return false;
    }
    close(creat(mark, 0600));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    return fails() ? NULL : real_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    return fails() ? NULL : real_realloc(ptr, size);
}
