#include "correct/roll_call.h"

enum {
    MOST_NAMED = 20 /* missing shards in a message */
};

static const char *find(const gr_roll_call_t *self, uint32_t index)
{
    for (size_t i = 0; i < self->entries.count; i++) {
        if (self->entries.items[i].index == index) {
            return self->entries.items[i].name;
        }
    }
    return NULL;
}

int gr_roll_call_add(gr_roll_call_t *self, const char *name, const gr_dataset_t *dataset,
                     uint64_t fingerprint, gr_error_t *error)
{
    gr_shard_t shard = dataset->shard;
    if (shard.count == 0 || !gr_dataset_has_patterns(dataset)) {
        return GR_FAIL_AT(
            error, name, 0,
            "this is not a shard: give the files that a search wrote with --shard I/N");
    }
    if (self->entries.count == 0) {
        self->shard_count = shard.count;
        self->fingerprint = fingerprint;
    } else if (shard.count != self->shard_count) {
        return GR_FAIL_AT(error, name, 0,
                          "shard %u/%u belongs to another run than %s, which is one of %u: run "
                          "every shard with the same N",
                          shard.index, shard.count, self->entries.items[0].name, self->shard_count);
    } else if (fingerprint != self->fingerprint) {
        return GR_FAIL_AT(error, name, 0,
                          "shard %u/%u belongs to another run than %s: run every shard with the "
                          "same input, options and version",
                          shard.index, shard.count, self->entries.items[0].name);
    }
    const char *earlier = find(self, shard.index);
    if (earlier != NULL) {
        return GR_FAIL_AT(error, name, 0, "shard %u/%u is repeated from %s: give each shard once",
                          shard.index, shard.count, earlier);
    }
    return GR_PUSH(&self->entries, (gr_roll_entry_t){shard.index, name});
}

int gr_roll_call_check(const gr_roll_call_t *self, gr_error_t *error)
{
    size_t missing = self->shard_count - self->entries.count;
    if (missing == 0) {
        return GR_OK;
    }
    gr_buffer_t text = {0};
    for (uint32_t index = 1, named = 0; named < GR_MIN(missing, MOST_NAMED); index++) {
        if (find(self, index) == NULL) {
            gr_buffer_printf(&text, "%s%u/%u", named++ > 0 ? ", " : "", index, self->shard_count);
        }
    }
    if (missing > MOST_NAMED) {
        gr_buffer_printf(&text, " and %zu more", missing - MOST_NAMED);
    }
    gr_error_set(error, NULL, 0,
                 missing == 1 ? "shard %s is missing: run it, and give all the files"
                              : "shards %s are missing: run them, and give all the files",
                 gr_buffer_text(&text));
    gr_buffer_free(&text);
    return GR_ERR_DATA;
}

void gr_roll_call_free(gr_roll_call_t *self)
{
    GR_RELEASE(&self->entries);
}
