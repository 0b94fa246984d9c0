/* The seed of a substitution in powers of two, and the blocks that hold it. These may collect. */
#ifndef HASHLIFE_PROOF_SEARCH_SEED_H
#define HASHLIFE_PROOF_SEARCH_SEED_H

#include "engine/store/held.h"

/* Puts a registered square in a quadrant of an empty one, so many times. */
bool hl_nest(hl_store *store, hl_tree *tile, uint32_t quadrant, uint32_t times);

/* Makes the list the empty block and the four of this level that hold just the registered seed, in
 * the north-west corner of one child. */
bool hl_first_blocks(hl_store *store, const hl_tree *seed, uint32_t level, hl_squares *list);

/* Puts a registered seed further from the corner, unless it is above this level already. */
bool hl_move_seed(hl_store *store, hl_tree *seed, uint32_t level);

#endif
