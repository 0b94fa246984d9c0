/* Threads change no result. CI runs this under ThreadSanitizer too. */
#include "automaton.h"

#include <pthread.h>

static hashlife_universe *shared_universe(uint32_t threads, bool is_eager, bool collect_always) {
    hashlife_universe *const universe = new_universe(collect_always);
    universe->engines.context.is_eager = is_eager;
    assert_ok(universe, hashlife_set_threads(universe, threads));
    return universe;
}

static void equals_the_plain_stepper(void **state) {
    static const uint32_t thread_counts[] = {2, 3, 8};
    static const char *const algorithms[] = {"hashlife", "auto", "hashlife", "tiles", "streamlife"};
    uint64_t random = seeded(60);
    for (uint32_t round = 0; round < rounds(3 * KINDS); round++) {
        const uint32_t threads = thread_counts[round % 3];
        hashlife_universe *const universe = shared_universe(threads, true, round % 5 == 0);
        assert_ok(universe, hashlife_set_algorithm(
                                universe, algorithms[round % KINDS == KIND_LIFE ? 4 : round % 4]));
        automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        if (round % 7 == 6)
            bound_automaton(&random, &rule, "PT"[round % 2], 90);
        grid cells = automaton_soup(&random, &rule, 90);
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, rule.name, 0);
        const uint64_t distance = (uint64_t)random_between(&random, 32, 70);
        for (uint64_t generation = 0; generation < distance; generation++)
            automaton_step(&rule, &cells, generation);
        assert_pattern_is(advanced_by(start, distance), &cells);
        assert_int_equal(hashlife_get_statistics(universe)->threads, threads);
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static void fine_trees_are_shared_too(void **state) {
    uint64_t random = seeded(61);
    for (uint32_t round = 0; round < rounds(4); round++) {
        hashlife_universe *const universe = shared_universe(2 + round % 2, true, false);
        grid cells = grid_soup(&random, 90, 4);
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, "WireWorld", 0);
        assert_ok(universe, hashlife_set_algorithm(universe, "fine"));
        hashlife_pattern *const end = advanced_by(start, 101);
        assert_ok(universe, hashlife_set_algorithm(universe, "hashlife"));
        assert_same_cells(end, advanced_by(start, 101));
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

/* Long enough to be shared in earnest. */
static char *far_future(hashlife_universe *universe) {
    hashlife_pattern *soup = NULL;
    hashlife_pattern *later = NULL;
    if (hashlife_set_algorithm(universe, "hashlife") != HASHLIFE_OK ||
        hashlife_make(universe, "soup:400x400,5", NULL, &soup) != HASHLIFE_OK ||
        hashlife_advance_to(soup, "10^9+7", &later) != HASHLIFE_OK)
        return NULL;
    return written(later, "mc", NULL);
}

static void assert_future_is(hashlife_universe *universe, const char *expected) {
    char *const actual = far_future(universe);
    assert_non_null(actual);
    assert_true(strcmp(actual, expected) == 0);
    free(actual);
}

static int make_expected_future(void **state) {
    hashlife_universe *const universe = new_universe(false);
    *state = far_future(universe);
    hashlife_universe_free(universe);
    return *state == NULL;
}

static int free_expected_future(void **state) {
    free(*state);
    return 0;
}

static void files_have_the_same_bytes(void **state) {
    for (uint32_t threads = 2; threads <= 32; threads *= 4) {
        hashlife_universe *const universe = shared_universe(threads, false, false);
        assert_future_is(universe, *state);
        assert_int_equal(hashlife_get_statistics(universe)->threads, threads);
        hashlife_universe_free(universe);
    }
}

static void collections_are_shared_too(void **state) {
    hashlife_universe *const universe = shared_universe(2, true, false);
    assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)8 << 20));
    /* Something else must take the room, since so small a limit would afford no thread. */
    void *const ballast = hl_allocate_raw(&universe->engines.context, 4, 1 << 20);
    assert_future_is(universe, *state);
    assert_true(hashlife_get_statistics(universe)->collections > 1);
    assert_int_equal(hashlife_get_statistics(universe)->threads, 2);
    hl_free(&universe->engines.context, ballast);
    hashlife_universe_free(universe);
}

static bool count_down(const hashlife_progress *progress, void *data) {
    return --*(int32_t *)data > 0;
}

static void cancelling_gives_up_all_claims(void **state) {
    hashlife_universe *const universe = shared_universe(4, true, false);
    for (int32_t attempt = 1; attempt <= 20; attempt++) {
        int32_t polls_left = 4 * attempt;
        hashlife_on_progress(universe, count_down, &polls_left);
        assert_null(far_future(universe));
    }
    hashlife_on_progress(universe, NULL, NULL);
    assert_future_is(universe, *state);
    hashlife_universe_free(universe);
}

static void small_jobs_start_no_thread(void **state) {
    hashlife_universe *const universe = shared_universe(8, false, false);
    assert_string_equal(population(advanced(classic(universe, "gosper-gun"), "3e9")), "500000036");
    assert_null(universe->engines.context.budget.team);
    assert_int_equal(hashlife_set_threads(universe, 0), HASHLIFE_ERROR_ARGUMENT);
    hashlife_universe_free(universe);
}

static void *work_alone(void *universe) {
    return far_future(universe);
}

static void two_universes_work_at_once(void **state) {
    hashlife_universe *universes[2];
    pthread_t threads[2];
    for (uint32_t index = 0; index < 2; index++) {
        universes[index] = shared_universe(index + 1, false, false);
        assert_int_equal(pthread_create(&threads[index], NULL, work_alone, universes[index]), 0);
    }
    for (uint32_t index = 0; index < 2; index++) {
        void *future = NULL;
        pthread_join(threads[index], &future);
        assert_true(future && strcmp(future, *state) == 0);
        free(future);
        hashlife_universe_free(universes[index]);
    }
}

static void surveys_come_out_the_same(void **state) {
    static const char *const rules[] = {"B3/S23", "WireWorld"};
    for (size_t rule = 0; rule < LENGTH_OF(rules); rule++) {
        hashlife_universe *universes[2];
        const hashlife_survey_result *results[2];
        for (uint32_t index = 0; index < 2; index++) {
            universes[index] = shared_universe(1 + 2 * index, false, false);
            assert_ok(universes[index], hashlife_survey(universes[index], "soup:8x8", rules[rule],
                                                        5, 44, &results[index]));
            assert_int_equal(results[index]->soups, 40);
        }
        assert_int_equal(hashlife_get_statistics(universes[1])->threads, 3);
        assert_int_equal(results[0]->longest_seed, results[1]->longest_seed);
        assert_string_equal(results[0]->longest_settles, results[1]->longest_settles);
        const hashlife_find *const *other = results[1]->census;
        for (const hashlife_find *const *find = results[0]->census; *find; find++, other++) {
            assert_string_equal((*find)->apgcode, (*other)->apgcode);
            assert_int_equal((*find)->count, (*other)->count);
            assert_int_equal((*find)->seed, (*other)->seed);
        }
        assert_null(*other);
        hashlife_universe_free(universes[0]);
        hashlife_universe_free(universes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_plain_stepper),
        cmocka_unit_test(fine_trees_are_shared_too),
        cmocka_unit_test(files_have_the_same_bytes),
        cmocka_unit_test(collections_are_shared_too),
        cmocka_unit_test(cancelling_gives_up_all_claims),
        cmocka_unit_test(small_jobs_start_no_thread),
        cmocka_unit_test(two_universes_work_at_once),
        cmocka_unit_test(surveys_come_out_the_same),
    };
    return cmocka_run_group_tests(tests, make_expected_future, free_expected_future);
}
