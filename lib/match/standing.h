/* Whether a database's classes had a say in the choice of the patterns supplied to it. */
#ifndef GR_MATCH_STANDING_H
#define GR_MATCH_STANDING_H

#include "match/supplied.h"

/* Sets the family of counted patterns. `independent` is the user's word, which settles a doubt but
 * does not outweigh evidence. `reason` says why the selection is not blind, or is NULL. */
int gr_supplied_judge(const gr_supplied_t *self, const gr_database_t *database, bool independent,
                      gr_family_t *family, const char **reason);

#endif
