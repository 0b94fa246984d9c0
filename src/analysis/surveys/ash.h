/* Running one soup to its end.
 *
 * Where it is given up depends only on its cells, never on time, memory or what is remembered. So
 * any thread or machine reaches the same verdict. */
#ifndef HASHLIFE_ANALYSIS_SURVEYS_ASH_H
#define HASHLIFE_ANALYSIS_SURVEYS_ASH_H

#include "analysis/surveys/totals.h"
#include "engine/universe/snapshot.h"

/* Adds what the soup leaves to the totals. Its last generation is sought only if that might be
 * `record` or later. May collect. */
bool hl_count_ash(const hl_snapshot *soup, uint64_t seed, uint64_t area, uint64_t record,
                  hl_totals *totals);

#endif
