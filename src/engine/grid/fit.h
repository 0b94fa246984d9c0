/* Cells that a caller has put beyond the edge of a grid. */
#ifndef HASHLIFE_ENGINE_GRID_FIT_H
#define HASHLIFE_ENGINE_GRID_FIT_H

#include "engine/store/engine.h"

/* On a torus without a shift, wraps a registered tree round, if it is no larger than the grid. Else
 * fails unless all its cells are inside. May collect. */
bool hl_fit_to_grid(hl_engine *engine, hl_tree *tree);

#endif
