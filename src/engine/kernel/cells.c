#include "engine/kernel/cells.h"

#include <string.h>

#define SPECIALIZED static inline __attribute__((always_inline))

/* The bytes of `cells` are the states of rows 0 and 2 of a fine leaf, or of rows 1 and 3. */
SPECIALIZED void unpack_rows(const uint64_t *fine_leaf, size_t width, uint32_t odd, uint64_t mask,
                             uint8_t *corner) {
    const uint64_t high = width > 1 ? (uint32_t)(fine_leaf[1] >> 32 * odd) : 0;
    const uint64_t cells =
        hl_transpose_bits(((uint32_t)(fine_leaf[0] >> 32 * odd) | high << 32) & mask);
    for (size_t index = 0; index < 8; index++)
        corner[(odd + index / 4 * 2) * PATCH_SIDE + index % 4] = (uint8_t)(cells >> 8 * index);
}

SPECIALIZED void pack_rows(const uint8_t *corner, size_t width, uint32_t odd, uint64_t *fine_leaf) {
    uint64_t cells = 0;
    for (size_t index = 0; index < 8; index++)
        cells |= (uint64_t)corner[(odd + index / 4 * 2) * PATCH_SIDE + index % 4] << 8 * index;
    cells = hl_transpose_bits(cells);
    for (size_t word = 0; word < MINIMUM(width, 2U); word++)
        fine_leaf[word] |= (uint64_t)(uint32_t)(cells >> 32 * word) << 32 * odd;
}

SPECIALIZED void step_cells(const hl_cell_rule *rule, bool has_corners, size_t margin,
                            const uint8_t *restrict from, uint8_t *restrict to) {
    const uint32_t *const steps = rule->steps.items;
    const uint32_t start = rule->start;
    for (size_t y = margin; y < PATCH_SIDE - margin; y++) {
#pragma GCC unroll 6
        for (size_t x = margin; x < PATCH_SIDE - margin; x++)
            to[y * PATCH_SIDE + x] =
                hl_next_state(steps, start, has_corners, from + y * PATCH_SIDE + x, PATCH_SIDE);
    }
}

static void match_cells(const hl_transitions *table, int32_t margin, const uint8_t *from,
                        uint8_t *to) {
    for (int32_t y = margin; y < PATCH_SIDE - margin; y++) {
        for (int32_t x = margin; x < PATCH_SIDE - margin; x++) {
            uint8_t around[CELL_COUNT];
            for (uint32_t input = 0; input < CELL_COUNT; input++)
                around[input] = from[(y + hl_neighbour_offset(input, 1)) * PATCH_SIDE + x +
                                     hl_neighbour_offset(input, 0)];
            to[y * PATCH_SIDE + x] = (uint8_t)hl_match(table, around);
        }
    }
}

static void kill_outsiders(uint32_t plane, const uint64_t *patch, size_t width, uint8_t *cells) {
    for (uint32_t cell = 0; cell < PATCH_SIDE * PATCH_SIDE; cell++) {
        const uint32_t x = cell % PATCH_SIDE;
        const uint32_t y = cell / PATCH_SIDE;
        const uint64_t word = patch[(y / 4 * 2 + x / 4) * width + plane / WORD_PLANES];
        if (!(word >> (32 * (y % 2) + 8 * (plane % WORD_PLANES) + 2 * (y & 2) + x % 4) & 1))
            cells[cell] = 0;
    }
}

SPECIALIZED void run_cells(const hl_cell_rule *rule, const uint64_t *patch, size_t width,
                           uint32_t generations, uint64_t *result) {
    const uint32_t wall = rule->state_planes;
    const uint64_t mask = UINT64_MAX >> (64 - 8 * wall);
    const bool has_wall = rule->planes > wall;
    uint8_t cells[3][PATCH_SIDE * PATCH_SIDE];
    for (uint32_t index = 0; index < 8; index++)
        unpack_rows(
            patch + index / 2 * width, width, index % 2, mask,
            &cells[0][index / 4 * FINE_LEAF_SIDE * PATCH_SIDE + index / 2 % 2 * FINE_LEAF_SIDE]);
    for (uint32_t done = 0; done < generations; done++) {
        const bool is_last = done + 1 == generations;
        if (rule->table)
            match_cells(rule->table, 1 + is_last, cells[done], cells[done + 1]);
        else if (rule->has_corners)
            is_last ? step_cells(rule, true, 2, cells[done], cells[done + 1])
                    : step_cells(rule, true, 1, cells[done], cells[done + 1]);
        else
            is_last ? step_cells(rule, false, 2, cells[done], cells[done + 1])
                    : step_cells(rule, false, 1, cells[done], cells[done + 1]);
        if (has_wall)
            kill_outsiders(wall, patch, width, cells[done + 1]);
    }
    memset(result, 0, width * sizeof *result);
    for (uint32_t odd = 0; odd < 2; odd++)
        pack_rows(&cells[generations][2 * PATCH_SIDE + 2], width, odd, result);
    if (has_wall)
        result[wall / WORD_PLANES] |= hl_central_fine_leaf(patch + wall / WORD_PLANES, width) &
                                      UINT64_C(0xff000000ff) << 8 * (wall % WORD_PLANES);
}

void hl_advance_patch(const hl_cell_rule *rule, const uint64_t *patch, uint32_t generations,
                      uint64_t *result) {
    const size_t width = hl_fine_leaf_words(rule->planes);
    if (generations == 0)
        for (size_t word = 0; word < width; word++)
            result[word] = hl_central_fine_leaf(patch + word, width);
    else if (width == 1)
        run_cells(rule, patch, 1, generations, result);
    else if (width == 2)
        run_cells(rule, patch, 2, generations, result);
    else
        run_cells(rule, patch, MOST_FINE_LEAF_WORDS, generations, result);
}
