/* Fine trees against a plain WireWorld, and the choice of them. test_tables.py has other rules. */
#include "engine/algorithms/algorithm.h"
#include "grid.h"

enum { HEAD = 1, TAIL, WIRE, MEBIBYTE = 1024 * 1024 };

static void step_wires(grid *cells) {
    grid next = grid_new(cells->left, cells->top, cells->width, cells->height);
    for (int32_t y = cells->top; y < cells->top + cells->height; y++) {
        for (int32_t x = cells->left; x < cells->left + cells->width; x++) {
            const uint8_t state = grid_state(cells, x, y);
            uint32_t heads = 0;
            for (int32_t around = 0; state == WIRE && around < 9; around++)
                heads += grid_state(cells, x + around % 3 - 1, y + around / 3 - 1) == HEAD;
            if (state)
                *grid_cell(&next, x, y) = state == HEAD              ? TAIL
                                          : heads == 1 || heads == 2 ? HEAD
                                                                     : WIRE;
        }
    }
    grid_free(cells);
    *cells = next;
}

static hashlife_pattern *tangle(hashlife_universe *universe, uint64_t *random, int32_t side) {
    grid cells = grid_new(0, 0, side, side);
    for (int32_t index = 0; index < side * side; index++)
        cells.cells[index] = (uint8_t)(random_bits(random) % 4);
    hashlife_pattern *const pattern = grid_to_pattern(universe, &cells, "WireWorld", 0);
    grid_free(&cells);
    return pattern;
}

static void equals_the_plain_stepper(void **state) {
    static const char *const algorithms[] = {"fine", "auto", "periodic"};
    uint64_t random = seeded(150);
    for (uint32_t round = 0; round < rounds(24); round++) {
        hashlife_universe *const universe = new_universe(round % 8 == 7);
        universe->engines.context.is_eager = round % 2;
        make_up_time(universe, round % 2);
        assert_ok(universe, hashlife_set_threads(universe, 1 + round % 4));
        grid cells = grid_soup(&random, round % 8 == 7 ? 20 : 80, 4);
        hashlife_pattern *pattern = grid_to_pattern(universe, &cells, "WireWorld", 0);
        const bool is_empty = strcmp(population(pattern), "0") == 0;
        for (uint32_t turn = 0; turn < 3; turn++) {
            const int32_t distance = random_between(&random, 17, 70);
            for (int32_t generation = 0; generation < distance; generation++)
                step_wires(&cells);
            pattern = advanced_with(pattern, algorithms[round % 3], (uint64_t)distance);
            assert_pattern_is(pattern, &cells);
        }
        assert_true(is_empty || hashlife_get_statistics(universe)->fine_solved > 0);
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

/* Its blocks are all different, and its small squares are few. */
static void a_machine_stays_fine(void **state) {
    uint64_t random = seeded(152);
    grid cells = grid_new(0, 0, 2048, 256);
    for (int32_t y = 0; y < cells.height; y += 16) {
        for (int32_t x = 0; x < cells.width; x += 4) {
            const bool has_signal = random_bits(&random) % 2;
            memcpy(grid_cell(&cells, x, y),
                   (uint8_t[]){has_signal ? TAIL : WIRE, has_signal ? HEAD : WIRE, WIRE, WIRE}, 4);
        }
    }
    hashlife_universe *const universe = new_universe(false);
    make_up_time(universe, false);
    hashlife_pattern *const start = grid_to_pattern(universe, &cells, "WireWorld", 0);
    hashlife_pattern *const end = advanced_with(start, "auto", 1001);
    assert_true(hl_prefers_fine_trees(start->snapshot.engine));
    assert_true(hashlife_get_statistics(universe)->fine_solved > 0);
    assert_int_equal(hashlife_get_statistics(universe)->tiles_stepped, 0);
    assert_same_cells(end, advanced_with(start, "hashlife", 1001));
    grid_free(&cells);
    hashlife_universe_free(universe);
}

static void chaos_loses_little_however_it_is_stepped(void **state) {
    for (uint32_t steps = 1; steps <= 8; steps *= 8) {
        uint64_t random = seeded(153);
        hashlife_universe *const universe = new_universe(false);
        make_up_time(universe, false);
        hashlife_pattern *pattern = tangle(universe, &random, 500);
        for (uint32_t step = 0; step < steps; step++)
            pattern = advanced_with(pattern, "auto", 160 / steps);
        assert_false(hl_prefers_fine_trees(pattern->snapshot.engine));
        assert_in_range(hashlife_get_statistics(universe)->fine_solved, 1 << 16, 1 << 18);
        hashlife_universe_free(universe);
    }
}

static void a_tree_too_large_to_refine_is_stepped_as_it_is(void **state) {
    uint64_t random = seeded(155);
    hashlife_universe *const universe = new_universe(false);
    make_up_time(universe, false);
    hashlife_pattern *const start = tangle(universe, &random, 1400);
    assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)4 * MEBIBYTE));
    hashlife_pattern *const end = advanced_with(start, "fine", 17);
    assert_true(hashlife_get_statistics(universe)->blocks_solved > 0);
    assert_same_cells(end, advanced_with(start, "hashlife", 17));
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_plain_stepper),
        cmocka_unit_test(a_machine_stays_fine),
        cmocka_unit_test(chaos_loses_little_however_it_is_stepped),
        cmocka_unit_test(a_tree_too_large_to_refine_is_stepped_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
