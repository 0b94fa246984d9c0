/* StreamLife's base case: advancing blocks, and picking out their northward gliders.
 *
 * A cell counts as a northward glider's if all within two cells of it moved so from generation 8 to
 * 12. Any other sorting would be as correct. This one is local, so neighbouring blocks agree. */
#ifndef HASHLIFE_ENGINE_KERNEL_SORT_H
#define HASHLIFE_ENGINE_KERNEL_SORT_H

#include "engine/kernel/gang.h"

enum { SORT_RADIUS = 2, SORT_ROWS = LEAF_SIDE + 2 * SORT_RADIUS };

/* Each row of `early` is from one row further south than the same row of `late`, and the gliders
 * will go one cell further. */
KERNEL_INLINE void find_unlike(const vector *early, const vector *late, bool eastward,
                               vector unlike[SORT_ROWS]) {
    for (size_t y = 0; y < SORT_ROWS; y++) {
        vector row = late[y] ^ (eastward ? early[y] << 1 : early[y] >> 1);
        row |= row << 1 | row >> 1;
        row |= row << 1 | row >> 1;
        unlike[y] = eastward ? row << 1 : row >> 1;
    }
}

KERNEL_INLINE vector spread_down(const vector *rows) {
    return rows[0] | rows[1] | rows[2] | rows[3] | rows[4];
}

static void sort_gang(const hl_block *blocks, size_t count, uint32_t *leaves) {
    const size_t top = CENTRE_TOP + 1 - SORT_RADIUS;
    gang cells;
    vector early[SORT_ROWS];
    vector unlike[2][SORT_ROWS];
    load_gang(blocks, count, &cells);
    for (uint32_t margin = BLOCK_GENERATIONS; margin-- > 0;) {
        gang_generation(&cells, margin);
        if (margin == 2 * GLIDER_PERIOD)
            memcpy(early, cells.rows + top + 1, sizeof early);
        if (margin == GLIDER_PERIOD) {
            find_unlike(early, cells.rows + top, false, unlike[0]);
            find_unlike(early, cells.rows + top, true, unlike[1]);
        }
    }
    for (size_t y = 0; y < LEAF_SIDE; y++) {
        const vector all = cells.rows[CENTRE_TOP + y];
        const vector rest = all & spread_down(unlike[0] + y) & spread_down(unlike[1] + y);
        for (size_t lane = 0; lane < count; lane++) {
            leaves[2 * lane * LEAF_SIDE + y] = (uint32_t)(rest[lane] >> CENTRE_TOP);
            leaves[(2 * lane + 1) * LEAF_SIDE + y] = (uint32_t)((all ^ rest)[lane] >> CENTRE_TOP);
        }
    }
}

static void advance_and_sort(const hl_block *blocks, size_t count, uint32_t *leaves) {
    for (size_t done = 0; done < count; done += LANES)
        sort_gang(blocks + done, MINIMUM(count - done, (size_t)LANES),
                  leaves + 2 * done * LEAF_SIDE);
}

#endif
