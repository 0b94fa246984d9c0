/* The collector of cubes. It slides the survivors together, needs no memory, and cannot fail. */
#ifndef HASHLIFE_ENGINE3D_COLLECT_H
#define HASHLIFE_ENGINE3D_COLLECT_H

#include "engine3d/space.h"

/* Keeps only what solids and frames need, and gives the rest back to the budget. */
void hl_space_release(hl_space *space);

/* Reserves room, collecting if the limit requires it. */
bool hl_space_make_room(hl_space *space, size_t nodes, size_t bricks);

/* After a failure: whether the cause was memory. If so, it is cleared, and all garbage released. */
bool hl_space_recover(hl_space *space);

/* Evaluates `attempt` a second time if that helps. */
#define WITH_SPACE_RECOVERY(space, attempt) ((attempt) || (hl_space_recover(space) && (attempt)))

#endif
