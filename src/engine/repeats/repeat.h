/* The search for a repeat, by Shanks's baby steps and giant steps.
 *
 * It remembers the views after each of m baby steps, and then takes giant steps of m baby steps
 * each. So a period of p shows after about m + p / m steps. */
#ifndef HASHLIFE_ENGINE_REPEATS_REPEAT_H
#define HASHLIFE_ENGINE_REPEATS_REPEAT_H

#include "engine/store/store.h"

/* Something that changes in time. Both functions may collect. */
typedef struct hl_walker {
    bool (*advance)(void *data, uint64_t baby_steps);
    /* Equal views mean a repeat. UNSOLVED ends the search. */
    bool (*look)(void *data, hl_square *view);
    void *data;
    uint64_t baby_steps, giant_steps;
    bool needs_even_period;
} hl_walker;

/* Gives the baby steps between the first two equal views, at the second of which the walker then
 * stands; or 0. The earlier of the two need not be the start. */
bool hl_seek_repeat(hl_store *store, hl_walker walker, uint64_t *period);

#endif
