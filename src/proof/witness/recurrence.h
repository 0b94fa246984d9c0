/* Linear recurrences of whole numbers, and the size of their roots. All of it is exact.
 * Polynomials go from their constant up. */
#ifndef HASHLIFE_PROOF_WITNESS_RECURRENCE_H
#define HASHLIFE_PROOF_WITNESS_RECURRENCE_H

#include "base/number.h"

/* The monic polynomial of least degree that, applied anywhere in the terms, gives 0. It is left
 * empty if the terms are not well over twice that degree. */
bool hl_find_recurrence(hl_context *context, const hl_numbers *terms, hl_numbers *polynomial);

/* For the least polynomial of a sequence without negative terms, whose largest root is real:
 * -1 if that root is above numerator / 2^shift, and else how many times that number is a root. */
int hl_compare_root(hl_context *context, const hl_numbers *polynomial, const mpz_t numerator,
                    uint32_t shift);

/* Replaces a polynomial by its derivative. */
void hl_differentiate(hl_context *context, hl_numbers *polynomial);

/* Replaces the first, which is monic, by the monic greatest common divisor of both. */
bool hl_keep_common_factor(hl_context *context, hl_numbers *first, const hl_numbers *second);

/* Divides by a monic factor. */
bool hl_divide_out(hl_context *context, hl_numbers *polynomial, const hl_numbers *factor);

/* Replaces a monic polynomial by a multiple whose highest power outweighs all others at x, if it
 * finds one with coefficients of at most so many bits. There is one if all roots are less than x.
 */
bool hl_make_top_heavy(hl_context *context, hl_numbers *polynomial, const mpz_t x, size_t bits);

#endif
