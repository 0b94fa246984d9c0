/* Life on a *gang* of blocks, one in each lane, with a vector for each row.
 *
 * A generation can then leave out the rows that no longer reach the centre, a quarter of them on
 * average, and nothing moves between lanes. */
#ifndef HASHLIFE_ENGINE_KERNEL_GANG_H
#define HASHLIFE_ENGINE_KERNEL_GANG_H

#include "engine/kernel/life.h"

typedef struct gang {
    vector rows[BLOCK_SIDE];
} gang;

typedef uint32_t four_words __attribute__((vector_size(4 * sizeof(uint32_t))));
typedef uint64_t two_rows __attribute__((vector_size(2 * sizeof(uint64_t))));

KERNEL_INLINE four_words load_four(const uint32_t *words) {
    four_words loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

/* Fills two lanes of four rows, from row y of the leaves on. Each pair is a west and an east leaf.
 */
KERNEL_INLINE void load_patch(const uint32_t *const *const pairs[2], size_t y, size_t lane,
                              vector *rows) {
    two_rows own[2][2];
    UNROLLED for (size_t index = 0; index < 2; index++) {
        const four_words west = load_four(pairs[index][0] + y);
        const four_words east = load_four(pairs[index][1] + y);
        own[index][0] = (two_rows)SHUFFLE(west, east, 0, 4, 1, 5);
        own[index][1] = (two_rows)SHUFFLE(west, east, 2, 6, 3, 7);
    }
    UNROLLED for (size_t row = 0; row < 4; row++) {
        const two_rows both = {own[0][row / 2][row % 2], own[1][row / 2][row % 2]};
        memcpy((char *)&rows[row] + lane * sizeof(uint64_t), &both, sizeof both);
    }
}

/* Spare lanes repeat the last block. */
KERNEL_INLINE void load_gang(const hl_block *blocks, size_t count, gang *cells) {
    for (size_t lane = 0; lane < LANES; lane += 2) {
        for (size_t half = 0; half < 2; half++) {
            const hl_block first = blocks[MINIMUM(lane, count - 1)];
            const hl_block second = blocks[MINIMUM(lane + 1, count - 1)];
            const uint32_t *const *const pairs[] = {first.leaves + 2 * half,
                                                    second.leaves + 2 * half};
            UNROLLED for (size_t y = 0; y < LEAF_SIDE; y += 4) {
                load_patch(pairs, y, lane, cells->rows + half * LEAF_SIDE + y);
            }
        }
    }
}

/* Steps the central leaf's rows, and `margin` more on either side. */
KERNEL_INLINE void gang_generation(gang *cells, uint32_t margin) {
    vector *row = cells->rows + CENTRE_TOP - margin;
    const vector *const end = cells->rows + CENTRE_TOP + LEAF_SIDE + margin;
    two_bits above = add_across(row[-1]);
    two_bits upper = add_across(row[0]);
    for (; row < end; row += 2) {
        const two_bits lower = add_across(row[1]);
        row[0] = life_rule((three_rows){above, upper, lower}, row[0]);
        const two_bits below = add_across(row[2]);
        row[1] = life_rule((three_rows){below, upper, lower}, row[1]);
        above = lower;
        upper = below;
    }
}

static void advance_gang(const hl_block *blocks, size_t count, uint32_t generations,
                         uint32_t *centres) {
    gang cells;
    load_gang(blocks, count, &cells);
    for (uint32_t margin = generations; margin-- > 0;)
        gang_generation(&cells, margin);
    for (size_t lane = 0; lane < count; lane++) {
        UNROLLED for (size_t y = 0; y < LEAF_SIDE; y++) {
            centres[lane * LEAF_SIDE + y] =
                (uint32_t)(cells.rows[CENTRE_TOP + y][lane] >> CENTRE_TOP);
        }
    }
}

#endif
