/* Files for Coq, with theorems about a pattern. */
#ifndef HASHLIFE_PROOF_COQ_THEOREM_H
#define HASHLIFE_PROOF_COQ_THEOREM_H

#include "proof/search/findings.h"

/* Where there is no theorem to state, these fail with HASHLIFE_ERROR_RANGE and the reason. */

/* Whether the rule and the size of the start allow one. The others need that. May collect. */
bool hl_check_theorem(const hl_snapshot *start);

/* For findings with a substitution or a flat certificate. Gives its HASHLIFE_CLAIM_ bits. */
bool hl_spell_theorem(const hl_findings *found, const char *comments, hl_text *text,
                      uint32_t *claims);

/* That it has this population so long after the start. */
bool hl_spell_population_theorem(const hl_snapshot *start, const mpz_t time, const mpz_t population,
                                 hl_text *text);

/* That a start of this population returns. */
bool hl_spell_period_theorem(const hl_snapshot *start, const hl_motion *motion,
                             const mpz_t population, hl_text *text);

#endif
