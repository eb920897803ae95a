#include "mine/frequent_rows.h"

int gr_cursor_count(gr_cursor_t *self)
{
    gr_level_t *level = gr_cursor_level(self);
    for (size_t c = 0; c < level->candidates.count; c++) {
        gr_candidate_t *candidate = &level->candidates.items[c];
        gr_extension_t extension = gr_cursor_decode(self, candidate->key);
        uint64_t *set = level->sets.items + candidate->set;
        for (uint32_t first = 0; first < level->support && candidate->canonical;
             first += 64, set++) {
            for (uint64_t rest = *set; rest != 0 && candidate->support >= self->min_support;
                 rest &= rest - 1) {
                int holds =
                    gr_cursor_holds(self, first + (uint32_t)__builtin_ctzll(rest), &extension, 0);
                GR_TRY(holds);
                *set ^= holds ? 0 : rest & -rest;
                candidate->support -= !holds;
            }
        }
    }
    return GR_OK;
}

void gr_count_scratch_free(gr_count_scratch_t *self)
{
    free(self);
}
