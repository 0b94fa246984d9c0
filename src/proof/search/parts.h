/* Taking a pattern apart into parts that never meet, of which some may grow. */
#ifndef HASHLIFE_PROOF_SEARCH_PARTS_H
#define HASHLIFE_PROOF_SEARCH_PARTS_H

#include "proof/search/findings.h"

/* The search for a proof. It is passed in, since it itself tries parts. */
typedef bool (*hl_prover)(hl_findings *found);

/* Cuts the start after so many generations, an even number, and submits the proof if there is one.
 * A part may have none, so the caller should limit the work. May collect. */
bool hl_try_parts(hl_findings *found, uint32_t after, hl_prover prove);

#endif
