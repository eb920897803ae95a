/* What graphrank refuses. docs/formats.md lists the same figures. */
#ifndef GR_CORE_LIMITS_H
#define GR_CORE_LIMITS_H

enum {
    GR_MAX_LINE = 64 << 20,     /* bytes in a line or a field of text */
    GR_MAX_VERTICES = 10000000, /* in one graph */
    GR_MAX_EDGES = 20000000,    /* in one graph */
    GR_MAX_RECORDS = 1000000000,
    GR_MAX_COUNT = 1000000000, /* of one feature in one record */
    GR_MAX_BLOCK = 1 << 30,    /* bytes in a block of the stream, so in one record or pattern */
    GR_MAX_YAML_SIZE = 256 << 20,
    GR_MAX_YAML_DEPTH = 32,
    GR_MAX_THREADS = 4096,
};

#endif
