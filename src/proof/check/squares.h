/* A plain Hashlife, for the checker alone. Recursive, without a collector, and meant to be read.
 *
 * A square of level n has 2^n cells a side: one cell, or four squares of level n - 1. Equal squares
 * are one object, and NULL is the empty square of every level.
 *
 * Once the context records a failure, every function returns soon, with a meaningless value. */
#ifndef HASHLIFE_PROOF_CHECK_SQUARES_H
#define HASHLIFE_PROOF_CHECK_SQUARES_H

#include "base/memory.h"
#include "base/number.h"
#include "proof/check/patch.h"

typedef struct square {
    struct square *part[4]; /* north-west, north-east, south-west, south-east */
    struct square *next;    /* with the same hash */
    struct square *result;
    struct square *memo; /* or `index`: scratch, valid while `stamp` is the world's */
    uint64_t stamp;
    uint32_t index;
    uint16_t level;
    uint8_t state; /* of a cell */
    bool is_solved;
    uint16_t trace[8]; /* of a solved square of level 4 or 5 */
} square;

typedef ARRAY(square *) square_list;

typedef struct world {
    hl_context *context;
    hl_rule rule;
    square cells[MAXIMUM_STATES];
    square_list slabs;
    square **table;
    size_t count, table_size;
    uint64_t stamp;
} world;

void hl_plain_release(world *space);

square *hl_plain_cell(world *space, uint32_t state);
square *hl_plain_join(world *space, square *northwest, square *northeast, square *southwest,
                      square *southeast);

static inline square *hl_plain_part(const square *whole, uint32_t part) {
    return whole ? whole->part[part] : NULL;
}

static inline uint32_t hl_plain_level(const square *whole) {
    return whole ? whole->level : 0;
}

/* Two by two of a square's sixteen grandchildren, from column x and row y. */
square *hl_plain_inner(world *space, const square *whole, uint32_t x, uint32_t y);

/* The same cells about the same centre, at this level or their own if that is higher. */
square *hl_plain_pad(world *space, square *whole, uint32_t level);

/* Of a square of PATCH_LEVEL. */
hl_patch_of_cells hl_plain_patch(const square *whole);

/* The centre of a square of level 4 or more, 2^(level-2) generations on. */
square *hl_plain_result(world *space, square *whole);

/* The squares one level down whose results make up that of a square of level 5 or more: nine for
 * the first half of its time and four for the second, each in reading order. */
void hl_plain_unfold(world *space, square *whole, square *parts[13]);

/* Four of each half (cycle.h). */
static inline uint32_t hl_plain_owned(uint32_t half, uint32_t corner) {
    return half ? 9 + corner : corner / 2 * 3 + corner % 2;
}

/* Adds what a square of level 6 owns at each of its 16 generations. */
void hl_plain_trace(world *space, square *whole, uint32_t *populations);

/* All cells after any number of generations, about the same centre, at some higher level. */
square *hl_plain_advance(world *space, square *whole, const mpz_t generations);

/* ---- Moving, cutting and measuring them, in shapes.c ---- */

/* The square of this level that is empty but for `corner` at its north-west. */
square *hl_plain_in_corner(world *space, square *corner, uint32_t level);

/* The cells that lie in a rectangle at the north-west corner. */
square *hl_plain_crop(world *space, square *whole, int64_t width, int64_t height);

void hl_plain_population(world *space, square *whole, mpz_t population);

/* The rest take squares about a common centre, of any levels. */

bool hl_plain_equal(world *space, square *first, square *second);

square *hl_plain_move(world *space, square *whole, const mpz_t x, const mpz_t y);

/* A tile with its north-west corner at (x, y). */
square *hl_plain_place(world *space, square *tile, const mpz_t x, const mpz_t y);

/* No cell may be alive in both. */
square *hl_plain_unite(world *space, square *first, square *second);

/* The least or greatest x (axis 0) or y of a live cell, in a square that has one. */
void hl_plain_edge(world *space, square *whole, uint32_t axis, bool greatest, mpz_t edge);

#endif
