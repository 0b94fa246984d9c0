/* One bit plane of a 64x64 block, in vectors.
 *
 * Lane l of vector v holds row l * VECTORS + v. So the rows above and below a vector are simply the
 * vectors before and after it, and only the first and the last need their lanes moved. What wraps
 * around or shifts in at the block's edges is wrong, but moves inward by one cell a generation and
 * never reaches the central leaf. */
#ifndef HASHLIFE_ENGINE_KERNEL_BLOCK_H
#define HASHLIFE_ENGINE_KERNEL_BLOCK_H

#include "engine/kernel/kernel.h"
#include "engine/kernel/vector.h"

#include <string.h>

enum { VECTORS = BLOCK_SIDE / LANES, HALF_VECTORS = VECTORS / 2, CENTRE_TOP = LEAF_SIDE / 2 };

typedef struct block_plane {
    vector rows[VECTORS];
} block_plane;

/* The rows above vector 0, given the last vector. */
KERNEL_INLINE vector wrap_above(vector last) {
    return SHUFFLE(last, last, PREVIOUS_LANES);
}

/* The rows below the last vector, given vector 0. */
KERNEL_INLINE vector wrap_below(vector first) {
    return SHUFFLE(first, first, NEXT_LANES);
}

/* The sums of three cells across, for a row and its two neighbours. Two rows in turn have the same
 * `upper` and `lower`, so the compiler shares what depends on those alone. */
typedef struct three_rows {
    two_bits outer, upper, lower;
} three_rows;

/* The sum over nine cells: low.ones + 2 * (low.twos + high.ones) + 4 * high.twos. */
typedef struct nine_sum {
    two_bits low, high;
} nine_sum;

KERNEL_INLINE nine_sum add_down(three_rows rows) {
    return (nine_sum){add_three(rows.outer.ones, rows.upper.ones, rows.lower.ones),
                      add_three(rows.outer.twos, rows.upper.twos, rows.lower.twos)};
}

/* Sums of three cells across, for the vectors that a pass down the plane still needs. */
typedef struct row_window {
    two_bits first, last, above, here;
} row_window;

KERNEL_INLINE two_bits add_across(vector row) {
#ifdef TERNARY
    return add_three(row << 1, row >> 1, row);
#else
    /* In this form ones ^ twos comes free, and Life needs it. */
    const vector west_differs = row << 1 ^ row;
    const vector ones = west_differs ^ row >> 1;
    return (two_bits){ones, ones ^ (west_differs | (row >> 1 ^ row))};
#endif
}

KERNEL_INLINE row_window open_window(const block_plane *cells) {
    const two_bits first = add_across(cells->rows[0]);
    const two_bits last = add_across(cells->rows[VECTORS - 1]);
    return (row_window){first, last, {wrap_above(last.ones), wrap_above(last.twos)}, first};
}

/* To be called for each index in turn. It reads only later vectors, so earlier ones may change. */
KERNEL_INLINE three_rows slide_window(row_window *window, const block_plane *cells, size_t index) {
    two_bits below = window->last;
    if (index + 2 < VECTORS)
        below = add_across(cells->rows[index + 1]);
    else if (index + 1 == VECTORS)
        below = (two_bits){wrap_below(window->first.ones), wrap_below(window->first.twos)};
    const three_rows rows = index % 2 ? (three_rows){below, window->above, window->here}
                                      : (three_rows){window->above, window->here, below};
    window->above = window->here;
    window->here = below;
    return rows;
}

/* Each perfect shuffle rotates the bits of a row's position by one; LANES_LOG of them interleave.
 */
KERNEL_INLINE void interleave(block_plane *cells) {
    UNROLLED for (size_t round = 0; round < LANES_LOG; round++) {
        const block_plane old = *cells;
        UNROLLED for (size_t index = 0; index < HALF_VECTORS; index++) {
            const vector upper = old.rows[index];
            const vector lower = old.rows[index + HALF_VECTORS];
            cells->rows[2 * index] = SHUFFLE(upper, lower, ZIP_LOW);
            cells->rows[2 * index + 1] = SHUFFLE(upper, lower, ZIP_HIGH);
        }
    }
}

KERNEL_INLINE void deinterleave(block_plane *cells) {
    UNROLLED for (size_t round = 0; round < LANES_LOG; round++) {
        const block_plane old = *cells;
        UNROLLED for (size_t index = 0; index < HALF_VECTORS; index++) {
            const vector first = old.rows[2 * index];
            const vector second = old.rows[2 * index + 1];
            cells->rows[index] = SHUFFLE(first, second, EVEN_LANES);
            cells->rows[index + HALF_VECTORS] = SHUFFLE(first, second, ODD_LANES);
        }
    }
}

KERNEL_INLINE void load_plane(const uint32_t *const block[4], block_plane *cells) {
    UNROLLED for (size_t index = 0; index < VECTORS; index++) {
        const uint32_t *const *const pair = index < HALF_VECTORS ? block : block + SOUTHWEST;
        const size_t word = index % HALF_VECTORS * LANES;
        cells->rows[index] = widen(pair[0] + word) | widen(pair[1] + word) << LEAF_SIDE;
    }
    interleave(cells);
}

/* Undoes the interleaving, in place, and writes the central 32x32 cells. */
KERNEL_INLINE void store_centre(block_plane *cells, uint32_t *leaf) {
    deinterleave(cells);
    UNROLLED for (size_t index = 0; index < HALF_VECTORS; index++) {
        store_narrow(leaf + index * LANES, cells->rows[VECTORS / 4 + index] >> CENTRE_TOP);
    }
}

KERNEL_INLINE uint32_t count_centre(block_plane cells) {
    uint32_t leaf[LEAF_SIDE];
    uint64_t pairs[LEAF_SIDE / 2];
    store_centre(&cells, leaf);
    memcpy(pairs, leaf, sizeof pairs);
    uint32_t count = 0;
    UNROLLED for (size_t index = 0; index < LEAF_SIDE / 2; index++) {
        count += (uint32_t)__builtin_popcountll(pairs[index]);
    }
    return count;
}

#endif
