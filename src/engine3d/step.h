/* Hashlife on an octree. */
#ifndef HASHLIFE_ENGINE3D_STEP_H
#define HASHLIFE_ENGINE3D_STEP_H

#include "engine3d/space.h"

/* May collect. On failure the solid is to be discarded. */
bool hl_solid_advance(hl_solid *solid, const mpz_t distance);

/* Takes the smallest cube that the tree offers. Its side is then at most four times the cells'
 * extent, or that of a lowest node. May collect. */
bool hl_solid_shrink(hl_solid *solid);

#endif
