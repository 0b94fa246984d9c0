/* Carrying a tree from one store to another. */
#include "engine/geometry/tree.h"

bool hl_tree_copy(hl_store *from, hl_tree tree, hl_store *to, hl_tree *copy) {
    hl_outline outline;
    hl_square *const squares =
        hl_outline_tree(from, tree, &outline)
            ? hl_allocate(to->context, outline.entries.count + 1, sizeof *squares)
            : NULL;
    bool ok = squares != NULL;
    for (uint32_t level = LEAF_LEVEL; ok && level <= tree.level; level++) {
        const uint32_t begin = hl_outline_begin(&outline, level);
        const uint32_t end = hl_outline_end(&outline, level);
        ok = hl_store_reserve(to, level == LEAF_LEVEL ? 0 : end - begin,
                              level == LEAF_LEVEL ? end - begin : 0);
        for (uint32_t entry = begin; ok && entry < end; entry++) {
            const hl_square *const parts = outline.entries.items[entry].parts.part;
            squares[entry] =
                level == LEAF_LEVEL
                    ? hl_store_intern(to, hl_outline_leaf(from, &outline, entry))
                    : hl_store_join(to, hl_quad_of(squares[parts[0]], squares[parts[1]],
                                                   squares[parts[2]], squares[parts[3]]));
        }
    }
    if (ok)
        *copy = (hl_tree){squares[1], tree.level};
    hl_free(to->context, squares);
    hl_outline_free(from->context, &outline);
    return ok;
}
