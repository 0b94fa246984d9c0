#include "engine/reactions/glider.h"

#include <stdlib.h>

static const hl_cell phases[GLIDER_PHASES][GLIDER_CELLS] = {
    {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}},
    {{0, 1}, {2, 1}, {1, 2}, {2, 2}, {1, 3}},
    {{2, 1}, {0, 2}, {2, 2}, {1, 3}, {2, 3}},
    {{1, 1}, {2, 2}, {3, 2}, {1, 3}, {2, 3}}};

/* The phase may be past the last. */
static hl_cell cell_of(uint32_t direction, uint32_t phase, uint32_t index) {
    const hl_cell cell = phases[phase % GLIDER_PHASES][index];
    const int32_t x = cell.x + (int32_t)(phase / GLIDER_PHASES);
    const int32_t y = cell.y + (int32_t)(phase / GLIDER_PHASES);
    return (hl_cell){(int16_t)(direction & WESTWARD ? -x : x),
                     (int16_t)(direction & NORTHWARD ? -y : y)};
}

static bool is_alive(uint32_t direction, uint32_t phase, int32_t x, int32_t y) {
    bool found = false;
    for (uint32_t index = 0; index < GLIDER_CELLS; index++)
        found |= cell_of(direction, phase, index).x == x && cell_of(direction, phase, index).y == y;
    return found;
}

static bool flies(const hl_next_states *states, uint32_t direction) {
    bool holds = true;
    for (uint32_t phase = 0; phase < GLIDER_PHASES; phase++) {
        for (int32_t y = -GLIDER_SIDE; y <= GLIDER_SIDE; y++) {
            for (int32_t x = -GLIDER_SIDE; x <= GLIDER_SIDE; x++) {
                uint32_t rows = 0;
                for (int32_t bit = 0; bit < 9; bit++)
                    rows |= (uint32_t)is_alive(direction, phase, x + bit % 3 - 1, y + bit / 3 - 1)
                            << bit;
                holds &= states->by_rows[rows] == is_alive(direction, phase + 1, x, y);
            }
        }
    }
    return holds;
}

static hl_glider_kind describe(uint32_t direction, uint32_t phase) {
    hl_glider_kind kind = {0, GLIDER_SIDE, GLIDER_SIDE};
    for (uint32_t index = 0; index < GLIDER_CELLS; index++) {
        kind.x = MINIMUM(kind.x, cell_of(direction, phase, index).x);
        kind.y = MINIMUM(kind.y, cell_of(direction, phase, index).y);
    }
    for (uint32_t index = 0; index < GLIDER_CELLS; index++) {
        const hl_cell cell = cell_of(direction, phase, index);
        kind.bits |= UINT64_C(1) << (8 * (cell.y - kind.y) + cell.x - kind.x);
    }
    return kind;
}

bool hl_find_gliders(const hl_next_states *states, hl_gliders *gliders) {
    bool has_any = false;
    *gliders = (hl_gliders){0};
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        if (!states->is_life && !flies(states, direction))
            continue;
        has_any = true;
        for (uint32_t phase = 0; phase < GLIDER_PHASES; phase++)
            gliders->kinds[GLIDER_PHASES * direction + phase] = describe(direction, phase);
    }
    return has_any;
}

uint32_t hl_glider_kind_of(const hl_gliders *gliders, uint64_t bits) {
    uint32_t kind = 0;
    while (kind < GLIDER_KINDS && (!bits || gliders->kinds[kind].bits != bits))
        kind++;
    return kind;
}

bool hl_gliders_touch(uint32_t first_phase, uint32_t second_phase, int32_t right, int32_t down) {
    for (uint32_t time = 0; time < GLIDER_PHASES; time++) {
        for (uint32_t pair = 0; pair < GLIDER_CELLS * GLIDER_CELLS; pair++) {
            const hl_cell first = cell_of(0, first_phase + time, pair / GLIDER_CELLS);
            const hl_cell second = cell_of(0, second_phase + time, pair % GLIDER_CELLS);
            if (abs(second.x + right - first.x) <= 2 && abs(second.y + down - first.y) <= 2)
                return true;
        }
    }
    return false;
}
