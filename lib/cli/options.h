/* A tool's description of itself, from which come its parsing, its --help and its provenance. */
#ifndef GR_CLI_OPTIONS_H
#define GR_CLI_OPTIONS_H

#include <stddef.h>

#include "core/buffer.h"
#include "data/dataset.h"

/* How an option's argument is read, and the type of the field that receives it. */
typedef enum {
    GR_OPTION_FLAG,     /* bool */
    GR_OPTION_TEXT,     /* const char * */
    GR_OPTION_OUTPUT,   /* const char *: a file to write; not part of the provenance */
    GR_OPTION_NUMBER,   /* uint32_t, 0 allowed */
    GR_OPTION_POSITIVE, /* uint32_t, at least 1 */
    GR_OPTION_SEED,     /* uint64_t */
    GR_OPTION_REAL,     /* double, finite and not negative */
    GR_OPTION_FRACTION, /* double, from 0 to 1 */
    GR_OPTION_PVALUE,   /* double: the logarithm of a value in (0, 1], at any depth */
    GR_OPTION_CHOICE,   /* int or enum: the index among the '|'-separated words of `argument` */
    GR_OPTION_SUPPORT,  /* gr_support_t */
    GR_OPTION_SHARD,    /* gr_shard_t; not part of the provenance */
} gr_option_kind_t;

typedef struct {
    const char *name;     /* without the dashes */
    const char *argument; /* as --help shows it; NULL for a flag */
    gr_option_kind_t kind;
    size_t offset;    /* of the field in the tool's settings, which hold the defaults */
    const char *help; /* one sentence, with the default; --help wraps it */
} gr_option_t;

/* A count of records, or a share of them. All-zero means that none was given. */
typedef struct {
    uint64_t amount;
    uint64_t per; /* 0 for a count; else the share is amount / per */
} gr_support_t;

/* The count that it asks for, rounded up and at least 1. */
uint32_t gr_support_count(gr_support_t support, uint32_t records);

/* Reads one argument into its field. A failure is GR_ERR_USAGE. */
int gr_option_parse(const gr_option_t *self, const char *text, void *settings, gr_error_t *error);

#endif
