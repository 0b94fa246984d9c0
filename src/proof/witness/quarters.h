/* What the quarters of blocks turn into, as a matrix for each digit. tiling.h has the terms. */
#ifndef HASHLIFE_PROOF_WITNESS_QUARTERS_H
#define HASHLIFE_PROOF_WITNESS_QUARTERS_H

#include "proof/check/tiling.h"

typedef struct hl_share {
    uint32_t kind, count;
} hl_share;

/* A row for each kind, with the kinds that one of it turns into. All zero is empty. */
typedef struct hl_matrix {
    ARRAY(hl_share) shares;
    hl_words ends;
} hl_matrix;

static inline const hl_share *hl_row_begin(const hl_matrix *matrix, size_t kind) {
    return matrix->shares.items + (kind ? matrix->ends.items[kind - 1] : 0);
}

static inline const hl_share *hl_row_end(const hl_matrix *matrix, size_t kind) {
    return matrix->shares.items + matrix->ends.items[kind];
}

typedef struct hl_quarters {
    uint32_t base;
    size_t kinds;
    hl_matrix *matrices; /* by digit */
} hl_quarters;

/* They must be freed either way. */
bool hl_quarters_open(hl_context *context, hl_quarters *quarters, const hl_cycle *cycle);
void hl_quarters_free(hl_context *context, hl_quarters *quarters);

/* The greatest or least entry for this kind among the matrices times the vector. */
uint64_t hl_extreme_sum(const hl_quarters *quarters, const uint64_t *vector, uint32_t kind,
                        bool greatest);

/* Numbers the classes of kinds that lead to each other, so that none leads to a higher one. The
 * caller frees the result. */
uint32_t *hl_find_components(hl_context *context, const hl_quarters *quarters);

#endif
