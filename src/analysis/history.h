/* The population at each of the next 2^k generations, all at once.
 *
 * A node's *history* lists, for every generation of its span, the population of the square that it
 * owns then (unfold.h). Each half of it is the sum of four histories one level down, so histories
 * are memoized as results are. The pattern's is the sum over the nodes that cover it, each times
 * the number of its occurrences. Nothing here collects. */
#ifndef HASHLIFE_ANALYSIS_HISTORY_H
#define HASHLIFE_ANALYSIS_HISTORY_H

#include "store/engine.h"

/* As powers of two. */
enum { SHORTEST_HISTORY = 4, LONGEST_HISTORY = 10 };

/* All zero but for the engine is a fresh one. */
typedef struct hl_histories {
    hl_engine *engine;
    uint64_t collections; /* the store's, when the memo was begun: a collection voids it */
    /* Where each node's history is in `counts`. In pages, since the store may hold far more than
     * this pattern's nodes. */
    ARRAY(uint32_t) pages, offsets;
    ARRAY(uint32_t) counts;
    ARRAY(mp_limb_t) totals; /* the answer: `width` limbs per generation */
    size_t width;
} hl_histories;

/* For the unbounded plane, from an even generation if the rule strobes. */
bool hl_histories_compute(hl_histories *memo, hl_tree tree, uint32_t length_log);

/* The population this many generations after the tree's. */
void hl_histories_get(const hl_histories *memo, size_t generation, mpz_t population);

void hl_histories_forget(hl_histories *memo);

#endif
