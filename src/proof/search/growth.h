/* The search for a proof of growth. */
#ifndef HASHLIFE_PROOF_SEARCH_GROWTH_H
#define HASHLIFE_PROOF_SEARCH_GROWTH_H

#include "proof/search/findings.h"

/* Leaves no failure in the context: a limit is one of the findings. */
void hl_find_growth(hl_findings *found);

#endif
