/* The vectors that show bounds to src/proof/coq/Bounds.v, which has the terms. */
#ifndef HASHLIFE_PROOF_COQ_VECTORS_H
#define HASHLIFE_PROOF_COQ_VECTORS_H

#include "proof/coq/form.h"

typedef struct hl_vector {
    uint64_t *entries;      /* by kind */
    mpz_t base, rate, unit; /* of a whole turn of the cycle */
    double exponent;        /* which those come to, rounded outward */
} hl_vector;

/* Seeks one near the claim's exponent. Must be cleared either way. */
bool hl_find_vector(const hl_tiling *tiling, const hl_form *form, bool is_upper, hl_vector *vector);
void hl_vector_clear(hl_context *context, hl_vector *vector);

#endif
