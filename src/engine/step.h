/* Advancing a tree on the unbounded plane by any number of generations. */
#ifndef HASHLIFE_ENGINE_STEP_H
#define HASHLIFE_ENGINE_STEP_H

#include "base/number.h"
#include "engine/engine.h"

/* Replaces `tree`, whose root must be registered. May collect. On failure the tree is to be
 * discarded, but every remembered result is right. */
bool hl_step(hl_engine *engine, hl_tree *tree, const mpz_t generations);

#endif
