/* The engine against the plain stepper, and against itself where that cannot follow. */
#include "grid.h"

static void follow_soup(hashlife_universe *universe, uint64_t *random, int32_t longest_step) {
    grid cells = grid_soup(random, 70, 2);
    hashlife_pattern *pattern = grid_to_pattern(universe, &cells, "B3/S23", 0);
    for (uint32_t step = 0; step < 5; step++) {
        const int32_t distance = random_bits(random) % 3 ? random_between(random, 0, longest_step)
                                                         : 1 << random_between(random, 0, 6);
        for (int32_t generation = 0; generation < distance; generation++)
            grid_step_life(&cells);
        hashlife_pattern *const next = advanced_by(pattern, (uint64_t)distance);
        hashlife_pattern_free(pattern);
        pattern = next;
        assert_pattern_is(pattern, &cells);
    }
    hashlife_pattern_free(pattern);
    grid_free(&cells);
}

static void follow_soups_on_each_kernel(bool collect_always, uint32_t count, int32_t longest_step) {
    uint64_t random = seeded(1 + collect_always);
    size_t kernels = 0;
    for (; hashlife_kernel_name(kernels); kernels++) {
        hashlife_universe *const universe = new_universe(collect_always);
        assert_ok(universe, hashlife_set_kernel(universe, hashlife_kernel_name(kernels)));
        for (uint32_t round = 0; round < count; round++)
            follow_soup(universe, &random, longest_step);
        const hl_engine *const engine = universe->engines.first;
        assert_string_equal(engine->settings->kernel->name, hashlife_kernel_name(kernels));
        assert_true(collect_always ? engine->store.collections > 100 : !engine->store.collections);
        hashlife_universe_free(universe);
    }
    assert_string_equal(hashlife_kernel_name(kernels - 1), "plain");
}

static void equals_the_plain_stepper(void **state) {
    follow_soups_on_each_kernel(false, rounds(12), 150);
}

static void equals_the_plain_stepper_while_collecting(void **state) {
    follow_soups_on_each_kernel(true, rounds(6), 90);
}

static void many_blocks_advance_as_each_alone(void **state) {
    static const hl_program life = {.state_planes = 1, .planes = 1, .is_life = true};
    uint64_t random = seeded(4);
    for (size_t index = 0; hl_kernel_at(index); index++) {
        for (uint32_t round = 0; round < (BLOCK_GENERATIONS + 1) * LEAF_BATCH; round++) {
            const hl_span span = {round / LEAF_BATCH, false, NULL, 0};
            const size_t count = 1 + round % LEAF_BATCH;
            uint32_t words[4 * LEAF_BATCH * LEAF_SIDE];
            uint32_t alone[LEAF_BATCH * LEAF_SIDE] = {0};
            uint32_t together[LEAF_BATCH * LEAF_SIDE] = {0};
            hl_block blocks[LEAF_BATCH];
            for (size_t word = 0; word < LENGTH_OF(words); word++)
                words[word] = (uint32_t)random_bits(&random);
            for (size_t block = 0; block < count; block++) {
                for (size_t part = 0; part < 4; part++)
                    blocks[block].leaves[part] = words + (4 * block + part) * LEAF_SIDE;
                hl_kernel_at(index)->advance(&life, blocks[block].leaves, span,
                                             alone + block * LEAF_SIDE);
            }
            hl_kernel_at(index)->advance_many(&life, blocks, count, span, together);
            assert_memory_equal(alone, together, sizeof alone);
        }
    }
}

static void two_jumps_equal_their_sum(void **state) {
    hashlife_universe *const universe = new_universe(false);
    uint64_t random = seeded(3);
    for (uint32_t round = 0; round < rounds(40); round++) {
        grid cells = grid_soup(&random, 24, 2);
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, "B3/S23", 0);
        const uint64_t first = random_bits(&random) >> random_between(&random, 1, 63);
        const uint64_t second = random_bits(&random) >> random_between(&random, 1, 63);
        hashlife_pattern *const in_two = advanced_by(advanced_by(start, first), second);
        hashlife_pattern *const in_one = advanced_by(start, first + second);
        assert_same_cells(in_one, in_two);
        assert_string_equal(hashlife_generation(in_one), hashlife_generation(in_two));
        grid_free(&cells);
    }
    hashlife_universe_free(universe);
}

static void assert_is_number(const char *text, const mpz_t expected) {
    mpz_t actual;
    mpz_init_set_str(actual, text, 10);
    assert_int_equal(mpz_cmp(actual, expected), 0);
    mpz_clear(actual);
}

static void numbers_outgrow_64_bits(void **state) {
    hashlife_universe *const universe = new_universe(false);
    mpz_t expected;
    mpz_init(expected);
    /* The gun has 36 cells at the start, and 5 more after each period of 30. */
    mpz_ui_pow_ui(expected, 10, 100);
    mpz_mul_ui(expected, expected, 5);
    mpz_add_ui(expected, expected, 36);
    assert_is_number(population(advanced(classic(universe, "gosper-gun"), "30*10^100")), expected);

    const hashlife_rectangle *bounds = NULL;
    assert_ok(universe, hashlife_bounds(advanced(classic(universe, "glider"), "2^5000"), &bounds));
    mpz_ui_pow_ui(expected, 2, 4998);
    assert_is_number(bounds->x, expected);
    assert_is_number(bounds->y, expected);
    assert_string_equal(bounds->width, "3");

    hashlife_pattern *const breeder = classic(universe, "breeder");
    assert_same_cells(advanced(advanced(breeder, "3^100"), "10^60"),
                      advanced(breeder, "3^100+10^60"));
    mpz_clear(expected);
    hashlife_universe_free(universe);
}

static void other_step_sizes_keep_the_results(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const acorn = classic(universe, "acorn");
    const hl_store *const store = &universe->engines.first->store;
    hashlife_pattern *const far = advanced(acorn, "2^20");
    const uint32_t first_cost = store->nodes.count;
    advanced(acorn, "3");
    advanced(acorn, "5000");
    assert_in_range(store->nodes.count - first_cost, 1, first_cost / 10);
    const uint32_t before = store->nodes.count;
    assert_same_cells(advanced(acorn, "2^20"), far);
    assert_int_equal(store->nodes.count, before);
    hashlife_universe_free(universe);
}

static bool count_down(const hashlife_progress *progress, void *data) {
    assert_true(progress->fraction >= 0 && progress->fraction <= 1);
    return --*(int32_t *)data > 0;
}

static void cancelling_leaves_no_wrong_result(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const acorn = classic(universe, "acorn");
    hashlife_pattern *result = NULL;
    int32_t cancellations = 0;
    int32_t polls_left = 2;
    hashlife_on_progress(universe, count_down, &polls_left);
    for (; hashlife_advance_to(acorn, "10^6+1", &result) == HASHLIFE_CANCELLED; polls_left = 2) {
        assert_null(result);
        cancellations++;
    }
    hashlife_on_progress(universe, NULL, NULL);
    assert_true(cancellations > 2);
    assert_string_equal(population(result), "633");
    hashlife_universe_free(universe);
}

static void the_past_is_refused(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const late = advanced(classic(universe, "glider"), "100");
    hashlife_pattern *result = late;
    assert_int_equal(hashlife_advance_to(late, "99", &result), HASHLIFE_ERROR_RANGE);
    assert_null(result);
    assert_ok(universe, hashlife_advance_to(late, "100", &result));
    assert_same_cells(late, result);
    assert_string_equal(hashlife_message(universe), "");
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_plain_stepper),
        cmocka_unit_test(equals_the_plain_stepper_while_collecting),
        cmocka_unit_test(many_blocks_advance_as_each_alone),
        cmocka_unit_test(two_jumps_equal_their_sum),
        cmocka_unit_test(numbers_outgrow_64_bits),
        cmocka_unit_test(other_step_sizes_keep_the_results),
        cmocka_unit_test(cancelling_leaves_no_wrong_result),
        cmocka_unit_test(the_past_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
