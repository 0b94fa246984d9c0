/* The tables of verify/blocks.h, from the engine's squares. All of these may collect. */
#ifndef HASHLIFE_GROWTH_DESCENT_H
#define HASHLIFE_GROWTH_DESCENT_H

#include "store/engine.h"
#include "store/held.h"
#include "verify/blocks.h"

typedef struct hl_walk {
    hl_engine *engine;
    const hl_squares *first;
    uint32_t first_level, level;
    hl_held_list current, below, parts;
} hl_walk;

/* `first` is registered, and outlives the walk. */
hl_descent hl_walk_open(hl_walk *walk, hl_engine *engine, const hl_squares *first, uint32_t level);
void hl_walk_close(hl_walk *walk);

bool hl_copy_squares(hl_store *store, hl_squares *copy, const hl_squares *original);

/* Adds the parts of the current blocks to those already below, and moves down to them. */
bool hl_walk_split(hl_walk *walk, bool both_halves, hl_layer *layer);

/* Puts a registered square in a quadrant of an empty one, so many times. */
bool hl_nest(hl_store *store, hl_tree *tile, uint32_t quadrant, uint32_t times);

/* Makes the list the empty block and the four of this level that hold just the registered seed, in
 * the north-west corner of one child. */
bool hl_first_blocks(hl_store *store, const hl_tree *seed, uint32_t level, hl_squares *list);

#endif
