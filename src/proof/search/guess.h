/* Laws without proof: read off the first generations, then checked at random far ones. */
#ifndef HASHLIFE_PROOF_SEARCH_GUESS_H
#define HASHLIFE_PROOF_SEARCH_GUESS_H

#include "engine/count/sampler.h"
#include "engine/universe/snapshot.h"
#include "proof/check/tiling.h"

/* All zero is no guess. */
typedef struct hl_guess {
    hl_law law;
    hl_populations populations; /* from the start, as far as they have been looked at */
    uint32_t reach;             /* the far checks had distances of so many bits */
} hl_guess;

/* Looks ever further until it has a law that holds at random distances below 2^reach, so the caller
 * should limit the work. May collect. */
bool hl_guess_law(const hl_snapshot *start, uint32_t reach, hl_guess *guess);

/* Replaces a time since the law's start by the population then, given those of its first two
 * periods.
 */
void hl_extrapolate(const hl_law *law, const int64_t *populations, mpz_t number);

/* Drops the law unless it agrees with the population at this distance from the start. */
void hl_guess_check(hl_guess *guess, const mpz_t distance, const mpz_t population);

/* Sets the law, if any, of least order and then period that fits the second half of a list twice
 * over. */
bool hl_read_law(hl_context *context, const hl_populations *list, hl_law *found);

#endif
