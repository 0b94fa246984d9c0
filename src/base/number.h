/* Whole numbers of any size, to and from text.
 *
 * GMP aborts when it cannot allocate, and its hooks are global. So it only holds numbers whose
 * size the limits below bound, and few of them: what grows with a pattern is in budgeted memory. */
#ifndef HASHLIFE_BASE_NUMBER_H
#define HASHLIFE_BASE_NUMBER_H

#include "base/memory.h"

/* gmp.h declares its functions on va_list and FILE only after these. */
#include <stdarg.h>
#include <stdio.h>

#include <gmp.h>

enum {
    MAXIMUM_DIGITS = 30000,
    /* Of a tree. Leaves room for any generation and position of MAXIMUM_DIGITS digits. */
    MAXIMUM_LEVEL = 100000
};

/* Reads a number that is not negative, such as 1,000,000, 2.5e9, 3*10^9 or 2^64-1. */
bool hl_number_parse(hl_context *context, const char *text, mpz_t value);

/* The same with any sign. */
bool hl_number_parse_signed(hl_context *context, const char *text, mpz_t value);

/* Reads the decimal digits at *cursor, of which there must be one, and moves past them. */
bool hl_number_scan(hl_context *context, const char **cursor, mpz_t value);

/* Fails if the number has more than MAXIMUM_DIGITS digits. */
bool hl_number_check_size(hl_context *context, const mpz_t value);

/* Decimal text, to be released with hl_free(). */
char *hl_number_text(hl_context *context, const mpz_t value);

/* The same for a format of gmp_printf(). */
char *hl_format(hl_context *context, const char *format, ...);

/* Appends a line in such a format, of at most MAXIMUM_DIGITS and a few words. Does nothing after a
 * failure. */
void hl_spell_line(hl_context *context, hl_text *text, const char *format, ...);
void hl_spell_line_of(hl_context *context, hl_text *text, const char *format, va_list values);

static inline void hl_clear_number(mpz_t *number) {
    mpz_clear(*number);
}

static inline void hl_clear_fraction(mpq_t *fraction) {
    mpq_clear(*fraction);
}

/* These declare one that is 0, and is cleared at the end of its scope. */
#define LOCAL_NUMBER(name)                                \
    __attribute__((cleanup(hl_clear_number))) mpz_t name; \
    mpz_init(name)
#define LOCAL_FRACTION(name)                                \
    __attribute__((cleanup(hl_clear_fraction))) mpq_t name; \
    mpq_init(name)

typedef ARRAY(mpz_t) hl_numbers;

/* Adds zeros or drops numbers at the end. A count of 0 frees the array. */
bool hl_numbers_resize(hl_context *context, hl_numbers *numbers, size_t count);
bool hl_copy_numbers(hl_context *context, hl_numbers *own, const hl_numbers *other);

/* GMP's own conversions use `long`, which may have 32 bits. */
void hl_number_set(mpz_t value, int64_t small);
int64_t hl_number_get(const mpz_t value);

/* For numbers beyond the range of a double, too. */
double hl_number_ratio(const mpz_t part, const mpz_t whole);

/* To base 2, of a number from 1. */
double hl_number_logarithm(const mpz_t value);

/* Of a number from 1. */
static inline uint32_t hl_number_top_bit(const mpz_t value) {
    return (uint32_t)mpz_sizeinbase(value, 2) - 1;
}

static inline bool hl_number_fits(const mpz_t value, size_t bits) {
    return mpz_sizeinbase(value, 2) <= bits;
}

#endif
