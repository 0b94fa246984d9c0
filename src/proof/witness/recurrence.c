#include "proof/witness/recurrence.h"

/* The sum of each coefficient times a term, from term `first` on. */
static void apply(const hl_numbers *polynomial, const hl_numbers *terms, size_t first, mpz_t sum) {
    mpz_set_ui(sum, 0);
    for (size_t power = 0; power < polynomial->count; power++)
        mpz_addmul(sum, polynomial->items[power], terms->items[first + power]);
}

/* Berlekamp and Massey's algorithm modulo a prime. `current` gets the coefficients from the leading
 * one down; all three arrays start as zeros, one longer than the terms. Returns the degree. */
static size_t least_recurrence_modulo(hl_context *context, const hl_numbers *terms,
                                      const mpz_t prime, mpz_t *current, mpz_t *earlier,
                                      mpz_t *saved) {
    mpz_t error;
    mpz_t inverse; /* of the error at the last lengthening */
    mpz_t factor;
    mpz_inits(error, factor, NULL);
    mpz_init_set_ui(inverse, 1);
    mpz_set_ui(current[0], 1);
    mpz_set_ui(earlier[0], 1);
    size_t degree = 0;
    size_t earlier_degree = 0;
    for (size_t last = 0, gap = 1; last < terms->count && hl_add_work(context, degree);
         last++, gap++) {
        mpz_set_ui(error, 0);
        for (size_t back = 0; back <= degree; back++)
            mpz_addmul(error, current[back], terms->items[last - back]);
        mpz_mod(error, error, prime);
        if (mpz_sgn(error) == 0)
            continue;
        for (size_t back = 0; back <= degree; back++)
            mpz_set(saved[back], current[back]);
        mpz_mul(factor, error, inverse);
        mpz_mod(factor, factor, prime);
        for (size_t back = 0; back <= earlier_degree; back++) {
            mpz_submul(current[back + gap], factor, earlier[back]);
            mpz_mod(current[back + gap], current[back + gap], prime);
        }
        if (2 * degree <= last) {
            mpz_t *const spare = earlier;
            earlier = saved;
            saved = spare;
            earlier_degree = degree;
            degree = last + 1 - degree;
            gap = 0;
            mpz_invert(inverse, error, prime);
        }
    }
    mpz_clears(error, inverse, factor, NULL);
    return degree;
}

/* No recurrence over the integers is shorter than the least one modulo a prime. So if that one
 * holds over the integers too, it is the least there. */
bool hl_find_recurrence(hl_context *context, const hl_numbers *terms, hl_numbers *polynomial) {
    static const uint32_t mersenne_exponents[] = {127, 521, 1279, 2281, 4423, 9689};
    const size_t room = terms->count + 1;
    hl_numbers scratch = {0};
    mpz_t prime;
    mpz_t number;
    mpz_inits(prime, number, NULL);
    bool holds = false;
    for (size_t choice = 0; !holds && choice < LENGTH_OF(mersenne_exponents); choice++) {
        mpz_ui_pow_ui(prime, 2, mersenne_exponents[choice]);
        mpz_sub_ui(prime, prime, 1);
        if (!hl_numbers_resize(context, &scratch, 0) ||
            !hl_numbers_resize(context, &scratch, 3 * room))
            break;
        const size_t degree = least_recurrence_modulo(
            context, terms, prime, scratch.items, scratch.items + room, scratch.items + 2 * room);
        if (2 * degree + 2 > terms->count || hl_failed(context) ||
            !hl_numbers_resize(context, polynomial, degree + 1))
            break;
        for (size_t power = 0; power <= degree; power++) {
            mpz_set(polynomial->items[power], scratch.items[degree - power]);
            if (mpz_tstbit(polynomial->items[power], mersenne_exponents[choice] - 1))
                mpz_sub(polynomial->items[power], polynomial->items[power], prime);
        }
        holds = true;
        for (size_t first = 0; holds && first + degree < terms->count; first++) {
            apply(polynomial, terms, first, number);
            holds = mpz_sgn(number) == 0;
        }
    }
    hl_numbers_resize(context, polynomial, holds ? polynomial->count : 0);
    hl_numbers_resize(context, &scratch, 0);
    mpz_clears(prime, number, NULL);
    return !hl_failed(context);
}

/* Writes the polynomial in powers of x minus the number. No root has a real part above the largest
 * root, so from there on no coefficient is negative; and where none is, no real root lies above. */
int hl_compare_root(hl_context *context, const hl_numbers *polynomial, const mpz_t numerator,
                    uint32_t shift) {
    const size_t degree = polynomial->count - 1;
    hl_numbers moved = {0};
    int zeros = hl_numbers_resize(context, &moved, degree + 1) ? 0 : -1;
    for (size_t power = 0; power < moved.count; power++)
        mpz_mul_2exp(moved.items[power], polynomial->items[power], shift * (degree - power));
    for (size_t done = 0; zeros >= 0 && done < degree && hl_add_work(context, degree); done++) {
        for (size_t power = degree; power-- > done;)
            mpz_addmul(moved.items[power], moved.items[power + 1], numerator);
        const int sign = mpz_sgn(moved.items[done]);
        zeros = sign < 0 ? -1 : zeros + (sign == 0 && (size_t)zeros == done);
    }
    hl_numbers_resize(context, &moved, 0);
    return zeros;
}

void hl_differentiate(hl_context *context, hl_numbers *polynomial) {
    for (size_t power = 1; power < polynomial->count; power++)
        mpz_mul_ui(polynomial->items[power - 1], polynomial->items[power], power);
    hl_numbers_resize(context, polynomial, polynomial->count - 1);
}

/* The remainder of a multiple of it, without a common factor in its coefficients. */
static bool reduce_by(hl_context *context, hl_numbers *rest, const hl_numbers *divisor) {
    const size_t degree = divisor->count - 1;
    while (rest->count > degree &&
           hl_add_work(context, rest->count * (1 + mpz_size(divisor->items[degree])))) {
        const size_t top = rest->count - 1;
        for (size_t power = 0; power < top && mpz_sgn(rest->items[top]); power++) {
            mpz_mul(rest->items[power], rest->items[power], divisor->items[degree]);
            if (power >= top - degree)
                mpz_submul(rest->items[power], rest->items[top],
                           divisor->items[power - (top - degree)]);
        }
        hl_numbers_resize(context, rest, top);
    }
    while (rest->count && mpz_sgn(rest->items[rest->count - 1]) == 0)
        hl_numbers_resize(context, rest, rest->count - 1);
    mpz_t factor;
    mpz_init(factor);
    for (size_t power = 0; power < rest->count; power++)
        mpz_gcd(factor, factor, rest->items[power]);
    for (size_t power = 0; power < rest->count; power++)
        mpz_divexact(rest->items[power], rest->items[power], factor);
    mpz_clear(factor);
    return !hl_failed(context);
}

/* Euclid's algorithm. */
bool hl_keep_common_factor(hl_context *context, hl_numbers *first, const hl_numbers *second) {
    hl_numbers other = {0};
    bool ok = hl_copy_numbers(context, &other, second);
    while (ok && other.count) {
        ok = reduce_by(context, first, &other);
        SWAP(hl_numbers, *first, other);
    }
    for (size_t power = 0; ok && power < first->count; power++)
        mpz_divexact(first->items[power], first->items[power], first->items[first->count - 1]);
    hl_numbers_resize(context, &other, 0);
    return ok;
}

bool hl_divide_out(hl_context *context, hl_numbers *polynomial, const hl_numbers *factor) {
    const size_t degree = factor->count - 1;
    for (size_t top = polynomial->count; top-- > degree;)
        for (size_t power = 0; power < degree; power++)
            mpz_submul(polynomial->items[top - degree + power], polynomial->items[top],
                       factor->items[power]);
    for (size_t power = degree; power < polynomial->count; power++)
        mpz_swap(polynomial->items[power - degree], polynomial->items[power]);
    return hl_numbers_resize(context, polynomial, polynomial->count - degree);
}

/* It tries x^n less its remainder by the polynomial, for ever larger n. */
bool hl_make_top_heavy(hl_context *context, hl_numbers *polynomial, const mpz_t x, size_t bits) {
    const size_t degree = polynomial->count - 1;
    hl_numbers rest = {0};
    mpz_t others;
    mpz_t top;
    mpz_inits(others, top, NULL);
    bool goes_on = degree && hl_numbers_resize(context, &rest, degree + 1);
    if (goes_on)
        mpz_set_si(rest.items[degree - 1], -1);
    mpz_pow_ui(top, x, degree);
    for (size_t n = degree; goes_on && n < 16 * degree + 256 && hl_add_work(context, degree); n++) {
        for (size_t index = degree; index > 0; index--)
            mpz_swap(rest.items[index], rest.items[index - 1]);
        mpz_set_ui(others, 0);
        for (size_t index = degree; index-- > 0;) {
            mpz_submul(rest.items[index], rest.items[degree], polynomial->items[index]);
            mpz_mul(others, others, x);
            (mpz_sgn(rest.items[index]) < 0 ? mpz_sub : mpz_add)(others, others, rest.items[index]);
            goes_on &= hl_number_fits(rest.items[index], bits);
        }
        mpz_set_ui(rest.items[degree], 0);
        if (goes_on && mpz_cmp(others, top) < 0 && hl_numbers_resize(context, &rest, n + 1)) {
            mpz_set_ui(rest.items[n], 1);
            SWAP(hl_numbers, rest, *polynomial);
            goes_on = false;
        }
        mpz_mul(top, top, x);
    }
    mpz_clears(others, top, NULL);
    hl_numbers_resize(context, &rest, 0);
    return !hl_failed(context);
}
