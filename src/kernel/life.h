/* B3/S23 as bit-sliced adders. A cell is alive next if the nine cells around and including it add
 * up to 3, or to 4 and it is alive. */
#ifndef HASHLIFE_KERNEL_LIFE_H
#define HASHLIFE_KERNEL_LIFE_H

#include "kernel/block.h"

KERNEL_INLINE two_bits add_across(vector row) {
    return add_three(row << 1, row >> 1, row);
}

/* The total is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos. */
KERNEL_INLINE vector life_rule(two_bits low, two_bits high, vector alive) {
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
    const two_bits first = add_across(cells->rows[0]);
    const two_bits last = add_across(cells->rows[VECTORS - 1]);
    two_bits above = {wrap_above(last.ones), wrap_above(last.twos)};
    two_bits here = first;
    UNROLLED for (size_t index = 0; index < VECTORS; index++) {
        two_bits below = last;
        if (index + 2 < VECTORS)
            below = add_across(cells->rows[index + 1]);
        else if (index + 1 == VECTORS)
            below = (two_bits){wrap_below(first.ones), wrap_below(first.twos)};
        /* Two rows in turn name the same pair last, so that they can share work on it. */
        const two_bits outer = index % 2 ? below : above;
        const two_bits upper = index % 2 ? above : here;
        const two_bits lower = index % 2 ? here : below;
        cells->rows[index] =
            life_rule(add_three(outer.ones, upper.ones, lower.ones),
                      add_three(outer.twos, upper.twos, lower.twos), cells->rows[index]);
        above = here;
        here = below;
    }
}

static void advance_life(const uint32_t *const block[4], uint32_t generations, uint32_t *centre) {
    block_plane cells;
    load_plane(block, 0, &cells);
    for (uint32_t generation = 0; generation < generations; generation++)
        life_generation(&cells);
    store_centre(&cells, 0, centre);
}

#endif
