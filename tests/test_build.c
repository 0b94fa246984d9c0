/* Making patterns from cells and from other patterns, against plain arrays. */
#include "automaton.h"

typedef struct number {
    char text[24];
} number;

static number spelt(int64_t value) {
    number spelling;
    snprintf(spelling.text, sizeof spelling.text, "%jd", (intmax_t)value);
    return spelling;
}

enum { REACH = 200 };

static grid blank_grid(void) {
    return grid_new(-REACH, -REACH, 2 * REACH + 1, 2 * REACH + 1);
}

static const struct {
    const char *rule;
    int32_t states;
} rules[] = {{"B3/S23", 2}, {"B2/S/C5", 5}, {"B2/S/C200", 200}};

static hashlife_pattern *from_array(hashlife_universe *universe, const grid *cells,
                                    const char *rule) {
    hashlife_pattern *made = NULL;
    assert_ok(universe, hashlife_from_array(universe, cells->cells, (uint32_t)cells->width,
                                            (uint32_t)cells->height, spelt(cells->left).text,
                                            spelt(cells->top).text, rule, &made));
    return made;
}

static void assert_array_is(hashlife_pattern *pattern, const grid *cells, uint64_t *random) {
    grid seen = grid_new(
        cells->left + random_between(random, -70, 40), cells->top + random_between(random, -70, 40),
        random_between(random, 1, cells->width + 99), random_between(random, 1, 150));
    memset(seen.cells, 9, (size_t)seen.width * seen.height);
    assert_ok(pattern->universe,
              hashlife_to_array(pattern, spelt(seen.left).text, spelt(seen.top).text,
                                (uint32_t)seen.width, (uint32_t)seen.height, seen.cells));
    for (int32_t y = seen.top; y < seen.top + seen.height; y++)
        for (int32_t x = seen.left; x < seen.left + seen.width; x++)
            assert_int_equal(grid_state(&seen, x, y), grid_state(cells, x, y));
    grid_free(&seen);
}

/* Every cell is listed twice, and first with a wrong state. */
static hashlife_pattern *from_list(hashlife_universe *universe, const grid *cells,
                                   const char *rule) {
    const size_t area = (size_t)cells->width * cells->height;
    int64_t *const places = calloc(4 * area + 1, sizeof *places);
    uint8_t *const states = calloc(2 * area + 1, 1);
    for (size_t index = 0; area && index < 2 * area; index++) {
        places[2 * index] = cells->left + (int64_t)(index % area) % cells->width;
        places[2 * index + 1] = cells->top + (int64_t)(index % area) / cells->width;
        states[index] = index < area ? 1 : cells->cells[index - area];
    }
    hashlife_pattern *made = NULL;
    assert_ok(universe, hashlife_from_cells(universe, places, states, 2 * area, rule, &made));
    free(states);
    free(places);
    return made;
}

static void cells_go_in_and_out(void **state) {
    uint64_t random = seeded(70);
    for (uint32_t round = 0; round < rounds(45); round++) {
        hashlife_universe *const universe = new_universe(round % 4 == 0);
        const char *const rule = rules[round % 3].rule;
        grid cells = grid_soup(&random, 100, rules[round % 3].states);
        /* Wide enough for several strips. */
        if (round % 2 && cells.height > 1) {
            cells.width *= cells.height / 2;
            cells.height = 2;
        }
        hashlife_pattern *const made = from_array(universe, &cells, rule);
        assert_same_cells(made, grid_to_pattern(universe, &cells, rule, 0));
        assert_same_cells(made, from_list(universe, &cells, rule));
        assert_array_is(made, &cells, &random);
        const int32_t x = cells.left + random_between(&random, -1, cells.width);
        const int32_t y = cells.top + random_between(&random, -1, cells.height);
        uint32_t found = 999;
        assert_ok(universe, hashlife_cell(made, spelt(x).text, spelt(y).text, &found));
        assert_int_equal(found, grid_state(&cells, x, y));
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static void turns_and_shifts_move_each_cell(void **state) {
    static const int32_t matrices[][4] = {{0, -1, 1, 0}, {0, 1, -1, 0}, {-1, 0, 0, -1},
                                          {-1, 0, 0, 1}, {1, 0, 0, -1}, {0, 1, 1, 0},
                                          {0, -1, -1, 0}};
    uint64_t random = seeded(71);
    for (uint32_t round = 0; round < rounds(42); round++) {
        hashlife_universe *const universe = new_universe(round % 4 == 0);
        const int32_t *const matrix = matrices[round % 7];
        grid cells = grid_soup(&random, 70, rules[round % 3].states);
        const int32_t right = random_between(&random, -999, 999);
        const int32_t down = random_between(&random, -999, 999);
        const int32_t reach = abs(cells.left) + abs(cells.top) + 140;
        grid expected = grid_new(right - reach, down - reach, 2 * reach + 1, 2 * reach + 1);
        for (int32_t y = cells.top; y < cells.top + cells.height; y++)
            for (int32_t x = cells.left; x < cells.left + cells.width; x++)
                *grid_cell(&expected, matrix[0] * x + matrix[1] * y + right,
                           matrix[2] * x + matrix[3] * y + down) = grid_state(&cells, x, y);
        hashlife_pattern *moved = from_array(universe, &cells, rules[round % 3].rule);
        assert_ok(universe, hashlife_transform(moved, hashlife_transform_name(round % 7), &moved));
        assert_ok(universe, hashlife_shift(moved, "2^100", "-1e40", &moved));
        assert_ok(universe, hashlife_shift(moved, spelt(right).text, spelt(down).text, &moved));
        assert_ok(universe, hashlife_shift(moved, "-2^100", "1e40", &moved));
        assert_pattern_is(moved, &expected);
        grid_free(&expected);
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static uint8_t combined(uint8_t first, uint8_t second, hashlife_mode mode) {
    const uint8_t united = second ? second : first;
    const uint8_t outcomes[] = {united, second ? first : 0, first == second ? 0 : united,
                                second ? 0 : first};
    return outcomes[mode];
}

static void combining_and_cropping_go_cell_by_cell(void **state) {
    uint64_t random = seeded(72);
    for (uint32_t round = 0; round < rounds(48); round++) {
        hashlife_universe *const universe = new_universe(round % 5 == 0);
        const hashlife_mode mode = (hashlife_mode)(round % 4);
        grid cells[2];
        hashlife_pattern *patterns[2];
        for (size_t index = 0; index < 2; index++) {
            cells[index] = grid_soup(&random, 120, rules[round % 3].states);
            cells[index].left = random_between(&random, -70, 0);
            cells[index].top = random_between(&random, -70, 0);
            patterns[index] = from_array(universe, &cells[index], rules[round % 3].rule);
        }
        grid whole = blank_grid();
        grid part = grid_new(random_between(&random, -80, 10), random_between(&random, -80, 10),
                             random_between(&random, 1, 99), random_between(&random, 1, 99));
        const number fields[] = {spelt(part.left), spelt(part.top), spelt(part.width),
                                 spelt(part.height)};
        for (int32_t y = -REACH; y <= REACH; y++)
            for (int32_t x = -REACH; x <= REACH; x++)
                *grid_cell(&whole, x, y) =
                    combined(grid_state(&cells[0], x, y), grid_state(&cells[1], x, y), mode);
        for (int32_t y = part.top; y < part.top + part.height; y++)
            for (int32_t x = part.left; x < part.left + part.width; x++)
                *grid_cell(&part, x, y) = grid_state(&whole, x, y);
        hashlife_pattern *result = NULL;
        assert_ok(universe, hashlife_combine(patterns[0], patterns[1], mode, &result));
        assert_pattern_is(result, &whole);
        const hashlife_rectangle window = {fields[0].text, fields[1].text, fields[2].text,
                                           fields[3].text};
        assert_ok(universe, hashlife_crop(result, &window, &result));
        assert_pattern_is(result, &part);
        grid_free(&part);
        grid_free(&whole);
        grid_free(&cells[0]);
        grid_free(&cells[1]);
        hashlife_universe_free(universe);
    }
}

static hashlife_pattern *opened(hashlife_universe *universe, const char *operand,
                                const char *rule) {
    hashlife_pattern *pattern = NULL;
    assert_ok(universe, hashlife_open(universe, operand, rule, &pattern));
    return pattern;
}

static uint64_t hash_of(hashlife_pattern *pattern) {
    uint64_t hash = 0;
    assert_ok(pattern->universe, hashlife_hash(pattern, &hash));
    return hash;
}

static void assert_equality(hashlife_pattern *first, hashlife_pattern *second, bool expected) {
    bool is_equal = !expected;
    assert_ok(first->universe, hashlife_equal(first, second, &is_equal));
    assert_int_equal(is_equal, expected);
    assert_true(!expected || hash_of(first) == hash_of(second));
}

static void equal_patterns_hash_alike(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_universe *const other = new_universe(true);
    hashlife_pattern *const glider = opened(universe, "glider", NULL);
    assert_equality(advanced(glider, "4e30"), opened(universe, "glider@1e30,1e30", NULL), true);
    assert_equality(glider, opened(universe, "bo$2bo$3o!", NULL), true);
    assert_equality(glider, opened(universe, "glider@1,0", NULL), false);
    assert_equality(glider, opened(universe, "glider", "HighLife"), false);
    assert_true(hash_of(glider) == hash_of(opened(other, "glider@+4@-1,-1", NULL)));
    assert_true(hash_of(glider) != hash_of(opened(other, "glider@+4", NULL)));
    hashlife_pattern *const strobing = opened(universe, "glider", "B0/S2");
    for (int64_t generation = 1; generation <= 2; generation++) {
        hashlife_pattern *later = NULL;
        assert_ok(universe, hashlife_with_generation(strobing, spelt(generation).text, &later));
        assert_string_equal(hashlife_generation(later), spelt(generation).text);
        assert_equality(strobing, later, generation == 2);
    }
    hashlife_pattern *const solid = opened(universe, "bays-glider-4555", NULL);
    assert_equality(advanced(advanced(solid, "3"), "997"), advanced(solid, "1000"), true);
    assert_equality(advanced(solid, "4"), solid, false);
    assert_equality(solid, glider, false);
    hashlife_universe_free(other);
    hashlife_universe_free(universe);
}

static void another_rule_keeps_the_cells(void **state) {
    hashlife_universe *const universe = new_universe(true);
    hashlife_pattern *const later = advanced(opened(universe, "acorn@1e20,5", NULL), "7");
    hashlife_pattern *changed = NULL;
    assert_ok(universe, hashlife_with_rule(later, "HighLife", &changed));
    assert_string_equal(hashlife_generation(changed), "7");
    assert_string_equal(hashlife_comments(changed), hashlife_comments(later));
    assert_string_equal(hashlife_rule(changed), "B36/S23");
    assert_ok(universe, hashlife_with_rule(changed, NULL, &changed));
    assert_equality(changed, later, true);
    assert_int_not_equal(hashlife_with_rule(opened(universe, "ABC!", "WireWorld"), NULL, &changed),
                         HASHLIFE_OK);
    assert_contains(hashlife_message(universe), "has only 0 to 1");
    hashlife_universe_free(universe);
}

static void cells_wrap_round_a_torus_only(void **state) {
    hashlife_universe *const universe = new_universe(true);
    hashlife_pattern *const glider = opened(universe, "glider", "Life:T9,7");
    for (int64_t distance = 1; distance < 20; distance++) {
        hashlife_pattern *moved = NULL;
        assert_ok(universe,
                  hashlife_shift(glider, spelt(distance).text, spelt(distance).text, &moved));
        assert_equality(moved, advanced_by(glider, 4 * (uint64_t)distance), true);
        assert_ok(universe, hashlife_shift(moved, "63e30", "-63e30", &moved));
        assert_equality(moved, advanced_by(glider, 4 * (uint64_t)distance), true);
    }
    hashlife_pattern *refused = NULL;
    assert_int_equal(hashlife_open(universe, "glider@9,0", "Life:P9,7", &refused),
                     HASHLIFE_ERROR_RANGE);
    assert_contains(hashlife_message(universe), "outside the grid");
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_go_in_and_out),
        cmocka_unit_test(turns_and_shifts_move_each_cell),
        cmocka_unit_test(combining_and_cropping_go_cell_by_cell),
        cmocka_unit_test(equal_patterns_hash_alike),
        cmocka_unit_test(another_rule_keeps_the_cells),
        cmocka_unit_test(cells_wrap_round_a_torus_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
