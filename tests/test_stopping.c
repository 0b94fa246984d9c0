/* A search that is cancelled succeeds with what it knows, at whatever moment the word comes. */
#include "support.h"

#include <string.h>

typedef struct alarm_clock {
    const hl_context *context;
    uint64_t work; /* at which it rings */
} alarm_clock;

static bool is_early(const hashlife_progress *progress, void *data) {
    const alarm_clock *const alarm = data;
    return alarm->context->progress.work < alarm->work;
}

/* Polls come at multiples of an interval, so the count is moved to put one `work` ahead. */
static void cancel_after(hashlife_universe *universe, alarm_clock *alarm, uint64_t work) {
    hl_context *const context = &universe->engines.context;
    *alarm =
        (alarm_clock){context, (context->progress.work + work) / POLL_WORK * POLL_WORK + POLL_WORK};
    context->progress.work = alarm->work - work;
    hashlife_on_progress(universe, is_early, alarm);
}

/* Runs the search with ever later cancellations, until it is through. It returns its limit. */
static void cancel_throughout(const char *name, hashlife_status (*search)(hashlife_pattern *)) {
    uint64_t random = seeded(31);
    hashlife_status limit = HASHLIFE_CANCELLED;
    uint64_t work = 1;
    for (; limit != HASHLIFE_OK; work += 1 + random_bits(&random) % work) {
        assert_int_equal(limit, HASHLIFE_CANCELLED);
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const pattern = classic(universe, name);
        alarm_clock alarm;
        cancel_after(universe, &alarm, work);
        limit = search(pattern);
        hashlife_universe_free(universe);
    }
    assert_true(work > 100);
}

static hashlife_status seek_growth(hashlife_pattern *gun) {
    hashlife_growth *growth = NULL;
    assert_ok(gun->universe, hashlife_find_growth(gun, &growth));
    assert_true(growth->proved || growth->limit);
    if (growth->proved)
        assert_string_equal(growth->coefficient, "1/6");
    return growth->limit;
}

static void growth_says_what_it_knows(void **state) {
    cancel_throughout("gosper-gun", seek_growth);
}

static hashlife_status seek_identity(hashlife_pattern *pentomino) {
    const hashlife_identity *what = NULL;
    assert_ok(pentomino->universe, hashlife_identify(pentomino, NULL, &what));
    assert_true(what->kind == HASHLIFE_KIND_SETTLES || (what->limit && !what->kind));
    if (what->settles)
        assert_string_equal(what->settles, "1103");
    return what->limit;
}

static void identify_says_what_it_knows(void **state) {
    cancel_throughout("r-pentomino", seek_identity);
}

/* A solver that finds every formula unsatisfiable. */
static void *open_solver(void *data) {
    return data;
}

static void add_literal(void *solver, int literal) {
}

static int refute(void *solver) {
    return 20;
}

static void close_solver(void *solver) {
}

static hashlife_status seek_predecessor(hashlife_pattern *target) {
    const hashlife_solver solver = {open_solver, add_literal, refute, NULL, close_solver, target};
    const hashlife_ancestry *ancestry = NULL;
    hashlife_pattern *found = NULL;
    assert_ok(target->universe,
              hashlife_find_predecessor(target, 2, 4, false, &solver, &ancestry, &found));
    assert_null(found);
    assert_int_equal(ancestry->margin, 4);
    assert_int_equal(ancestry->orphan, ancestry->limit ? HASHLIFE_UNKNOWN : HASHLIFE_YES);
    return ancestry->limit;
}

static void predecessor_says_what_it_knows(void **state) {
    cancel_throughout("gosper-gun", seek_predecessor);
}

static bool refuse_once(const hashlife_progress *progress, void *data) {
    int64_t *const calls_left = data;
    return --*calls_left != 0;
}

/* A search clears failures as it goes from one method to the next. */
static void one_refusal_is_enough(void **state) {
    for (int64_t calls = 1; calls < 3000; calls += 1 + calls / 2) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const acorn = classic(universe, "acorn");
        const hashlife_identity *what = NULL;
        int64_t left = calls;
        hashlife_on_progress(universe, refuse_once, &left);
        assert_ok(universe, hashlife_identify(acorn, calls % 2 ? "1000" : NULL, &what));
        assert_true(left >= 0);
        assert_int_equal(what->limit, left ? HASHLIFE_OK : HASHLIFE_CANCELLED);
        hashlife_on_progress(universe, NULL, NULL);
        assert_string_equal(population(advanced(acorn, "5206")), "633");
        hashlife_universe_free(universe);
    }
}

static void universes_do_not_mix(void **state) {
    hashlife_universe *const universes[] = {new_universe(false), new_universe(false)};
    hashlife_pattern *const pair[] = {classic(universes[0], "block"),
                                      classic(universes[1], "block")};
    const hashlife_lesson *lesson = NULL;
    assert_int_equal(hashlife_learn(pair, 2, &lesson), HASHLIFE_ERROR_ARGUMENT);
    assert_contains(hashlife_message(universes[0]), "different universes");
    assert_int_equal(hashlife_save_checkpoint(pair[0], pair[1], "mixed.mc"),
                     HASHLIFE_ERROR_ARGUMENT);
    hashlife_universe_free(universes[0]);
    hashlife_universe_free(universes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growth_says_what_it_knows),
        cmocka_unit_test(identify_says_what_it_knows),
        cmocka_unit_test(predecessor_says_what_it_knows),
        cmocka_unit_test(one_refusal_is_enough),
        cmocka_unit_test(universes_do_not_mix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
