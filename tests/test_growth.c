/* Soundness: no claim about a random pattern under a random rule is contradicted by running it, and
 * the checker accepts each proof. */
#include "automaton.h"

#include <unistd.h>

static uint64_t work_allowed;

/* Stands in for a time limit, but repeats exactly. */
static bool within_work(const hashlife_progress *progress, void *data) {
    const hashlife_universe *const universe = data;
    return universe->engines.context.progress.work < work_allowed;
}

static hashlife_growth *find_growth(hashlife_pattern *pattern, bool is_limited) {
    hashlife_universe *const universe = pattern->universe;
    hashlife_growth *growth = NULL;
    work_allowed = is_limited ? 400000 : 100000000;
    hashlife_on_progress(universe, within_work, universe);
    assert_ok(universe, hashlife_find_growth(pattern, &growth));
    hashlife_on_progress(universe, NULL, NULL);
    return growth;
}

static void population_at(hashlife_pattern *pattern, const mpz_t generation, mpz_t count) {
    char text[400];
    hashlife_pattern *later = NULL;
    assert_ok(pattern->universe,
              hashlife_advance_to(pattern, mpz_get_str(text, 10, generation), &later));
    mpz_set_str(count, population(later), 10);
    hashlife_pattern_free(later);
}

static bool law_holds_at(hashlife_pattern *pattern, const hashlife_law *law, unsigned long period,
                         const mpz_t generation) {
    mpz_t time;
    mpz_t count;
    mpz_t sum;
    mpz_init_set(time, generation);
    mpz_init_set_str(sum, law->difference, 10);
    mpz_init(count);
    static const long weights[][3] = {{1, -1, 0}, {-1, 2, -1}};
    for (size_t term = 0; term < 3; term++, mpz_add_ui(time, time, period)) {
        population_at(pattern, time, count);
        mpz_mul_si(count, count, weights[law->order == 2][term]);
        mpz_add(sum, sum, count);
    }
    const bool holds = mpz_sgn(sum) == 0;
    mpz_clears(time, count, sum, NULL);
    return holds;
}

/* It holds at its start and far on, and not a generation earlier. */
static void assert_law(hashlife_pattern *pattern, const hashlife_law *law, uint64_t *random) {
    const unsigned long period = strtoul(law->period, NULL, 10);
    mpz_t generation;
    mpz_init_set_str(generation, law->from, 10);
    mpz_sub_ui(generation, generation, 1);
    if (mpz_cmp_ui(generation, strtoul(hashlife_generation(pattern), NULL, 10) + 1) >= 0)
        assert_false(law_holds_at(pattern, law, period, generation));
    mpz_add_ui(generation, generation, 1);
    for (int step = 0; step < 4; step++) {
        assert_true(law_holds_at(pattern, law, period, generation));
        mpz_mul_2exp(generation, generation, 30);
        mpz_add_ui(generation, generation, random_bits(random) >> 34);
    }
    mpz_clear(generation);
}

/* The greatest population over eight doublings of the certified generations, to base 2. */
static double peak_from(hashlife_pattern *pattern, const hashlife_growth *growth, const char *start,
                        uint32_t first) {
    mpz_t generation;
    mpz_t count;
    mpz_inits(generation, count, NULL);
    double peak = 0;
    for (uint32_t power = first; power < first + 8; power++) {
        mpz_ui_pow_ui(generation, 2, power);
        mpz_set_str(count, growth->offset ? growth->offset : start, 10);
        mpz_add(generation, generation, count);
        population_at(pattern, generation, count);
        mpz_add_ui(count, count, 1);
        peak = MAXIMUM(peak, hl_number_logarithm(count));
    }
    mpz_clears(generation, count, NULL);
    return peak;
}

static void assert_sound(hashlife_pattern *pattern, hashlife_growth *growth, uint64_t *random) {
    hashlife_universe *const universe = pattern->universe;
    char path[] = "certificate-XXXXXX";
    close(mkstemp(path));
    assert_ok(universe, hashlife_save_certificate(growth, path));
    FILE *const file = fopen(path, "rb");
    unlink(path);
    hashlife_growth *verified = NULL;
    hashlife_pattern *start = NULL;
    assert_ok(universe, hashlife_verify(universe, file, path, &verified, &start));
    fclose(file);
    assert_int_equal(verified->growth_class, growth->growth_class);
    assert_string_equal(verified->generations, growth->generations);
    hashlife_pattern *same = NULL;
    assert_ok(universe, hashlife_advance_to(pattern, hashlife_generation(start), &same));
    assert_same_cells(start, same);
    if (growth->law)
        assert_law(pattern, growth->law, random);
    const double slope = (peak_from(pattern, growth, hashlife_generation(start), 150) -
                          peak_from(pattern, growth, hashlife_generation(start), 90)) /
                         60;
    assert_true(slope > growth->exponent - 0.04 && slope < growth->exponent + 0.04);
}

static void random_claims_are_sound(void **state) {
    uint64_t random = seeded(51);
    uint32_t classes[HASHLIFE_GROWTH_OTHER + 1] = {0};
    for (uint32_t round = 0; round < rounds(6 * KINDS); round++) {
        hashlife_universe *const universe = new_universe(false);
        const automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        grid cells = automaton_soup(&random, &rule, 6);
        hashlife_pattern *const pattern = grid_to_pattern(universe, &cells, rule.name, round % 3);
        hashlife_growth *const growth = find_growth(pattern, true);
        if (growth->proved) {
            assert_sound(pattern, growth, &random);
            classes[growth->growth_class]++;
        } else {
            assert_null(growth->coefficient);
            assert_false(growth->law && growth->law->proved);
        }
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
    assert_true(classes[HASHLIFE_GROWTH_BOUNDED] > 5);
    assert_true(classes[HASHLIFE_GROWTH_LINEAR] + classes[HASHLIFE_GROWTH_QUADRATIC] +
                    classes[HASHLIFE_GROWTH_POWER] >
                0);
}

static void known_classes(void **state) {
    static const struct {
        const char *text, *class_name, *coefficient;
    } cases[] = {

        {"x = 1, y = 1, rule = B12345678/S012345678\no!", "quadratic", "4"},
        /* Pascal's triangle modulo 2, which has 3^n cells in 2^n rows. */
        {"x = 1, y = 1, rule = W90\no!", "power", NULL},
        /* Eight cells at each power of two. */
        {"x = 1, y = 1, rule = B1357/S1357\no!", "quadratic", NULL},
        {"x = 8, y = 6\n6bo$4bob2o$4bobo$4bo$2bo$obo!", "linear", "1/9"},
        {"x = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!", "bounded", NULL},
        {"x = 0, y = 0\n!", "bounded", NULL},
    };
    uint64_t random = seeded(52);
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        hashlife_universe *const universe = new_universe(false);
        hashlife_pattern *const pattern = parse(universe, cases[index].text);
        hashlife_growth *const growth = find_growth(pattern, false);
        assert_true(growth->proved);
        assert_string_equal(growth->class_name, cases[index].class_name);
        if (cases[index].coefficient)
            assert_string_equal(growth->coefficient, cases[index].coefficient);
        assert_sound(pattern, growth, &random);
        hashlife_universe_free(universe);
    }
}

static void collections_change_nothing(void **state) {
    static const char *const names[] = {"breeder", "r-pentomino"};
    uint64_t random = seeded(53);
    for (size_t index = 0; index < LENGTH_OF(names); index++) {
        hashlife_universe *const universe = new_universe(false);
        assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)4 << 20));
        hashlife_pattern *const pattern = classic(universe, names[index]);
        hashlife_growth *const growth = find_growth(pattern, false);
        assert_true(growth->proved);
        assert_true(pattern->snapshot.engine->store.collections > 0);
        assert_ok(universe, hashlife_set_memory_limit(universe, (size_t)1 << 30));
        assert_sound(pattern, growth, &random);
        hashlife_universe_free(universe);
    }
}

static void a_collection_may_come_at_every_opportunity(void **state) {
    static const char *const cases[][2] = {
        {"x = 1, y = 1, rule = B12345678/S012345678\no!", "quadratic"},
        {"x = 0, y = 0\n3o20$20bo$21bo$19b3o!", "bounded"}};
    uint64_t random = seeded(54);
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        hashlife_universe *const universe = new_universe(true);
        hashlife_pattern *const pattern = parse(universe, cases[index][0]);
        hashlife_growth *const growth = find_growth(pattern, false);
        assert_true(growth->proved);
        assert_string_equal(growth->class_name, cases[index][1]);
        assert_true(pattern->snapshot.engine->store.collections > 100);
        pattern->snapshot.engine->store.collect_always = false;
        assert_sound(pattern, growth, &random);
        hashlife_universe_free(universe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collection_may_come_at_every_opportunity),
        cmocka_unit_test(known_classes),
        cmocka_unit_test(random_claims_are_sound),
        cmocka_unit_test(collections_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
