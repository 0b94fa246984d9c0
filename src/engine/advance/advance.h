/* The one way to move a pattern in time: on any grid, by whichever algorithm is fastest. */
#ifndef HASHLIFE_ENGINE_ADVANCE_ADVANCE_H
#define HASHLIFE_ENGINE_ADVANCE_ADVANCE_H

#include "engine/advance/waypoints.h"

/* Replaces a registered tree that stands at `generation`. May collect. On failure the tree is to be
 * discarded. Its progress fills the share that the context gives it. */
bool hl_advance(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance);

/* The same, with exact states along the way. */
bool hl_advance_via(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance,
                    const hl_waypoints *waypoints);

#endif
