/* Many soups, on all threads. */
#ifndef HASHLIFE_ANALYSIS_SURVEYS_SURVEY_H
#define HASHLIFE_ANALYSIS_SURVEYS_SURVEY_H

#include "analysis/surveys/totals.h"
#include "engine/store/engine.h"
#include "formats/soup.h"

/* Adds the soups from the one given to the last seed, under the engine's rule. `done` counts them.
 * After a failure, the totals are those of the first so many. */
bool hl_survey(hl_engine *engine, hl_soup soup, uint64_t last_seed, hl_totals *totals,
               uint64_t *done);

#endif
