/* Curves and rasters against the plain stepper. */
#include "automaton.h"

#include <inttypes.h>

typedef struct follower {
    const automaton *rule;
    grid cells;
    uint64_t generation;
    uint64_t from, to, every, count;
} follower;

static uint64_t cells_of_state(const grid *cells, uint8_t state) {
    uint64_t count = 0;
    for (int32_t index = 0; index < cells->width * cells->height; index++)
        count += state ? cells->cells[index] == state : cells->cells[index] != 0;
    return count;
}

static bool follow(const hashlife_sample *sample, void *data) {
    follower *const plain = data;
    const uint64_t generation = strtoull(sample->generation, NULL, 10);
    if (plain->every)
        assert_int_equal(generation, MINIMUM(plain->from + plain->count * plain->every, plain->to));
    assert_true(plain->count++ ? generation > plain->generation : generation == plain->from);
    for (; plain->generation < generation; plain->generation++)
        automaton_step(plain->rule, &plain->cells, plain->generation);
    const uint64_t alive = cells_of_state(&plain->cells, 0);
    assert_int_equal(strtoull(sample->population, NULL, 10), alive);
    for (int32_t state = 1; sample->state_populations && state < plain->rule->states; state++)
        assert_int_equal(strtoull(sample->state_populations[state], NULL, 10),
                         cells_of_state(&plain->cells, (uint8_t)state));
    if (sample->bounds) {
        grid_trim(&plain->cells);
        assert_int_equal(atoi(sample->bounds->x), plain->cells.left);
        assert_int_equal(atoi(sample->bounds->height), plain->cells.height);
    }
    assert_true(!sample->state_populations || (sample->bounds != NULL) == (alive > 0));
    return true;
}

static void curves_match_the_plain_stepper(void **state) {
    uint64_t random = seeded(41);
    for (uint32_t round = 0; round < rounds(6 * KINDS); round++) {
        hashlife_universe *const universe = new_universe(round % 5 == 0);
        automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        if (round % 7 == 6 && rule.kind <= KIND_LIFE_LIKE)
            bound_automaton(&random, &rule, "PT"[round % 2], 40);
        follower plain = {.rule = &rule, .cells = automaton_soup(&random, &rule, 24)};
        plain.generation = (uint64_t)random_between(&random, 0, 3);
        plain.from = plain.generation + (uint64_t)random_between(&random, 0, 9);
        plain.to = plain.from + (uint64_t)random_between(&random, 0, rule.kind ? 80 : 400);
        plain.every = round % 3 ? (uint64_t)random_between(&random, 1, round % 2 ? 2 : 70) : 0;
        char texts[3][24];
        snprintf(texts[0], sizeof *texts, "%" PRIu64, plain.from);
        snprintf(texts[1], sizeof *texts, "%" PRIu64, plain.to);
        snprintf(texts[2], sizeof *texts, "%" PRIu64, plain.every);
        const uint32_t flags =
            (round % 4 == 3 ? HASHLIFE_CURVE_BOUNDS | HASHLIFE_CURVE_STATES : 0) |
            (round % 6 == 0 ? HASHLIFE_CURVE_LOGARITHMIC : 0);
        assert_ok(universe, hashlife_curve(grid_to_pattern(universe, &plain.cells, rule.name,
                                                           plain.generation),
                                           texts[0], texts[1], plain.every ? texts[2] : NULL,
                                           plain.every ? 0 : 9, flags, follow, &plain));
        assert_int_equal(plain.generation, plain.to);
        if (!plain.every)
            assert_int_equal(plain.count, MINIMUM(9, plain.to - plain.from + 1));
        grid_free(&plain.cells);
        hashlife_universe_free(universe);
    }
}

typedef struct spot_check {
    hashlife_pattern *twin; /* in another universe */
    uint64_t count, stride;
} spot_check;

static bool check_by_jumping(const hashlife_sample *sample, void *data) {
    spot_check *const check = data;
    if (check->count++ % check->stride == 0) {
        hashlife_pattern *const later = advanced(check->twin, sample->generation);
        assert_string_equal(sample->population, population(later));
        hashlife_pattern_free(later);
    }
    return true;
}

static void far_curves_match_single_jumps(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_universe *const other = new_universe(false);
    hashlife_pattern *const breeder = classic(universe, "breeder");
    spot_check check = {classic(other, "breeder"), 0, 499};
    assert_ok(universe,
              hashlife_curve(breeder, "10^30", "10^30+2999", "1", 0, 0, check_by_jumping, &check));
    assert_int_equal(check.count, 3000);
    check = (spot_check){check.twin, 0, 1};
    assert_ok(universe, hashlife_curve(breeder, NULL, "10^60", NULL, 12, HASHLIFE_CURVE_LOGARITHMIC,
                                       check_by_jumping, &check));
    assert_int_equal(check.count, 12);
    check = (spot_check){check.twin, 0, 997};
    assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)3 << 20));
    assert_ok(universe, hashlife_curve(breeder, NULL, "6000", "1", 0, 0, check_by_jumping, &check));
    assert_int_equal(check.count, 6001);
    hashlife_universe_free(other);
    hashlife_universe_free(universe);
}

static bool refuse(const hashlife_sample *sample, void *data) {
    return false;
}

static void bad_ranges_are_refused_at_once(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const gun = advanced(classic(universe, "gosper-gun"), "10");
    const hashlife_status wrong = HASHLIFE_ERROR_ARGUMENT;
    assert_int_equal(hashlife_curve(gun, NULL, "10^30", "1", 0, 0, refuse, NULL), wrong);
    assert_int_equal(hashlife_curve(gun, NULL, "99", "0", 0, 0, refuse, NULL), wrong);
    assert_int_equal(hashlife_curve(gun, "50", "40", NULL, 0, 0, refuse, NULL), wrong);
    assert_int_equal(hashlife_curve(gun, NULL, "9", NULL, 0, 0, refuse, NULL),
                     HASHLIFE_ERROR_RANGE);
    assert_int_equal(hashlife_curve(gun, NULL, "99", NULL, 0, 0, refuse, NULL), HASHLIFE_CANCELLED);
    hashlife_universe_free(universe);
}

static void rasters_count_each_pixels_cells(void **state) {
    enum { WIDTH = 23, HEIGHT = 9 };
    uint64_t random = seeded(42);
    hashlife_universe *const universe = new_universe(true);
    for (uint32_t round = 0; round < rounds(40); round++) {
        grid cells = grid_soup(&random, 200, 4);
        const int32_t side = 1 << round % 8;
        const int32_t corner[] = {cells.left + random_between(&random, -3 * side, cells.width / 2),
                                  cells.top + random_between(&random, -3 * side, cells.height / 2)};
        char texts[2][16];
        snprintf(texts[0], sizeof *texts, "%d", corner[0]);
        snprintf(texts[1], sizeof *texts, "%d", corner[1]);
        float densities[WIDTH * HEIGHT];
        uint8_t states[WIDTH * HEIGHT];
        assert_ok(universe,
                  hashlife_render(grid_to_pattern(universe, &cells, "345/2/4", 0), texts[0],
                                  texts[1], round % 8, WIDTH, HEIGHT, densities, states));
        for (int32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            int32_t counts[4] = {0};
            for (int32_t cell = 0; cell < side * side; cell++)
                counts[grid_state(&cells, corner[0] + pixel % WIDTH * side + cell % side,
                                  corner[1] + pixel / WIDTH * side + cell / side)]++;
            assert_int_equal(densities[pixel] * (float)(side * side), side * side - counts[0]);
            assert_true(counts[states[pixel]] > 0 && (states[pixel] > 0) == (densities[pixel] > 0));
        }
        grid_free(&cells);
    }
    hashlife_universe_free(universe);
}

static void a_lone_glider_shows_at_any_scale(void **state) {
    hashlife_universe *const universe = new_universe(false);
    float densities[4];
    assert_ok(universe, hashlife_render(advanced(classic(universe, "glider"), "2^1002"), "9", "-9",
                                        1000, 2, 2, densities, NULL));
    assert_true(densities[0] == 0 && densities[1] == 0 && densities[2] > 0 && densities[3] == 0);
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_match_the_plain_stepper),
        cmocka_unit_test(far_curves_match_single_jumps),
        cmocka_unit_test(bad_ranges_are_refused_at_once),
        cmocka_unit_test(rasters_count_each_pixels_cells),
        cmocka_unit_test(a_lone_glider_shows_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
