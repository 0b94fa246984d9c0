#include "engine/geometry/fine.h"

#include "engine/geometry/tree.h"

enum {
    FINE_LEAF_WORDS = 2,
    NUMBER_BITS = 4 * MOST_FINE_PLANES,
    FINE_LEAVES_IN_LEAF = FINE_LEAVES_ACROSS * FINE_LEAVES_ACROSS,
    LEAF_NODES = (4 * FINE_LEAVES_IN_LEAF - 1) / 3,
    POLL_INTERVAL = 1 << 12
};

/* ---- Fine leaves ---- */

static hl_square number_of(uint64_t bits) {
    return bits ? FIRST_LITERAL + (uint32_t)bits : EMPTY;
}

/* The children of a fine leaf's node: two for its even rows, and two for its odd ones. */
static hl_quad pack_fine_leaf(const uint64_t words[FINE_LEAF_WORDS]) {
    const uint64_t even = (uint32_t)words[0] | words[1] << 32;
    const uint64_t odd = words[0] >> 32 | words[1] >> 32 << 32;
    const uint64_t mask = (UINT64_C(1) << NUMBER_BITS) - 1;
    return hl_quad_of(number_of(even & mask), number_of(even >> NUMBER_BITS), number_of(odd & mask),
                      number_of(odd >> NUMBER_BITS));
}

static void unpack_fine_leaf(const hl_store *store, hl_square node,
                             uint64_t words[FINE_LEAF_WORDS]) {
    hl_quad numbers = hl_children(store, node);
    for (uint32_t part = 0; part < 4; part++)
        numbers.part[part] &= ~FIRST_LITERAL;
    const uint64_t even = numbers.part[0] | (uint64_t)numbers.part[1] << NUMBER_BITS;
    const uint64_t odd = numbers.part[2] | (uint64_t)numbers.part[3] << NUMBER_BITS;
    words[0] = (uint32_t)even | odd << 32;
    words[1] = even >> 32 | odd >> 32 << 32;
}

hl_quad hl_patch_future(const hl_store *store, const hl_cell_rule *rule, const hl_quad *children,
                        uint32_t generations) {
    uint64_t patch[4 * FINE_LEAF_WORDS];
    uint64_t centre[FINE_LEAF_WORDS] = {0};
    /* Where fine leaves are one word wide, each overwrites the empty second word of the last. */
    for (size_t part = 0; part < 4; part++)
        unpack_fine_leaf(store, children->part[part],
                         patch + part * hl_fine_leaf_words(rule->planes));
    hl_advance_patch(rule, patch, generations, centre);
    return pack_fine_leaf(centre);
}

/* ---- Leaves ---- */

/* A leaf's fine leaves are listed in the order of the tree. This gives the x of an index, and from
 * half an index the y. */
static size_t even_bits(size_t index) {
    return (index & 1) | (index >> 1 & 2) | (index >> 2 & 4);
}

static hl_square refine_leaf(hl_store *store, const uint32_t *leaf) {
    uint64_t cut[FINE_LEAF_WORDS][FINE_LEAVES_ACROSS][FINE_LEAVES_ACROSS] = {0};
    for (size_t word = 0; word < hl_fine_leaf_words(store->planes); word++)
        hl_cut_leaf(leaf + word * WORD_PLANES * LEAF_SIDE, store->planes - word * WORD_PLANES,
                    cut[word]);
    hl_quad quads[FINE_LEAVES_IN_LEAF];
    hl_square nodes[FINE_LEAVES_IN_LEAF];
    for (size_t index = 0; index < FINE_LEAVES_IN_LEAF; index++) {
        const size_t x = even_bits(index);
        const size_t y = even_bits(index / 2);
        quads[index] = pack_fine_leaf((const uint64_t[]){cut[0][x][y], cut[1][x][y]});
    }
    for (size_t count = FINE_LEAVES_IN_LEAF; count; count /= 4) {
        hl_store_join_many(store, NULL, quads, count, nodes);
        memcpy(quads, nodes, count * sizeof *nodes);
    }
    return nodes[0];
}

static hl_square coarsen_leaf(hl_store *store, hl_square square) {
    uint64_t cut[FINE_LEAF_WORDS][FINE_LEAVES_ACROSS][FINE_LEAVES_ACROSS];
    for (size_t index = 0; index < FINE_LEAVES_IN_LEAF; index++) {
        hl_square node = square;
        for (size_t below = FINE_LEAVES_IN_LEAF / 4; below; below /= 4)
            node = hl_children(store, node).part[index / below % 4];
        uint64_t words[FINE_LEAF_WORDS];
        unpack_fine_leaf(store, node, words);
        for (size_t word = 0; word < FINE_LEAF_WORDS; word++)
            cut[word][even_bits(index)][even_bits(index / 2)] = words[word];
    }
    uint32_t leaf[MAXIMUM_LEAF_WORDS];
    for (size_t word = 0; word < hl_fine_leaf_words(store->planes); word++)
        hl_paste_leaf(cut[word], store->planes - word * WORD_PLANES,
                      leaf + word * WORD_PLANES * LEAF_SIDE);
    return hl_store_intern(store, leaf);
}

/* ---- Trees ---- */

/* The memo (stepper.h) whose result is the square's twin. No remainder has this key. */
static hl_quad twin_memo(hl_square square) {
    return hl_quad_of(square, FIRST_LITERAL, KEY_MARK, KEY_MARK);
}

/* EMPTY if none is remembered. */
static hl_square known_twin(const hl_store *store, hl_square square) {
    const hl_square twin = hl_store_nodes(store)[hl_store_find(store, twin_memo(square))].result;
    return twin == UNSOLVED ? EMPTY : twin;
}

static void remember_twin(hl_store *store, hl_square square, hl_square twin) {
    hl_store_nodes(store)[hl_store_join(store, twin_memo(square))].result = twin;
}

static bool split_unknown(const hl_store *store, const void *data, uint32_t level,
                          const hl_quad *task, hl_quad parts[4]) {
    return !known_twin(store, task->part[0]) && hl_split_children(store, data, level, task, parts);
}

/* The entry's parts have been replaced by their twins. */
static hl_square make_twin(hl_store *store, const hl_outline *outline, uint32_t index) {
    const hl_entry *const entries = outline->entries.items;
    const hl_square square = entries[index].task.part[0];
    if (index >= hl_outline_begin(outline, LEAF_LEVEL))
        return square < FIRST_LEAF ? coarsen_leaf(store, square)
                                   : refine_leaf(store, hl_leaf_words(store, square));
    hl_quad children;
    for (uint32_t part = 0; part < 4; part++)
        children.part[part] = entries[entries[index].parts.part[part]].task.part[0];
    return hl_store_join(store, children);
}

/* From the leaves up, in the first word of each task. */
static bool replace_by_twins(hl_store *store, const hl_outline *outline) {
    for (uint32_t index = (uint32_t)outline->entries.count - 1; index > 0; index--) {
        if (!hl_store_reserve(store, LEAF_NODES + 2, 1) ||
            (index % POLL_INTERVAL == 0 && !hl_poll(store->context)))
            return false;
        hl_square *const square = &outline->entries.items[index].task.part[0];
        hl_square twin = known_twin(store, *square);
        if (!twin) {
            twin = make_twin(store, outline, index);
            remember_twin(store, *square, twin);
            remember_twin(store, twin, *square);
        }
        *square = twin;
    }
    return true;
}

bool hl_tree_convert(hl_store *store, hl_tree *tree) {
    hl_outline outline;
    const bool ok = hl_outline_tasks(store, hl_quad_of(tree->root, 0, 0, 0), tree->level,
                                     split_unknown, NULL, &outline) &&
                    replace_by_twins(store, &outline);
    if (ok && tree->root != EMPTY)
        tree->root = outline.entries.items[1].task.part[0];
    hl_outline_free(store->context, &outline);
    return ok;
}
