/* Moving, cutting and measuring the checker's squares. */
#ifndef HASHLIFE_PROOF_CHECK_SHAPES_H
#define HASHLIFE_PROOF_CHECK_SHAPES_H

#include "proof/check/squares.h"

/* The square of this level that is empty but for `corner` at its north-west. */
square *hl_plain_in_corner(world *space, square *corner, uint32_t level);

/* The cells that lie within `side` of the north-west corner along both axes. */
square *hl_plain_crop(world *space, square *whole, uint64_t side);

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
