/* Counting by digits. doc/growth.md has the proofs.
 *
 * Under a substitution, what there is at step b * t + d follows from what there is at step t. So an
 * *inventory*, which counts things by kind, is a product of one matrix for each digit of the step.
 */
#ifndef HASHLIFE_PROOF_CHECK_DIGITS_H
#define HASHLIFE_PROOF_CHECK_DIGITS_H

#include "base/lists.h"
#include "proof/check/claim.h"
#include "proof/check/recurrence.h"

typedef struct hl_share {
    uint32_t kind, count;
} hl_share;

typedef ARRAY(hl_share) hl_shares;

/* A row for each kind, with the kinds that one of it turns into. All zero is empty. */
typedef struct hl_matrix {
    hl_shares shares;
    hl_words ends;
} hl_matrix;

static inline const hl_share *hl_row_begin(const hl_matrix *matrix, size_t kind) {
    return matrix->shares.items + (kind ? matrix->ends.items[kind - 1] : 0);
}

static inline const hl_share *hl_row_end(const hl_matrix *matrix, size_t kind) {
    return matrix->shares.items + matrix->ends.items[kind];
}

/* Counts one of this kind in the next row, which the second function ends. */
bool hl_matrix_count(hl_context *context, hl_matrix *matrix, uint32_t kind);
bool hl_matrix_end_row(hl_context *context, hl_matrix *matrix);
void hl_matrix_free(hl_context *context, hl_matrix *matrix);

/* A block or a label that is not empty, so many tiles from the corner of an image. */
typedef struct hl_spot {
    uint32_t number, x, y;
} hl_spot;

typedef ARRAY(hl_spot) hl_spots;

/* The things counted are *quarters* of the centres of blocks: squares that stand still, and cover
 * the plane once. Those of block n are of the kinds 4n to 4n + 3, in reading order. */
typedef struct hl_digits {
    uint32_t base;
    hl_matrix *matrices;  /* by digit */
    ARRAY(bool) is_alive; /* by block: whether it has a live cell */
    /* Step 0 has the quarters of four blocks in a row. Where blocks of several levels take turns,
     * each level has its start, and the first is the lowest. */
    hl_words starts;
    hl_spots met; /* the blocks that each block leads to under each digit, in that order */
    hl_words met_ends;
} hl_digits;

static inline size_t hl_kind_count(const hl_digits *digits) {
    return 4 * digits->is_alive.count;
}

enum { FIRST_KINDS = 16 };

bool hl_digits_open(hl_context *context, hl_digits *digits, uint32_t base);
void hl_digits_free(hl_context *context, hl_digits *digits);

/* Adds the next block's rows for a digit, from the blocks in its image after so many steps. */
bool hl_digits_add(hl_context *context, hl_digits *digits, uint32_t digit, const hl_spot *met,
                   size_t count);

/* The greatest or least entry for this kind among the matrices times the vector. */
uint64_t hl_extreme_sum(const hl_digits *digits, const uint64_t *vector, uint32_t kind,
                        bool greatest);

/* An inventory lists its kinds in order. */
bool hl_first_inventory(hl_context *context, const hl_digits *digits, hl_shares *inventory);

/* Appends a digit to its step. Clears `fits` if a count then passes 32 bits. */
bool hl_next_inventory(hl_context *context, const hl_matrix *matrix, const hl_shares *inventory,
                       hl_shares *next, bool *fits);

/* The rest fail only for lack of memory or time. What they cannot establish, they leave alone. */

/* Sets the lower and upper exponent. */
bool hl_derive_bounds(hl_context *context, const hl_digits *digits, hl_claim *claim);

/* Given those and the class, sets whether the population tends to infinity. */
bool hl_derive_rising(hl_context *context, const hl_digits *digits, hl_claim *claim);

/* Sums of weights, at the steps whose first digit has one matrix and all later digits another. */
typedef struct hl_ladder {
    uint32_t base;
    /* By level, from the top. They repeat upward without end. */
    size_t zoom;
    const hl_matrix *leading, *repeated;
    uint32_t first_kind, first_count; /* those of step 0, at each level */
    const hl_numbers *weights;        /* of the kinds below the last level */
    uint32_t first_power; /* of 2: the generation of the first sum. 0 for no coefficient. */
} hl_ladder;

/* Sets the class, exponent and coefficient of these sums, if they are unbounded. */
bool hl_derive_class(hl_context *context, const hl_ladder *ladder, hl_claim *claim);

/* Numbers the classes of kinds that lead to each other. The caller frees the result. */
uint32_t *hl_find_components(hl_context *context, const hl_digits *digits);

#endif
