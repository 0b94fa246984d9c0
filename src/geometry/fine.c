#include "geometry/fine.h"

#include "geometry/tree.h"

enum {
    QUARTER_WORDS = 2,
    NUMBER_BITS = 4 * MOST_FINE_PLANES,
    LEAF_QUARTERS = BAND_QUARTERS * BAND_QUARTERS,
    LEAF_NODES = (4 * LEAF_QUARTERS - 1) / 3,
    POLL_INTERVAL = 1 << 12
};

static hl_square number_of(uint64_t bits) {
    return bits ? FIRST_LITERAL + (uint32_t)bits : EMPTY;
}

/* The children of a quarter's node: two for its even rows, and two for its odd ones. */
static hl_quad pack_quarter(const uint64_t words[QUARTER_WORDS]) {
    const uint64_t even = (uint32_t)words[0] | words[1] << 32;
    const uint64_t odd = words[0] >> 32 | words[1] >> 32 << 32;
    const uint64_t mask = (UINT64_C(1) << NUMBER_BITS) - 1;
    return hl_quad_of(number_of(even & mask), number_of(even >> NUMBER_BITS), number_of(odd & mask),
                      number_of(odd >> NUMBER_BITS));
}

static void unpack_quarter(const hl_store *store, hl_square node, uint64_t words[QUARTER_WORDS]) {
    hl_quad numbers = hl_children(store, node);
    for (uint32_t part = 0; part < 4; part++)
        numbers.part[part] &= ~FIRST_LITERAL;
    const uint64_t even = numbers.part[0] | (uint64_t)numbers.part[1] << NUMBER_BITS;
    const uint64_t odd = numbers.part[2] | (uint64_t)numbers.part[3] << NUMBER_BITS;
    words[0] = (uint32_t)even | odd << 32;
    words[1] = even >> 32 | odd >> 32 << 32;
}

hl_quad hl_patch_future(const hl_store *store, const hl_flat_rule *rule, const hl_quad *children,
                        uint32_t generations) {
    uint64_t patch[4 * QUARTER_WORDS];
    uint64_t centre[QUARTER_WORDS] = {0};
    /* Where quarters are one word wide, each overwrites the empty second word of the last. */
    for (size_t part = 0; part < 4; part++)
        unpack_quarter(store, children->part[part], patch + part * hl_quarter_width(rule->planes));
    hl_advance_patch(rule, patch, generations, centre);
    return pack_quarter(centre);
}

/* A leaf's quarters are listed in the order of the tree. This gives the x of an index, and from
 * half an index the y. */
static size_t even_bits(size_t index) {
    return (index & 1) | (index >> 1 & 2) | (index >> 2 & 4);
}

static hl_square refine_leaf(hl_store *store, const uint32_t *leaf) {
    uint64_t cut[QUARTER_WORDS][BAND_QUARTERS][BAND_QUARTERS] = {0};
    for (size_t word = 0; word < hl_quarter_width(store->planes); word++)
        hl_cut_leaf(leaf + word * WORD_PLANES * LEAF_SIDE, store->planes - word * WORD_PLANES,
                    cut[word]);
    hl_quad quads[LEAF_QUARTERS];
    hl_square nodes[LEAF_QUARTERS];
    for (size_t index = 0; index < LEAF_QUARTERS; index++) {
        const size_t x = even_bits(index);
        const size_t y = even_bits(index / 2);
        quads[index] = pack_quarter((const uint64_t[]){cut[0][x][y], cut[1][x][y]});
    }
    for (size_t count = LEAF_QUARTERS; count; count /= 4) {
        hl_store_join_many(store, NULL, quads, count, nodes);
        memcpy(quads, nodes, count * sizeof *nodes);
    }
    return nodes[0];
}

/* From the leaves up, puts each entry's fine square in the first word of its task. */
static bool refine_entries(hl_store *store, const hl_outline *outline) {
    hl_entry *const entries = outline->entries.items;
    for (uint32_t index = (uint32_t)outline->entries.count - 1; index > 0; index--) {
        if (!hl_store_reserve(store, LEAF_NODES, 0) ||
            (index % POLL_INTERVAL == 0 && !hl_poll(store->context)))
            return false;
        hl_entry *const entry = &entries[index];
        if (index >= hl_outline_begin(outline, LEAF_LEVEL)) {
            entry->task.part[0] = refine_leaf(store, hl_outline_leaf(store, outline, index));
            continue;
        }
        hl_quad children;
        for (uint32_t part = 0; part < 4; part++)
            children.part[part] = entries[entry->parts.part[part]].task.part[0];
        entry->task.part[0] = hl_store_join(store, children);
    }
    return true;
}

bool hl_tree_refine(hl_store *store, hl_tree *tree) {
    hl_outline outline;
    const bool ok = hl_outline_tree(store, *tree, &outline) && refine_entries(store, &outline);
    if (ok && tree->root != EMPTY)
        tree->root = outline.entries.items[1].task.part[0];
    hl_outline_free(store->context, &outline);
    return ok;
}

static void coarsen_leaf(const hl_store *store, const void *data, const hl_quad *task,
                         uint32_t *leaf) {
    (void)data;
    uint64_t cut[QUARTER_WORDS][BAND_QUARTERS][BAND_QUARTERS];
    for (size_t index = 0; index < LEAF_QUARTERS; index++) {
        hl_square node = task->part[0];
        for (size_t below = LEAF_QUARTERS / 4; below; below /= 4)
            node = hl_children(store, node).part[index / below % 4];
        uint64_t words[QUARTER_WORDS];
        unpack_quarter(store, node, words);
        for (size_t word = 0; word < QUARTER_WORDS; word++)
            cut[word][even_bits(index)][even_bits(index / 2)] = words[word];
    }
    for (size_t word = 0; word < hl_quarter_width(store->planes); word++)
        hl_paste_leaf(cut[word], store->planes - word * WORD_PLANES,
                      leaf + word * WORD_PLANES * LEAF_SIDE);
}

bool hl_tree_coarsen(hl_store *store, hl_tree *tree) {
    return hl_tree_build(store, hl_quad_of(tree->root, 0, 0, 0), tree->level,
                         (hl_recipe){hl_split_children, coarsen_leaf, NULL}, tree);
}
