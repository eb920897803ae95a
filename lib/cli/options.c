#include "cli/options.h"

#include <errno.h>
#include <math.h>

#include "core/logp.h"

enum {
    MAX_SHARE_DECIMALS = 7
};

uint32_t gr_support_count(gr_support_t support, uint32_t records)
{
    uint64_t count = support.per == 0 ? support.amount
                                      : (support.amount * records + support.per - 1) / support.per;
    return (uint32_t)GR_MAX(count, 1);
}

/* Reads digits, and returns what follows them; NULL if there are none or they exceed `most`. */
static const char *read_digits(const char *text, uint64_t most, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && errno == 0 && *number <= most ? end : NULL;
}

static bool read_number(const char *text, uint64_t least, uint64_t most, uint64_t *number)
{
    const char *end = read_digits(text, most, number);
    return end != NULL && *end == '\0' && *number >= least;
}

static bool read_real(const char *text, double most, double *real)
{
    char *end;
    *real = strtod(text, &end);
    return end > text && *end == '\0' && *real >= 0 && *real <= most && isfinite(*real);
}

/* A share is kept as a fraction of integers, so that 7% of 100 is 7 and not 8. */
static bool read_share(const char *text, gr_support_t *support)
{
    *support = (gr_support_t){.per = 100};
    int decimals = -1;
    for (; *text != '%' && support->amount <= support->per; text++) {
        if (*text == '.' && decimals < 0) {
            decimals = 0;
        } else if (*text >= '0' && *text <= '9' && decimals < MAX_SHARE_DECIMALS) {
            support->amount = support->amount * 10 + (uint64_t)(*text - '0');
            support->per *= decimals >= 0 ? 10 : 1;
            decimals += decimals >= 0;
        } else {
            return false;
        }
    }
    return strcmp(text, "%") == 0 && support->amount > 0 && support->amount <= support->per;
}

static bool read_support(const char *text, gr_support_t *support)
{
    *support = (gr_support_t){0};
    return read_number(text, 1, UINT32_MAX, &support->amount) || read_share(text, support);
}

static bool read_shard(const char *text, gr_shard_t *shard)
{
    uint64_t index;
    uint64_t count;
    const char *slash = read_digits(text, INT32_MAX, &index);
    if (slash == NULL || *slash != '/' || index == 0 ||
        !read_number(slash + 1, index, INT32_MAX, &count)) {
        return false;
    }
    *shard = (gr_shard_t){(uint32_t)index, (uint32_t)count};
    return true;
}

static bool read_choice(const char *text, const char *choices, int *choice)
{
    for (int index = 0; *choices != '\0'; index++) {
        size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(text, choices, length) == 0) {
            *choice = index;
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

/* NULL on success, or else what the argument should have been. */
static const char *read_argument(const gr_option_t *self, const char *text, void *field)
{
    uint64_t number;
    switch (self->kind) {
    case GR_OPTION_FLAG:
        *(bool *)field = true;
        return NULL;
    case GR_OPTION_TEXT:
    case GR_OPTION_OUTPUT:
        *(const char **)field = text;
        return text[0] != '\0' ? NULL : "some text";
    case GR_OPTION_NUMBER:
    case GR_OPTION_POSITIVE:
        if (!read_number(text, self->kind == GR_OPTION_POSITIVE, UINT32_MAX, &number)) {
            return self->kind == GR_OPTION_POSITIVE ? "a whole number from 1" : "a whole number";
        }
        *(uint32_t *)field = (uint32_t)number;
        return NULL;
    case GR_OPTION_SEED:
        return read_number(text, 0, UINT64_MAX, field) ? NULL : "a whole number";
    case GR_OPTION_REAL:
        return read_real(text, INFINITY, field) ? NULL : "a number of at least 0";
    case GR_OPTION_FRACTION:
        return read_real(text, 1, field) ? NULL : "a number from 0 to 1";
    case GR_OPTION_PVALUE:
        return gr_parse_log(text, field) && isfinite(*(double *)field) && *(double *)field <= 1e-15
                   ? NULL
                   : "a probability above 0, such as 0.01 or 1e-20";
    case GR_OPTION_CHOICE:
        return read_choice(text, self->argument, field) ? NULL : self->argument;
    case GR_OPTION_SUPPORT:
        return read_support(text, field) ? NULL : "a count of records (22) or a share (5%)";
    case GR_OPTION_SHARD:
        return read_shard(text, field) ? NULL : "I/N with I from 1 to N, such as 3/16";
    }
    return NULL;
}

int gr_option_parse(const gr_option_t *self, const char *text, void *settings, gr_error_t *error)
{
    const char *wanted = read_argument(self, text, (char *)settings + self->offset);
    double fraction;
    if (wanted == NULL) {
        return GR_OK;
    }
    if (self->kind == GR_OPTION_SUPPORT && read_real(text, 1, &fraction) && fraction > 0) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "--%s %s is ambiguous: write a share as %g%%, or a count of records as a "
                       "whole number such as 22",
                       self->name, text, fraction * 100);
    }
    return GR_FAIL(error, GR_ERR_USAGE, "--%s takes %s, not '%.80s'", self->name, wanted, text);
}
