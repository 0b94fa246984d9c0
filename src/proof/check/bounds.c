/* Bounds for every generation, from vectors that no digit multiplies by more, or by less, than some
 * rate. Each vector is moved until it fits, in whole numbers, so that it then fits exactly. */
#include "proof/check/digits.h"

#include <stdlib.h>

enum {
    /* Rates go in these parts of 1. */
    RATE_UNIT = 1 << 10,
    /* What a vector starts with. It has many divisors, so that small fractions come out whole. */
    WHOLE = 720720,
    /* Beyond these, a rate counts as not shown. */
    LARGEST_ENTRY_LOG = 36,
    SLOWEST_RISE = RATE_UNIT / 8 * 9,
    MOST_SWEEPS = 256,
    MOST_PAIRS = 1 << 20
};

typedef struct bounder {
    hl_context *context;
    const hl_digits *digits;
    const uint32_t *components;
    uint64_t *vector; /* by kind */
} bounder;

/* Unless it is whole, it is rounded outward to six decimals, so that it stays a bound. */
static double exponent_of(uint32_t rate, uint32_t base, bool is_upper) {
    const double error = 1e-9;
    for (uint32_t whole = 0, power = RATE_UNIT; whole <= 2; whole++, power *= base)
        if (rate == power)
            return whole;
    mpz_t number;
    mpz_init_set_ui(number, rate);
    const double logarithm = hl_number_logarithm(number) - __builtin_ctz(RATE_UNIT);
    mpz_set_ui(number, base);
    const double exponent = logarithm / hl_number_logarithm(number);
    mpz_clear(number);
    return (is_upper ? 1 + (int32_t)((exponent + error) * 1e6)
                     : (int32_t)((exponent - error) * 1e6)) /
           1e6;
}

/* ---- From above. The fastest component decides, since a line of descent meets each once. ---- */

typedef struct component {
    const uint64_t *members; /* the low halves are their kinds */
    size_t count;
} component;

/* The vector is zero outside the component, and is left all zero. */
static bool is_at_most(const bounder *work, component part, uint32_t rate) {
    for (size_t index = 0; index < part.count; index++)
        work->vector[(uint32_t)part.members[index]] = WHOLE;
    bool fits = false;
    uint64_t largest = 0;
    for (uint32_t sweep = 0; !fits && sweep < MOST_SWEEPS && !(largest >> LARGEST_ENTRY_LOG) &&
                             hl_add_work(work->context, part.count * work->digits->base / 16 + 1);
         sweep++) {
        fits = true;
        for (size_t index = 0; index < part.count && !(largest >> LARGEST_ENTRY_LOG); index++) {
            const uint32_t kind = (uint32_t)part.members[index];
            const uint64_t needed =
                (hl_extreme_sum(work->digits, work->vector, kind, true) * RATE_UNIT + rate - 1) /
                rate;
            fits &= needed <= work->vector[kind];
            work->vector[kind] = MAXIMUM(work->vector[kind], needed);
            largest = MAXIMUM(largest, needed);
        }
    }
    for (size_t index = 0; index < part.count; index++)
        work->vector[(uint32_t)part.members[index]] = 0;
    return fits;
}

/* Lists the pairs of different things in the component that two things, or else one, turn into
 * under this digit. Returns false if two are of one kind. */
static bool follow_pair(const bounder *work, const hl_matrix *matrix, const uint32_t pair[2],
                        hl_lists *pairs) {
    const uint32_t own = work->components[pair[0]];
    const bool is_single = pair[0] == pair[1];
    for (const hl_share *one = hl_row_begin(matrix, pair[0]); one < hl_row_end(matrix, pair[0]);
         one++) {
        if (work->components[one->kind] != own)
            continue;
        if (one->count > 1)
            return false;
        for (const hl_share *other = is_single ? one + 1 : hl_row_begin(matrix, pair[1]);
             other < hl_row_end(matrix, pair[1]); other++) {
            const uint32_t next[2] = {MINIMUM(one->kind, other->kind),
                                      MAXIMUM(one->kind, other->kind)};
            uint32_t number = 0;
            if (work->components[other->kind] == own &&
                (next[0] == next[1] || !hl_lists_add(work->context, pairs, next, 2, &number)))
                return false;
        }
    }
    return true;
}

/* Whether nothing in the component ever turns into two of one kind in it. Its count is then
 * bounded, which no vector shows of something that moves from one quarter into the next. */
static bool never_doubles(const bounder *work, component part) {
    hl_lists pairs = {0};
    bool holds = true;
    for (size_t index = 0; holds && index < part.count + pairs.ends.count; index++) {
        uint32_t pair[2];
        for (size_t side = 0; side < 2; side++)
            pair[side] = index < part.count
                             ? (uint32_t)part.members[index]
                             : hl_list_at(&pairs, (uint32_t)(index - part.count))[side];
        holds = pairs.ends.count < MOST_PAIRS && hl_add_work(work->context, 1);
        for (uint32_t digit = 0; holds && digit < work->digits->base; digit++)
            holds = follow_pair(work, &work->digits->matrices[digit], pair, &pairs);
    }
    hl_lists_free(work->context, &pairs);
    return holds;
}

static int compare_members(const void *first, const void *second) {
    const uint64_t one = *(const uint64_t *)first;
    const uint64_t other = *(const uint64_t *)second;
    return (one > other) - (one < other);
}

/* A square has base^2 squares in its image, so that rate needs no vector. */
static uint32_t greatest_rate(const bounder *work, uint64_t *members) {
    const size_t kinds = hl_kind_count(work->digits);
    const uint32_t base = work->digits->base;
    const uint32_t most = RATE_UNIT * base * base;
    for (size_t kind = 0; kind < kinds; kind++)
        members[kind] = (uint64_t)work->components[kind] << 32 | kind;
    qsort(members, kinds, sizeof *members, compare_members);
    uint32_t rate = RATE_UNIT;
    for (size_t first = 0, end = 0; first < kinds && rate < most; first = end) {
        while (end < kinds && members[end] >> 32 == members[first] >> 32)
            end++;
        const component part = {members + first, end - first};
        if (is_at_most(work, part, rate) || never_doubles(work, part))
            continue;
        uint32_t too_low = rate;
        for (rate = most; rate > too_low + 1;) {
            /* Mostly it is linear, so that and the rate just below are tried first. */
            const uint32_t linear = MINIMUM(RATE_UNIT * base, rate - 1);
            const uint32_t middle =
                too_low < linear && rate >= RATE_UNIT * base ? linear : (too_low + rate) / 2;
            *(is_at_most(work, part, middle) ? &rate : &too_low) = middle;
        }
    }
    return rate;
}

/* ---- From below ---- */

/* Whether every step from 1 on leads, within a few digits, to a kind that the vector counts. */
static bool is_always_reached(const bounder *work) {
    const hl_digits *const digits = work->digits;
    const size_t kinds = hl_kind_count(digits);
    for (bool grew = true; grew && hl_add_work(work->context, kinds * work->digits->base / 64);) {
        grew = false;
        for (uint32_t kind = 0; kind < kinds; kind++) {
            if (!work->vector[kind] && hl_extreme_sum(work->digits, work->vector, kind, false)) {
                work->vector[kind] = 1;
                grew = true;
            }
        }
    }
    for (size_t index = 0; index < digits->starts.count * (digits->base - 1); index++) {
        const hl_matrix *const matrix = &digits->matrices[1 + index % (digits->base - 1)];
        const size_t first = 4 * (size_t)digits->starts.items[index / (digits->base - 1)];
        const hl_share *share = hl_row_begin(matrix, first);
        const hl_share *const end = hl_row_end(matrix, first + FIRST_KINDS - 1);
        while (share < end && !work->vector[share->kind])
            share++;
        if (share == end)
            return false;
    }
    return true;
}

static bool is_at_least(const bounder *work, uint32_t rate) {
    const size_t kinds = hl_kind_count(work->digits);
    for (size_t kind = 0; kind < kinds; kind++)
        work->vector[kind] = work->digits->is_alive.items[kind / 4] ? WHOLE : 0;
    bool fits = false;
    for (uint32_t sweep = 0; !fits && sweep < MOST_SWEEPS &&
                             hl_add_work(work->context, kinds * work->digits->base / 64);
         sweep++) {
        fits = true;
        for (uint32_t kind = 0; kind < kinds; kind++) {
            const uint64_t allowed =
                work->vector[kind]
                    ? hl_extreme_sum(work->digits, work->vector, kind, false) * RATE_UNIT / rate
                    : 0;
            fits &= allowed >= work->vector[kind];
            work->vector[kind] = MINIMUM(work->vector[kind], allowed);
        }
    }
    return fits && is_always_reached(work);
}

/* 0 if not even a rate of 1 is shown. */
static uint32_t least_rate(const bounder *work, uint32_t greatest) {
    if (is_at_least(work, greatest))
        return greatest;
    uint32_t rate = SLOWEST_RISE;
    if (rate >= greatest || !is_at_least(work, rate))
        return is_at_least(work, RATE_UNIT) ? RATE_UNIT : 0;
    for (uint32_t too_high = greatest; too_high > rate + 1;) {
        const uint32_t middle = (rate + too_high) / 2;
        *(is_at_least(work, middle) ? &rate : &too_high) = middle;
    }
    return rate;
}

bool hl_derive_bounds(hl_context *context, const hl_digits *digits, hl_claim *claim) {
    const size_t kinds = hl_kind_count(digits);
    uint32_t *const components = hl_find_components(context, digits);
    uint64_t *const members = hl_allocate(context, kinds, sizeof *members);
    const bounder work = {context, digits, components,
                          hl_allocate(context, kinds, sizeof(uint64_t))};
    if (components && members && work.vector) {
        const uint32_t greatest = greatest_rate(&work, members);
        const uint32_t least = least_rate(&work, greatest);
        claim->upper_exponent = exponent_of(greatest, digits->base, true);
        claim->lower_exponent = least ? exponent_of(least, digits->base, false) : -1;
    }
    hl_free(context, work.vector);
    hl_free(context, members);
    hl_free(context, components);
    return !hl_failed(context);
}
