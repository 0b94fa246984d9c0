/* The one way to move a pattern in time: on any grid, by whichever algorithm is fastest.
 *
 * Trees are registered, and all functions may collect. Progress fills the share that the context
 * gives it. */
#ifndef HASHLIFE_ENGINE_ADVANCE_ADVANCE_H
#define HASHLIFE_ENGINE_ADVANCE_ADVANCE_H

#include "engine/grid/wrapped.h"

/* A caller's wish for exact states along the way. */
typedef struct hl_waypoints {
    hl_observer observer; /* `see` may be NULL */
    double seconds;       /* about how long the observer wants to wait; it may change this */
} hl_waypoints;

/* Replaces a tree that stands at `generation`. On failure the tree is to be discarded. If it is the
 * one that the latest call made, what that call has learned and built is used again. */
bool hl_advance(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance);

bool hl_advance_via(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance,
                    const hl_waypoints *waypoints);

/* A pattern that moves through time, for a caller that looks at it again and again. */
typedef struct hl_cursor hl_cursor;

/* NULL on failure. */
hl_cursor *hl_cursor_open(hl_engine *engine, const hl_tree *tree, const mpz_t generation);

/* Leaves it with the engine, for the next call. Accepts NULL. */
void hl_cursor_close(hl_cursor *cursor);

/* Hashlife moves only to round distances from the start, so that all its jumps lie on one grid in
 * time and share their results. Reading goes the rest of the way. Later moves are foreseen to add
 * so many generations. */
bool hl_cursor_move(hl_cursor *cursor, const mpz_t distance, const mpz_t foreseen);
bool hl_cursor_read(hl_cursor *cursor, hl_tree *tree);

/* Gives the population, if that is quicker than reading. False with no failure if not. */
bool hl_cursor_count(hl_cursor *cursor, int64_t *population);

#endif
