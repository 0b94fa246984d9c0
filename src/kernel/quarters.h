/* A *quarter* is 4x4 cells, in one word for every four planes. Cell (x, y) of plane p is bit
 * 32 (y mod 2) + 8 (p mod 4) + 4 (y / 2) + x, which takes the least moving from a leaf's rows. */
#ifndef HASHLIFE_KERNEL_QUARTERS_H
#define HASHLIFE_KERNEL_QUARTERS_H

#include "kernel/leaf.h"

enum { QUARTER_SIDE = 4, WORD_PLANES = 4, BAND_QUARTERS = LEAF_SIDE / QUARTER_SIDE };

static inline void hl_swap_bits(uint64_t *first, uint64_t *second, uint32_t shift, uint64_t mask) {
    const uint64_t differing = (*first >> shift ^ *second) & mask;
    *second ^= differing;
    *first ^= differing << shift;
}

/* Turns the rows 0 and 1, then 2 and 3, of each of four planes into eight quarters, and back. */
static inline void hl_transpose_band(uint64_t words[BAND_QUARTERS]) {
    for (size_t index = 0; index < BAND_QUARTERS; index += 2)
        hl_swap_bits(&words[index], &words[index + 1], 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
    for (size_t index = 0; index < 4; index++)
        hl_swap_bits(&words[index + (index & 2)], &words[index + (index & 2) + 2], 8,
                     UINT64_C(0x00ff00ff00ff00ff));
    for (size_t index = 0; index < 4; index++)
        hl_swap_bits(&words[index], &words[index + 4], 16, UINT64_C(0x0000ffff0000ffff));
}

/* The quarters along four rows of a leaf, from up to four planes. */
static inline void hl_cut_band(const uint32_t *rows, size_t planes, uint64_t words[BAND_QUARTERS]) {
    for (size_t index = 0; index < BAND_QUARTERS; index++) {
        const size_t row = index / 2 * LEAF_SIDE + index % 2 * 2;
        words[index] = index / 2 < planes ? rows[row] | (uint64_t)rows[row + 1] << 32 : 0;
    }
    hl_transpose_band(words);
}

static inline void hl_paste_band(uint64_t words[BAND_QUARTERS], size_t planes, uint32_t *rows) {
    hl_transpose_band(words);
    for (size_t index = 0; index < BAND_QUARTERS && index / 2 < planes; index++) {
        const size_t row = index / 2 * LEAF_SIDE + index % 2 * 2;
        rows[row] = (uint32_t)words[index];
        rows[row + 1] = (uint32_t)(words[index] >> 32);
    }
}

/* Turns a byte for each plane, with a bit for each cell, into a byte for each cell, and back. */
static inline uint64_t hl_transpose_bits(uint64_t bits) {
    uint64_t moved = (bits ^ bits >> 7) & UINT64_C(0x00aa00aa00aa00aa);
    bits ^= moved ^ moved << 7;
    moved = (bits ^ bits >> 14) & UINT64_C(0x0000cccc0000cccc);
    bits ^= moved ^ moved << 14;
    moved = (bits ^ bits >> 28) & UINT64_C(0x00000000f0f0f0f0);
    return bits ^ moved ^ moved << 28;
}

/* The central quarter of four, in one word of each. */
static inline uint64_t hl_central_quarter(const uint64_t *words, size_t stride) {
    const uint64_t corner = UINT64_C(0x0303030303030303);
    return (words[0] >> 6 & corner) | (words[stride] >> 4 & corner) << 2 |
           (words[2 * stride] >> 2 & corner) << 4 | (words[3 * stride] & corner) << 6;
}

#endif
