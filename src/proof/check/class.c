/* The class of growth along one sequence of generations.
 *
 * The weight of a kind one level up is a sum of weights. So they follow a linear recurrence, and so
 * do the populations. Its largest root is the growth with each digit. */
#include "base/random.h"
#include "proof/check/digits.h"

/* A longer recurrence is not sought. */
enum { MOST_TERMS = 8192 };

typedef struct climber {
    hl_context *context;
    const hl_ladder *ladder;
    hl_numbers weights, spare;
    bool **matters; /* by level and kind: whether its weight is ever part of a term */
} climber;

static void add_row(const climber *work, const hl_matrix *matrix, size_t kind, mpz_t sum) {
    for (const hl_share *share = hl_row_begin(matrix, kind); share < hl_row_end(matrix, kind);
         share++)
        mpz_addmul_ui(sum, work->weights.items[share->kind], share->count);
}

/* Replaces the weights below a level by its own; by 0 for those that do not matter. */
static bool climb(climber *work, size_t level) {
    const hl_matrix *const matrix = &work->ladder->repeated[level];
    const size_t kinds = matrix->ends.count;
    if (!hl_numbers_resize(work->context, &work->spare, kinds))
        return false;
    size_t limbs = 0;
    for (size_t kind = 0; kind < kinds; kind++) {
        mpz_ptr sum = work->spare.items[kind];
        if (mpz_sgn(sum))
            mpz_set_ui(sum, 0);
        if (work->matters[level][kind])
            add_row(work, matrix, kind, sum);
        limbs += mpz_size(sum) + 4 * (size_t)work->matters[level][kind];
    }
    const hl_numbers old = work->weights;
    work->weights = work->spare;
    work->spare = old;
    /* GMP cannot fail politely, so make sure of room for the next ones. */
    return (hl_memory_left(work->context) / 3 / sizeof(mp_limb_t) >= limbs ||
            hl_fail_memory_limit(work->context)) &&
           hl_add_work(work->context, limbs / 8 + 1);
}

static bool mark_row(const hl_matrix *matrix, size_t kind, bool *marks) {
    bool grew = false;
    for (const hl_share *share = hl_row_begin(matrix, kind); share < hl_row_end(matrix, kind);
         share++) {
        grew |= !marks[share->kind];
        marks[share->kind] = true;
    }
    return grew;
}

static bool find_what_matters(climber *work) {
    const hl_ladder *const ladder = work->ladder;
    const size_t zoom = ladder->zoom;
    work->matters = hl_allocate(work->context, zoom, sizeof *work->matters);
    if (!work->matters)
        return false;
    for (size_t level = 0; level < zoom; level++)
        work->matters[level] =
            hl_allocate(work->context, ladder->repeated[level].ends.count, sizeof(bool));
    for (size_t level = 0, idle = 0; !hl_failed(work->context) && idle < zoom;
         level = (level + 1) % zoom) {
        const hl_matrix *const matrix = &ladder->repeated[level];
        bool *const below = work->matters[(level + 1) % zoom];
        bool grew = false;
        for (size_t index = 0; index < ladder->first_count; index++)
            grew |= mark_row(&ladder->leading[level], ladder->first_kind + index, below);
        for (size_t kind = 0; kind < matrix->ends.count; kind++)
            grew |= work->matters[level][kind] && mark_row(matrix, kind, below);
        idle = grew ? 0 : idle + 1;
        hl_add_work(work->context, matrix->ends.count / 16);
    }
    return !hl_failed(work->context);
}

/* Adds a multiple of the first weights to the current ones, after making those zero if asked. */
static bool add_first(climber *work, const mpz_t multiple, bool from_zero) {
    const hl_numbers *const first = work->ladder->weights;
    if ((from_zero && !hl_numbers_resize(work->context, &work->weights, 0)) ||
        !hl_numbers_resize(work->context, &work->weights, first->count))
        return false;
    for (size_t kind = 0; kind < first->count; kind++)
        if (work->matters[0][kind] && mpz_sgn(first->items[kind]))
            mpz_addmul(work->weights.items[kind], first->items[kind], multiple);
    return true;
}

/* Climbs through all levels once. Appends a term for each, unless `terms` is NULL. */
static bool climb_cycle(climber *work, hl_numbers *terms) {
    const hl_ladder *const ladder = work->ladder;
    for (size_t level = ladder->zoom; level-- > 0;) {
        if (terms && !hl_numbers_resize(work->context, terms, terms->count + 1))
            return false;
        for (size_t index = 0; terms && index < ladder->first_count; index++)
            add_row(work, &ladder->leading[level], ladder->first_kind + index,
                    terms->items[terms->count - 1]);
        if (!climb(work, level))
            return false;
    }
    return true;
}

/* Whether the weights of every kind, a cycle apart, follow the recurrence. By Horner's rule. */
static bool holds_for_all(climber *work, const hl_numbers *polynomial) {
    bool holds = add_first(work, polynomial->items[polynomial->count - 1], true);
    for (size_t power = polynomial->count - 1; holds && power-- > 0;)
        holds = climb_cycle(work, NULL) && add_first(work, polynomial->items[power], false);
    for (size_t kind = 0; holds && kind < work->weights.count; kind++)
        holds = mpz_sgn(work->weights.items[kind]) == 0;
    return holds;
}

/* Lists the populations up to so many cycles, and a mixture of all weights for each cycle. It goes
 * on from the mixtures that are there. */
static bool list_terms(climber *work, size_t cycles, hl_numbers *terms, hl_numbers *mixtures) {
    hl_context *const context = work->context;
    size_t turn = mixtures->count;
    mpz_t one;
    mpz_init_set_ui(one, 1);
    bool ok = (turn || (hl_numbers_resize(context, terms, 0) && add_first(work, one, true))) &&
              hl_numbers_resize(context, mixtures, cycles);
    for (; ok && turn < cycles; turn++) {
        uint64_t random = 1;
        for (size_t kind = 0; kind < work->weights.count; kind++)
            mpz_addmul_ui(mixtures->items[turn], work->weights.items[kind], hl_random(&random));
        ok = climb_cycle(work, terms);
    }
    mpz_clear(one);
    return ok;
}

/* Guesses a recurrence for all weights from their mixture, and checks it. The populations then have
 * one of less than half as many terms as are listed, so the least that fits those is theirs. */
static bool find_least_recurrence(climber *work, hl_numbers *terms, hl_numbers *polynomial) {
    hl_context *const context = work->context;
    hl_numbers mixtures = {0};
    bool found = false;
    for (size_t cycles = 12;
         !found && cycles * work->ladder->zoom <= MOST_TERMS && !hl_failed(context);
         cycles += cycles / 2)
        found = list_terms(work, cycles, terms, &mixtures) &&
                hl_find_recurrence(context, &mixtures, polynomial) && polynomial->count &&
                hl_numbers_resize(context, &mixtures, 0) && holds_for_all(work, polynomial);
    hl_numbers_resize(context, &mixtures, 0);
    return found && hl_find_recurrence(context, terms, polynomial) && polynomial->count;
}

/* The limit of term n over 2^(power * (n + offset)), where 2^power is a simple root, if the other
 * roots are smaller. The polynomial without that root takes just their part out of the terms. */
static void find_coefficient(hl_context *context, hl_numbers *polynomial, const hl_numbers *terms,
                             uint32_t power, uint32_t offset, mpq_t coefficient) {
    hl_divide_out(context, polynomial, 1U << power);
    if (!hl_roots_are_within(context, polynomial, power))
        return;
    hl_apply(polynomial, terms, 0, mpq_numref(coefficient));
    mpz_ptr divisor = mpq_denref(coefficient);
    mpz_set_ui(divisor, 0);
    for (size_t index = polynomial->count; index-- > 0;) {
        mpz_mul_2exp(divisor, divisor, power);
        mpz_add(divisor, divisor, polynomial->items[index]);
    }
    mpz_mul_2exp(divisor, divisor, (mp_bitcnt_t)power * offset);
    mpq_canonicalize(coefficient);
}

enum { PRECISION = 30 };

/* Whether its sign at below / 2^PRECISION is not that far above, so that a root lies between. */
static bool changes_sign_above(const hl_numbers *polynomial, const mpz_t below) {
    mpz_t value;
    mpz_t term;
    mpz_inits(value, term, NULL);
    for (size_t power = polynomial->count; power-- > 0;) {
        mpz_mul_2exp(term, polynomial->items[power], PRECISION * (polynomial->count - 1 - power));
        mpz_addmul(term, value, below);
        mpz_swap(value, term);
    }
    const bool changes = mpz_sgn(value) * mpz_sgn(polynomial->items[polynomial->count - 1]) < 0;
    mpz_clears(value, term, NULL);
    return changes;
}

/* If derivative m has no root above a number, the polynomial has at most m there (Rolle). And if
 * the earlier derivatives share one, it is that one, m times. Gives m - 1. */
static uint32_t count_repeats(hl_context *context, hl_numbers *polynomial, const mpz_t below) {
    hl_numbers shared = {0};
    uint32_t repeats = 0;
    while (hl_keep_common_factor(context, &shared, polynomial)) {
        hl_differentiate(context, polynomial);
        if (hl_compare_root(context, polynomial, below, PRECISION) == 0 || shared.count < 2)
            break;
        repeats++;
    }
    const bool is_shown = !hl_failed(context) && changes_sign_above(&shared, below);
    hl_numbers_resize(context, &shared, 0);
    return is_shown ? repeats : UNKNOWN_LOG_POWER;
}

/* For a largest root that is not 1, the base or its square. Bisects for it. */
static void describe_power(hl_context *context, hl_numbers *polynomial, uint32_t base,
                           hl_claim *claim) {
    mpz_t below;
    mpz_init_set_ui(below, base);
    const double digit_bits = hl_number_logarithm(below);
    mpz_set_ui(below, 0);
    for (uint32_t bit = PRECISION + 32 - (uint32_t)__builtin_clz(base * base - 1); bit-- > 0;) {
        mpz_setbit(below, bit);
        if (hl_compare_root(context, polynomial, below, PRECISION) >= 0)
            mpz_clrbit(below, bit);
    }
    claim->exponent = (hl_number_logarithm(below) - PRECISION) / digit_bits;
    claim->log_power = count_repeats(context, polynomial, below);
    claim->class = claim->log_power == 0                   ? HASHLIFE_GROWTH_POWER
                   : claim->log_power == UNKNOWN_LOG_POWER ? HASHLIFE_GROWTH_UNKNOWN
                                                           : HASHLIFE_GROWTH_OTHER;
    mpz_clear(below);
}

/* A largest root r that occurs m times means terms of about r^n * n^(m-1). */
static void classify(hl_context *context, const hl_ladder *ladder, hl_numbers *polynomial,
                     const hl_numbers *terms, hl_claim *claim) {
    mpz_t root;
    mpz_init_set_ui(root, 1);
    uint32_t power = 0;
    int times = hl_compare_root(context, polynomial, root, 0);
    while (times < 0 && power < 2) {
        mpz_ui_pow_ui(root, ladder->base, ++power);
        times = hl_compare_root(context, polynomial, root, 0);
    }
    mpz_clear(root);
    if (hl_failed(context) || (power == 0 && times <= 1))
        return;
    claim->is_unbounded = true;
    claim->exponent = power;
    claim->log_power = (uint32_t)MAXIMUM(times - 1, 0);
    claim->class = power == 0 && times == 2 ? HASHLIFE_GROWTH_LOGARITHMIC : HASHLIFE_GROWTH_OTHER;
    if (times == 0) {
        describe_power(context, polynomial, ladder->base, claim);
    } else if (times == 1) {
        claim->class = power == 1 ? HASHLIFE_GROWTH_LINEAR : HASHLIFE_GROWTH_QUADRATIC;
        if (ladder->first_power)
            find_coefficient(context, polynomial, terms, power, ladder->first_power,
                             claim->coefficient);
    }
}

bool hl_derive_class(hl_context *context, const hl_ladder *ladder, hl_claim *claim) {
    climber work = {.context = context, .ladder = ladder};
    hl_numbers terms = {0};
    hl_numbers polynomial = {0};
    if (find_what_matters(&work) && find_least_recurrence(&work, &terms, &polynomial))
        classify(context, ladder, &polynomial, &terms, claim);
    for (size_t level = 0; work.matters && level < ladder->zoom; level++)
        hl_free(context, work.matters[level]);
    hl_free(context, work.matters);
    hl_numbers *const all[] = {&work.weights, &work.spare, &terms, &polynomial};
    for (size_t index = 0; index < LENGTH_OF(all); index++)
        hl_numbers_resize(context, all[index], 0);
    return !hl_failed(context);
}
