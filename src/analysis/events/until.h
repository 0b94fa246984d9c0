/* The first generation at which a population meets a goal. */
#ifndef HASHLIFE_ANALYSIS_EVENTS_UNTIL_H
#define HASHLIFE_ANALYSIS_EVENTS_UNTIL_H

#include "analysis/events/goal.h"
#include "engine/geometry/tree.h"
#include "engine/universe/snapshot.h"

/* Counts only the cells in the window, unless that is NULL. Sets `generation` to the first from the
 * start's own that is not ruled out: the event, or else the one after `last`, or wherever a failure
 * has stopped it. May collect. */
bool hl_find_event(const hl_snapshot *start, const hl_box *window, hl_goal goal, const mpz_t last,
                   mpz_t generation);

#endif
