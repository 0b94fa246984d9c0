/* Which nodes of Life hold nothing but traffic along one diagonal, and in which lanes.
 *
 * A node is *rigid* in a direction if four generations just move it one cell that way, as far as
 * the node can tell: everywhere but within four cells of its edge. Then it goes on moving so for as
 * long as it decides anything. A cell's *lane*, x - y or x + y, is what that motion leaves
 * unchanged. */
#ifndef HASHLIFE_ENGINE_STREAMLIFE_LANES_H
#define HASHLIFE_ENGINE_STREAMLIFE_LANES_H

#include "engine/streamlife/marks.h"

/* A direction is a bit: 1 << (2 * diagonal + southward). Diagonal 0 runs to the south-east. */
enum { NORTHWARD = 1 | 4, SOUTHWARD = 2 | 8, ALL_DIRECTIONS = 15 };

/* Below it, solving a pair costs no more than finding out that it passes. */
enum { LEAST_PASSING_LEVEL = 8 };

/* One thread's use of the store, for work whose need of room is not known beforehand. */
typedef struct hl_surveyor {
    const hl_engine *engine;
    hl_store *store;
    hl_reservation *reservation;
    uint32_t team_size;
    uint64_t effort, effort_limit;
} hl_surveyor;

/* These return false if room or effort runs out. What they found until then is remembered. */

/* Whether the two squares are rigid, one going south and the other north, and no cell ever
 * neighbours both. Northward traffic that is alone changes sides. Recurses by level. */
bool hl_test_passing(hl_surveyor *work, hl_pair *pair, uint32_t level, bool *passes);

/* Replaces a node that has been found rigid by its result. */
bool hl_advance_rigid(hl_surveyor *work, hl_square *node, uint32_t level);

#endif
