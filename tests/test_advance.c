/* Tiles, StreamLife and legs against the plain stepper, and against Hashlife where that is too
 * slow. */
#include "automaton.h"
#include "engine/advance/gait.h"

static hashlife_pattern *advanced_with(hashlife_pattern *pattern, const char *algorithm,
                                       uint64_t distance) {
    assert_ok(pattern->universe, hashlife_set_algorithm(pattern->universe, algorithm));
    return advanced_by(pattern, distance);
}

static hashlife_pattern *made(hashlife_universe *universe, const char *description,
                              const char *rule) {
    hashlife_pattern *pattern = NULL;
    assert_ok(universe, hashlife_make(universe, description, rule, &pattern));
    return pattern;
}

static void use_kernel(hashlife_universe *universe, uint32_t round) {
    size_t index = round % 3;
    while (!hashlife_kernel_name(index))
        index--;
    assert_ok(universe, hashlife_set_kernel(universe, hashlife_kernel_name(index)));
}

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

/* Two streams of gliders along a diagonal, `offset` columns apart, that go opposite ways. */
static grid opposing_streams(uint64_t *random, int32_t length, int32_t offset, bool mirrored) {
    static const int32_t glider[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    grid cells = grid_new(random_between(random, -length, 0), random_between(random, -length, 0),
                          length + 140, length + 4);
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t place = random_between(random, 0, 30); place < length;
             place += random_between(random, 7, 40)) {
            for (size_t cell = 0; cell < 5; cell++) {
                const int32_t x = place + (side ? offset + 2 - glider[cell][0] : glider[cell][0]);
                const int32_t y = place + (side ? 2 - glider[cell][1] : glider[cell][1]);
                *grid_cell(&cells, cells.left + (mirrored ? cells.width - 1 - x : x),
                           cells.top + y) = 1;
            }
        }
    }
    return cells;
}

/* Some streams lie close enough to crash, and some hold broken gliders. */
static void streams_equal_hashlife(void **state) {
    uint64_t random = seeded(72);
    for (uint32_t round = 0; round < rounds(32); round++) {
        hashlife_universe *const universe = new_universe(round % 5 == 4);
        hashlife_universe *const other = new_universe(false);
        use_kernel(universe, round);
        const int32_t offset =
            round % 4 ? random_between(&random, 4, 12) : random_between(&random, 0, 130);
        grid cells = round % 8 == 7
                         ? grid_soup(&random, 80, 2)
                         : opposing_streams(&random, 900, offset, random_bits(&random) % 2);
        for (int32_t half = 0; round % 2 && half < cells.width * cells.height / 2; half++)
            if (cells.cells[half] && random_bits(&random) % 400 == 0)
                cells.cells[half] = 0;
        const uint64_t distance = (uint64_t)random_between(&random, 32, 5000);
        char *const actual = written(
            advanced_with(grid_to_pattern(universe, &cells, "B3/S23", 0), "streamlife", distance),
            "mc", NULL);
        char *const expected = written(
            advanced_with(grid_to_pattern(other, &cells, "B3/S23", 0), "hashlife", distance), "mc",
            NULL);
        assert_true(strcmp(actual, expected) == 0);
        assert_true(hashlife_get_statistics(universe)->pairs_solved > 0);
        free(actual);
        free(expected);
        grid_free(&cells);
        hashlife_universe_free(universe);
        hashlife_universe_free(other);
    }
}

static void streams_survive_a_tight_limit(void **state) {
    uint64_t random = seeded(73);
    hashlife_universe *const universe = new_universe(false);
    grid cells = opposing_streams(&random, 6000, 20, false);
    hashlife_pattern *const start = grid_to_pattern(universe, &cells, "B3/S23", 0);
    hashlife_pattern *const expected = advanced_with(start, "hashlife", 10000);
    assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)1 << 20));
    /* That emptied the store. This is too little for the whole jump. */
    assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)1150 << 10));
    hashlife_reset_statistics(universe);
    assert_same_cells(advanced_with(start, "streamlife", 10000), expected);
    assert_true(hashlife_get_statistics(universe)->collections > 0);
    assert_true(hashlife_get_statistics(universe)->pairs_solved > 0);
    grid_free(&cells);
    hashlife_universe_free(universe);
}

static void tiles_serve_bounded_grids(void **state) {
    uint64_t random = seeded(75);
    for (uint32_t round = 0; round < rounds(20); round++) {
        hashlife_universe *const universe = new_universe(round % 5 == 0);
        static const char *const rules[] = {"B3/S23", "B03/S23", "345/2/4", "B3/S2-i34q"};
        static const char *const grids[] = {"P%d,%d", "T%d,%d", "K%d*,%d", "P0,%d", "C%d,%d"};
        char rule[64];
        const int32_t length = snprintf(rule, sizeof rule, "%s:", rules[round % 4]);
        snprintf(rule + length, sizeof rule - (size_t)length, grids[round % 5],
                 random_between(&random, 64, 150), random_between(&random, 64, 150));
        hashlife_pattern *const start = made(universe, "soup:60x60", rule);
        const uint64_t distance = (uint64_t)random_between(&random, 100, 300);
        assert_same_cells(advanced_with(start, "tiles", distance),
                          advanced_with(start, "hashlife", distance));
        assert_true(hashlife_get_statistics(universe)->tiles_stepped > 0);
        hashlife_universe_free(universe);
    }
}

/* Any gait is right for any pattern, whether or not it fits. */
static void gaits_equal_hashlife(void **state) {
    uint64_t random = seeded(76);
    static const hl_gait gaits[] = {{6, 9},  {6, 15}, {7, 17}, {7, 23},
                                    {7, 31}, {8, 33}, {8, 45}, {8, 63}};
    for (uint32_t round = 0; round < rounds(16); round++) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const start = made(universe, "soup:40x30", round % 3 ? NULL : "23/36/3");
        hl_engine *const engine = start->snapshot.engine;
        hl_engine *const gaited =
            hl_engine_new(engine->store.context, &engine->rule, engine->settings);
        gaited->gait = gaits[round % LENGTH_OF(gaits)];
        gaited->store.collect_always = round % 7 == 0;
        hashlife_pattern *const moved = advanced_by(start, 0);
        uint64_t distance = 0;
        for (uint32_t leg = 0; leg < 2; leg++) {
            mpz_t length;
            mpz_init_set_ui(length, (unsigned long)gaited->gait.generations *
                                        random_between(&random, 1, 11));
            distance += mpz_get_ui(length);
            assert_true(hl_step_in_gait(engine, gaited, &moved->snapshot.tree,
                                        (hl_jump){.generations = length}));
            mpz_clear(length);
        }
        assert_same_cells(moved, advanced_by(start, distance));
        hl_engine_free(engine->store.context, gaited);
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

/* Pentadecathlons in scattered places and phases are much work in round steps. */
static void a_clear_period_is_used_unasked(void **state) {
    uint64_t random = seeded(77);
    grid cells = grid_new(0, 0, 1600, 1600);
    for (int32_t place = 0; place < 40 * 40; place++) {
        const int32_t x = place % 40 * 40 + random_between(&random, 0, 15);
        const int32_t y = place / 40 * 40 + random_between(&random, 0, 20);
        for (int32_t cell = 0; cell < 10; cell++)
            *grid_cell(&cells, x + cell, y) = 1;
    }
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const start = grid_to_pattern(universe, &cells, "B3/S23", 0);
    hashlife_pattern *const end = advanced_with(start, "auto", 1000001);
    assert_int_equal(hashlife_get_statistics(universe)->period, 15);
    assert_same_cells(end, advanced_with(start, "hashlife", 1000001 % 15 + 15));
    grid_free(&cells);
    hashlife_universe_free(universe);
}

/* An eager context holds trials from the start. */
static void trials_change_nothing(void **state) {
    static const char *const names[] = {"breeder", "puffer-train", "soup:300x300", "acorn"};
    for (size_t index = 0; index < LENGTH_OF(names); index++) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const start = made(universe, names[index], NULL);
        universe->engines.context.is_eager = true;
        hashlife_pattern *const end = advanced_with(start, "auto", 100003);
        assert_same_cells(end, advanced_with(start, "hashlife", 100003));
        hashlife_universe_free(universe);
    }
}

static void the_engine_chooses(void **state) {
    uint64_t random = seeded(74);
    hashlife_universe *const universe = new_universe(false);
    advanced(classic(universe, "breeder"), "10^30");
    const hashlife_statistics *const tally = hashlife_get_statistics(universe);
    assert_true(tally->tiles_stepped == 0 && tally->pairs_solved == 0);

    /* Tiles alone would never get so far. */
    hashlife_pattern *const soup = made(universe, "soup:700x700", NULL);
    hashlife_pattern *const ash = advanced(soup, "10^15");
    assert_true(hashlife_get_statistics(universe)->tiles_stepped > 10000);
    assert_same_cells(ash, advanced_with(soup, "hashlife", UINT64_C(1000000000000000)));

    grid cells = opposing_streams(&random, 7000, 20, true);
    hashlife_pattern *const streams = grid_to_pattern(universe, &cells, "B3/S23", 0);
    hashlife_reset_statistics(universe);
    hashlife_pattern *const chosen = advanced_with(streams, "auto", 16384);
    assert_true(hashlife_get_statistics(universe)->pairs_solved > 0);
    const uint64_t few = hashlife_get_statistics(universe)->nodes_solved;
    assert_same_cells(chosen, advanced_with(streams, "hashlife", 16384));
    assert_true(hashlife_get_statistics(universe)->nodes_solved > 2 * few);
    assert_int_equal(hashlife_set_algorithm(universe, "quicklife"), HASHLIFE_ERROR_ARGUMENT);
    grid_free(&cells);
    hashlife_universe_free(universe);
}

enum { MOST_WAYPOINTS = 6 };

typedef struct logbook {
    hashlife_pattern *reached[MOST_WAYPOINTS];
    uint32_t count;
} logbook;

static bool log_waypoint(hashlife_pattern *reached, double *seconds, void *data) {
    logbook *const log = data;
    assert_non_null(population(reached));
    /* The latest replaces the last that is kept. */
    if (log->count == MOST_WAYPOINTS)
        hashlife_pattern_free(log->reached[--log->count]);
    log->reached[log->count++] = reached;
    return true;
}

/* With no time to wait, the legs are as short and as often interrupted as they can be. */
static void waypoints_are_exact(void **state) {
    static const char *const rules[] = {"B3/S23", "B3/S23:P300,280", "B3/S23:T300,280",
                                        "B0123478/S01234678", "B3/S23:K290*,300"};
    static const char *const algorithms[] = {"auto", "hashlife", "tiles", "streamlife", "periodic"};
    for (uint32_t round = 0; round < LENGTH_OF(rules) + LENGTH_OF(algorithms); round++) {
        hashlife_universe *const universe = new_universe(false);
        const bool is_life = round >= LENGTH_OF(rules);
        hashlife_pattern *const start =
            made(universe, "soup:140x130,3", rules[is_life ? 0 : round]);
        const char *const goal = "5001";
        logbook log = {.count = 0};
        hashlife_pattern *end = NULL;
        universe->engines.context.is_eager = true;
        assert_ok(universe, hashlife_set_algorithm(
                                universe, algorithms[is_life ? round - LENGTH_OF(rules) : 0]));
        assert_ok(universe, hashlife_advance_via(start, goal, 0, log_waypoint, &log, &end));
        assert_true(log.count > 0);
        assert_ok(universe, hashlife_set_algorithm(universe, "hashlife"));
        assert_same_cells(end, advanced(start, goal));
        for (uint32_t index = 0; index < log.count; index++)
            assert_same_cells(log.reached[index],
                              advanced(start, hashlife_generation(log.reached[index])));
        hashlife_universe_free(universe);
    }
}

/* Gives up once the count that it is given has run out. */
static bool count_down(hashlife_pattern *reached, double *seconds, void *data) {
    uint32_t *const left = data;
    hashlife_pattern_free(reached);
    return --*left > 0;
}

/* Legs must grow for all that the caller will not wait, however the clock ticks. */
static void impatience_keeps_the_exponential_speed(void **state) {
    static const struct {
        const char *name, *rule;
        uint32_t most_waypoints;
    } cases[] = {{"gosper-gun", "B3/S23", 150},
                 {"breeder", "B3/S23", 250},
                 {"gosper-gun", "B3/S23:T400,300", 1000}};
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const start = made(universe, cases[index].name, cases[index].rule);
        hashlife_pattern *end = NULL;
        uint32_t left = cases[index].most_waypoints;
        assert_ok(universe, hashlife_advance_via(start, "10^100", 0, count_down, &left, &end));
        assert_same_cells(end, advanced(start, "10^100"));
        hashlife_universe_free(universe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_equal_the_plain_stepper),
        cmocka_unit_test(tiles_are_laid_out_anew_at_their_edge),
        cmocka_unit_test(streams_equal_hashlife),
        cmocka_unit_test(streams_survive_a_tight_limit),
        cmocka_unit_test(tiles_serve_bounded_grids),
        cmocka_unit_test(gaits_equal_hashlife),
        cmocka_unit_test(the_period_is_found),
        cmocka_unit_test(a_clear_period_is_used_unasked),
        cmocka_unit_test(trials_change_nothing),
        cmocka_unit_test(the_engine_chooses),
        cmocka_unit_test(waypoints_are_exact),
        cmocka_unit_test(impatience_keeps_the_exponential_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
