/* A *fine leaf* is 4x4 cells, in one word for every four planes. Cell (x, y) of plane p is bit
 * 32 (y mod 2) + 8 (p mod 4) + 4 (y / 2) + x, which takes the least moving from a leaf's rows. */
#ifndef HASHLIFE_ENGINE_KERNEL_FINE_LEAF_H
#define HASHLIFE_ENGINE_KERNEL_FINE_LEAF_H

#include "engine/kernel/leaf.h"

enum {
    FINE_LEAF_SIDE = 4,
    WORD_PLANES = 4,
    MOST_FINE_LEAF_WORDS = (MAXIMUM_PLANES + WORD_PLANES - 1) / WORD_PLANES,
    FINE_LEAVES_ACROSS = LEAF_SIDE / FINE_LEAF_SIDE
};

/* The words in a fine leaf. */
static inline size_t hl_fine_leaf_words(uint32_t planes) {
    return (planes + WORD_PLANES - 1) / WORD_PLANES;
}

/* For each band of four rows. */
static inline void hl_swap_bits(uint64_t *restrict first, uint64_t *restrict second, uint32_t shift,
                                uint64_t mask) {
    for (size_t band = 0; band < FINE_LEAVES_ACROSS; band++) {
        const uint64_t differing = (first[band] >> shift ^ second[band]) & mask;
        second[band] ^= differing;
        first[band] ^= differing << shift;
    }
}

/* Turns the rows 0 and 1, then 2 and 3, of each of four planes into eight fine leaves, and back. */
static inline void hl_transpose_bands(uint64_t words[FINE_LEAVES_ACROSS][FINE_LEAVES_ACROSS]) {
    for (size_t index = 0; index < FINE_LEAVES_ACROSS; index += 2)
        hl_swap_bits(words[index], words[index + 1], 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
    for (size_t index = 0; index < 4; index++)
        hl_swap_bits(words[index + (index & 2)], words[index + (index & 2) + 2], 8,
                     UINT64_C(0x00ff00ff00ff00ff));
    for (size_t index = 0; index < 4; index++)
        hl_swap_bits(words[index], words[index + 4], 16, UINT64_C(0x0000ffff0000ffff));
}

/* A leaf's fine leaves by x and y, from up to four planes. */
static inline void hl_cut_leaf(const uint32_t *leaf, size_t planes,
                               uint64_t words[FINE_LEAVES_ACROSS][FINE_LEAVES_ACROSS]) {
    for (size_t index = 0; index < FINE_LEAVES_ACROSS; index++) {
        const uint32_t *const rows =
            leaf + (index / 2 < planes ? index / 2 : 0) * LEAF_SIDE + index % 2 * 2;
        const uint64_t kept = index / 2 < planes ? UINT64_MAX : 0;
#pragma GCC unroll 8
        for (size_t band = 0; band < FINE_LEAVES_ACROSS; band++)
            words[index][band] = (rows[4 * band] | (uint64_t)rows[4 * band + 1] << 32) & kept;
    }
    hl_transpose_bands(words);
}

static inline void hl_paste_leaf(uint64_t words[FINE_LEAVES_ACROSS][FINE_LEAVES_ACROSS],
                                 size_t planes, uint32_t *leaf) {
    hl_transpose_bands(words);
    for (size_t index = 0; index < FINE_LEAVES_ACROSS && index / 2 < planes; index++) {
        uint32_t *const rows = leaf + index / 2 * LEAF_SIDE + index % 2 * 2;
        for (size_t band = 0; band < FINE_LEAVES_ACROSS; band++) {
            rows[4 * band] = (uint32_t)words[index][band];
            rows[4 * band + 1] = (uint32_t)(words[index][band] >> 32);
        }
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

/* The central fine leaf of four, in one word of each. */
static inline uint64_t hl_central_fine_leaf(const uint64_t *words, size_t stride) {
    const uint64_t corner = UINT64_C(0x0303030303030303);
    return (words[0] >> 6 & corner) | (words[stride] >> 4 & corner) << 2 |
           (words[2 * stride] >> 2 & corner) << 4 | (words[3 * stride] & corner) << 6;
}

#endif
