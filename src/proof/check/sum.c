/* The least law of a sum of regular populations.
 *
 * Any difference of the sum obeys a linear recurrence no longer than the terms' lists together. So
 * a law that holds for that long holds for ever, however vast its period is. */
#include "proof/check/certificate.h"

enum { LONGEST_PERIOD_LOG = 40 };

typedef struct summer {
    hl_context *context;
    const hl_term *terms;
    size_t count;
    hl_populations early;     /* before the separation */
    uint64_t settled, length; /* the generations that decide */
    bool has_overflown;
} summer;

static int64_t add_product(summer *work, int64_t sum, int64_t first, int64_t second) {
    int64_t product = 0;
    work->has_overflown |= __builtin_mul_overflow(first, second, &product);
    work->has_overflown |= __builtin_add_overflow(sum, product, &sum);
    return sum;
}

/* By Newton's formula. */
static int64_t value_at(summer *work, const hl_term *term, uint64_t time) {
    const uint64_t period = term->law.period;
    if (time < term->values.count)
        return term->values.items[time];
    const int64_t turns = (int64_t)((time - term->law.start) / period);
    const int64_t *const first = term->values.items + time - (uint64_t)turns * period;
    const int64_t gain = term->law.order ? first[period] - first[0] : 0;
    const int64_t value = add_product(work, first[0], turns, gain);
    const int64_t rise = term->law.order == 2 ? first[2 * period] - first[period] - gain : 0;
    const int64_t odd = (turns - 1) | 1;
    return add_product(work, value, add_product(work, 0, rise, odd), turns / 2);
}

static int64_t population_at(summer *work, uint64_t time) {
    if (time < work->early.count)
        return work->early.items[time];
    int64_t total = 0;
    for (size_t index = 0; index < work->count; index++)
        total = add_product(work, total, 1,
                            value_at(work, &work->terms[index], time - work->early.count));
    return total;
}

static int64_t difference_at(summer *work, const hl_law *law, uint64_t time) {
    const int64_t next = population_at(work, time + law->period);
    const int64_t first = add_product(work, next, -1, population_at(work, time));
    if (law->order < 2)
        return first;
    const int64_t second = add_product(work, population_at(work, time + 2 * law->period), -1, next);
    return add_product(work, second, -1, first);
}

/* Given the order and the period, sets the difference. */
static bool holds(summer *work, hl_law *law) {
    law->difference = law->order ? difference_at(work, law, work->settled) : 0;
    for (uint64_t time = work->settled; time <= work->settled + work->length; time++)
        if (difference_at(work, law, time) != law->difference ||
            !hl_add_work(work->context, time % 16 ? 0 : work->count))
            return false;
    return true;
}

/* The periods that hold are the multiples of the least, whose primes are the terms'. */
static void reduce(summer *work, uint64_t longest, hl_law *law) {
    for (uint64_t divisor = 2; divisor <= longest; divisor++) {
        for (hl_law shorter = *law; law->period % divisor == 0; *law = shorter) {
            shorter.period /= divisor;
            if (!holds(work, &shorter))
                break;
        }
    }
    law->start = work->settled;
    while (law->start > 0 && difference_at(work, law, law->start - 1) == law->difference)
        law->start--;
    for (uint32_t index = 0; index <= law->order; index++)
        law->first[index] = population_at(work, law->start + index * law->period);
}

/* The period is 0 if none is found. */
static hl_law least_law(summer *work, uint32_t order) {
    uint64_t longest = 1;
    LOCAL_NUMBER(period);
    mpz_set_ui(period, 1);
    work->settled = work->early.count;
    for (size_t index = 0; index < work->count; index++) {
        const hl_law *const own = &work->terms[index].law;
        work->settled = MAXIMUM(work->settled, work->early.count + own->start);
        work->length += (own->order + 1) * own->period;
        longest = MAXIMUM(longest, own->period);
        mpz_lcm_ui(period, period, (unsigned long)own->period);
    }
    const bool fits = hl_number_fits(period, LONGEST_PERIOD_LOG);
    hl_law law = {.order = order, .period = fits ? (uint64_t)hl_number_get(period) : 0};
    /* Linear growth whose gain depends on the phase has a second difference of 0. */
    law.order += fits && order == 1 && !holds(work, &law);
    if (!fits || !holds(work, &law))
        return (hl_law){0};
    reduce(work, longest, &law);
    return work->has_overflown || hl_failed(work->context) ? (hl_law){0} : law;
}

typedef ARRAY(hl_term) term_list;

/* Adds so many copies of a term, which it takes over. Lists the values of its cells if it has none.
 * Terms of one shape are kept as one. */
static bool add_term(world *space, term_list *sum, hl_term term, square *cells, uint32_t copies) {
    const hl_law *const law = &term.law;
    if (law->period && !term.values.count)
        hl_list_populations(space, cells, law->start + (law->order + 1) * law->period,
                            &term.values);
    hl_term *like = sum->items;
    size_t left = sum->count;
    for (; left && (like->law.order != law->order || like->law.period != law->period ||
                    like->law.start != law->start);
         left--)
        like++;
    bool ok = law->period && term.values.count;
    for (size_t time = 0; ok && time < term.values.count; time++) {
        int64_t *const value = &term.values.items[time];
        ok = !__builtin_mul_overflow(*value, copies, value) &&
             !(left &&
               __builtin_add_overflow(like->values.items[time], *value, &like->values.items[time]));
    }
    if (left || !ok || !ARRAY_PUSH(space->context, sum, term))
        ARRAY_FREE(space->context, &term.values);
    return ok && !hl_failed(space->context);
}

/* Its period is made the least, since those of several terms multiply. */
static bool add_tiling(hl_certificate *proof, const hl_tiling *tiling, term_list *sum) {
    hl_context *const context = proof->space.context;
    hl_series series = {.order = (uint32_t)MINIMUM(tiling->claim.exponent, 2)};
    hl_term term = {0};
    if (hl_check_series(&proof->file, &tiling->cycle, &series) &&
        hl_term_of(&proof->space, tiling, &series, &term) && term.values.count &&
        proof->derived.method == METHOD_SEPARATION) {
        const hl_law least =
            least_law(&(summer){.context = context, .terms = &term, .count = 1}, series.order);
        term.law.period = least.period;
        term.values.count = (size_t)(term.law.start + (series.order + 1) * least.period);
    }
    hl_inventories_free(context, &series.list);
    return add_term(&proof->space, sum, term, tiling->tiles.items[1], tiling->copies);
}

bool hl_check_law(hl_certificate *proof) {
    hl_lines *const file = &proof->file;
    hl_claim *const derived = &proof->derived;
    if (!hl_line_is(file, "laws"))
        return !hl_failed(file->context);
    world *const space = &proof->space;
    term_list sum = {0};
    size_t done = 0;
    bool has_all =
        derived->method != METHOD_FINITE_GRID && mpz_cmp_ui(derived->after, LONGEST_HORIZON) <= 0;
    for (hl_next_line(file); done < proof->tilings.count && hl_line_is(file, REGULAR_LINE); done++)
        has_all &= add_tiling(proof, &proof->tilings.items[done], &sum);
    has_all &= done == proof->tilings.count;
    for (size_t index = 0; has_all && index < proof->parts.count; index++) {
        const hl_periodic_part part = proof->parts.items[index];
        has_all = add_term(space, &sum, (hl_term){.law.period = part.period}, part.cells, 1);
    }
    summer work = {.context = file->context, .terms = sum.items, .count = sum.count};
    const uint64_t after = mpz_get_ui(derived->after);
    if (has_all && after)
        hl_list_populations(space, proof->squares.items[proof->start], after, &work.early);
    if (has_all && work.early.count == after)
        derived->law = least_law(&work, (uint32_t)MINIMUM(derived->exponent, 2));
    while (sum.count--)
        ARRAY_FREE(file->context, &sum.items[sum.count].values);
    ARRAY_FREE(file->context, &sum);
    ARRAY_FREE(file->context, &work.early);
    return !hl_failed(file->context);
}
