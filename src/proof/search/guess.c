#include "proof/search/guess.h"

enum { SHORTEST_LIST = 1 << 12, LONGEST_LIST = 1 << 22, FAR_CHECKS = 8 };

/* Newton's formula: p(r + nP) = p(r) + n (p(r+P) - p(r)) + c n(n-1)/2, the last at order 2. */
void hl_extrapolate(const hl_law *law, const int64_t *populations, mpz_t number) {
    mpz_t periods;
    mpz_t term;
    mpz_inits(periods, term, NULL);
    const int64_t *const first = populations + mpz_fdiv_q_ui(periods, number, law->period);
    mpz_bin_ui(number, periods, 2);
    hl_number_set(term, law->order == 2 ? law->difference : 0);
    mpz_mul(number, number, term);
    hl_number_set(term, first[law->period] - first[0]);
    mpz_addmul(number, periods, term);
    hl_number_set(term, first[0]);
    mpz_add(number, number, term);
    mpz_clears(periods, term, NULL);
}

void hl_guess_check(hl_guess *guess, const mpz_t distance, const mpz_t population) {
    const hl_law *const law = &guess->law;
    if (!law->period || mpz_cmp_ui(distance, law->start) < 0)
        return;
    mpz_t expected;
    mpz_init(expected);
    mpz_sub_ui(expected, distance, law->start);
    hl_extrapolate(law, guess->populations.items + law->start, expected);
    if (mpz_cmp(expected, population) != 0)
        guess->law = (hl_law){0};
    mpz_clear(expected);
}

static bool check_far(const hl_snapshot *start, uint32_t reach, hl_guess *guess) {
    hl_sampler sampler;
    mpz_t distance;
    gmp_randstate_t random;
    hl_sampler_open(&sampler, start);
    mpz_init(distance);
    gmp_randinit_lc_2exp_size(random, 64);
    bool ok = true;
    for (uint32_t check = 0; ok && guess->law.period && check < FAR_CHECKS; check++) {
        mpz_urandomb(distance, random, reach);
        mpz_setbit(distance, reach - 1);
        ok = hl_sample_at(&sampler, distance);
        hl_guess_check(guess, distance, sampler.population);
    }
    guess->reach = reach;
    if (!ok)
        guess->law = (hl_law){0};
    gmp_randclear(random);
    mpz_clear(distance);
    hl_sampler_close(&sampler);
    return ok;
}

static int64_t difference_at(const int64_t *from, const hl_law *law) {
    const int64_t first = from[law->period] - from[0];
    return law->order < 2 ? first : from[2 * law->period] - from[law->period] - first;
}

/* Given its order and period, completes the law that holds at the end of a list of populations,
 * which are below 2^60 and more in number than the law spans. */
static void fit_law(const int64_t *populations, size_t count, hl_law *law) {
    law->start = count - 1 - MAXIMUM(law->order, 1) * law->period;
    law->difference = law->order ? difference_at(populations + law->start, law) : 0;
    law->start++;
    while (law->start > 0 && difference_at(populations + law->start - 1, law) == law->difference)
        law->start--;
    for (uint32_t index = 0; index <= law->order; index++)
        law->first[index] = populations[law->start + index * law->period];
}

bool hl_read_law(hl_context *context, const hl_populations *list, hl_law *found) {
    const size_t count = list->count;
    for (size_t index = 0; index < count; index++)
        if (list->items[index] < 0)
            return true;
    for (uint32_t order = 0; order <= 2; order++) {
        for (size_t period = 1; (order + 2) * period <= count / 2; period++) {
            hl_law law = {.order = order, .period = period};
            fit_law(list->items, count, &law);
            if (law.start <= count / 2) {
                *found = law;
                return true;
            }
            if (!hl_add_work(context, (count - MAXIMUM(order, 1) * period - law.start) / 64))
                return false;
        }
    }
    return true;
}

bool hl_guess_law(const hl_snapshot *start, uint32_t reach, hl_guess *guess) {
    enum { LEAST_MARGIN_LOG = 4 };
    mpz_t zero;
    mpz_init(zero);
    bool ok = true;
    size_t count = SHORTEST_LIST;
    while (count <= guess->populations.count)
        count *= 4;
    for (; ok && !guess->law.period && count <= LONGEST_LIST &&
           count >> MINIMUM(reach - LEAST_MARGIN_LOG, 31) <= 1;
         count *= 4) {
        ok = hl_extend_populations(start, zero, count, &guess->populations) &&
             hl_read_law(start->engine->store.context, &guess->populations, &guess->law);
        /* No population falls for ever. */
        guess->law.period *= guess->law.difference >= 0;
        ok = ok && check_far(start, reach, guess);
    }
    mpz_clear(zero);
    return ok;
}
