/* The strides of a grid whose edges are joined, each by Hashlife or by tiles. Strides are short and
 * alike, so the choice goes by the time that the latest of each kind took. */
#ifndef HASHLIFE_ENGINE_ADVANCE_STRIDES_H
#define HASHLIFE_ENGINE_ADVANCE_STRIDES_H

#include "engine/step/jump.h"

/* With an engine and all else zero, it is new. */
typedef struct hl_strides {
    hl_engine *engine;
    bool prefers_tiles;
    double pace;      /* seconds per generation, of the preferred way */
    double allowance; /* seconds that trying the other way may lose */
} hl_strides;

/* An hl_strider's function. */
bool hl_take_stride(void *data, hl_tree *tree, hl_jump jump);

#endif
