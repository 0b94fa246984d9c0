/* Every result takes the same room, but one that is found spares all the work below it. So higher
 * nodes rank higher, with two exceptions among the survivors (store.h). Those that have been asked
 * for again come before all others. The rest come last once their step is over: the top of an old
 * step is seldom met again, and would otherwise hold its place for good. */
#include "engine/store/rank.h"

enum {
    LOWEST_RANK = NO_RANK + 1,
    ASKED_AGAIN_BONUS = RANK_COUNT / 2,
    /* Nodes from this height up rank alike. */
    GREATEST_HEIGHT = ASKED_AGAIN_BONUS - LOWEST_RANK - 1
};

static hl_square first_occupied(const hl_quad *quad) {
    const hl_square north = quad->part[NORTHWEST] ? quad->part[NORTHWEST] : quad->part[NORTHEAST];
    const hl_square south = quad->part[SOUTHWEST] ? quad->part[SOUTHWEST] : quad->part[SOUTHEAST];
    return north ? north : south;
}

/* The levels between a node and its leaves, given the heights of all earlier nodes. Only where
 * threads have reserved indices does a child come after its parent. */
static uint8_t height_of(const hl_node *nodes, const uint8_t *heights, hl_square node) {
    uint32_t height = 1;
    hl_square below = first_occupied(&nodes[node].children);
    for (; below > node && below < FIRST_LEAF && height < GREATEST_HEIGHT; height++)
        below = first_occupied(&nodes[below].children);
    height += below < node ? heights[below] : 0;
    return (uint8_t)MINIMUM(height, (uint32_t)GREATEST_HEIGHT);
}

static uint8_t rank_of(const hl_store *store, hl_square node, uint8_t height) {
    if (node >= store->survivors)
        return LOWEST_RANK + height;
    if (store->asked_again[node / 64] >> node % 64 & 1)
        return (uint8_t)(LOWEST_RANK + height + ASKED_AGAIN_BONUS);
    return (uint8_t)(store->is_same_step ? LOWEST_RANK + height : LOWEST_RANK);
}

void hl_rank_results(const hl_store *store, hl_preference preference, uint8_t *ranks,
                     uint32_t counts[RANK_COUNT]) {
    const hl_node *const nodes = hl_store_nodes(store);
    const uint32_t count = store->nodes.count;
    ranks[EMPTY] = NO_RANK;
    for (hl_square node = 1; preference == KEEP_COSTLIEST && node < count; node++)
        ranks[node] = height_of(nodes, ranks, node);
    memset(counts, 0, RANK_COUNT * sizeof *counts);
    for (hl_square node = 1; node < count; node++) {
        const uint8_t rank =
            preference == KEEP_COSTLIEST ? rank_of(store, node, ranks[node]) : LOWEST_RANK;
        ranks[node] = nodes[node].result < FIRST_LITERAL ? rank : NO_RANK;
        counts[ranks[node]]++;
    }
}
