/* Reactions and flights against plain Hashlife, cell for cell. */
#include "grid.h"

#include <inttypes.h>

typedef struct scene {
    hashlife_universe *universe;
    hashlife_pattern *cells;
    const char *rule;
    uint64_t *random;
} scene;

static scene new_scene(uint64_t *random, const char *rule, bool collect_always) {
    scene own = {new_universe(collect_always), NULL, rule, NULL};
    own.random = random;
    own.cells = made(own.universe, "b!", rule);
    assert_ok(own.universe, hashlife_set_algorithm(own.universe, "hashlife"));
    return own;
}

/* Adds a bundled pattern, some generations old, turned in one of the eight ways. */
static void place(scene *own, const char *name, int32_t age, uint32_t turn, int64_t x, int64_t y) {
    char operand[128];
    hashlife_pattern *part = NULL;
    hashlife_pattern *const before = own->cells;
    snprintf(operand, sizeof operand, "%s@+%d%s%s%s@%" PRId64 ",%" PRId64, name, age,
             turn & 4 ? "@swap_xy" : "", turn & 1 ? "@flip_x" : "", turn & 2 ? "@flip_y" : "", x,
             y);
    assert_ok(own->universe, hashlife_open(own->universe, operand, own->rule, &part));
    assert_ok(own->universe, hashlife_combine(before, part, HASHLIFE_OR, &own->cells));
    hashlife_pattern_free(part);
    hashlife_pattern_free(before);
}

/* The bundled glider goes south-east. This one gets to about (x, y) after 4 * distance. */
static void aim_glider(scene *own, uint32_t direction, int32_t phase, int64_t x, int64_t y,
                       int64_t distance) {
    place(own, "glider", phase, direction, x + (direction & 1 ? distance : -distance),
          y + (direction & 2 ? distance : -distance));
}

/* In several calls, so that the machine is kept and read in the middle of its steps. Returns how
 * many steps it took. */
static uint64_t compare_and_free(scene *own, int32_t distance, uint32_t calls) {
    hashlife_pattern *reached[8] = {own->cells};
    uint64_t lengths[8];
    for (uint32_t call = 0; call < calls; call++) {
        lengths[call] = (uint64_t)random_between(own->random, distance / 2, distance) / calls + 17;
        reached[call + 1] = advanced_with(reached[call], "streamlife", lengths[call]);
    }
    for (uint32_t call = 0; call < calls; call++)
        assert_same_cells(reached[call + 1],
                          advanced_with(reached[call], "hashlife", lengths[call]));
    const uint64_t stepped = hashlife_get_statistics(own->universe)->pairs_solved;
    hashlife_universe_free(own->universe);
    return stepped;
}

/* Each offset has a place and a time of its own, at a random alignment. */
static void two_gliders_meet_or_miss_in_every_way(void **state) {
    uint64_t random = seeded(270);
    for (uint32_t round = 0; round < rounds(32); round++) {
        scene own = new_scene(&random, NULL, false);
        const uint32_t direction = random_bits(&random) % 4;
        for (int32_t offset = 0; offset < 25 * 25; offset++) {
            const int64_t x = offset % 25 * 700 + random_between(&random, 0, 63);
            const int64_t y = offset / 25 * 700 + random_between(&random, 0, 63);
            const int64_t distance = random_between(&random, 40, 60);
            aim_glider(&own, direction, (int32_t)(round / 4 % 4), x, y, distance);
            aim_glider(&own, direction ^ round % 4, random_between(&random, 0, 3),
                       x + offset % 25 - 12, y + offset / 25 - 12, distance);
        }
        assert_true(compare_and_free(&own, 640, 1) > 0);
    }
}

static const char *const targets[] = {"block",          "beehive", "eater",  "boat",
                                      "blinker",        "toad",    "beacon", "pulsar",
                                      "pentadecathlon", "snark",   "loaf"};

static void gliders_graze_the_edge_of_territory(void **state) {
    uint64_t random = seeded(271);
    for (uint32_t round = 0; round < rounds(LENGTH_OF(targets)); round++) {
        scene own = new_scene(&random, NULL, false);
        for (int32_t shot = 0; shot < 300; shot++) {
            const int64_t x = shot % 20 * 700 + random_between(&random, 0, 63);
            const int64_t y = shot / 20 * 700 + random_between(&random, 0, 63);
            place(&own, targets[round % LENGTH_OF(targets)], random_between(&random, 0, 14),
                  random_bits(&random) % 8, x, y);
            aim_glider(&own, random_bits(&random) % 4, random_between(&random, 0, 3),
                       x + random_between(&random, -22, 22), y, random_between(&random, 50, 70));
        }
        assert_true(compare_and_free(&own, 800, 1 + round % 2) > 0);
    }
}

/* Streams and spaceships cross one field for so long that its territory is released and claimed
 * again, with flights queued behind it. */
static void add_fleet(scene *own, int32_t width, int32_t gliders) {
    static const char *const ships[] = {"lwss", "mwss", "hwss"};
    uint64_t *const random = own->random;
    for (int32_t count = random_between(random, 0, 12); count > 0; count--)
        place(own, targets[random_bits(random) % LENGTH_OF(targets)], random_between(random, 0, 14),
              random_bits(random) % 8, random_between(random, -width, width),
              random_between(random, -width, width));
    for (int32_t stream = random_between(random, 2, 6); stream > 0; stream--) {
        const uint32_t direction = random_bits(random) % 4;
        const int64_t x = random_between(random, -width, width);
        const int32_t widest_gap = 1 << random_between(random, 3, 8);
        for (int64_t count = 0, distance = 3 * (int64_t)width; count < gliders; count++) {
            distance += random_between(random, 5, widest_gap);
            aim_glider(own, direction, random_between(random, 0, 3),
                       x + (stream % 2 ? random_between(random, -9, 9) : 0), 0, distance);
        }
    }
    for (int32_t count = random_between(random, 0, 6); count > 0; count--) {
        const uint32_t turn = random_bits(random) % 8;
        const int64_t along = random_between(random, -20 * width, 20 * width);
        const int64_t across = random_between(random, -5 * width, 5 * width);
        place(own, ships[count % 3], random_between(random, 0, 3), turn, turn & 4 ? across : along,
              turn & 4 ? along : across);
    }
}

static void fleets_equal_hashlife(void **state) {
    uint64_t random = seeded(272);
    for (uint32_t round = 0; round < rounds(40); round++) {
        scene own = new_scene(&random, NULL, false);
        add_fleet(&own, 20 << round % 4, 60);
        assert_true(compare_and_free(&own, 30000, 1 + round % 7) > 0);
    }
}

/* The machine then forgets its memo again and again too. */
static void a_collection_at_every_opportunity_changes_nothing(void **state) {
    uint64_t random = seeded(273);
    for (uint32_t round = 0; round < rounds(4); round++) {
        scene own = new_scene(&random, NULL, false);
        add_fleet(&own, 30, 6);
        hashlife_pattern *const expected = advanced_with(own.cells, "hashlife", 1605);
        own.cells->snapshot.engine->store.collect_always = true;
        hashlife_pattern *reached = own.cells;
        for (uint32_t call = 0; call < 5; call++)
            reached = advanced_with(reached, "streamlife", 321);
        assert_same_cells(reached, expected);
        assert_true(hashlife_get_statistics(own.universe)->pairs_solved > 0);
        hashlife_universe_free(own.universe);
    }
}

/* The last two lack the glider in some directions, and in all. */
static void other_rules_equal_hashlife(void **state) {
    static const char *const rules[] = {
        "B36/S23",
        "B38/S238",
        "B3/S2-i34q",
        "B37/S23",
        "MAPARYXfhZofugWaH7oaIDogBYofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
        "B35/S24"};
    uint64_t random = seeded(274);
    for (uint32_t round = 0; round < rounds(2 * LENGTH_OF(rules)); round++) {
        scene own = new_scene(&random, rules[round % LENGTH_OF(rules)], false);
        add_fleet(&own, 60, 12);
        assert_true(compare_and_free(&own, 2400, 2) > 0);
    }
}

/* Their components are large, and cross the leaves. */
static void soups_and_engines_equal_hashlife(void **state) {
    static const char *const names[] = {"soup:200x90", "breeder", "puffer-train", "space-rake",
                                        "gosper-gun",  "acorn",   "spacefiller"};
    uint64_t random = seeded(275);
    for (uint32_t round = 0; round < rounds(LENGTH_OF(names)); round++) {
        scene own = new_scene(&random, NULL, false);
        place(&own, names[round % LENGTH_OF(names)], random_between(&random, 0, 99),
              random_bits(&random) % 8, random_between(&random, -99, 99), INT64_C(1) << round % 50);
        assert_true(compare_and_free(&own, 3000, 3) > 0);
    }
}

static void a_tight_limit_changes_nothing(void **state) {
    uint64_t random = seeded(276);
    scene own = new_scene(&random, NULL, false);
    place(&own, "soup:100x100", 0, 0, 0, 0);
    add_fleet(&own, 100, 100);
    hashlife_pattern *const expected = advanced_with(own.cells, "hashlife", 20000);
    assert_ok(own.universe, hashlife_set_memory_limit(own.universe, (size_t)4 << 20));
    hashlife_reset_statistics(own.universe);
    assert_same_cells(advanced_with(own.cells, "streamlife", 20000), expected);
    /* It has taken all its steps, and has not handed back. */
    assert_true(hashlife_get_statistics(own.universe)->nodes_solved < 20000);
    hashlife_universe_free(own.universe);
}

typedef struct curve {
    uint64_t populations[300];
    size_t count;
} curve;

static bool note_sample(const hashlife_sample *sample, void *data) {
    curve *const own = data;
    own->populations[own->count++] = strtoull(sample->population, NULL, 10);
    return true;
}

/* Flights count their cells within a step, and write none. */
static void a_curve_equals_that_of_hashlife(void **state) {
    uint64_t random = seeded(277);
    for (uint32_t round = 0; round < rounds(4); round++) {
        scene own = new_scene(&random, NULL, false);
        curve curves[2] = {{.count = 0}, {.count = 0}};
        add_fleet(&own, 60, 40);
        for (size_t index = 0; index < 2; index++) {
            assert_ok(own.universe,
                      hashlife_set_algorithm(own.universe, index ? "streamlife" : "hashlife"));
            assert_ok(own.universe, hashlife_curve(own.cells, NULL, "13400", "67", 0, 0,
                                                   note_sample, &curves[index]));
        }
        assert_true(hashlife_get_statistics(own.universe)->pairs_solved > 0);
        assert_memory_equal(&curves[0], &curves[1], sizeof curves[0]);
        hashlife_universe_free(own.universe);
    }
}

static bool is_early(const hashlife_progress *progress, void *data) {
    return progress->fraction < 0.1;
}

static bool keep_waypoint(hashlife_pattern *reached, double *seconds, void *data) {
    *(hashlife_pattern **)data = reached;
    return true;
}

static void a_stop_loses_no_steps(void **state) {
    uint64_t random = seeded(278);
    scene own = new_scene(&random, NULL, false);
    hashlife_pattern *reached = NULL;
    hashlife_pattern *end = NULL;
    place(&own, "gosper-gun", 0, 0, 0, 0);
    assert_ok(own.universe, hashlife_set_algorithm(own.universe, "streamlife"));
    hashlife_on_progress(own.universe, is_early, NULL);
    assert_int_equal(hashlife_advance_via(own.cells, "4000000", 1e9, keep_waypoint, &reached, &end),
                     HASHLIFE_CANCELLED);
    hashlife_on_progress(own.universe, NULL, NULL);
    assert_non_null(reached);
    const uint64_t generation = strtoull(hashlife_generation(reached), NULL, 10);
    assert_true(generation >= 400000);
    assert_same_cells(reached, advanced_with(own.cells, "hashlife", generation));
    hashlife_universe_free(own.universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_gliders_meet_or_miss_in_every_way),
        cmocka_unit_test(gliders_graze_the_edge_of_territory),
        cmocka_unit_test(fleets_equal_hashlife),
        cmocka_unit_test(a_collection_at_every_opportunity_changes_nothing),
        cmocka_unit_test(other_rules_equal_hashlife),
        cmocka_unit_test(soups_and_engines_equal_hashlife),
        cmocka_unit_test(a_tight_limit_changes_nothing),
        cmocka_unit_test(a_curve_equals_that_of_hashlife),
        cmocka_unit_test(a_stop_loses_no_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
