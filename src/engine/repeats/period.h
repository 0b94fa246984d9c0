/* Whether a pattern returns. Along an unbounded axis it may return elsewhere.
 *
 * Trees are registered and not empty, and stand at the generation given. All of these may collect.
 */
#ifndef HASHLIFE_ENGINE_REPEATS_PERIOD_H
#define HASHLIFE_ENGINE_REPEATS_PERIOD_H

#include "base/motion.h"
#include "engine/store/engine.h"

/* Moves the top-left corner of the bounds to 0 on each unbounded axis, and gives the x and y that
 * it had. */
bool hl_normalize(hl_engine *engine, hl_tree *tree, mpz_t *corner);

/* hl_advance(). It is passed in, since advancing on a torus itself looks for repeats. */
typedef bool (*hl_advancer)(hl_engine *engine, hl_tree *tree, const mpz_t generation,
                            const mpz_t distance);

/* Whether the tree is back after the motion's period. If so, sets the motion's shift. */
bool hl_test_period(hl_advancer advance, hl_engine *engine, const hl_tree *tree,
                    const mpz_t generation, hl_motion *motion, bool *holds);

/* The same, and reduces a period that holds to the least. */
bool hl_reduce_period(hl_advancer advance, hl_engine *engine, const hl_tree *tree,
                      const mpz_t generation, hl_motion *motion, bool *holds);

/* Sets the least period and its shift if that is at most `steps` squared, and else a period of 0.
 * It looks at twice `steps` generations. Under a rule that strobes, periods are even. */
bool hl_find_period(hl_advancer advance, hl_engine *engine, const hl_tree *tree,
                    const mpz_t generation, uint32_t steps, hl_motion *motion);

#endif
