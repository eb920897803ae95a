/* A correction in shards: what each leaves in its stream, and joining those. The bytes are
 * specified in docs/corrections.md. */
#ifndef GR_CORRECT_TALLY_H
#define GR_CORRECT_TALLY_H

#include "correct/candidates.h"
#include "correct/correction.h"

/* Instead of concluding a shard's correction: puts its counts in the dataset's tally, and gives the
 * patterns that may be significant in the whole, valid until it is freed. */
int gr_correction_save(gr_correction_t *self, gr_candidates_t **candidates);

/* Adds a saved shard, none of whose patterns the reader has yet given, to a correction that is NULL
 * before the first. `whole` is the first shard's dataset, and every reader has that one's
 * fingerprint. After the last shard the correction is concluded as usual. */
int gr_correction_join(gr_correction_t **self, gr_dataset_t *whole, gr_reader_t *reader,
                       gr_error_t *error);

#endif
