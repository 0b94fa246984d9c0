/* Exact counts and bounds, from the outline of a tree. Nodes store neither: it would cost every
 * node memory for what is asked of few. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_MEASURE_H
#define HASHLIFE_ENGINE_GEOMETRY_MEASURE_H

#include "engine/geometry/outline.h"
#include "engine/geometry/tree.h"

/* Counts something in a leaf. `argument` is passed through. */
typedef uint32_t (*hl_leaf_counter)(const uint32_t *leaf, uint32_t planes, uint32_t argument);

/* Counts the cells of `state`, or all that are not dead if it is 0. */
uint32_t hl_count_cells(const uint32_t *leaf, uint32_t planes, uint32_t state);

/* Counts the cells that show in the first `counted` planes. */
uint32_t hl_count_population(const uint32_t *leaf, uint32_t planes, uint32_t counted);

/* Adds up the counter over every leaf of the tree, each as often as it occurs. */
bool hl_measure_sum(hl_store *store, const hl_outline *outline, hl_leaf_counter counter,
                    uint32_t argument, mpz_t sum);

/* The tree must not be empty. */
bool hl_measure_bounds(hl_store *store, const hl_outline *outline, hl_box *box);

/* The same for a tree whose outline is not at hand. */
bool hl_tree_bounds(hl_store *store, hl_tree tree, hl_box *box);

#endif
