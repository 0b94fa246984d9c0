/* Geometry on trees against the same on plain grids. */
#include "engine/geometry/tree.h"
#include "grid.h"

enum { REACH = 300 };

static grid whole_plane(void) {
    return grid_new(-REACH, -REACH, 2 * REACH, 2 * REACH);
}

/* Copies the part of `from` within `window`, moved. */
static void overlay(const grid *to, const grid *from, const grid *window, int32_t right,
                    int32_t down) {
    for (int32_t y = window->top; y < window->top + window->height; y++)
        for (int32_t x = window->left; x < window->left + window->width; x++)
            *grid_cell(to, x + right, y + down) |= grid_state(from, x, y);
}

static void set_box(hl_box *box, const grid *window) {
    mpz_set_si(box->left, window->left);
    mpz_set_si(box->top, window->top);
    mpz_set_si(box->right, window->left + window->width - 1);
    mpz_set_si(box->bottom, window->top + window->height - 1);
}

typedef enum operation { SHIFT, UNITE, CROP, FILL, OPERATIONS } operation;

static void check_operation(hashlife_universe *universe, uint64_t *random, operation chosen) {
    grid first = grid_soup(random, 130, 2);
    grid second = grid_soup(random, 130, 2);
    grid expected = whole_plane();
    hashlife_pattern *const pattern = grid_to_pattern(universe, &first, "B3/S23", 0);
    hl_store *const store = &pattern->snapshot.engine->store;
    hl_tree *const tree = &pattern->snapshot.tree;
    hl_box box;
    hl_box_init(&box);
    set_box(&box, &second);
    if (chosen == SHIFT) {
        const int32_t unit = 1 << random_between(random, 0, 6);
        const int32_t right = random_between(random, -64, 64) / unit * unit;
        const int32_t down = random_between(random, -64, 64) / unit * unit;
        mpz_set_si(box.left, right);
        mpz_set_si(box.top, down);
        assert_true(hl_tree_shift(store, tree, box.left, box.top));
        overlay(&expected, &first, &first, right, down);
    } else if (chosen == CROP) {
        assert_true(hl_tree_crop(store, tree, &box));
        overlay(&expected, &first, &second, 0, 0);
    } else {
        const hl_tree other = grid_to_pattern(universe, &second, "B3/S23", 0)->snapshot.tree;
        assert_true(chosen == UNITE ? hl_tree_unite(store, tree, other)
                                    : hl_tree_fill(store, tree, &box, 1));
        if (chosen == FILL)
            memset(second.cells, 1, (size_t)second.width * (size_t)second.height);
        overlay(&expected, &first, &first, 0, 0);
        overlay(&expected, &second, &second, 0, 0);
    }
    assert_pattern_is(pattern, &expected);
    assert_same_cells(pattern, grid_to_pattern(universe, &expected, "B3/S23", 0));
    hl_box_clear(&box);
    grid_free(&first);
    grid_free(&second);
    grid_free(&expected);
}

static void operations_equal_the_plain_ones(void **state) {
    hashlife_universe *const universe = new_universe(false);
    uint64_t random = seeded(4);
    for (uint32_t round = 0; round < rounds(200); round++)
        check_operation(universe, &random, (operation)(round % OPERATIONS));
    hashlife_universe_free(universe);
}

static void huge_boxes_are_counted_exactly(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const pattern = parse(universe, "");
    hl_box box;
    hl_box_init(&box);
    mpz_set_si(box.left, -7);
    mpz_set_si(box.top, 3);
    mpz_set_str(box.right, "999999999999999999999999999992", 10);
    mpz_set_str(box.bottom, "30000000000000000000002", 10);
    assert_true(hl_tree_fill(&pattern->snapshot.engine->store, &pattern->snapshot.tree, &box, 1));
    assert_bounds(pattern, "-7 3 1000000000000000000000000000000 30000000000000000000000");
    assert_string_equal(population(pattern),
                        "30000000000000000000000000000000000000000000000000000");
    hl_box_clear(&box);
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_equal_the_plain_ones),
        cmocka_unit_test(huge_boxes_are_counted_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
