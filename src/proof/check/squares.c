#include "proof/check/squares.h"

enum { SLAB = 512 };

void hl_plain_release(world *space) {
    for (size_t index = 0; index < space->slabs.count; index++)
        hl_free(space->context, space->slabs.items[index]);
    ARRAY_FREE(space->context, &space->slabs);
    hl_free(space->context, space->table);
}

square *hl_plain_cell(world *space, uint32_t state) {
    space->cells[state].state = (uint8_t)state;
    return state ? &space->cells[state] : NULL;
}

static square **chain_of(const world *space, square *const parts[4]) {
    uint64_t hash = 0;
    for (size_t part = 0; part < 4; part++)
        hash = (hash + (uintptr_t)parts[part]) * space->context->hash_keys.north;
    hash = (hash ^ hash >> 32) * space->context->hash_keys.south;
    return &space->table[(hash >> 32) & (space->table_size - 1)];
}

static void put_in_table(world *space, square *whole) {
    square **const chain = chain_of(space, whole->part);
    whole->next = *chain;
    *chain = whole;
}

static square *square_at(const world *space, size_t index) {
    return &space->slabs.items[index / SLAB][index % SLAB];
}

/* For when all slabs are full. */
static bool add_slab(world *space) {
    hl_context *const context = space->context;
    if (space->count == space->table_size) {
        const size_t size = MAXIMUM(4 * space->table_size, (size_t)SLAB);
        square **const table = hl_allocate(context, size, sizeof(square *));
        if (!table)
            return false;
        hl_free(context, space->table);
        space->table = table;
        space->table_size = size;
        for (size_t index = 0; index < space->count; index++)
            put_in_table(space, square_at(space, index));
    }
    square *const slab =
        ARRAY_RESERVE(context, &space->slabs, 1) ? hl_allocate(context, SLAB, sizeof *slab) : NULL;
    return slab && ARRAY_PUSH(context, &space->slabs, slab) && hl_add_work(context, SLAB);
}

square *hl_plain_join(world *space, square *northwest, square *northeast, square *southwest,
                      square *southeast) {
    square *const parts[4] = {northwest, northeast, southwest, southeast};
    const square *const any = northwest   ? northwest
                              : northeast ? northeast
                              : southwest ? southwest
                                          : southeast;
    if (!any || hl_failed(space->context))
        return NULL;
    for (square *old = space->table ? *chain_of(space, parts) : NULL; old; old = old->next)
        if (old->part[0] == northwest && old->part[1] == northeast && old->part[2] == southwest &&
            old->part[3] == southeast)
            return old;
    if (space->count == space->slabs.count * SLAB && !add_slab(space))
        return NULL;
    square *const whole = square_at(space, space->count++);
    *whole = (square){.part = {northwest, northeast, southwest, southeast},
                      .level = (uint16_t)(any->level + 1)};
    put_in_table(space, whole);
    return whole;
}

square *hl_plain_inner(world *space, const square *whole, uint32_t x, uint32_t y) {
    if (x % 2 == 0 && y % 2 == 0)
        return hl_plain_part(whole, y + x / 2);
    square *parts[4];
    for (uint32_t part = 0; part < 4; part++) {
        const uint32_t column = x + part % 2;
        const uint32_t row = y + part / 2;
        parts[part] =
            hl_plain_part(hl_plain_part(whole, row / 2 * 2 + column / 2), row % 2 * 2 + column % 2);
    }
    return hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
}

square *hl_plain_pad(world *space, square *whole, uint32_t level) {
    while (whole && whole->level < level)
        whole = hl_plain_join(space, hl_plain_join(space, NULL, NULL, NULL, whole->part[0]),
                              hl_plain_join(space, NULL, NULL, whole->part[1], NULL),
                              hl_plain_join(space, NULL, whole->part[2], NULL, NULL),
                              hl_plain_join(space, whole->part[3], NULL, NULL, NULL));
    return whole;
}

/* ---- Cells ---- */

static void paint(hl_patch_of_cells *cells, const square *whole, int x, int y) {
    const int half = 1 << (whole->level - 1);
    for (int part = 0; part < 4; part++) {
        const square *const inner = whole->part[part];
        if (half == 1)
            hl_patch_set(cells, x + part % 2, y + part / 2, inner ? inner->state : 0);
        else if (inner)
            paint(cells, inner, x + part % 2 * half, y + part / 2 * half);
    }
}

hl_patch_of_cells hl_plain_patch(const square *whole) {
    hl_patch_of_cells cells = {0};
    paint(&cells, whole, 0, 0);
    return cells;
}

static square *from_cells(world *space, const hl_patch_of_cells *cells, int x, int y, int side) {
    const int half = side / 2;
    uint32_t columns = 0;
    for (int row = y; row < y + side; row++)
        columns |= cells->occupied[row];
    if ((uint16_t)(columns << x) >> (PATCH_SIDE - side) == 0)
        return NULL;
    square *parts[4];
    for (int part = 0; part < 4; part++) {
        const int left = x + part % 2 * half;
        const int top = y + part / 2 * half;
        parts[part] = half == 1 ? hl_plain_cell(space, cells->at[top][left])
                                : from_cells(space, cells, left, top, half);
    }
    return hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]);
}

/* The centre of a square of PATCH_LEVEL. Notes its population at each generation before. */
static square *run_cells(world *space, square *whole, int generations) {
    hl_patch_of_cells cells = hl_plain_patch(whole);
    for (int done = 0; done < generations; done++) {
        whole->trace[done] = hl_patch_population(&space->rule, &cells);
        hl_patch_step(&space->rule, &cells, done);
    }
    return from_cells(space, &cells, PATCH_SIDE / 4, PATCH_SIDE / 4, PATCH_SIDE / 2);
}

/* ---- Time ---- */

/* Two by two of nine squares. */
static square *corner_of(world *space, square *const nine[9], uint32_t corner) {
    square *const *const first = nine + (size_t)corner / 2 * 3 + corner % 2;
    return hl_plain_join(space, first[0], first[1], first[3], first[4]);
}

void hl_plain_unfold(world *space, square *whole, square *parts[13]) {
    square *halfway[9];
    for (uint32_t part = 0; part < 9; part++) {
        parts[part] = hl_plain_inner(space, whole, part % 3, part / 3);
        halfway[part] = hl_plain_result(space, parts[part]);
    }
    for (uint32_t corner = 0; corner < 4; corner++)
        parts[9 + corner] = corner_of(space, halfway, corner);
}

/* Adds up the traces of the owned parts, each of which spans so many generations. */
static void add_traces(world *space, square *const parts[13], uint32_t span, uint16_t *trace) {
    for (uint32_t owned = 0; owned < 8; owned++) {
        square *const part = parts[hl_plain_owned(owned / 4, owned % 4)];
        hl_plain_result(space, part);
        for (uint32_t generation = 0; part && generation < span; generation++)
            trace[owned / 4 * span + generation] += part->trace[generation];
    }
}

square *hl_plain_result(world *space, square *whole) {
    if (!whole || whole->is_solved)
        return whole ? whole->result : NULL;
    if (whole->level == PATCH_LEVEL) {
        whole->result = run_cells(space, whole, PATCH_SPAN);
    } else {
        square *parts[13];
        hl_plain_unfold(space, whole, parts);
        whole->result = hl_plain_join(
            space, hl_plain_result(space, parts[9]), hl_plain_result(space, parts[10]),
            hl_plain_result(space, parts[11]), hl_plain_result(space, parts[12]));
        if (whole->level == PATCH_LEVEL + 1)
            add_traces(space, parts, PATCH_SPAN, whole->trace);
    }
    whole->is_solved = true;
    return whole->result;
}

void hl_plain_trace(world *space, square *whole, uint32_t *populations) {
    square *parts[13];
    uint16_t trace[4 * PATCH_SPAN] = {0};
    hl_plain_unfold(space, whole, parts);
    add_traces(space, parts, 2 * PATCH_SPAN, trace);
    for (size_t generation = 0; generation < LENGTH_OF(trace); generation++)
        populations[generation] += trace[generation];
}

/* The centre after 2^power generations, for a power up to level - 2. */
static square *step(world *space, square *whole, uint32_t power) {
    if (!whole || power + 2 == whole->level)
        return hl_plain_result(space, whole);
    if (whole->stamp == space->stamp)
        return whole->memo;
    if (whole->level == PATCH_LEVEL) {
        whole->memo = run_cells(space, whole, 1 << power);
    } else {
        square *centres[9];
        square *later[4];
        for (uint32_t part = 0; part < 9; part++)
            centres[part] =
                hl_plain_inner(space, hl_plain_inner(space, whole, part % 3, part / 3), 1, 1);
        for (uint32_t corner = 0; corner < 4; corner++)
            later[corner] = step(space, corner_of(space, centres, corner), power);
        whole->memo = hl_plain_join(space, later[0], later[1], later[2], later[3]);
    }
    whole->stamp = space->stamp;
    return whole->memo;
}

square *hl_plain_advance(world *space, square *whole, const mpz_t generations) {
    /* At this level the cells fit even if they spread at the speed of light. */
    const uint32_t bits = (uint32_t)mpz_sizeinbase(generations, 2);
    const uint32_t level = MAXIMUM(hl_plain_level(whole) + 1, bits + 2);
    for (uint32_t power = bits; power-- > 0;) {
        space->stamp++;
        if (mpz_tstbit(generations, power))
            whole = step(space, hl_plain_pad(space, whole, level + 1), power);
    }
    return whole;
}
