/* The search for a flat certificate: which factors and tiles to try. */
#ifndef HASHLIFE_PROOF_SEARCH_FLAT_H
#define HASHLIFE_PROOF_SEARCH_FLAT_H

#include "proof/search/findings.h"
#include "proof/search/rhythm.h"

/* All zero has tried nothing. */
typedef struct hl_flat_search {
    hl_rhythm rhythm;
    uint64_t refuted[LARGEST_FACTOR + 1]; /* by factor: a bit for each side that is no use */
    uint32_t turns;
} hl_flat_search;

/* Takes another turn, with more work than the last. The pattern has been followed for 2^doublings
 * generations with so much work. May collect. */
bool hl_try_flat(hl_findings *found, hl_flat_search *search, uint32_t doublings, uint64_t work);

/* Tries small factors and tiles on a small pattern. A fractal in another base than 2 costs Hashlife
 * too much to be followed until its rhythm shows. */
bool hl_try_fractal(hl_findings *found, hl_flat_search *search, uint64_t work);

/* Whether the population shows a factor that powers of two cannot serve. */
static inline bool hl_needs_flat(const hl_flat_search *search) {
    return (search->rhythm.factor & (search->rhythm.factor - 1)) != 0;
}

#endif
