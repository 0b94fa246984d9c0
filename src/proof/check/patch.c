#include "proof/check/patch.h"

/* A newborn takes the colour of two of its three parents, or else the fourth colour. */
static uint8_t newborn_colour(const uint32_t parents[MAXIMUM_STATES]) {
    uint8_t missing = 0;
    for (uint8_t colour = 1; colour <= 4; colour++) {
        if (parents[colour] >= 2)
            return colour;
        missing = parents[colour] ? missing : colour;
    }
    return missing;
}

static uint8_t next_by_diagram(const hl_diagram *diagram, const hl_patch_of_cells *cells, int x,
                               int y) {
    uint8_t around[CELL_COUNT];
    for (uint32_t input = 0; input < CELL_COUNT; input++)
        around[input] =
            cells->at[y + hl_neighbour_offset(input, 1)][x + hl_neighbour_offset(input, 0)];
    return (uint8_t)hl_diagram_next(diagram, around);
}

static uint8_t next_state(const hl_rule *rule, const hl_patch_of_cells *cells, int x, int y,
                          bool odd) {
    if (rule->file)
        return next_by_diagram(&rule->file->diagram, cells, x, y);
    const uint16_t *const rows = rule->family == FAMILY_COLOURS ? cells->occupied : cells->ones;
    uint32_t neighbourhood = 0;
    for (int row = y - 1; row <= y + 1; row++)
        neighbourhood = 8 * neighbourhood + (rows[row] >> (PATCH_SIDE - 2 - x) & 7);
    const bool lives = hl_rule_stored_next(rule, odd, neighbourhood);
    if (rule->family == FAMILY_TWO_STATES)
        return lives;
    const uint8_t own = cells->at[y][x];
    if (rule->family == FAMILY_GENERATIONS)
        return (uint8_t)(lives && own <= 1 ? 1U : own ? (own + 1U) % rule->states : 0U);
    if (!lives || own)
        return lives ? own : 0;
    uint32_t parents[MAXIMUM_STATES] = {0};
    for (int cell = 0; cell < 9; cell++)
        parents[cells->at[y + cell / 3 - 1][x + cell % 3 - 1]]++;
    return newborn_colour(parents);
}

/* Among dead cells a dead cell stays so, under every rule. */
void hl_patch_step(const hl_rule *rule, hl_patch_of_cells *cells, int done) {
    const hl_patch_of_cells old = *cells;
    const uint32_t inside = 0xffffU >> (2 * done + 2) << (done + 1);
    *cells = (hl_patch_of_cells){0};
    for (int y = done + 1; y < PATCH_SIDE - done - 1; y++) {
        const uint32_t near = old.occupied[y - 1] | old.occupied[y] | old.occupied[y + 1];
        for (uint32_t left = (near << 1 | near | near >> 1) & inside; left; left &= left - 1) {
            const int x = PATCH_SIDE - 1 - __builtin_ctz(left);
            hl_patch_set(cells, x, y, next_state(rule, &old, x, y, done % 2));
        }
    }
}

uint16_t hl_patch_population(const hl_rule *rule, const hl_patch_of_cells *cells) {
    const uint16_t *const rows = hl_rule_hides_walls(rule) ? cells->ones : cells->occupied;
    uint64_t centre = 0;
    for (int y = PATCH_SIDE / 4; y < 3 * PATCH_SIDE / 4; y++)
        centre = centre << 8 | (rows[y] >> 4 & 0xff);
    return (uint16_t)__builtin_popcountll(centre);
}
