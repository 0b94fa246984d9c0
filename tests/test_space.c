/* Three dimensions, against a stepper that goes cell by cell. */
#include "support.h"

#include <inttypes.h>

enum { SIDE = 72, LARGEST_SOUP = 20, LONGEST = (SIDE - LARGEST_SOUP) / 2 - 1 };

/* Cell [z][y][x] is at `corner` plus that. The outermost stay dead. */
typedef struct cube {
    uint8_t cells[SIDE][SIDE][SIDE];
    int64_t corner[3];
    uint32_t births, survivals;
    int32_t axes; /* along how many a neighbour differs; 0 for any */
    char rule[200];
} cube;

static char *spell(char *out, uint32_t counts) {
    for (const char *comma = ""; counts; counts &= counts - 1, comma = ",")
        out += snprintf(out, 4, "%s%d", comma, __builtin_ctz(counts));
    return out;
}

static void choose_rule(uint64_t *random, cube *plain) {
    static const char *const letters[] = {"", "F", "E", "C", "H"};
    static const uint32_t most[] = {26, 6, 12, 8, 12};
    plain->axes = random_between(random, 0, 1) * random_between(random, 1, 4);
    const uint32_t all = (2U << most[plain->axes]) - 1;
    plain->survivals = (uint32_t)random_bits(random) & all;
    plain->births = (uint32_t)random_bits(random) & all & ~1U;
    char *const slash = spell(stpcpy(plain->rule, "3D"), plain->survivals);
    stpcpy(spell(stpcpy(slash, "/"), plain->births), letters[plain->axes]);
}

static uint32_t neighbours(const cube *plain, int32_t x, int32_t y, int32_t z) {
    uint32_t count = 0;
    for (int32_t dz = -1; dz <= 1; dz++)
        for (int32_t dy = -1; dy <= 1; dy++)
            for (int32_t dx = -1; dx <= 1; dx++) {
                const int32_t axes = dx * dx + dy * dy + dz * dz;
                const bool is_hexahedral = axes == 1 || (axes == 2 && dx + dy + dz == 0);
                if (plain->axes == 4 ? is_hexahedral
                                     : axes && (!plain->axes || axes == plain->axes))
                    count += plain->cells[z + dz][y + dy][x + dx];
            }
    return count;
}

/* Only what the soup can have reached by `generation`. */
static void step(cube *plain, int32_t generation) {
    static uint8_t next[SIDE][SIDE][SIDE];
    const int32_t least = LONGEST + 1 - generation;
    memset(next, 0, sizeof next);
    for (int32_t z = least; z < SIDE - least; z++)
        for (int32_t y = least; y < SIDE - least; y++)
            for (int32_t x = least; x < SIDE - least; x++)
                next[z][y][x] = (plain->cells[z][y][x] ? plain->survivals : plain->births) >>
                                    neighbours(plain, x, y, z) &
                                1;
    memcpy(plain->cells, next, sizeof next);
}

/* Through text that the library's writer has no part in. */
static hashlife_pattern *new_soup(hashlife_universe *universe, uint64_t *random, cube *plain) {
    static char text[2 * LARGEST_SOUP * LARGEST_SOUP * LARGEST_SOUP];
    const int32_t first = LONGEST + 1;
    const int32_t density = random_between(random, 1, 9);
    int32_t ends[3];
    for (size_t axis = 0; axis < 3; axis++) {
        plain->corner[axis] = random_between(random, -100, 100) * (INT64_C(1) << 20 * axis);
        ends[axis] = first + random_between(random, 1, LARGEST_SOUP);
    }
    memset(plain->cells, 0, sizeof plain->cells);
    choose_rule(random, plain);
    char *out = text + snprintf(text, sizeof text,
                                "3D version=1 size=30 pos=%" PRId64 ",%" PRId64 ",%" PRId64
                                "\nx=20 y=20 z=20 rule=%s\n",
                                plain->corner[0] + first, plain->corner[1] + first,
                                plain->corner[2] + first, plain->rule);
    for (int32_t z = first; z < ends[2]; z++, *out++ = '/')
        for (int32_t y = first; y < ends[1]; y++, *out++ = '$')
            for (int32_t x = first; x < ends[0]; x++) {
                plain->cells[z][y][x] = random_between(random, 0, 9) < density;
                *out++ = "bo"[plain->cells[z][y][x]];
            }
    stpcpy(out, "!");
    return parse(universe, text);
}

typedef struct comparison {
    const cube *plain;
    int64_t count, least[3], most[3];
} comparison;

static bool compare_run(int64_t x, int64_t y, int64_t z, int64_t length, void *data) {
    comparison *const work = data;
    for (; length > 0; length--, x++, work->count++) {
        const int64_t place[3] = {x, y, z};
        int64_t index[3];
        for (size_t axis = 0; axis < 3; axis++) {
            index[axis] = place[axis] - work->plain->corner[axis];
            assert_true(index[axis] >= 0 && index[axis] < SIDE);
            work->least[axis] = work->count ? MINIMUM(work->least[axis], place[axis]) : place[axis];
            work->most[axis] = work->count ? MAXIMUM(work->most[axis], place[axis]) : place[axis];
        }
        if (!work->plain->cells[index[2]][index[1]][index[0]])
            fail_msg("a cell too many under %s", work->plain->rule);
    }
    return true;
}

static int64_t number(const char *text) {
    return strtoll(text, NULL, 10);
}

static void assert_solid_is(hashlife_pattern *pattern, const cube *plain) {
    comparison work = {.plain = plain};
    int64_t count = 0;
    for (size_t index = 0; index < sizeof plain->cells; index++)
        count += ((const uint8_t *)plain->cells)[index];
    assert_ok(pattern->universe, hashlife_list_solid(pattern, compare_run, &work));
    assert_int_equal(work.count, count);
    assert_int_equal(number(population(pattern)), count);
    const hashlife_cuboid *box = NULL;
    assert_ok(pattern->universe, hashlife_solid_bounds(pattern, &box));
    assert_int_equal(box != NULL, count > 0);
    if (!box)
        return;
    const char *const found[] = {box->x, box->y, box->z, box->width, box->height, box->depth};
    for (size_t axis = 0; axis < 3; axis++) {
        assert_int_equal(number(found[axis]), work.least[axis]);
        assert_int_equal(number(found[3 + axis]), work.most[axis] - work.least[axis] + 1);
    }
}

static void compare_soups(bool collect_always, uint32_t usual_rounds) {
    static cube plain;
    uint64_t random = seeded(31 + collect_always);
    hashlife_universe *const universe = new_universe(collect_always);
    for (uint32_t round = 0; round < rounds(usual_rounds); round++) {
        hashlife_pattern *const start = new_soup(universe, &random, &plain);
        assert_solid_is(start, &plain);
        const int32_t last = random_between(&random, 1, round % 4 ? 10 : LONGEST);
        const int32_t stop = random_between(&random, 0, last);
        for (int32_t generation = 1; generation <= last; generation++)
            step(&plain, generation);
        assert_solid_is(advanced_by(start, (uint64_t)last), &plain);
        hashlife_pattern *const end =
            advanced_by(advanced_by(start, (uint64_t)stop), (uint64_t)(last - stop));
        char *const text = written(end, "rle3", NULL);
        hashlife_pattern *const copy = parse(universe, text);
        assert_solid_is(copy, &plain);
        assert_int_equal(number(hashlife_generation(copy)), last);
        assert_string_equal(hashlife_rule(copy), hashlife_rule(start));
        free(text);
        while (universe->patterns)
            hashlife_pattern_free(universe->patterns);
    }
    hashlife_universe_free(universe);
}

static void soups_agree_with_the_plain_stepper(void **state) {
    compare_soups(false, 40);
}

static void a_collection_at_every_opportunity_changes_nothing(void **state) {
    compare_soups(true, 12);
}

static char *soup_later(size_t memory_limit) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *soup = NULL;
    assert_ok(universe, hashlife_set_memory_limit(universe, memory_limit));
    assert_ok(universe, hashlife_make(universe, "soup:30x30x30,4", "3D4..7/6", &soup));
    char *const text = written(advanced(soup, "150"), "rle3", NULL);
    assert_true(hashlife_get_statistics(universe)->memory_used <= memory_limit);
    hashlife_universe_free(universe);
    return text;
}

static void a_tight_limit_changes_no_result(void **state) {
    char *const ample = soup_later((size_t)1 << 30);
    char *const tight = soup_later((size_t)2 << 20);
    assert_string_equal(ample, tight);
    free(ample);
    free(tight);
}

static void bad_files_are_refused_with_their_cause(void **state) {
    static const char *const cases[][2] = {
        {"3D version=2\nx=1 y=1 z=1 rule=4555\no!", "text:1: only version 1"},
        {"3D version=1 pos=1,2\nx=1 y=1 z=1 rule=4555\no!", "text:1: expected a position"},
        {"3D version=1\n#C\nooo!", "text:3: expected the header"},
        {"3D version=1\nx=1 y=1 z=1 rule=3D4/0\no!", "birth on 0"},
        {"3D version=1\nx=1 y=1 z=1 rule=3D7/1F\no!", "only 6 neighbours"},
        {"3D version=1\nx=1 y=1 z=1 rule=5455\no!", "runs backwards"},
        {"3D version=1\nx=1 y=1 z=1 rule=B3/S23\no!", "in three dimensions"},
        {"3D version=1\nx=1 y=1 z=1 rule=4555\no\n0o!", "text:4: a count is 0"},
        {"3D version=1\nx=1 y=1 z=1 rule=4555\noA!", "among the cells"},
        {"3D version=1\nx=1 y=1 z=1 rule=4555\n99999999999999999999/o!", "at most 1000000000"},
        {"3D version=1\nx=1 y=1 z=1 rule=4555\no12", "cut off"}};
    hashlife_universe *const universe = new_universe(false);
    for (size_t index = 0; index < LENGTH_OF(cases); index++)
        assert_refused(universe, cases[index][0], cases[index][1]);
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soups_agree_with_the_plain_stepper),
        cmocka_unit_test(a_collection_at_every_opportunity_changes_nothing),
        cmocka_unit_test(a_tight_limit_changes_no_result),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
