/* Many soups, on all threads. */
#ifndef HASHLIFE_SURVEY_SURVEY_H
#define HASHLIFE_SURVEY_SURVEY_H

#include "format/soup.h"
#include "store/engine.h"
#include "survey/totals.h"

/* Adds the soups from the one given to the last seed, under the engine's rule. `done` counts them.
 * After a failure, the totals are those of the first so many. */
bool hl_survey(hl_engine *engine, hl_soup soup, uint64_t last_seed, hl_totals *totals,
               uint64_t *done);

#endif
