/* Advancing eight leaves, a row of cells to a word. */
#ifndef HASHLIFE_ENGINE3D_KERNEL_H
#define HASHLIFE_ENGINE3D_KERNEL_H

#include "engine3d/rule.h"

/* A *brick* is a leaf of the octree. */
enum { BRICK_LEVEL = 4, BRICK_SIDE = 1 << BRICK_LEVEL };

typedef struct hl_brick {
    uint16_t rows[BRICK_SIDE][BRICK_SIDE]; /* by z and y; bit x */
} hl_brick;

/* The centre of eight bricks, up to BRICK_SIDE / 2 generations on. Here and in a node, bits 0 to 2
 * of a part's number are its x, y and z. */
void hl_advance_bricks(const hl_space_rule *rule, const hl_brick *const parts[8],
                       uint32_t generations, hl_brick *centre);

#endif
