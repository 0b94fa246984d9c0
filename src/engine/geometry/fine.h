/* *Fine* trees, whose nodes go on below LEAF_LEVEL, so that Hashlife remembers small squares too.
 *
 * They end in fine leaves (engine/kernel/fine_leaf.h): nodes whose four children are plain numbers
 * that hold the cells. So they share the store and its collector with other trees, but no node.
 * They serve only within a step, and only for a program that hl_can_be_fine(). Nothing here
 * collects. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_FINE_H
#define HASHLIFE_ENGINE_GEOMETRY_FINE_H

#include "engine/kernel/cells.h"
#include "engine/store/store.h"

/* Four numbers hold no more. */
enum { MOST_FINE_PLANES = 7 };

static inline bool hl_can_be_fine(const hl_program *program) {
    return (program->cell_rule.steps.count || program->cell_rule.table) &&
           program->planes <= MOST_FINE_PLANES;
}

/* Replaces a usual tree by its fine *twin*, with the same cells, or a fine one by its usual twin.
 * Twins are remembered like results, so this costs only by what is new. On failure the tree is as
 * it was. */
bool hl_tree_convert(hl_store *store, hl_tree *tree);

/* From the children of a node of PATCH_LEVEL, those of its centre after so many generations. */
hl_quad hl_patch_future(const hl_store *store, const hl_cell_rule *rule, const hl_quad *children,
                        uint32_t generations);

#endif
