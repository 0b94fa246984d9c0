/* Advancing a pattern on whatever grid its rule has. */
#ifndef HASHLIFE_ENGINE_ADVANCE_H
#define HASHLIFE_ENGINE_ADVANCE_H

#include "engine/step.h"

/* As hl_step(), for a tree that stands at `generation`. */
bool hl_advance(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance);

/* Is told of exact states along the way. It may collect. Returning false, with a failure, stops. */
typedef struct hl_witness {
    bool (*see)(void *data, hl_tree tree, const mpz_t distance);
    void *data;
} hl_witness;

/* The same on a grid whose edges are joined. `witness.see` may be NULL. */
bool hl_advance_wrapped(hl_engine *engine, hl_tree *tree, bool from_odd, const mpz_t distance,
                        hl_witness witness);

#endif
