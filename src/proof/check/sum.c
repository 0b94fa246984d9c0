/* The law of a sum of populations that each have one.
 *
 * Any difference of the sum obeys a linear recurrence no longer than the terms' lists together. So
 * a law that holds for that long holds for ever, however vast its period is. */
#include "proof/check/law.h"

enum { LONGEST_PERIOD_LOG = 40 };

static uint64_t deciding_length(const hl_law *law) {
    return law->start + (law->order + 1) * law->period;
}

bool hl_sum_add(world *space, hl_sum *sum, square *cells, hl_law law, uint64_t copies) {
    hl_context *const context = space->context;
    hl_term term = {.law = law};
    sum->is_lost |= !law.period || law.period > LONGEST_HORIZON;
    if (!sum->is_lost)
        hl_list_populations(space, cells, deciding_length(&law), &term.values);
    sum->is_lost |= !term.values.count;
    hl_term *like = sum->terms.items;
    size_t left = sum->terms.count;
    for (; left && (like->law.order != law.order || like->law.period != law.period ||
                    like->law.start != law.start);
         left--)
        like++;
    for (size_t time = 0; time < term.values.count; time++) {
        int64_t *const value = &term.values.items[time];
        sum->is_lost |= __builtin_mul_overflow(*value, copies, value) ||
                        (left && __builtin_add_overflow(like->values.items[time], *value,
                                                        &like->values.items[time]));
    }
    if (left || sum->is_lost || !ARRAY_PUSH(context, &sum->terms, term))
        ARRAY_FREE(context, &term.values);
    return !hl_failed(context);
}

void hl_sum_free(hl_context *context, hl_sum *sum) {
    for (size_t index = 0; index < sum->terms.count; index++)
        ARRAY_FREE(context, &sum->terms.items[index].values);
    ARRAY_FREE(context, &sum->terms);
}

typedef struct summer {
    hl_context *context;
    const hl_sum *sum;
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
    for (size_t index = 0; index < work->sum->terms.count; index++)
        total =
            add_product(work, total, 1,
                        value_at(work, &work->sum->terms.items[index], time - work->early.count));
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
            !hl_add_work(work->context, time % 16 ? 0 : work->sum->terms.count))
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

bool hl_derive_sum_law(world *space, const hl_sum *sum, square *start, uint64_t after,
                       uint32_t order, hl_law *law) {
    summer work = {.context = space->context, .sum = sum, .settled = after};
    uint64_t longest = 1;
    mpz_t period;
    mpz_init_set_ui(period, 1);
    for (size_t index = 0; index < sum->terms.count; index++) {
        const hl_law *const own = &sum->terms.items[index].law;
        work.settled = MAXIMUM(work.settled, after + own->start);
        work.length += (own->order + 1) * own->period;
        longest = MAXIMUM(longest, own->period);
        mpz_lcm_ui(period, period, (unsigned long)own->period);
    }
    if (!sum->is_lost && hl_number_fits(period, LONGEST_PERIOD_LOG) &&
        hl_list_populations(space, start, after, &work.early) && work.early.count == after) {
        hl_law found = {.order = order, .period = (uint64_t)hl_number_get(period)};
        /* Linear growth whose gain depends on the phase has a second difference of 0. */
        found.order += order == 1 && !holds(&work, &found);
        if (holds(&work, &found)) {
            reduce(&work, longest, &found);
            *law = work.has_overflown || hl_failed(work.context) ? *law : found;
        }
    }
    mpz_clear(period);
    ARRAY_FREE(work.context, &work.early);
    return !hl_failed(work.context);
}
