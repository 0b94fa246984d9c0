/* The search for a population that a sawtooth returns to for ever. */
#ifndef HASHLIFE_PROOF_SEARCH_TROUGHS_H
#define HASHLIFE_PROOF_SEARCH_TROUGHS_H

#include "engine/universe/snapshot.h"
#include "proof/check/certificate.h"

/* Gives the claim a trough if one is found, for the checker to judge. May collect. */
bool hl_find_trough(const hl_snapshot *start, hl_certificate *proof, hl_claim *claim);

#endif
