/* What the library does for any caller: ordering numbers, fitting views, and resuming runs. */
#include "support.h"

#include <unistd.h>

static void numbers_are_ordered(void **state) {
    static const char *const rising[] = {"-100", "-99", "-1", "0", "9", "10", "11", "100"};
    for (size_t first = 0; first < LENGTH_OF(rising); first++) {
        for (size_t second = 0; second < LENGTH_OF(rising); second++) {
            const int order = hashlife_compare_numbers(rising[first], rising[second]);
            assert_int_equal(order < 0, first < second);
            assert_int_equal(order > 0, first > second);
        }
    }
}

static void views_hold_their_rectangles(void **state) {
    hashlife_universe *const universe = new_universe(false);
    const hashlife_rectangle *both = &(hashlife_rectangle){"-5", "0", "10", "1e3"};
    assert_ok(universe, hashlife_enclose(universe, both, NULL, &both));
    assert_ok(universe,
              hashlife_enclose(universe, both, &(hashlife_rectangle){"90", "-1", "5", "1"}, &both));
    assert_string_equal(both->width, "100");
    assert_string_equal(both->height, "1001");
    const hashlife_view *view = NULL;
    assert_ok(universe, hashlife_fit_view(universe, both, false, 4000, 3004, 24, &view));
    assert_true(view->scale == 0 && view->zoom == 3 && view->width == 100 && view->height == 1001);
    assert_ok(universe, hashlife_fit_view(universe, both, true, 300, 300, 24, &view));
    assert_true(view->scale == 2 && view->zoom == 1 && view->height == 261);
    assert_string_equal(view->x, "-26");
    assert_int_equal(hashlife_fit_view(universe, &(hashlife_rectangle){"0", "0", "0", "1"}, false,
                                       9, 9, 1, &view),
                     HASHLIFE_ERROR_ARGUMENT);
    hashlife_universe_free(universe);
}

static void long_runs_lock_and_resume(void **state) {
    char path[] = "long-run-XXXXXX";
    close(mkstemp(path));
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const start = advanced_by(classic(universe, "acorn"), 10);
    hashlife_long_run *run = NULL;
    hashlife_long_run *rival = NULL;
    assert_ok(universe, hashlife_long_run_open(start, "1e3", true, path, &run));
    assert_string_equal(hashlife_long_run_goal(run), "1010");
    assert_int_equal(hashlife_long_run_open(start, "5", true, path, &rival), HASHLIFE_ERROR_OUTPUT);
    assert_ok(universe, hashlife_long_run_advance(run, 1, NULL, NULL));
    assert_false(hashlife_long_run_is_saved(run));
    assert_ok(universe, hashlife_long_run_save(run));
    hashlife_pattern_free(hashlife_long_run_close(run));
    assert_ok(universe, hashlife_long_run_open(start, "2000", false, path, &run));
    assert_true(hashlife_long_run_is_saved(run));
    assert_string_equal(hashlife_generation(hashlife_long_run_reached(run)), "1010");
    assert_ok(universe, hashlife_long_run_advance(run, 1, NULL, NULL));
    assert_same_cells(hashlife_long_run_close(run), advanced_by(start, 1990));
    unlink(path);
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_ordered),
        cmocka_unit_test(views_hold_their_rectangles),
        cmocka_unit_test(long_runs_lock_and_resume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
