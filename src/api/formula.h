/* A law as a polynomial in the generation, for each residue of its period. */
#ifndef HASHLIFE_API_FORMULA_H
#define HASHLIFE_API_FORMULA_H

#include "proof/check/claim.h"

/* In words, for a law whose times count from this generation. The caller frees it. */
char *hl_spell_formula(hl_context *context, const hl_law *law, const mpz_t generation);

#endif
