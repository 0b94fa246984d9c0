/* Hashlife on a bounded plane. */
#ifndef HASHLIFE_ENGINE_GRID_WALLED_H
#define HASHLIFE_ENGINE_GRID_WALLED_H

#include "engine/step/step.h"

/* As hl_step(). */
bool hl_step_walled(hl_engine *engine, hl_tree *tree, hl_jump jump);

#endif
