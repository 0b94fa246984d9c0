#include "engine/store/sample.h"

#include "base/random.h"

enum { MOST_DRAWS = 512, SAMPLED_LEVELS = 32 };

/* 0 for a node that is no square of a usual tree, or is above SAMPLED_LEVELS. */
static uint32_t level_of(const hl_store *store, hl_square square) {
    uint32_t level = LEAF_LEVEL;
    for (; level + 1 < SAMPLED_LEVELS && square != EMPTY && square < FIRST_LEAF; level++) {
        const hl_quad children = hl_children(store, square);
        square = MAXIMUM(MAXIMUM(children.part[0], children.part[1]),
                         MAXIMUM(children.part[2], children.part[3]));
    }
    return square >= FIRST_LEAF && square < FIRST_LITERAL ? level : 0;
}

/* EMPTY if it is not solved. */
static hl_square draw_node(const hl_store *store, uint64_t newest, uint64_t *random) {
    const uint64_t count = MINIMUM(newest + 1, store->nodes.count);
    const hl_square node = store->nodes.count - 1 - (hl_square)(hl_random(random) * count >> 32);
    return hl_store_nodes(store)[node].result == UNSOLVED ? EMPTY : node;
}

hl_square hl_sample_node(const hl_store *store, uint32_t level, uint64_t newest, uint64_t *random) {
    for (uint32_t draw = 0; draw < MOST_DRAWS; draw++) {
        const hl_square node = draw_node(store, newest, random);
        if (level_of(store, node) == level)
            return node;
    }
    return EMPTY;
}

hl_tree hl_sample_tree(const hl_store *store, hl_tree tree, uint32_t level, uint64_t *random) {
    for (; tree.level > level && tree.root != EMPTY; tree.level--) {
        const hl_quad children = hl_children(store, tree.root);
        do
            tree.root = children.part[hl_random(random) >> 30];
        while (tree.root == EMPTY);
    }
    return tree;
}

uint32_t hl_sample_median_level(const hl_store *store, uint64_t newest) {
    uint64_t random = 1;
    uint32_t counts[SAMPLED_LEVELS] = {0};
    for (uint32_t draw = 0; draw < MOST_DRAWS / 2; draw++)
        counts[level_of(store, draw_node(store, newest, &random))]++;
    uint32_t level = LEAF_LEVEL;
    for (uint32_t below = 0; 2 * below < MOST_DRAWS / 2 - counts[0];)
        below += counts[++level];
    return level;
}
