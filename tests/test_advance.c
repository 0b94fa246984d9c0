/* Each algorithm against the plain stepper, and against Hashlife where that is too slow. */
#include "automaton.h"
#include "engine/algorithms/algorithm.h"

static void tiles_equal_the_plain_stepper(void **state) {
    uint64_t random = seeded(70);
    uint64_t stepped = 0;
    for (uint32_t round = 0; round < rounds(3 * KINDS); round++) {
        hashlife_universe *const universe = new_universe(round % 4 == 3);
        const automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        grid cells = automaton_soup(&random, &rule, 60);
        const uint64_t first = random_bits(&random) % 2;
        const uint64_t distance = (uint64_t)random_between(&random, 33, 100);
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, rule.name, first);
        for (uint64_t generation = first; generation < first + distance; generation++)
            automaton_step(&rule, &cells, generation);
        assert_pattern_is(advanced_with(start, "tiles", distance), &cells);
        stepped += hashlife_get_statistics(universe)->tiles_stepped > 0;
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
    assert_true(stepped > UINT64_C(2) * KINDS);
}

/* Seeds grows at the speed of light, and Life leaves ash to skip. */
static void tiles_are_laid_out_anew_at_their_edge(void **state) {
    static const char *const rules[] = {"B2/S", "B3/S23", "B36/S23", "345/2/4"};
    uint64_t random = seeded(71);
    for (uint32_t round = 0; round < rounds(8); round++) {
        hashlife_universe *const universe = new_universe(false);
        grid cells = grid_soup(&random, 150, 2);
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, rules[round % 4], 0);
        const uint64_t distance =
            (uint64_t)random_between(&random, 300, round % 4 % 3 ? 6000 : 500);
        assert_same_cells(advanced_with(start, "tiles", distance),
                          advanced_with(start, "hashlife", distance));
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static void tiles_serve_bounded_grids(void **state) {
    uint64_t random = seeded(75);
    for (uint32_t round = 0; round < rounds(20); round++) {
        hashlife_universe *const universe = new_universe(round % 5 == 0);
        static const char *const rules[] = {"B3/S23", "B03/S23", "345/2/4", "B3/S2-i34q"};
        static const char *const grids[] = {"P%d,%d", "P0,%d", "P%d,0"};
        char rule[64];
        const int32_t length = snprintf(rule, sizeof rule, "%s:", rules[round % 4]);
        snprintf(rule + length, sizeof rule - (size_t)length, grids[round % 3],
                 random_between(&random, 64, 150), random_between(&random, 64, 150));
        hashlife_pattern *const start = made(universe, "soup:60x60", rule);
        const uint64_t distance = (uint64_t)random_between(&random, 100, 300);
        assert_same_cells(advanced_with(start, "tiles", distance),
                          advanced_with(start, "hashlife", distance));
        assert_true(hashlife_get_statistics(universe)->tiles_stepped > 0);
        hashlife_universe_free(universe);
    }
}

/* Starts at any level, and must rise by itself at least once. */
static void a_front_with_the_memo_equals_hashlife(void **state) {
    static const char *const rules[] = {"B3/S23", "B36/S23", "B0123478/S01234678", "WireWorld",
                                        "23/36/3"};
    uint64_t random = seeded(78);
    uint32_t risen = 0;
    for (uint32_t round = 0; round < rounds(3 * LENGTH_OF(rules)); round++) {
        const bool is_eager = round % 4 == 3;
        hashlife_universe *const universe = new_universe(is_eager);
        grid cells = grid_soup(&random, 90, round % 5 < 3 ? 2 : 3);
        hashlife_pattern *const start = round % 5 || is_eager
                                            ? grid_to_pattern(universe, &cells, rules[round % 5], 0)
                                            : classic(universe, "gosper-gun");
        hashlife_pattern *const moved = advanced_by(start, 0);
        const uint32_t first_unit = 64U << random_bits(&random) % 3;
        hl_runner runner = {.engine = start->snapshot.engine, .unit = first_unit};
        hl_hold(&runner.engine->store, &runner.cells, start->snapshot.tree);
        assert_true(hl_tiles_algorithm.open(&runner));
        const uint64_t wanted = round % 5 || is_eager ? 1000 : 200000;
        uint64_t distance = 0;
        for (uint64_t taken = 1; taken && distance < wanted;) {
            const uint64_t unit = runner.unit;
            taken = 0;
            assert_true(hl_tiles_algorithm.step(&runner, wanted / unit + 1, &taken));
            distance += taken * unit;
        }
        risen += runner.unit > first_unit;
        assert_true(distance > 0 && hl_tiles_algorithm.write(&runner));
        moved->snapshot.tree = runner.cells.tree;
        hl_tiles_algorithm.close(&runner);
        hl_release(&runner.engine->store, &runner.cells);
        assert_same_cells(moved, advanced_with(start, "hashlife", distance));
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
    assert_true(risen > 0);
}

/* Any fitted step is right for any pattern, whether or not it fits. */
static void fitted_steps_equal_hashlife(void **state) {
    uint64_t random = seeded(76);
    static const uint32_t steps[] = {9, 15, 17, 23, 31, 33, 45, 63, 12, 22};
    static const char *const rules[] = {"B3/S23", "23/36/3", "WireWorld"};
    for (uint32_t round = 0; round < rounds(3 * LENGTH_OF(steps)); round++) {
        hashlife_universe *const universe = new_universe(round % 7 == 0);
        grid cells = grid_soup(&random, 40, (int32_t)(2 + round % 3));
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, rules[round % 3], 0);
        hashlife_pattern *const moved = advanced_by(start, 0);
        hl_runner runner = {.engine = start->snapshot.engine,
                            .unit = steps[round % LENGTH_OF(steps)]};
        hl_hold(&runner.engine->store, &runner.cells, start->snapshot.tree);
        assert_true(hl_fitted_algorithm.open(&runner));
        uint64_t distance = 0;
        for (uint32_t turn = 0; turn < 2; turn++) {
            mpz_t length;
            mpz_init_set_ui(length, (unsigned long)runner.unit * random_between(&random, 1, 11));
            distance += mpz_get_ui(length);
            assert_true(hl_fitted_algorithm.jump(&runner, (hl_jump){.generations = length}));
            mpz_clear(length);
        }
        moved->snapshot.tree = runner.cells.tree;
        hl_fitted_algorithm.close(&runner);
        hl_release(&runner.engine->store, &runner.cells);
        assert_int_equal(hashlife_get_statistics(universe)->fine_solved > 0, round % 3 == 2);
        assert_same_cells(moved, advanced_with(start, "hashlife", distance));
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static void the_period_is_found(void **state) {
    static const struct {
        const char *name;
        uint32_t period;
    } cases[] = {{"gosper-gun", 15}, {"pulsar", 3}, {"pentadecathlon", 15}, {"r-pentomino", 0}};
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const start = classic(universe, cases[index].name);
        hashlife_pattern *const end = advanced_with(start, "periodic", 1000003);
        assert_int_equal(hashlife_get_statistics(universe)->period, cases[index].period);
        assert_same_cells(end, advanced_with(start, "hashlife", 1000003));
        hashlife_universe_free(universe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_equal_the_plain_stepper),
        cmocka_unit_test(tiles_are_laid_out_anew_at_their_edge),
        cmocka_unit_test(tiles_serve_bounded_grids),
        cmocka_unit_test(a_front_with_the_memo_equals_hashlife),
        cmocka_unit_test(fitted_steps_equal_hashlife),
        cmocka_unit_test(the_period_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
