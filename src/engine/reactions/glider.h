/* The glider in its four directions and phases.
 *
 * Each direction has a *frame*, mirrored so that the glider goes towards greater x and y. There,
 * all phases lie in the 4 by 4 cells from its *anchor*, which moves by (1, 1) as phase 3 gives way
 * to phase 0. Its *lane* is the anchor's x - y. Mirroring takes x to -1 - x, so that aligned
 * squares stay aligned. */
#ifndef HASHLIFE_ENGINE_REACTIONS_GLIDER_H
#define HASHLIFE_ENGINE_REACTIONS_GLIDER_H

#include "engine/reactions/trace.h"

enum {
    /* As bits of a direction. */
    WESTWARD = 1,
    NORTHWARD = 2,
    DIRECTIONS = 4,
    GLIDER_PHASES = 4,
    GLIDER_KINDS = DIRECTIONS * GLIDER_PHASES, /* a kind is 4 * direction + phase */
    NO_GLIDER = GLIDER_KINDS,
    GLIDER_CELLS = 5,
    GLIDER_SIDE = 4,
    CELLS_PER_STEP = STEP_GENERATIONS / GLIDER_PHASES
};

/* Into a frame, and back. */
static inline int64_t hl_mirrored(int64_t coordinate, uint32_t is_mirrored) {
    return is_mirrored ? -1 - coordinate : coordinate;
}

typedef struct hl_glider_kind {
    uint64_t bits; /* a byte for each row of its box; 0 if the rule lacks it */
    int32_t x, y;  /* from the anchor, mirrored back, to that box's corner */
} hl_glider_kind;

typedef struct hl_gliders {
    hl_glider_kind kinds[GLIDER_KINDS];
} hl_gliders;

/* Returns whether the rule has the glider in any direction. */
bool hl_find_gliders(const hl_next_states *states, hl_gliders *gliders);

/* The kind that has these bits, or NO_GLIDER. */
uint32_t hl_glider_kind_of(const hl_gliders *gliders, uint64_t bits);

/* Whether two gliders of one direction ever have a common neighbour. The second's anchor is
 * (right, down) from the first's, by at most 8. */
bool hl_gliders_touch(uint32_t first_phase, uint32_t second_phase, int32_t right, int32_t down);

#endif
