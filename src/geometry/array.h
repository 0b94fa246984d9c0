/* Rectangles of cells as arrays, with a byte for each state. Both may collect. */
#ifndef HASHLIFE_GEOMETRY_ARRAY_H
#define HASHLIFE_GEOMETRY_ARRAY_H

#include "geometry/tree.h"

typedef struct hl_frame {
    mpz_t x, y;
    uint32_t width, height;
} hl_frame;

/* The trees are registered. */
bool hl_tree_of_array(hl_store *store, const hl_frame *frame, const uint8_t *states, hl_tree *tree);
bool hl_array_of_tree(hl_store *store, const hl_tree *tree, const hl_frame *frame, uint8_t *states);

#endif
