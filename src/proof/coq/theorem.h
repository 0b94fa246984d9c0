/* A file for Coq, with the theorem that a pattern grows without limit. */
#ifndef HASHLIFE_PROOF_COQ_THEOREM_H
#define HASHLIFE_PROOF_COQ_THEOREM_H

#include "proof/search/findings.h"

/* Where there is no theorem to state, these fail with HASHLIFE_ERROR_RANGE and the reason. */

/* Whether the rule and the size of the start allow one. May collect. */
bool hl_check_theorem(const hl_snapshot *start);

/* For findings with a substitution or a flat certificate, whose start has been checked. */
bool hl_spell_theorem(const hl_findings *found, const char *comments, hl_text *text);

#endif
