/* Writing, and reading back. */
#include "automaton.h"
#include "formats/format.h"

static hashlife_pattern *reread(hashlife_pattern *pattern, const char *format) {
    size_t size = 0;
    char *const bytes = written(pattern, format, &size);
    hashlife_pattern *copy = NULL;
    assert_ok(pattern->universe,
              hashlife_parse(pattern->universe, bytes, size, format, NULL, &copy));
    free(bytes);
    return copy;
}

static void assert_survives(hashlife_pattern *pattern, const char *format) {
    hashlife_pattern *const copy = reread(pattern, format);
    assert_same_cells(copy, pattern);
    assert_string_equal(hashlife_generation(copy), hashlife_generation(pattern));
    assert_string_equal(hashlife_comments(copy), hashlife_comments(pattern));
    hashlife_pattern_free(copy);
}

static const char *const formats[] = {"rle", "mc",     "rle.gz", "mc.gz",
                                      "lif", "lif.gz", "cells",  "cells.gz"};

/* The first few hold any size and any number of states. */
enum { COMPACT_FORMATS = 4 };

static void write_then_read_is_the_identity(void **state) {
    uint64_t random = seeded(5);
    for (uint32_t round = 0; round < rounds(40); round++) {
        hashlife_universe *const universe = new_universe(round % 8 == 0);
        grid cells = grid_soup(&random, round % 2 ? 200 : 12, 2);
        hashlife_pattern *const start = grid_to_pattern(universe, &cells, "B3/S23", round / 2);
        hashlife_pattern *const later = advanced_by(start, round % 4 == 2 ? 999999999 : 0);
        for (size_t index = 0; index < (round % 4 == 2 ? COMPACT_FORMATS : LENGTH_OF(formats));
             index++)
            assert_survives(later, formats[index]);
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static void every_rule_and_grid_survives(void **state) {
    uint64_t random = seeded(7);
    for (uint32_t round = 0; round < rounds(6 * KINDS); round++) {
        hashlife_universe *const universe = new_universe(false);
        automaton rule = random_automaton(&random, (rule_kind)(round % KINDS));
        if (round % 6)
            bound_automaton(&random, &rule, "PTKCS"[round % 6 - 1], 50);
        grid cells = automaton_soup(&random, &rule, 50);
        hashlife_pattern *const pattern = grid_to_pattern(universe, &cells, rule.name, round);
        for (size_t index = 0; index < LENGTH_OF(formats); index++) {
            if (rule.states == 2 || index < COMPACT_FORMATS)
                assert_survives(pattern, formats[index]);
            else
                assert_int_equal(hashlife_write(pattern, stdout, "out", formats[index]),
                                 HASHLIFE_ERROR_RANGE);
        }
        grid_free(&cells);
        hashlife_universe_free(universe);
    }
}

static void special_patterns_survive(void **state) {
    static const char *const texts[] = {
        "",
        "#N A\n#O B\n#C R B36/S23\n#C G 5\n#C\n#C XRLE Pos=1,1\n#C [M2] x = 1 ! \xc3\xa9\n2o!",
        "#C Rule: B2/S\n#C Name: x\n#C Position: 1,2\n#C Generation: 3\n#C [/code]\n#C P 1 1\n2o!",
        "#CXRLE Pos=-1000000000,-1000000000\nx = 1, y = 1\n2000000001o2000000000$o!",
    };
    hashlife_universe *const universe = new_universe(false);
    for (size_t text = 0; text < LENGTH_OF(texts); text++)
        for (size_t index = 0; index < (text < 3 ? LENGTH_OF(formats) : COMPACT_FORMATS); index++)
            assert_survives(parse(universe, texts[text]), formats[index]);
    assert_survives(advanced(classic(universe, "breeder"), "10^100"), "mc.gz");
    hashlife_universe_free(universe);
}

static void assert_written_as(hashlife_pattern *pattern, const char *format, const char *expected) {
    char *const text = written(pattern, format, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void the_text_is_as_golly_has_it(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const glider = advanced(parse(universe, "#C c\nbo$2bo$3o!"), "4");
    assert_written_as(glider, "rle",
                      "#CXRLE Pos=1,1 Gen=4\n#C c\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_written_as(glider, "mc",
                      "[M2] (hashlife " PACKAGE_VERSION ") level 6\n#R B3/S23\n#G 4\n#C c\n"
                      "..*$...*$.***$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3\n");
    assert_written_as(parse(universe, ""), "rle", "x = 0, y = 0, rule = B3/S23\n!\n");
    hashlife_universe_free(universe);
}

static void long_comments_are_wrapped_for_golly(void **state) {
    enum { LENGTH = 30000 };
    static char text[LENGTH + 16] = "#C ";
    memset(text + 3, 'o', LENGTH);
    memcpy(text + 3 + LENGTH, "\n2o!", sizeof "\n2o!");
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const copy = reread(parse(universe, text), "mc");
    size_t letters = 0;
    for (const char *line = hashlife_comments(copy); *line; line = strchr(line, '\n') + 1) {
        assert_in_range(strcspn(line, "\n"), 4, 9999);
        letters += strspn(line + 3, "o");
    }
    assert_int_equal(letters, LENGTH);
    assert_string_equal(population(copy), "2");
    hashlife_universe_free(universe);
}

static void too_much_for_rle_is_refused_with_a_hint(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const patterns[] = {advanced(classic(universe, "glider"), "5e9"),
                                          advanced(classic(universe, "breeder"), "1e8")};
    for (size_t index = 0; index < LENGTH_OF(patterns); index++) {
        FILE *const stream = tmpfile();
        assert_int_equal(hashlife_write(patterns[index], stream, "out", "rle"),
                         HASHLIFE_ERROR_RANGE);
        assert_contains(hashlife_message(universe), ".mc");
        assert_int_equal(ftell(stream), 0);
        fclose(stream);
    }
    hashlife_universe_free(universe);
}

static void a_format_keeps_nothing_of_what_was_there(void **state) {
    hl_context context = {0};
    hl_output_format format = {.packed = true, .comment = "#"};
    assert_true(hl_output_format_of(&context, "a.rle", true, &format));
    assert_false(format.packed || *format.comment);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(write_then_read_is_the_identity),
        cmocka_unit_test(every_rule_and_grid_survives),
        cmocka_unit_test(special_patterns_survive),
        cmocka_unit_test(the_text_is_as_golly_has_it),
        cmocka_unit_test(long_comments_are_wrapped_for_golly),
        cmocka_unit_test(too_much_for_rle_is_refused_with_a_hint),
        cmocka_unit_test(a_format_keeps_nothing_of_what_was_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
