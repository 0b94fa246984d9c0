/* Measuring a class, on made-up curves with lower terms and noise; and roots that repeat. */
#include "proof/search/measure.h"
#include "proof/witness/witnesses.h"
#include "support.h"

#include <math.h>

typedef struct shape {
    double exponent;
    uint32_t log_power;
    hashlife_growth_class class;
} shape;

static hl_trend trend;

static void fill_trend(uint64_t *random, double (*curve)(double, shape), shape own) {
    const double constant = random_between(random, 100, 2000);
    mpz_t time;
    mpz_init(time);
    for (uint32_t index = 0; index < 120 * SAMPLES_PER_DOUBLING; index++) {
        hl_trend_time(index / SAMPLES_PER_DOUBLING, index % SAMPLES_PER_DOUBLING, time);
        const double own_time = mpz_get_d(time);
        const double value = constant + curve(own_time, own) + random_between(random, 0, 9);
        trend.points[index / SAMPLES_PER_DOUBLING][index % SAMPLES_PER_DOUBLING] =
            (hl_point){log2(own_time), log2(value)};
    }
    mpz_clear(time);
}

static double with_lower_terms(double time, shape own) {
    return pow(time, own.exponent) * pow(5 * log(time) + 20, own.log_power) +
           (own.exponent > 1 ? 50 * time : 0);
}

static void famous_rates_are_named_and_stay_so(void **state) {
    static const shape shapes[] = {
        {0, 1, HASHLIFE_GROWTH_LOGARITHMIC}, {1.0 / 3, 0, HASHLIFE_GROWTH_POWER},
        {0.5, 0, HASHLIFE_GROWTH_POWER},     {1, 0, HASHLIFE_GROWTH_LINEAR},
        {1, 1, HASHLIFE_GROWTH_OTHER},       {1.5, 0, HASHLIFE_GROWTH_POWER},
        {2, 0, HASHLIFE_GROWTH_QUADRATIC}};
    uint64_t random = seeded(280);
    for (uint32_t round = 0; round < rounds(LENGTH_OF(shapes)); round++) {
        const shape own = shapes[round % LENGTH_OF(shapes)];
        fill_trend(&random, with_lower_terms, own);
        for (trend.doublings = 36; trend.doublings <= 120; trend.doublings += 21) {
            const hl_measurement found = hl_measure_trend(&trend, &(hl_law){0});
            assert_int_equal(found.class, own.class);
            assert_true(found.exponent == own.exponent && found.log_power == own.log_power);
        }
    }
}

static double twice_logarithmic(double time, shape own) {
    return own.exponent * floor(log2(log2(time + 1)));
}

static void only_what_has_stopped_looks_bounded(void **state) {
    uint64_t random = seeded(281);
    for (uint32_t step = 0; step <= 10; step += 10) {
        fill_trend(&random, twice_logarithmic, (shape){.exponent = step});
        for (trend.doublings = 60; trend.doublings <= 120; trend.doublings += 12)
            assert_int_equal(hl_measure_trend(&trend, &(hl_law){0}).class,
                             step ? HASHLIFE_GROWTH_UNKNOWN : HASHLIFE_GROWTH_BOUNDED);
    }
}

/* After the first blocks, each pair counts as Fibonacci's numbers do, and feeds the next pair. */
static void an_irrational_root_may_repeat(void **state) {
    for (uint32_t pairs = 1; pairs <= 3; pairs++) {
        hashlife_universe *const universe = new_universe(false);
        hl_context *const context = &universe->engines.context;
        const uint32_t count = FIRST_BLOCKS + 2 * pairs;
        hl_tiling tiling = {0};
        hl_cycle *const cycle = &tiling.cycle;
        hl_numbers weights = {0};
        hl_text text = {0};
        hl_claim claim;
        hl_claim_init(&claim);
        mpz_init_set_ui(tiling.span, 1);
        assert_true(hl_numbers_resize(context, &weights, count) &&
                    hl_cycle_open(context, cycle, 2) && ARRAY_PUSH(context, &cycle->starts, 1) &&
                    ARRAY_PUSH(context, &cycle->starts, count));
        for (uint32_t row = 2; row < 2 * count; row++) {
            const uint32_t block = row / 2;
            const uint32_t children[] = {block < FIRST_BLOCKS ? FIRST_BLOCKS
                                         : block % 2          ? block + 1
                                                              : block - 1,
                                         block >= FIRST_BLOCKS && block % 2 ? block : 0,
                                         block >= FIRST_BLOCKS && block + 2 < count ? block + 2
                                                                                    : 0};
            mpz_set_ui(weights.items[block], 1);
            for (size_t index = 0; index < LENGTH_OF(children); index++)
                assert_true(!children[index] ||
                            ARRAY_PUSH(context, &cycle->met, ((hl_spot){children[index], 0, 0})));
            assert_true(hl_end_row(context, cycle) &&
                        (row % 2 || ARRAY_PUSH(context, &cycle->is_alive, true)));
        }
        assert_true(
            hl_spell_class(context, &tiling, &weights, (hl_choice){1, 0, false}, &claim, &text));
        assert_true(fabs(exp2(claim.exponent) - (1 + sqrt(5)) / 2) < 1e-8);
        assert_int_equal(claim.log_power, pairs - 1);
        hl_claim_clear(&claim);
        hl_numbers_resize(context, &weights, 0);
        ARRAY_FREE(context, &text);
        hl_cycle_free(context, cycle);
        mpz_clear(tiling.span);
        hashlife_universe_free(universe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(famous_rates_are_named_and_stay_so),
        cmocka_unit_test(only_what_has_stopped_looks_bounded),
        cmocka_unit_test(an_irrational_root_may_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
