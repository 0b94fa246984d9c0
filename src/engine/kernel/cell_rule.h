/* A decision diagram laid out for a walk without branches: every path looks at the same inputs. */
#ifndef HASHLIFE_ENGINE_KERNEL_CELL_RULE_H
#define HASHLIFE_ENGINE_KERNEL_CELL_RULE_H

#include "rules/matching.h"

typedef struct hl_cell_rule {
    uint32_t counted_planes, state_planes, planes; /* as the program has them */
    const hl_transitions *table; /* of a rule that is matched, and so has no steps; else NULL */
    bool has_corners;
    uint32_t start;
    hl_words steps; /* from a place, plus a state: the next place, or at last the next state */
} hl_cell_rule;

bool hl_cell_rule_lay_out(hl_context *context, const hl_diagram *diagram, hl_cell_rule *cell_rule);

/* The next state of a cell in rows of `width` bytes. */
static inline uint8_t hl_next_state(const uint32_t *steps, uint32_t start, bool has_corners,
                                    const uint8_t *cell, ptrdiff_t width) {
    uint32_t place = steps[start + *cell];
    if (has_corners) {
        place = steps[place + cell[-width - 1]];
        place = steps[place + cell[-width + 1]];
        place = steps[place + cell[width - 1]];
        place = steps[place + cell[width + 1]];
    }
    place = steps[place + cell[-width]];
    place = steps[place + cell[-1]];
    place = steps[place + cell[1]];
    return (uint8_t)steps[place + cell[width]];
}

#endif
