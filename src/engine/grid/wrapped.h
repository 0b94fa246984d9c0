/* Hashlife on a torus, Klein bottle, cross-surface or sphere. */
#ifndef HASHLIFE_ENGINE_GRID_WRAPPED_H
#define HASHLIFE_ENGINE_GRID_WRAPPED_H

#include "engine/step/step.h"

/* Is told of exact states along the way. It may collect. Returning false, with a failure, stops. */
typedef struct hl_observer {
    bool (*see)(void *data, hl_tree tree, const mpz_t distance);
    void *data;
} hl_observer;

/* As hl_step(). `observer.see` may be NULL. */
bool hl_step_wrapped(hl_engine *engine, hl_tree *tree, bool from_odd, const mpz_t distance,
                     hl_observer observer);

#endif
