/* The choice of algorithm, by a clock that is made up. */
#include "automaton.h"

static uint64_t trials(const hashlife_universe *universe) {
    return universe->engines.context.progress.trials;
}

static void trials_change_nothing(void **state) {
    static const char *const names[] = {"soup:300x300", "soup:600x100,5"};
    for (size_t index = 0; index < 2 * LENGTH_OF(names); index++) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const start = made(universe, names[index / 2], NULL);
        make_up_time(universe, true);
        /* In one call, and in many, across which the trials go on. */
        const uint64_t calls = index % 2 ? 101 : 1;
        hashlife_pattern *end = start;
        for (uint64_t call = 0; call < calls; call++)
            end = advanced_with(end, "auto", 1010101 / calls);
        assert_true(trials(universe) > 0);
        assert_same_cells(end, advanced_with(start, "hashlife", 1010101));
        hashlife_universe_free(universe);
    }
}

static double tiles_are_free(const hl_context *context) {
    return ((double)context->progress.work -
            (double)context->progress.statistics.tiles_stepped * 0.9) *
           1e-4;
}

static double tiles_are_dear(const hl_context *context) {
    return (double)(context->progress.work + context->progress.statistics.tiles_stepped * 4) * 1e-4;
}

/* The samples are the same, and only the clock differs. */
static void the_clock_decides_a_trial(void **state) {
    double share_of_tiles[2];
    for (size_t is_dear = 0; is_dear < 2; is_dear++) {
        hashlife_universe *const universe = new_universe(false);
        hl_progress *const progress = &universe->engines.context.progress;
        progress->clock = is_dear ? tiles_are_dear : tiles_are_free;
        advanced_with(made(universe, "soup:500x500", "B2/S:P500,500"), "auto", 20000);
        assert_true(trials(universe) > 0);
        share_of_tiles[is_dear] =
            (double)progress->statistics.tiles_stepped / (double)progress->work;
        hashlife_universe_free(universe);
    }
    assert_true(share_of_tiles[0] > 0.9 && share_of_tiles[1] < 0.2);
}

/* No single call is long enough for a review. */
static void the_choice_outlives_a_call(void **state) {
    hashlife_universe *const universe = new_universe(false);
    make_up_time(universe, false);
    hashlife_pattern *const start = made(universe, "soup:900x900", "B34/S34");
    hashlife_pattern *end = start;
    for (uint32_t call = 0; call < 100; call++)
        end = advanced_with(end, "auto", 32);
    const hashlife_statistics *const tally = hashlife_get_statistics(universe);
    assert_true(tally->tiles_stepped > tally->blocks_solved);
    assert_same_cells(end, advanced_with(start, "hashlife", 3200));
    hashlife_universe_free(universe);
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
    make_up_time(universe, false);
    hashlife_pattern *const start = grid_to_pattern(universe, &cells, "B3/S23", 0);
    hashlife_pattern *const end = advanced_with(start, "auto", 1000001);
    assert_int_equal(hashlife_get_statistics(universe)->period, 15);
    assert_same_cells(end, advanced_with(start, "hashlife", 1000001 % 15 + 15));
    grid_free(&cells);
    hashlife_universe_free(universe);
}

static void the_engine_chooses(void **state) {
    uint64_t random = seeded(74);
    hashlife_universe *const universe = new_universe(false);
    make_up_time(universe, false);
    advanced(classic(universe, "breeder"), "10^30");
    const hashlife_statistics *const tally = hashlife_get_statistics(universe);
    assert_true(tally->tiles_stepped == 0 && tally->pairs_solved == 0 && tally->period == 0);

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

/* With no time to wait, the turns are as short and as often interrupted as they can be. */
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
        make_up_time(universe, true);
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

/* Turns must grow for all that the caller will not wait, however the clock ticks. */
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
        cmocka_unit_test(trials_change_nothing),
        cmocka_unit_test(the_clock_decides_a_trial),
        cmocka_unit_test(the_choice_outlives_a_call),
        cmocka_unit_test(a_clear_period_is_used_unasked),
        cmocka_unit_test(the_engine_chooses),
        cmocka_unit_test(waypoints_are_exact),
        cmocka_unit_test(impatience_keeps_the_exponential_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
