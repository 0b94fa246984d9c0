/* Several steppers on one step. */
#ifndef HASHLIFE_ENGINE_STEP_PARALLEL_H
#define HASHLIFE_ENGINE_STEP_PARALLEL_H

#include "engine/step/stepper.h"

/* Finishes the leader's frames with this many members of the gathered team. If there turns out to
 * be no room for so many, it succeeds with the leader's first frame set to start afresh. */
bool hl_solve_together(hl_stepper *leader, uint32_t members);

#endif
