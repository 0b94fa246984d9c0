/* Stepping a front. */
#ifndef HASHLIFE_ENGINE_FRONT_STEP_H
#define HASHLIFE_ENGINE_FRONT_STEP_H

#include "engine/front/front.h"

/* By as many generations as a tile is wide. May collect. */
bool hl_front_step(hl_front *front);

#endif
