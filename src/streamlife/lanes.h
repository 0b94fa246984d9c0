/* Which nodes of Life hold nothing but traffic along one diagonal, and in which lanes.
 *
 * A node is *rigid* in a direction if four generations just move it one cell that way, as far as
 * the node can tell: everywhere but within four cells of its edge. Then it goes on moving so for as
 * long as it decides anything. A cell's *lane*, x - y or x + y, is what that motion leaves
 * unchanged. */
#ifndef HASHLIFE_STREAMLIFE_LANES_H
#define HASHLIFE_STREAMLIFE_LANES_H

#include "store/engine.h"

/* A direction is a bit: 1 << (2 * diagonal + southward). Diagonal 0 runs to the south-east. */
enum { NORTHWARD = 1 | 4, SOUTHWARD = 2 | 8, ALL_DIRECTIONS = 15 };

/* The lanes from `low` to `high`, with x and y counted from the node's corner. */
typedef struct hl_band {
    int32_t low, high;
} hl_band;

/* For each diagonal along which the node is rigid, bands in rising order cover every lane that a
 * live cell ever enters. */
typedef struct hl_traffic {
    uint32_t first_band; /* in the memo; those of diagonal 1 follow those of diagonal 0 */
    uint8_t band_counts[2];
    uint8_t directions; /* in which the node is rigid */
    bool is_known;
} hl_traffic;

/* What is known, by node. All zero is empty. A collection makes it wrong. */
typedef struct hl_traffic_memo {
    hl_region nodes; /* of hl_traffic */
    ARRAY(hl_band) bands;
} hl_traffic_memo;

void hl_traffic_memo_clear(hl_context *context, hl_traffic_memo *memo);

static inline void hl_prefetch_traffic(const hl_traffic_memo *memo, hl_square node) {
    if (node < memo->nodes.size / sizeof(hl_traffic))
        __builtin_prefetch((const hl_traffic *)memo->nodes.start + node);
}

/* Recurses by level. Does not collect. */
bool hl_find_traffic(hl_engine *engine, hl_traffic_memo *memo, hl_square node, uint32_t level,
                     hl_traffic *traffic);

/* Whether the first goes south and the second north, and no cell ever neighbours both. */
bool hl_traffic_passes(const hl_traffic_memo *memo, hl_traffic first, hl_traffic second);

/* Replaces a node that has been found rigid by its result. Does not collect. */
bool hl_advance_rigid(hl_engine *engine, const hl_traffic_memo *memo, hl_square *node,
                      uint32_t level);

#endif
