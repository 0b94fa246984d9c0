/* The rule itself, cell by cell, on a small patch. */
#ifndef HASHLIFE_PROOF_CHECK_PATCH_H
#define HASHLIFE_PROOF_CHECK_PATCH_H

#include "rules/rule.h"

enum { PATCH_LEVEL = 4, PATCH_SIDE = 16, PATCH_SPAN = 4 };

typedef struct hl_patch_of_cells {
    uint8_t at[PATCH_SIDE][PATCH_SIDE];
    /* By row, with the first column highest: the cells that are not dead, and those of state 1. */
    uint16_t occupied[PATCH_SIDE], ones[PATCH_SIDE];
} hl_patch_of_cells;

/* For a cell that is dead so far. */
static inline void hl_patch_set(hl_patch_of_cells *cells, int x, int y, uint8_t state) {
    cells->at[y][x] = state;
    cells->occupied[y] |= (uint16_t)((state > 0) << (PATCH_SIDE - 1 - x));
    cells->ones[y] |= (uint16_t)((state == 1) << (PATCH_SIDE - 1 - x));
}

/* From generation `done` after an even one to the next. Each step loses the outermost cells. */
void hl_patch_step(const hl_rule *rule, hl_patch_of_cells *cells, int done);

/* Of the central 8 by 8 cells. */
uint16_t hl_patch_population(const hl_rule *rule, const hl_patch_of_cells *cells);

#endif
