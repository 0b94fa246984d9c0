#include "verify/squares.h"

/* Squares of this level are advanced cell by cell. Their span of two generations starts at an even
 * one, so an alternating background needs no further thought. */
enum { BASE_LEVEL = 3, BASE_SIDE = 8 };

typedef struct patch {
    uint8_t at[BASE_SIDE][BASE_SIDE];
} patch;

void hl_plain_release(world *space) {
    hl_context *const context = space->context;
    MAP_FREE(square, space->table);
}

square *hl_plain_cell(world *space, uint32_t state) {
    space->cells[state].state = (uint8_t)state;
    return state ? &space->cells[state] : NULL;
}

square *hl_plain_join(world *space, square *northwest, square *northeast, square *southwest,
                      square *southeast) {
    hl_context *const context = space->context;
    square *const parts[4] = {northwest, northeast, southwest, southeast};
    const square *const any = northwest   ? northwest
                              : northeast ? northeast
                              : southwest ? southwest
                                          : southeast;
    square *found = NULL;
    if (!any || hl_failed(context))
        return NULL;
    HASH_FIND(hh, space->table, parts, sizeof parts, found);
    if (found || !hl_add_work(context, 1) || !(found = hl_allocate(context, 1, sizeof *found)))
        return found;
    memcpy(found->part, parts, sizeof parts);
    found->level = (uint16_t)(any->level + 1);
    HASH_ADD(hh, space->table, part, sizeof parts, found);
    if (MAP_ADDED(found))
        return found;
    hl_free(context, found);
    return NULL;
}

/* ---- Cells ---- */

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

static uint8_t next_by_diagram(const hl_diagram *diagram, const patch *cells, int x, int y) {
    uint8_t around[CELL_COUNT];
    for (uint32_t input = 0; input < CELL_COUNT; input++)
        around[input] =
            cells->at[y + hl_neighbour_offset(input, 1)][x + hl_neighbour_offset(input, 0)];
    return (uint8_t)hl_diagram_next(diagram, around);
}

static uint8_t next_state(const hl_rule *rule, const patch *cells, int x, int y, bool odd) {
    if (rule->file)
        return next_by_diagram(&rule->file->diagram, cells, x, y);
    uint32_t neighbourhood = 0;
    for (int cell = 0; cell < 9; cell++) {
        const uint8_t state = cells->at[y + cell / 3 - 1][x + cell % 3 - 1];
        neighbourhood =
            2 * neighbourhood + (rule->family == FAMILY_COLOURS ? state > 0 : state == 1);
    }
    const bool lives = hl_rule_stored_next(rule, odd, neighbourhood);
    const uint8_t own = cells->at[y][x];
    if (rule->family != FAMILY_COLOURS)
        return (uint8_t)(lives && own <= 1 ? 1U : own ? (own + 1U) % rule->states : 0U);
    if (!lives || own)
        return lives ? own : 0;
    uint32_t parents[MAXIMUM_STATES] = {0};
    for (int cell = 0; cell < 9; cell++)
        parents[cells->at[y + cell / 3 - 1][x + cell % 3 - 1]]++;
    return newborn_colour(parents);
}

/* The cells of a square of BASE_LEVEL after up to two generations; only the centre is right. */
static patch run_cells(const world *space, const square *whole, int generations) {
    patch cells;
    for (uint32_t y = 0; y < BASE_SIDE; y++) {
        for (uint32_t x = 0; x < BASE_SIDE; x++) {
            const square *cell = whole;
            for (uint32_t bit = BASE_LEVEL; bit-- > 0;)
                cell = hl_plain_part(cell, (y >> bit & 1) * 2 + (x >> bit & 1));
            cells.at[y][x] = cell ? cell->state : 0;
        }
    }
    for (int done = 1; done <= generations; done++) {
        const patch old = cells;
        for (int y = done; y < BASE_SIDE - done; y++)
            for (int x = done; x < BASE_SIDE - done; x++)
                cells.at[y][x] = next_state(&space->rule, &old, x, y, done == 2);
    }
    return cells;
}

static square *from_cells(world *space, const patch *cells, int x, int y, int side) {
    const int half = side / 2;
    if (side == 1)
        return hl_plain_cell(space, cells->at[y][x]);
    return hl_plain_join(space, from_cells(space, cells, x, y, half),
                         from_cells(space, cells, x + half, y, half),
                         from_cells(space, cells, x, y + half, half),
                         from_cells(space, cells, x + half, y + half, half));
}

/* ---- Time ---- */

/* Two by two of a square's sixteen grandchildren, from column x and row y. */
static square *inner(world *space, const square *whole, uint32_t x, uint32_t y) {
    square *parts[4];
    for (uint32_t part = 0; part < 4; part++) {
        const uint32_t column = x + part % 2;
        const uint32_t row = y + part / 2;
        parts[part] =
            hl_plain_part(hl_plain_part(whole, row / 2 * 2 + column / 2), row % 2 * 2 + column % 2);
    }
    return hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
}

/* Two by two of nine squares. */
static square *corner_of(world *space, square *const nine[9], uint32_t corner) {
    square *const *const first = nine + (size_t)corner / 2 * 3 + corner % 2;
    return hl_plain_join(space, first[0], first[1], first[3], first[4]);
}

void hl_plain_unfold(world *space, square *whole, square *parts[13]) {
    square *halfway[9];
    for (uint32_t part = 0; part < 9; part++) {
        parts[part] = inner(space, whole, part % 3, part / 3);
        halfway[part] = hl_plain_result(space, parts[part]);
    }
    for (uint32_t corner = 0; corner < 4; corner++)
        parts[9 + corner] = corner_of(space, halfway, corner);
}

square *hl_plain_result(world *space, square *whole) {
    if (!whole || whole->is_solved)
        return whole ? whole->result : NULL;
    if (whole->level == BASE_LEVEL) {
        const patch cells = run_cells(space, whole, 2);
        whole->result = from_cells(space, &cells, 2, 2, 4);
    } else {
        square *parts[13];
        hl_plain_unfold(space, whole, parts);
        whole->result = hl_plain_join(
            space, hl_plain_result(space, parts[9]), hl_plain_result(space, parts[10]),
            hl_plain_result(space, parts[11]), hl_plain_result(space, parts[12]));
    }
    whole->is_solved = true;
    return whole->result;
}

void hl_plain_trace(world *space, square *whole, uint32_t *populations) {
    static const uint8_t owned[8] = {0, 1, 3, 4, 9, 10, 11, 12};
    const size_t span = whole ? (size_t)1 << (whole->level - 2) : 0;
    uint32_t own[16] = {0};
    if (!whole || whole->is_traced) {
        for (size_t generation = 0; generation < span; generation++)
            own[generation] = whole->trace[generation];
    } else if (whole->level == BASE_LEVEL) {
        for (int generation = 0; generation < 2; generation++) {
            const patch cells = run_cells(space, whole, generation);
            for (int cell = 0; cell < 16; cell++)
                own[generation] += cells.at[2 + cell / 4][2 + cell % 4] != 0;
        }
    } else {
        square *parts[13];
        hl_plain_unfold(space, whole, parts);
        for (size_t index = 0; index < 8; index++)
            hl_plain_trace(space, parts[owned[index]], own + index / 4 * span / 2);
    }
    for (size_t generation = 0; generation < span; generation++) {
        populations[generation] += own[generation];
        whole->is_traced = span <= LENGTH_OF(whole->trace);
        whole->trace[generation % LENGTH_OF(whole->trace)] = (uint16_t)own[generation];
    }
}

/* The centre after 2^power generations, for a power up to level - 2. */
static square *step(world *space, square *whole, uint32_t power) {
    if (!whole || power + 2 == whole->level)
        return hl_plain_result(space, whole);
    if (whole->stamp == space->stamp)
        return whole->memo;
    if (whole->level == BASE_LEVEL) {
        const patch cells = run_cells(space, whole, 1);
        whole->memo = from_cells(space, &cells, 2, 2, 4);
    } else {
        square *centres[9];
        square *later[4];
        for (uint32_t part = 0; part < 9; part++)
            centres[part] = inner(space, inner(space, whole, part % 3, part / 3), 1, 1);
        for (uint32_t corner = 0; corner < 4; corner++)
            later[corner] = step(space, corner_of(space, centres, corner), power);
        whole->memo = hl_plain_join(space, later[0], later[1], later[2], later[3]);
    }
    whole->stamp = space->stamp;
    return whole->memo;
}

square *hl_plain_pad(world *space, square *whole, uint32_t level) {
    while (whole && whole->level < level)
        whole = hl_plain_join(space, hl_plain_join(space, NULL, NULL, NULL, whole->part[0]),
                              hl_plain_join(space, NULL, NULL, whole->part[1], NULL),
                              hl_plain_join(space, NULL, whole->part[2], NULL, NULL),
                              hl_plain_join(space, whole->part[3], NULL, NULL, NULL));
    return whole;
}

square *hl_plain_advance(world *space, square *whole, const mpz_t generations) {
    /* At this level the cells fit even if they spread at the speed of light. */
    const uint32_t bits = (uint32_t)mpz_sizeinbase(generations, 2);
    const uint32_t level = MAXIMUM(whole ? whole->level + 1U : 0, bits + 2);
    for (uint32_t power = bits; power-- > 0;) {
        space->stamp++;
        if (mpz_tstbit(generations, power))
            whole = step(space, hl_plain_pad(space, whole, level + 1), power);
    }
    return whole;
}

/* ---- Space ---- */

static square *cut(world *space, square *whole, const mpz_t x, const mpz_t y) {
    if (!whole || whole->level == 1)
        return hl_plain_part(whole, 0);
    if (whole->stamp != space->stamp) {
        const uint32_t left = (uint32_t)mpz_tstbit(x, whole->level - 2U);
        const uint32_t top = (uint32_t)mpz_tstbit(y, whole->level - 2U);
        square *parts[4];
        for (uint32_t part = 0; part < 4; part++)
            parts[part] = cut(space, inner(space, whole, left + part % 2, top + part / 2), x, y);
        whole->memo = hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
        whole->stamp = space->stamp;
    }
    return whole->memo;
}

square *hl_plain_window(world *space, square *whole, const mpz_t x, const mpz_t y) {
    space->stamp++;
    return cut(space, whole, x, y);
}

square *hl_plain_unite(world *space, square *first, square *second) {
    if (!first || !second || hl_failed(space->context) || !hl_add_work(space->context, 1))
        return first ? first : second;
    square *parts[4];
    for (uint32_t part = 0; part < 4; part++)
        parts[part] = hl_plain_unite(space, first->part[part], second->part[part]);
    return hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
}

/* Appends the distinct parts on one side of the squares from `first` to `last`. */
static void add_side(world *space, square_list *found, size_t first, size_t last, uint32_t axis,
                     bool far_side) {
    for (size_t index = first; index < last; index++) {
        for (uint32_t part = 0; part < 4; part++) {
            square *const child = found->items[index]->part[part];
            if (child && (part >> axis & 1) == far_side && child->stamp != space->stamp &&
                ARRAY_PUSH(space->context, found, child))
                child->stamp = space->stamp;
        }
    }
}

/* Level by level, follows the squares of the outermost column or row that has any. */
void hl_plain_edge(world *space, square *whole, uint32_t axis, bool greatest, mpz_t edge) {
    square_list found = {0};
    space->stamp++;
    mpz_set_si(edge, -1);
    size_t first = 0;
    for (uint32_t level = whole && ARRAY_PUSH(space->context, &found, whole) ? whole->level : 0;
         level > 0; level--) {
        const size_t last = found.count;
        add_side(space, &found, first, last, axis, greatest);
        const bool far_side = (found.count > last) == greatest;
        if (found.count == last)
            add_side(space, &found, first, last, axis, !greatest);
        mpz_mul_2exp(edge, edge, level < whole->level);
        mpz_add_ui(edge, edge, far_side);
        first = last;
    }
    ARRAY_FREE(space->context, &found);
}
