/* B3/S23 as bit-sliced adders. A cell is alive next if the nine cells around and including it add
 * up to 3, or to 4 and it is alive. */
#ifndef HASHLIFE_KERNEL_LIFE_H
#define HASHLIFE_KERNEL_LIFE_H

#include "kernel/block.h"

KERNEL_INLINE vector life_rule(nine_sum sum, vector alive) {
    const two_bits low = sum.low;
    const two_bits high = sum.high;
#ifdef TERNARY
    /* Found by a search over all circuits of three gates. */
    const vector first = TERNARY(0x16, high.ones, low.twos, high.twos);
    const vector second = TERNARY(0x9e, first, high.twos, low.ones);
    return TERNARY(0x0e, second, alive, low.ones);
#else
    const vector one_pair = low.twos ^ high.ones;
    const vector one_four = (low.twos & high.ones) ^ high.twos;
    return (low.ones | alive) & (low.ones ^ one_four) & (one_pair ^ one_four);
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
    load_plane(block, 0, &cells);
    for (uint32_t generation = 0; generation < span.generations; generation++) {
        if (span.populations)
            span.populations[generation] = count_centre(cells);
        life_generation(&cells);
    }
    store_centre(&cells, 0, centre);
}

#endif
