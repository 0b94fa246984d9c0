/* Life on a block held as plain rows, for callers that look at the generations in between. */
#ifndef HASHLIFE_ENGINE_KERNEL_ROWS_H
#define HASHLIFE_ENGINE_KERNEL_ROWS_H

#include "engine/kernel/life.h"

static void step_life_rows(uint64_t rows[BLOCK_SIDE], uint32_t generations) {
    block_plane cells;
    UNROLLED for (size_t index = 0; index < VECTORS; index++) {
        cells.rows[index] = load_rows(rows + index * LANES);
    }
    interleave(&cells);
    for (uint32_t generation = 0; generation < generations; generation++)
        life_generation(&cells);
    deinterleave(&cells);
    memcpy(rows, &cells, sizeof cells);
}

#endif
