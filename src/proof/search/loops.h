/* Steps whose inventories repeat as digits are appended, so that the population stays bounded. */
#ifndef HASHLIFE_PROOF_SEARCH_LOOPS_H
#define HASHLIFE_PROOF_SEARCH_LOOPS_H

#include "proof/check/cycle.h"

/* Gets the steps `first`, and factor * s + plus for each such s. Returns whether it wants more. */
typedef bool (*hl_loop_visitor)(void *data, const mpz_t first, const mpz_t factor,
                                const mpz_t plus);

/* Visits the loops of the smallest inventories that have any. */
bool hl_visit_loops(hl_context *context, const hl_cycle *cycle, hl_loop_visitor visit, void *data);

#endif
