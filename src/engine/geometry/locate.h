/* Finding the part of a tree under a window, without making a square. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_LOCATE_H
#define HASHLIFE_ENGINE_GEOMETRY_LOCATE_H

#include "engine/geometry/tree.h"

/* A rectangle of pixels, each 2^scale cells a side. Its corner (x, y) lies on the tree's own lines
 * for that scale: x and y - ROOT_CENTRE_Y are multiples of 2^scale. */
typedef struct hl_viewport {
    mpz_srcptr x, y;
    uint32_t scale, width, height;
} hl_viewport;

/* (x, y) is the square's corner, in pixels from the viewport's, and may be negative. */
typedef bool (*hl_square_visitor)(void *data, hl_square square, uint32_t level, int64_t x,
                                  int64_t y);

/* Visits each square that is not empty and meets the viewport, at the level of a pixel or else of a
 * leaf. A tree that is smaller than a pixel has its four quarters visited instead, each as the
 * pixel that holds it. Returns false as soon as the visitor does. The nodes are a store's, or a
 * copy. */
bool hl_visit_viewport(const hl_node *nodes, hl_tree tree, const hl_viewport *view,
                       hl_square_visitor visit, void *data);

#endif
