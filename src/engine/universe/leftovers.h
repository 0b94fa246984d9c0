/* What many small jobs leave behind. Without this, they would in time fill the memory. */
#ifndef HASHLIFE_ENGINE_UNIVERSE_LEFTOVERS_H
#define HASHLIFE_ENGINE_UNIVERSE_LEFTOVERS_H

#include "engine/universe/engines.h"

/* Drops the engine's leftovers once they make up half of the store. May collect. */
void hl_sweep_leftovers(hl_engine *engine);

/* For a moment between two calls. What a small one has made counts as leftovers, and so does all
 * that was made without Hashlife, which has no results worth keeping. May collect. */
void hl_engines_tidy(hl_engines *engines);

#endif
