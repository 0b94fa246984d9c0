/* Firing gliders at a still life or an oscillator. */
#ifndef HASHLIFE_ANALYSIS_OBJECTS_PROBE_H
#define HASHLIFE_ANALYSIS_OBJECTS_PROBE_H

#include "engine/universe/snapshot.h"

/* As hashlife_probe(). May collect. */
bool hl_probe(const hl_snapshot *target, hashlife_shot_callback callback, void *data);

#endif
