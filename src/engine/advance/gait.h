/* Hashlife in steps that fit the period of a pattern's machinery.
 *
 * Steps that are powers of two meet a gun of period 46 in 23 phases, and each is a new node
 * wherever the gun is. In a gait (engine.h) of 23 generations they meet it in one. Results in a
 * gait are of no use to anything else, so they have an engine of their own. */
#ifndef HASHLIFE_ENGINE_ADVANCE_GAIT_H
#define HASHLIFE_ENGINE_ADVANCE_GAIT_H

#include "engine/step/jump.h"

/* Whether the rule and the grid allow any. */
bool hl_gait_suits(const hl_rule *rule);

/* Looks for a common period in samples of the engine's latest work, and of a registered tree. Gives
 * the usual gait if there is none, or if it must be clear and much of what changes lacks it. May
 * collect.
 */
bool hl_find_gait(hl_engine *engine, uint64_t work, const hl_tree *tree, bool must_be_clear,
                  hl_gait *gait);

/* As hl_step(), for whole steps of the gait that `gaited` has. */
bool hl_step_in_gait(hl_engine *engine, hl_engine *gaited, hl_tree *tree, hl_jump jump);

#endif
