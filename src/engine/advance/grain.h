/* Whether Hashlife steps fine trees (engine/geometry/fine.h), under a rule file.
 *
 * Where small squares repeat, as in machines, remembering them is many times cheaper than the
 * kernel. In chaos it is many times dearer. A fine leg shows both costs: the small squares that it
 * solves, and the blocks that the kernel would have had. So an engine starts fine, with a *stake*
 * that it may lose while its memo warms up. After a loss it saves a share of the kernel's work
 * until it has a larger stake, and tries again. */
#ifndef HASHLIFE_ENGINE_ADVANCE_GRAIN_H
#define HASHLIFE_ENGINE_ADVANCE_GRAIN_H

#include "engine/advance/method.h"

/* Before the first leg. */
void hl_grain_start(const hl_route *route);

bool hl_grain_is_fine(const hl_route *route);

/* Whether the leg under way should start again in the other grain. */
bool hl_grain_is_wrong(const hl_route *route);

/* After any leg, whole or not. If a fine one has run out of memory, this clears the failure. */
void hl_grain_review(const hl_route *route, const hl_leg *leg);

#endif
