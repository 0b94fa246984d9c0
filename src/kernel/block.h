/* One bit plane of a 64x64 block, in vectors.
 *
 * Lane l of vector v holds row l * VECTORS + v. So the rows above and below a vector are simply the
 * vectors before and after it, and only the first and the last need their lanes moved. What wraps
 * around or shifts in at the block's edges is wrong, but moves inward by one cell a generation and
 * never reaches the central leaf. */
#ifndef HASHLIFE_KERNEL_BLOCK_H
#define HASHLIFE_KERNEL_BLOCK_H

#include "kernel/kernel.h"
#include "kernel/vector.h"

#include <string.h>

enum { VECTORS = BLOCK_SIDE / LANES, HALF_VECTORS = VECTORS / 2 };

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

KERNEL_INLINE vector widen(const uint32_t *words) {
    half_vector narrow;
    memcpy(&narrow, words, sizeof narrow);
#if LANES == 8
    return (vector)_mm512_cvtepu32_epi64((__m256i)narrow);
#else
    return __builtin_convertvector(narrow, vector);
#endif
}

/* Each perfect shuffle rotates the bits of a row's position by one; LANES_LOG of them interleave.
 */
KERNEL_INLINE void load_plane(const uint32_t *const block[4], size_t plane, block_plane *cells) {
    UNROLLED for (size_t index = 0; index < VECTORS; index++) {
        const uint32_t *const *const pair = index < HALF_VECTORS ? block : block + SOUTHWEST;
        const size_t word = plane * LEAF_SIDE + index % HALF_VECTORS * LANES;
        cells->rows[index] = widen(pair[0] + word) | widen(pair[1] + word) << LEAF_SIDE;
    }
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

/* Undoes the interleaving, in place, and writes the central 32x32 cells. */
KERNEL_INLINE void store_centre(block_plane *cells, size_t plane, uint32_t *leaf) {
    UNROLLED for (size_t round = 0; round < LANES_LOG; round++) {
        const block_plane old = *cells;
        UNROLLED for (size_t index = 0; index < HALF_VECTORS; index++) {
            const vector first = old.rows[2 * index];
            const vector second = old.rows[2 * index + 1];
            cells->rows[index] = SHUFFLE(first, second, EVEN_LANES);
            cells->rows[index + HALF_VECTORS] = SHUFFLE(first, second, ODD_LANES);
        }
    }
    UNROLLED for (size_t index = 0; index < HALF_VECTORS; index++) {
        const vector rows = cells->rows[VECTORS / 4 + index] >> (LEAF_SIDE / 2);
        const half_vector narrow = __builtin_convertvector(rows, half_vector);
        memcpy(leaf + plane * LEAF_SIDE + index * LANES, &narrow, sizeof narrow);
    }
}

#endif
