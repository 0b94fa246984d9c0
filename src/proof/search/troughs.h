/* The search for a population that a sawtooth returns to for ever. */
#ifndef HASHLIFE_PROOF_SEARCH_TROUGHS_H
#define HASHLIFE_PROOF_SEARCH_TROUGHS_H

#include "engine/universe/snapshot.h"
#include "proof/check/tiling.h"

/* Fills in a fresh trough if one is found, for the checker to judge. May collect. */
bool hl_find_trough(const hl_snapshot *start, const hl_tiling *tiling, hl_trough *trough);

#endif
