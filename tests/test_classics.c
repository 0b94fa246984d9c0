/* The bundled patterns do what their descriptions say. */
#include "engine/geometry/tree.h"
#include "support.h"

#include <glob.h>

static void periodic_patterns_return(void **state) {
    static const struct {
        const char *name;
        uint32_t period;
        int32_t right, down;
    } cases[] = {{"block", 1, 0, 0},       {"beehive", 1, 0, 0},
                 {"loaf", 1, 0, 0},        {"boat", 1, 0, 0},
                 {"eater", 1, 0, 0},       {"snark", 1, 0, 0},
                 {"blinker", 2, 0, 0},     {"toad", 2, 0, 0},
                 {"beacon", 2, 0, 0},      {"pentadecathlon", 15, 0, 0},
                 {"pulsar", 3, 0, 0},      {"queen-bee-shuttle", 30, 0, 0},
                 {"glider", 4, 1, 1},      {"lwss", 4, -2, 0},
                 {"mwss", 4, -2, 0},       {"hwss", 4, -2, 0},
                 {"copperhead", 10, 0, -1}};
    hashlife_universe *const universe = new_universe(false);
    mpz_t right;
    mpz_t down;
    mpz_inits(right, down, NULL);
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        hashlife_pattern *const start = classic(universe, cases[index].name);
        const hashlife_pattern *const end = advanced_by(start, cases[index].period);
        mpz_set_si(right, cases[index].right);
        mpz_set_si(down, cases[index].down);
        assert_true(
            hl_tree_shift(&start->snapshot.engine->store, &start->snapshot.tree, right, down));
        assert_same_cells(start, end);
    }
    mpz_clears(right, down, NULL);
    hashlife_universe_free(universe);
}

static void the_others_reach_their_known_populations(void **state) {
    static const char *const cases[][3] = {
        {"r-pentomino", "1103", "116"},
        {"diehard", "129", "2"},
        {"diehard", "130", "0"},
        {"acorn", "5206", "633"},
        {"gosper-gun", "3000", "536"},
        {"space-rake", "2000", "565"},
        {"sawtooth", "40*47^6-40", "201"},
        /* These are bgolly's. */
        {"puffer-train", "1e9", "3142858182"},
        {"switch-engine", "1e9", "111111183"},
        {"spacefiller", "1e9", "250000009500000195"},
        {"breeder", "1e9", "1302084180212404"},
    };
    hashlife_universe *const universe = new_universe(false);
    for (size_t index = 0; index < LENGTH_OF(cases); index++)
        assert_string_equal(
            population(advanced(classic(universe, cases[index][0]), cases[index][1])),
            cases[index][2]);
    hashlife_universe_free(universe);
}

static void each_file_is_our_writers_and_gives_credit(void **state) {
    hashlife_universe *const universe = new_universe(false);
    glob_t files;
    assert_int_equal(glob(PATTERN_FOLDER "/*.rle", 0, NULL, &files), 0);
    assert_true(files.gl_pathc >= 25);
    for (size_t index = 0; index < files.gl_pathc; index++) {
        static char text[65536];
        FILE *const file = fopen(files.gl_pathv[index], "r");
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
        char *const rewritten = written(parse(universe, text), "rle", NULL);
        assert_string_equal(rewritten, text);
        assert_contains(text, "#N ");
        assert_contains(text, "\n#O ");
        assert_contains(text, "\n#C ");
        free(rewritten);
    }
    globfree(&files);
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(periodic_patterns_return),
        cmocka_unit_test(the_others_reach_their_known_populations),
        cmocka_unit_test(each_file_is_our_writers_and_gives_credit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
