/* Every family of rules on every kind of grid, against the plain reference. */
#include "automaton.h"
#include "engine/grid/cover.h"
#include "engine/step/step.h"

static const char surfaces[] = "PTKCS";

static hashlife_universe *universe_for_round(uint32_t round) {
    size_t kernels = 0;
    while (hashlife_kernel_name(kernels))
        kernels++;
    hashlife_universe *const universe = new_universe(round % 7 == 6);
    assert_ok(universe,
              hashlife_set_kernel(universe, hashlife_kernel_name(round % MAXIMUM(kernels, 1))));
    return universe;
}

static void assert_state_counts(hashlife_pattern *pattern, const grid *cells) {
    for (uint32_t state = 1; state < hashlife_state_count(pattern); state++) {
        int64_t expected = 0;
        for (int32_t index = 0; index < cells->width * cells->height; index++)
            expected += cells->cells[index] == state;
        const char *count = "";
        assert_ok(pattern->universe, hashlife_state_population(pattern, state, &count));
        assert_int_equal(strtoll(count, NULL, 10), expected);
    }
}

static void follow(uint32_t round, uint64_t *random, const automaton *rule, int32_t soup_side,
                   int32_t longest_step) {
    hashlife_universe *const universe = universe_for_round(round);
    grid cells = automaton_soup(random, rule, soup_side);
    uint64_t generation = random_bits(random) % 2;
    hashlife_pattern *pattern = grid_to_pattern(universe, &cells, rule->name, generation);
    for (uint32_t step = 0; step < 3; step++) {
        const int32_t distance = random_between(random, 1, step ? longest_step : 3);
        for (int32_t done = 0; done < distance; done++)
            automaton_step(rule, &cells, generation++);
        pattern = advanced_by(pattern, (uint64_t)distance);
        assert_pattern_is(pattern, &cells);
    }
    assert_state_counts(pattern, &cells);
    grid_free(&cells);
    hashlife_universe_free(universe);
}

static void every_family_on_the_plane(void **state) {
    uint64_t random = seeded(10);
    for (uint32_t round = 0; round < rounds(12 * KINDS); round++) {
        const automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        follow(round, &random, &rule, 40, 40);
    }
}

static void every_family_on_every_grid(void **state) {
    uint64_t random = seeded(11);
    for (uint32_t round = 0; round < rounds(6 * 5 * KINDS); round++) {
        automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        bound_automaton(&random, &rule, surfaces[round % 5], round % 4 ? 40 : 130);
        follow(round, &random, &rule, 130, 50);
    }
}

/* Long enough for periods to be skipped and leaps to be tried. */
static void long_runs_on_small_grids(void **state) {
    uint64_t random = seeded(12);
    for (uint32_t round = 0; round < rounds(2 * 5 * KINDS); round++) {
        automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        bound_automaton(&random, &rule, surfaces[round % 5], 12);
        follow(round % 6, &random, &rule, 12, rule.width && rule.height ? 2500 : 300);
    }
}

/* A leap is abandoned at will, so its parts are checked here, where they must run. */
static void unrolled_squares_evolve_as_their_grids(void **state) {
    uint64_t random = seeded(13);
    mpz_t distance;
    mpz_init(distance);
    for (uint32_t round = 0; round < rounds(80); round++) {
        automaton rule = random_automaton(&random, round % 3 ? KIND_LIFE_LIKE : KIND_GENERATIONS);
        bound_automaton(&random, &rule, surfaces[1 + round % 4], 30);
        hashlife_universe *const universe = new_universe(false);
        grid cells = automaton_soup(&random, &rule, 30);
        hashlife_pattern *const pattern = grid_to_pattern(universe, &cells, rule.name, 0);
        hl_engine *const engine = pattern->snapshot.engine;
        hl_tree *const tree = &pattern->snapshot.tree;
        const uint32_t level = rule.width && rule.height ? 9 : 10;
        mpz_set_si(distance, random_between(&random, 1, 100));
        assert_true(hl_cover_square(&engine->store, &engine->rule.grid, tree, level));
        assert_true(hl_step_centre(engine, tree, (hl_jump){.generations = distance}));
        assert_true(hl_crop_to_grid(&engine->store, &engine->rule.grid, tree));
        for (uint64_t generation = 0; generation < mpz_get_ui(distance); generation++)
            automaton_step(&rule, &cells, generation);
        assert_pattern_is(pattern, &cells);
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
    mpz_clear(distance);
}

static void far_jumps_land_where_arithmetic_says(void **state) {
    /* The glider starts at (-1, -1) and moves 25 * 10^16 cells along both axes. */
    static const char *const cases[][2] = {
        {"B3/S23:T1000,600", "-1 -201 3 3"},
        {"B3/S23:T1001,601", "-251 -28 3 3"},
        {"B3/S23:T0,22", "249999999999999999 -9 3 3"},
        {"B3/S23:T2000000000,1999999999", "-1 124999999 3 3"},
    };
    hashlife_universe *const universe = new_universe(false);
    for (size_t index = 0; index < LENGTH_OF(cases); index++)
        assert_bounds(advanced(made(universe, "glider", cases[index][0]), "10^18"),
                      cases[index][1]);
    /* The gliders spiral along the tube and meet nothing. Only a leap gets there. */
    assert_string_equal(
        population(advanced(made(universe, "gosper-gun", "B3/S23:T0,1024"), "3*10^15")),
        "500000000000036");
    hashlife_universe_free(universe);
}

static void far_jumps_add_up(void **state) {
    hashlife_universe *const universe = new_universe(false);
    uint64_t random = seeded(14);
    for (uint32_t round = 0; round < rounds(40); round++) {
        automaton rule = random_automaton(&random, KIND_LIFE);
        bound_automaton(&random, &rule, surfaces[round % 5], 48);
        hashlife_pattern *const start =
            made(universe, round % 2 ? "r-pentomino" : "glider", rule.name);
        const uint64_t first = random_bits(&random) >> 20;
        const uint64_t second = random_bits(&random) >> random_between(&random, 20, 60);
        assert_same_cells(advanced_by(advanced_by(start, first), second),
                          advanced_by(start, first + second));
    }
    hashlife_universe_free(universe);
}

static void cells_outside_count_for_one_generation(void **state) {
    hashlife_universe *const universe = new_universe(false);
    static const char *const texts[] = {
        "#CXRLE Pos=5,0\nx = 1, y = 3, rule = B3/S23:P10,10\no$o$o!",
        "#CXRLE Pos=5,0\nx = 1, y = 3, rule = B3/S23:T10,10\no$o$o!"};
    for (size_t index = 0; index < LENGTH_OF(texts); index++) {
        hashlife_pattern *const start = parse(universe, texts[index]);
        assert_string_equal(population(start), "3");
        assert_bounds(advanced(start, "1"), "4 1 1 1");
    }
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_on_the_plane),
        cmocka_unit_test(every_family_on_every_grid),
        cmocka_unit_test(long_runs_on_small_grids),
        cmocka_unit_test(unrolled_squares_evolve_as_their_grids),
        cmocka_unit_test(far_jumps_land_where_arithmetic_says),
        cmocka_unit_test(far_jumps_add_up),
        cmocka_unit_test(cells_outside_count_for_one_generation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
