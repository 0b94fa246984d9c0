/* Between a tree and its occupied squares, each at its place. Unlike other geometry, these cost by
 * the squares that there are, not by the distinct ones. Nothing here collects.
 *
 * Places count from the centre of the tree, whose level is at most HIGHEST_PLACED_LEVEL. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_PLACES_H
#define HASHLIFE_ENGINE_GEOMETRY_PLACES_H

#include "engine/store/store.h"

enum { HIGHEST_PLACED_LEVEL = 56 };

/* About how many squares of a level are not empty. It walks only the upper levels whole. */
bool hl_count_occupied(hl_store *store, hl_tree tree, uint32_t level, double *count);

/* Gets a square in the middle of its eight neighbours, and its corner in cells. */
typedef bool (*hl_square_visitor)(void *data, const hl_square around[9], int64_t x, int64_t y);

/* Visits those that are not empty. The tree is higher. */
bool hl_visit_squares(const hl_store *store, hl_tree tree, uint32_t level, hl_square_visitor visit,
                      void *data);

/* Something that belongs in the square of the cell (x, y). */
typedef struct hl_placed {
    int64_t x, y;
    uint64_t value;
} hl_placed;

typedef ARRAY(hl_placed) hl_placed_list;

/* Makes the square of so many items. It reserves the room that it needs. */
typedef bool (*hl_square_maker)(void *data, const hl_placed *items, size_t count,
                                hl_square *square);

/* Makes a shrunk tree from squares of a level. It reorders the items. */
bool hl_assemble(hl_store *store, const hl_placed_list *list, uint32_t level, hl_square_maker make,
                 void *data, hl_tree *tree);

#endif
