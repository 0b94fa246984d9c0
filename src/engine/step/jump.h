#ifndef HASHLIFE_ENGINE_STEP_JUMP_H
#define HASHLIFE_ENGINE_STEP_JUMP_H

#include "engine/store/engine.h"

typedef struct hl_jump {
    mpz_srcptr generations;
    bool from_odd;       /* matters only if the rule strobes */
    double start, share; /* its part of the whole work, for progress reports */
    bool is_fine; /* it goes by a fine tree (engine/geometry/fine.h), which the rule must allow */
} hl_jump;

#endif
