/* A caller's wish for exact states along the way. */
#ifndef HASHLIFE_ENGINE_ADVANCE_WAYPOINTS_H
#define HASHLIFE_ENGINE_ADVANCE_WAYPOINTS_H

#include "engine/grid/wrapped.h"

typedef struct hl_waypoints {
    hl_observer observer; /* `see` may be NULL */
    double seconds;       /* about how long the observer wants to wait; it may change this */
} hl_waypoints;

#endif
