#include "growth/guess.h"

#include "advance/advance.h"
#include "analysis/curve.h"
#include "analysis/summary.h"
#include "geometry/measure.h"
#include "store/collect.h"
#include "store/held.h"
#include "verify/blocks.h"

#include <stdlib.h>

enum { SHORTEST_LIST = 1 << 12, LONGEST_LIST = 1 << 22, FAR_CHECKS = 8, LONGEST_POPULATION = 18 };

static bool count_cells(hl_store *store, hl_tree tree, mpz_t population) {
    hl_outline outline;
    const bool ok = hl_outline_tree(store, tree, &outline) &&
                    hl_measure_sum(store, &outline, hl_count_cells, 0, population);
    hl_outline_free(store->context, &outline);
    return ok;
}

bool hl_population_of(hl_engine *engine, const hl_tree *tree, mpz_t population) {
    return WITH_RECOVERY(&engine->store, count_cells(&engine->store, *tree, population));
}

/* Newton's formula: p(r + nP) = p(r) + n (p(r+P) - p(r)) + c n(n-1)/2, the last at order 2. */
void hl_guess_check(hl_guess *guess, const mpz_t distance, const mpz_t population) {
    const hl_law *const law = &guess->law;
    if (!law->period || mpz_cmp_ui(distance, law->start) < 0)
        return;
    mpz_t turns;
    mpz_t sum;
    mpz_t number;
    mpz_inits(turns, sum, number, NULL);
    mpz_sub_ui(turns, distance, law->start);
    const int64_t *const first =
        guess->populations.items + law->start + mpz_fdiv_q_ui(turns, turns, law->period);
    mpz_bin_ui(sum, turns, 2);
    hl_number_set(number, law->order == 2 ? law->difference : 0);
    mpz_mul(sum, sum, number);
    hl_number_set(number, first[law->period] - first[0]);
    mpz_addmul(sum, turns, number);
    hl_number_set(number, first[0]);
    mpz_add(sum, sum, number);
    if (mpz_cmp(sum, population) != 0)
        guess->law = (hl_law){0};
    mpz_clears(turns, sum, number, NULL);
}

static bool check_far(const hl_snapshot *start, uint32_t reach, hl_guess *guess) {
    hl_held later;
    mpz_t distance;
    mpz_t population;
    gmp_randstate_t random;
    hl_hold(&start->engine->store, &later, EMPTY_TREE);
    mpz_inits(distance, population, NULL);
    gmp_randinit_lc_2exp_size(random, 64);
    bool ok = true;
    for (uint32_t check = 0; ok && guess->law.period && check < FAR_CHECKS; check++) {
        mpz_urandomb(distance, random, reach);
        mpz_setbit(distance, reach - 1);
        later.tree = start->tree;
        ok = hl_advance(start->engine, &later.tree, start->generation, distance) &&
             hl_population_of(start->engine, &later.tree, population);
        hl_guess_check(guess, distance, population);
    }
    if (!ok)
        guess->law = (hl_law){0};
    gmp_randclear(random);
    mpz_clears(distance, population, NULL);
    hl_release(&start->engine->store, &later);
    return ok;
}

/* A population too large for the list is stored as -1. */
static bool add_sample(const hashlife_sample *sample, void *data) {
    hl_guess *const guess = data;
    guess->populations.items[guess->populations.count++] =
        strlen(sample->population) <= LONGEST_POPULATION ? strtoll(sample->population, NULL, 10)
                                                         : -1;
    return true;
}

static bool extend_list(const hl_snapshot *start, size_t count, hl_guess *guess) {
    hl_store *const store = &start->engine->store;
    hl_schedule schedule;
    hl_schedule_init(&schedule);
    mpz_add_ui(schedule.from, start->generation, guess->populations.count);
    mpz_add_ui(schedule.to, start->generation, count - 1);
    mpz_set_ui(schedule.step, 1);
    const bool ok = WITH_RECOVERY(store, ARRAY_RESERVE(store->context, &guess->populations,
                                                       count - guess->populations.count)) &&
                    hl_schedule_plan(store->context, &schedule, 0, false) &&
                    hl_curve(start, &schedule, SUMMARY_POPULATION, add_sample, guess);
    hl_schedule_clear(&schedule);
    return ok;
}

/* The least order, then the least period, that fits the second half of the list twice over. */
static bool fit(hl_context *context, hl_guess *guess) {
    const size_t count = guess->populations.count;
    for (size_t index = 0; index < count; index++)
        if (guess->populations.items[index] < 0)
            return true;
    for (uint32_t order = 0; order <= 2; order++) {
        for (size_t period = 1; (order + 2) * period <= count / 2; period++) {
            hl_law law = {.order = order, .period = period};
            hl_fit_law(guess->populations.items, count, &law);
            if (law.start <= count / 2 && law.difference >= (order == 1)) {
                guess->law = law;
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
    bool ok = true;
    size_t count = SHORTEST_LIST;
    while (count <= guess->populations.count)
        count *= 4;
    for (; ok && !guess->law.period && count <= LONGEST_LIST &&
           count >> MINIMUM(reach - LEAST_MARGIN_LOG, 31) <= 1;
         count *= 4)
        ok = extend_list(start, count, guess) && fit(start->engine->store.context, guess) &&
             check_far(start, reach, guess);
    return ok;
}
