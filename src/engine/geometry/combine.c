/* Making one tree of two. A task is two different squares, or else the answer and an empty square.
 */
#include "engine/geometry/tree.h"

static hl_quad task_for(hl_combination how, hl_square first, hl_square second) {
    const bool is_equal = first == second;
    if (!is_equal && first != EMPTY && second != EMPTY)
        return hl_quad_of(first, second, 0, 0);
    const hl_square answers[] = {[COMBINE_OR] = first | second,
                                 [COMBINE_AND] = is_equal ? first : EMPTY,
                                 [COMBINE_XOR] = first ^ second,
                                 [COMBINE_MINUS] = is_equal ? EMPTY : first,
                                 [COMBINE_BITS] = first | second};
    return hl_quad_of(answers[how], EMPTY, 0, 0);
}

static bool split_pair(const hl_store *store, const void *data, uint32_t level, const hl_quad *task,
                       hl_quad parts[4]) {
    (void)level;
    const hl_quad first = hl_children(store, task->part[0]);
    const hl_quad second = hl_children(store, task->part[1]);
    for (uint32_t part = 0; part < 4; part++)
        parts[part] = task_for(*(const hl_combination *)data, first.part[part], second.part[part]);
    return task->part[1] != EMPTY;
}

static void make_pair_leaf(const hl_store *store, const void *data, const hl_quad *task,
                           uint32_t *leaf) {
    const hl_combination how =
        task->part[1] == EMPTY ? COMBINE_BITS : *(const hl_combination *)data;
    const uint32_t *const first = hl_leaf_words(store, task->part[0]);
    const uint32_t *const second = hl_leaf_words(store, task->part[1]);
    const uint32_t words = store->planes * LEAF_SIDE;
    for (uint32_t row = 0; row < LEAF_SIDE; row++) {
        const uint32_t covered = hl_leaf_live(second, store->planes, row);
        uint32_t differing = 0;
        for (uint32_t word = row; word < words; word += LEAF_SIDE)
            differing |= first[word] ^ second[word];
        const uint32_t of_first = how == COMBINE_BITS  ? UINT32_MAX
                                  : how == COMBINE_AND ? covered
                                                       : ~covered;
        const uint32_t of_second = how == COMBINE_XOR                         ? differing
                                   : how == COMBINE_OR || how == COMBINE_BITS ? UINT32_MAX
                                                                              : 0;
        for (uint32_t word = row; word < words; word += LEAF_SIDE)
            leaf[word] = (first[word] & of_first) | (second[word] & of_second);
    }
}

bool hl_tree_combine(hl_store *store, hl_tree *tree, hl_tree other, hl_combination how) {
    hl_tree own = *tree;
    return hl_tree_expand(store, &own, other.level) && hl_tree_expand(store, &other, own.level) &&
           hl_tree_build(store, task_for(how, own.root, other.root), own.level,
                         (hl_recipe){split_pair, make_pair_leaf, &how}, tree);
}

bool hl_tree_fill(hl_store *store, hl_tree *tree, const hl_box *box, uint32_t state) {
    hl_tree solid = {.level = hl_level_around(box)};
    if (!hl_store_reserve(store, solid.level, 1))
        return false;
    uint32_t leaf[MAXIMUM_LEAF_WORDS] = {0};
    for (uint32_t row = 0; row < LEAF_SIDE; row++)
        hl_leaf_paint(leaf, row, UINT32_MAX, state);
    solid.root = hl_store_intern(store, leaf);
    for (uint32_t level = LEAF_LEVEL; level < solid.level; level++)
        solid.root =
            hl_store_join(store, hl_quad_of(solid.root, solid.root, solid.root, solid.root));
    return hl_tree_crop(store, &solid, box) && hl_tree_combine(store, tree, solid, COMBINE_BITS);
}
