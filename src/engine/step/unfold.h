/* The Hashlife recursion laid open, for analyses that follow it. */
#ifndef HASHLIFE_ENGINE_STEP_UNFOLD_H
#define HASHLIFE_ENGINE_STEP_UNFOLD_H

#include "engine/step/step.h"

enum { FIRST_HALF_PARTS = 9, ALL_PARTS = 13 };

/* The nodes one level down that the result of a node above BLOCK_LEVEL is made from: nine for the
 * first half of its time, then four for the second, each group in reading order. Does not collect.
 */
bool hl_unfold(hl_engine *engine, hl_square node, uint32_t level, hl_square parts[ALL_PARTS]);

/* The same for each node of a list, into another; both are registered. Unless `both_halves` is set,
 * the last four of each are left empty. May collect. */
bool hl_unfold_all(hl_engine *engine, const hl_squares *nodes, uint32_t level, bool both_halves,
                   hl_squares *parts);

/* Four parts of each half whose centres make up a square as large as the node's centre. In the
 * second half it is that centre; in the first it lies an eighth of the node to the north-west. If
 * every node of a grid counts just these, each cell is counted once at every generation. */
static inline uint32_t hl_owned_part(uint32_t half, uint32_t corner) {
    return half ? FIRST_HALF_PARTS + corner : corner / 2 * 3 + corner % 2;
}

#endif
