/* Advancing a *patch* of 8x8 cells one cell at a time, by a rule file's diagram. */
#ifndef HASHLIFE_ENGINE_KERNEL_CELLS_H
#define HASHLIFE_ENGINE_KERNEL_CELLS_H

#include "engine/kernel/cell_rule.h"
#include "engine/kernel/fine_leaf.h"

enum { PATCH_LEVEL = 3, PATCH_SIDE = 1 << PATCH_LEVEL, PATCH_GENERATIONS = PATCH_SIDE / 4 };

/* From four fine leaves, end to end, gives the central one after at most PATCH_GENERATIONS. */
void hl_advance_patch(const hl_cell_rule *rule, const uint64_t *patch, uint32_t generations,
                      uint64_t *result);

#endif
