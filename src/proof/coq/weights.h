/* The weights that show growth to src/proof/coq/Growth.v, which has the terms. */
#ifndef HASHLIFE_PROOF_COQ_WEIGHTS_H
#define HASHLIFE_PROOF_COQ_WEIGHTS_H

#include "proof/coq/form.h"

/* All zero is empty. */
typedef struct hl_weights {
    uint64_t *own, *gains;             /* by block */
    uint32_t first_layer, first_digit; /* the layers above it have 0, and those below the later */
    uint32_t later_digit;
    uint64_t scale, rate, amount; /* a rate of 0 means that none are found */
} hl_weights;

/* With the greatest whole rate that it finds. */
bool hl_find_weights(const hl_tiling *tiling, const hl_form *form, hl_weights *weights);
void hl_weights_free(hl_context *context, hl_weights *weights);

#endif
