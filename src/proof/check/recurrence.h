/* Linear recurrences of whole numbers, and the size of their roots. All of it is exact. */
#ifndef HASHLIFE_PROOF_CHECK_RECURRENCE_H
#define HASHLIFE_PROOF_CHECK_RECURRENCE_H

#include "base/memory.h"
#include "base/number.h"

/* Terms of a sequence, or coefficients from the constant one up. */
typedef ARRAY(mpz_t) hl_numbers;

/* Adds zeros or drops numbers at the end. A count of 0 frees the array. */
bool hl_numbers_resize(hl_context *context, hl_numbers *numbers, size_t count);

/* The sum of each coefficient times a term, from term `first` on. */
void hl_apply(const hl_numbers *polynomial, const hl_numbers *terms, size_t first, mpz_t sum);

/* The monic polynomial of least degree that, applied anywhere in the terms, gives 0. It is left
 * empty if the terms are not well over twice that degree. */
bool hl_find_recurrence(hl_context *context, const hl_numbers *terms, hl_numbers *polynomial);

/* For the least polynomial of a sequence without negative terms, whose largest root is real:
 * -1 if that root is above numerator / 2^shift, and else how many times that number is a root. */
int hl_compare_root(hl_context *context, const hl_numbers *polynomial, const mpz_t numerator,
                    uint32_t shift);

/* Replaces a polynomial by its derivative. */
void hl_differentiate(hl_context *context, hl_numbers *polynomial);

/* Replaces the first by a greatest common divisor of both. */
bool hl_keep_common_factor(hl_context *context, hl_numbers *first, const hl_numbers *second);

/* Divides by x - root, which leaves no remainder. */
void hl_divide_out(hl_context *context, hl_numbers *polynomial, uint32_t root);

/* True only if every root is less than 2^power in absolute value. */
bool hl_roots_are_within(hl_context *context, const hl_numbers *polynomial, uint32_t power);

#endif
