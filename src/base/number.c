#include "base/number.h"

#include "base/memory.h"

#include <string.h>

enum { QUOTED_LENGTH = 40 };

/* sum = product {("+" | "-") product}; product = power {"*" power}; power = literal ["^" power] */
typedef struct number_parser {
    hl_context *context;
    const char *cursor;
} number_parser;

static bool fail_too_large(hl_context *context) {
    return hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "a number may have at most %d digits",
                   MAXIMUM_DIGITS);
}

static bool fail_syntax(const number_parser *parser) {
    return hl_fail(parser->context, HASHLIFE_ERROR_ARGUMENT,
                   "expected a whole number such as 1000, 1,000, 1e9, 10^9 or 2^64-1");
}

bool hl_number_check_size(hl_context *context, const mpz_t value) {
    /* GMP's count may be one too high. */
    const size_t digits = mpz_sizeinbase(value, 10);
    bool fits = digits <= MAXIMUM_DIGITS;
    if (digits == MAXIMUM_DIGITS + 1) {
        mpz_t limit;
        mpz_init(limit);
        mpz_ui_pow_ui(limit, 10, MAXIMUM_DIGITS);
        fits = mpz_cmpabs(value, limit) < 0;
        mpz_clear(limit);
    }
    return fits || fail_too_large(context);
}

/* Appends the digits at *cursor to `value`, and gives their number. */
static bool append_digits(hl_context *context, const char **cursor, mpz_t value, size_t *count) {
    for (*count = 0; hl_is_digit(**cursor); ++*count) {
        mpz_mul_ui(value, value, 10);
        mpz_add_ui(value, value, (uint32_t)(*(*cursor)++ - '0'));
        if (!hl_number_check_size(context, value))
            return false;
    }
    return true;
}

bool hl_number_scan(hl_context *context, const char **cursor, mpz_t value) {
    size_t count = 0;
    mpz_set_ui(value, 0);
    return append_digits(context, cursor, value, &count) &&
           (count > 0 || hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "expected a number"));
}

static bool take(number_parser *parser, char wanted) {
    parser->cursor += strspn(parser->cursor, " ");
    if (*parser->cursor != wanted)
        return false;
    parser->cursor++;
    return true;
}

/* Commas must set off thousands: "1,5" is more likely a decimal comma than 15. */
static bool parse_grouped_digits(number_parser *parser, mpz_t value) {
    size_t count = 0;
    mpz_set_ui(value, 0);
    for (char separator = '\0';; separator = *parser->cursor++) {
        if (!append_digits(parser->context, &parser->cursor, value, &count))
            return false;
        const char next = *parser->cursor;
        if (count == 0 || (separator == ',' && count != 3) || (next == ',' && count > 3))
            return fail_syntax(parser);
        if (next != ',' && next != '_')
            return true;
    }
}

static bool parse_literal(number_parser *parser, mpz_t value) {
    hl_context *const context = parser->context;
    size_t decimals = 0;
    parser->cursor += strspn(parser->cursor, " ");
    if (!parse_grouped_digits(parser, value))
        return false;
    if (*parser->cursor == '.') {
        parser->cursor++;
        if (!append_digits(context, &parser->cursor, value, &decimals))
            return false;
    }
    const bool scientific = *parser->cursor == 'e' || *parser->cursor == 'E';
    /* "1.000" is a thousand in much of the world. */
    if (decimals == 3 && !scientific)
        return fail_syntax(parser);
    int64_t exponent = 0;
    if (scientific) {
        parser->cursor += parser->cursor[1] == '+' ? 2 : 1;
        if (!hl_is_digit(*parser->cursor))
            return fail_syntax(parser);
        while (hl_is_digit(*parser->cursor) && exponent <= INT32_MAX)
            exponent = exponent * 10 + (*parser->cursor++ - '0');
    }
    exponent -= (int64_t)decimals;
    if (exponent > MAXIMUM_DIGITS || exponent < -MAXIMUM_DIGITS)
        return fail_too_large(context);
    mpz_t scale;
    mpz_init(scale);
    mpz_ui_pow_ui(scale, 10, (uint32_t)(exponent < 0 ? -exponent : exponent));
    const bool whole = exponent >= 0 || mpz_divisible_p(value, scale);
    if (exponent >= 0)
        mpz_mul(value, value, scale);
    else
        mpz_tdiv_q(value, value, scale);
    mpz_clear(scale);
    return whole ? hl_number_check_size(context, value) : fail_syntax(parser);
}

static bool raise_to(hl_context *context, mpz_t value, const mpz_t exponent) {
    if (!hl_number_fits(exponent, 31) ||
        (uint64_t)(mpz_sizeinbase(value, 2) - 1) * mpz_get_ui(exponent) > MAXIMUM_LEVEL)
        return fail_too_large(context);
    mpz_pow_ui(value, value, mpz_get_ui(exponent));
    return hl_number_check_size(context, value);
}

/* A tower of twos passes the size limit at this height, so the recursion needs no more. */
enum { TALLEST_TOWER = 6 };

static bool parse_power(number_parser *parser, mpz_t value, uint32_t height) {
    if (!parse_literal(parser, value))
        return false;
    if (!take(parser, '^'))
        return true;
    if (height == TALLEST_TOWER)
        return fail_too_large(parser->context);
    mpz_t exponent;
    mpz_init(exponent);
    const bool ok =
        parse_power(parser, exponent, height + 1) && raise_to(parser->context, value, exponent);
    mpz_clear(exponent);
    return ok;
}

static bool parse_product(number_parser *parser, mpz_t value) {
    mpz_t factor;
    mpz_init(factor);
    bool ok = parse_power(parser, value, 1);
    while (ok && take(parser, '*')) {
        ok = parse_power(parser, factor, 1);
        mpz_mul(value, value, factor);
        ok = ok && hl_number_check_size(parser->context, value);
    }
    mpz_clear(factor);
    return ok;
}

static bool parse_sum(number_parser *parser, mpz_t value) {
    mpz_t term;
    mpz_init(term);
    mpz_set_ui(value, 0);
    bool ok = true;
    bool subtract = take(parser, '-');
    do {
        ok = parse_product(parser, term);
        if (subtract)
            mpz_neg(term, term);
        mpz_add(value, value, term);
        subtract = take(parser, '-');
    } while (ok && (subtract || take(parser, '+')));
    mpz_clear(term);
    return ok && (*parser->cursor == '\0' || fail_syntax(parser));
}

static bool parse(hl_context *context, const char *text, bool is_signed, mpz_t value) {
    number_parser parser = {context, text};
    if (parse_sum(&parser, value) && hl_number_check_size(context, value) &&
        (is_signed || mpz_sgn(value) >= 0 ||
         hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "the number must not be negative")))
        return true;
    hl_prefix_failure(context, "'%.*s%s'", QUOTED_LENGTH, text,
                      strlen(text) > QUOTED_LENGTH ? "..." : "");
    return false;
}

bool hl_number_parse(hl_context *context, const char *text, mpz_t value) {
    return parse(context, text, false, value);
}

bool hl_number_parse_signed(hl_context *context, const char *text, mpz_t value) {
    return parse(context, text, true, value);
}

double hl_number_ratio(const mpz_t part, const mpz_t whole) {
    mpf_t ratio;
    mpf_t divisor;
    mpf_init2(ratio, 64);
    mpf_init2(divisor, 64);
    mpf_set_z(ratio, part);
    mpf_set_z(divisor, whole);
    mpf_div(ratio, ratio, divisor);
    const double value = mpf_get_d(ratio);
    mpf_clears(ratio, divisor, NULL);
    return value;
}

char *hl_number_text(hl_context *context, const mpz_t value) {
    char *const text = hl_allocate(context, mpz_sizeinbase(value, 10) + 2, 1);
    return text ? mpz_get_str(text, 10, value) : NULL;
}

void hl_number_set(mpz_t value, int64_t small) {
    const uint64_t magnitude = small < 0 ? -(uint64_t)small : (uint64_t)small;
    mpz_import(value, 1, 1, sizeof magnitude, 0, 0, &magnitude);
    if (small < 0)
        mpz_neg(value, value);
}

int64_t hl_number_get(const mpz_t value) {
    uint64_t magnitude = 0;
    for (uint32_t shift = 0; shift < 64; shift += GMP_NUMB_BITS)
        magnitude |= (uint64_t)mpz_getlimbn(value, shift / GMP_NUMB_BITS) << shift;
    return (int64_t)(mpz_sgn(value) < 0 ? -magnitude : magnitude);
}

char *hl_format(hl_context *context, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const size_t size = (size_t)gmp_vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *const text = hl_allocate_raw(context, size, 1);
    va_start(values, format);
    if (text)
        gmp_vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

void hl_spell_line_of(hl_context *context, hl_text *text, const char *format, va_list values) {
    char line[MAXIMUM_DIGITS + 128];
    const size_t length =
        MINIMUM((size_t)gmp_vsnprintf(line, sizeof line, format, values), sizeof line - 1);
    line[length] = '\n';
    if (!hl_failed(context) && hl_add_work(context, 1))
        hl_text_append(context, text, line, length + 1);
}

void hl_spell_line(hl_context *context, hl_text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    hl_spell_line_of(context, text, format, values);
    va_end(values);
}

bool hl_numbers_resize(hl_context *context, hl_numbers *numbers, size_t count) {
    while (numbers->count > count)
        mpz_clear(numbers->items[--numbers->count]);
    if (count == 0)
        ARRAY_FREE(context, numbers);
    else if (!ARRAY_RESERVE(context, numbers, count - numbers->count))
        return false;
    while (numbers->count < count)
        mpz_init(numbers->items[numbers->count++]);
    return true;
}

bool hl_copy_numbers(hl_context *context, hl_numbers *own, const hl_numbers *other) {
    const bool ok = hl_numbers_resize(context, own, other->count);
    for (size_t index = 0; ok && index < other->count; index++)
        mpz_set(own->items[index], other->items[index]);
    return ok;
}

double hl_number_logarithm(const mpz_t value) {
    long exponent = 0;
    double rest = 2 * mpz_get_d_2exp(&exponent, value);
    double sum = (double)(exponent - 1);
    for (uint32_t bit = 1; bit <= 40; bit++) {
        rest *= rest;
        sum += rest >= 2 ? 1 / (double)(UINT64_C(1) << bit) : 0;
        rest /= rest >= 2 ? 2 : 1;
    }
    return sum;
}
