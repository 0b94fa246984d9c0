/* A plain Hashlife, for the checker alone. Slow, recursive, and meant to be read.
 *
 * A square of level n has 2^n cells a side: one cell, or four squares of level n - 1. Equal squares
 * are one object, and NULL is the empty square of every level.
 *
 * Once the context records a failure, every function returns soon, with a meaningless value. */
#ifndef HASHLIFE_VERIFY_SQUARES_H
#define HASHLIFE_VERIFY_SQUARES_H

#include "base/map.h"
#include "base/number.h"
#include "rule/rule.h"

typedef struct square {
    struct square *part[4]; /* north-west, north-east, south-west, south-east */
    struct square *result;
    struct square *image; /* of a tile */
    struct square *memo;  /* or `index`: scratch, valid while `stamp` is the world's */
    uint64_t stamp;
    uint32_t index;
    uint16_t level;
    uint8_t state; /* of a cell */
    bool is_solved, is_traced;
    uint16_t trace[8]; /* up to level 5 */
    UT_hash_handle hh;
} square;

typedef ARRAY(square *) square_list;

typedef struct world {
    hl_context *context;
    hl_rule rule;
    square cells[MAXIMUM_STATES];
    square *table;
    uint64_t stamp;
} world;

void hl_plain_release(world *space);

square *hl_plain_cell(world *space, uint32_t state);
square *hl_plain_join(world *space, square *northwest, square *northeast, square *southwest,
                      square *southeast);

static inline square *hl_plain_part(const square *whole, uint32_t part) {
    return whole ? whole->part[part] : NULL;
}

/* The centre of a square of level 3 or more, 2^(level-2) generations on. */
square *hl_plain_result(world *space, square *whole);

/* The squares one level down whose results make up that of a square of level 4 or more: nine for
 * the first half of its time and four for the second, each in reading order. */
void hl_plain_unfold(world *space, square *whole, square *parts[13]);

/* Adds what a square of level 3 to 6 owns (blocks.h) at each generation of its span. */
void hl_plain_trace(world *space, square *whole, uint32_t *populations);

/* The same cells about the same centre, at this level or their own if that is higher. */
square *hl_plain_pad(world *space, square *whole, uint32_t level);

/* All cells after any number of generations, about the same centre, at some higher level. */
square *hl_plain_advance(world *space, square *whole, const mpz_t generations);

/* The square one level down whose top-left cell is at (x, y), each less than half the side. */
square *hl_plain_window(world *space, square *whole, const mpz_t x, const mpz_t y);

/* Of two squares of one level in which no cell is alive twice. */
square *hl_plain_unite(world *space, square *first, square *second);

/* The least or greatest x (axis 0) or y of a live cell, from the centre of a square that has one.
 */
void hl_plain_edge(world *space, square *whole, uint32_t axis, bool greatest, mpz_t edge);

#endif
