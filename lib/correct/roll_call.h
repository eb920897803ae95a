/* Checking that some streams are the shards of one run, each once. */
#ifndef GR_CORRECT_ROLL_CALL_H
#define GR_CORRECT_ROLL_CALL_H

#include "stream/stream.h"

typedef struct {
    uint32_t index;
    const char *name;
} gr_roll_entry_t;

/* All-zero is a valid empty one. */
typedef struct {
    uint32_t shard_count;
    uint64_t fingerprint;
    GR_ARRAY(gr_roll_entry_t) entries;
} gr_roll_call_t;

/* Refuses, by name, an input that is no shard, is from another run than the first, or repeats an
 * earlier one. The name must outlive the roll call. */
int gr_roll_call_add(gr_roll_call_t *self, const char *name, const gr_dataset_t *dataset,
                     uint64_t fingerprint, gr_error_t *error);

/* Fails with the shards that are missing. */
int gr_roll_call_check(const gr_roll_call_t *self, gr_error_t *error);

void gr_roll_call_free(gr_roll_call_t *self);

#endif
