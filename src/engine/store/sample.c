#include "engine/store/sample.h"

#include "base/random.h"

enum { MOST_DRAWS = 512 };

static bool has_level(const hl_store *store, hl_square square, uint32_t level) {
    for (; level > LEAF_LEVEL && square != EMPTY && square < FIRST_LEAF; level--) {
        const hl_quad children = hl_children(store, square);
        square = MAXIMUM(MAXIMUM(children.part[0], children.part[1]),
                         MAXIMUM(children.part[2], children.part[3]));
    }
    return level == LEAF_LEVEL && square >= FIRST_LEAF && square < FIRST_LITERAL;
}

hl_square hl_sample_node(const hl_store *store, uint32_t level, uint64_t newest, uint64_t *random) {
    const uint64_t count = MINIMUM(newest + 1, store->nodes.count);
    for (uint32_t draw = 0; draw < MOST_DRAWS; draw++) {
        const hl_square node =
            store->nodes.count - 1 - (hl_square)(hl_random(random) * count >> 32);
        if (hl_store_nodes(store)[node].result != UNSOLVED && has_level(store, node, level))
            return node;
    }
    return EMPTY;
}
