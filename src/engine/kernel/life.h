/* B3/S23 as bit-sliced adders. A cell is alive next if the nine cells around and including it add
 * up to 3, or to 4 and it is alive. */
#ifndef HASHLIFE_ENGINE_KERNEL_LIFE_H
#define HASHLIFE_ENGINE_KERNEL_LIFE_H

#include "engine/kernel/block.h"

/* Both circuits were found by search, and have no simpler explanation than that they agree with the
 * rule on every neighbourhood. */
KERNEL_INLINE vector life_rule(three_rows rows, vector alive) {
#ifdef TERNARY
    const nine_sum sum = add_down(rows);
    const vector first = TERNARY(0x16, sum.high.ones, sum.low.twos, sum.high.twos);
    const vector second = TERNARY(0x9e, first, sum.high.twos, sum.low.ones);
    return TERNARY(0x0e, second, alive, sum.low.ones);
#else
    const two_bits outer = rows.outer;
    const two_bits upper = rows.upper;
    const two_bits lower = rows.lower;
    const vector step = outer.ones ^ lower.ones;
    const vector ones_differ = step | (upper.ones ^ lower.ones);
    const vector first = ones_differ ^ outer.twos ^ (upper.twos ^ lower.twos);
    const vector second = (ones_differ | (outer.ones ^ outer.twos)) ^ (upper.twos & lower.twos);
    return ~first & second & (alive | (step ^ upper.ones));
#endif
}

KERNEL_INLINE void life_generation(block_plane *cells) {
    row_window window = open_window(cells);
    UNROLLED for (size_t index = 0; index < VECTORS; index++) {
        cells->rows[index] = life_rule(slide_window(&window, cells, index), cells->rows[index]);
    }
}

static void advance_life(const uint32_t *const block[4], hl_span span, uint32_t *centre) {
    block_plane cells;
    load_plane(block, &cells);
    for (uint32_t generation = 0; generation < span.generations; generation++) {
        if (span.populations)
            span.populations[generation] = count_centre(cells);
        life_generation(&cells);
    }
    store_centre(&cells, centre);
}

#endif
