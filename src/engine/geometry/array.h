/* Rectangles of cells as arrays, with a byte for each state. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_ARRAY_H
#define HASHLIFE_ENGINE_GEOMETRY_ARRAY_H

#include "engine/geometry/tree.h"
#include "engine/store/engine.h"

typedef struct hl_frame {
    mpz_t x, y;
    uint32_t width, height;
} hl_frame;

/* Fills an empty tree. It is valid only if the rule has each state, for which `state_bits` gets the
 * bits that occur. May collect. */
bool hl_tree_of_array(hl_engine *engine, const hl_frame *frame, const uint8_t *states,
                      hl_tree *tree, uint32_t *state_bits);

bool hl_array_of_tree(const hl_engine *engine, hl_tree tree, const hl_frame *frame,
                      uint8_t *states);

#endif
