/* Laws without proof: read off the first generations, then checked at random far ones. */
#ifndef HASHLIFE_GROWTH_GUESS_H
#define HASHLIFE_GROWTH_GUESS_H

#include "store/engine.h"
#include "verify/claim.h"

/* All zero is no guess. */
typedef struct hl_guess {
    hl_law law;
    ARRAY(int64_t) populations; /* from the start, as far as they have been looked at */
} hl_guess;

/* Looks ever further until it has a law that holds at random distances below 2^reach, so the caller
 * should limit the work. May collect. */
bool hl_guess_law(const hl_snapshot *start, uint32_t reach, hl_guess *guess);

/* Drops the law unless it agrees with the population at this distance from the start. */
void hl_guess_check(hl_guess *guess, const mpz_t distance, const mpz_t population);

/* Takes a registered tree. May collect. */
bool hl_population_of(hl_engine *engine, const hl_tree *tree, mpz_t population);

#endif
