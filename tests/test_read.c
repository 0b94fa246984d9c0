/* Reading RLE and Macrocell. */
#include "support.h"

#define GLIDER "bo$2bo$3o!"

static void keep_warning(const char *message, void *data) {
    snprintf(data, MESSAGE_SIZE, "%s", message);
}

static void dialects_of_rle_give_the_same_glider(void **state) {
    static const char *const texts[] = {
        "x=3,y=3\n" GLIDER,
        "x = 0, y = 0, rule = 23/3\n" GLIDER,
        "X = 3, Y = 3, Rule = b3/s23,\nBO$2BO$3O!",
        "x = 3, y = 3, color = 1, rule = B3 / S23\n" GLIDER,
        "x = 3, y = 3, rule = B3/S23 " GLIDER,
        "x = 3, y = 3 " GLIDER,
        "x = 3, y = 3, color = 255 0 0, rule = B3/S23, name = a glider\n" GLIDER,
        "#I think so\n#E\nx = 3, y = 3\n" GLIDER,
        "\n\n  #C indented\n  x = 3, y = 3\n\n  bo$ 2bo$\n  3 o !",
        "#P 5 7\n#R 1 2\nx = 3, y = 3\n" GLIDER,
        "#r 23/3\nx = 3, y = 3\n" GLIDER,
        "x = 3, y = 3\r\nbo$\r\n2bo$3o!\r\n",
        "#C old\rx = 3, y = 3\rbo$2bo$3o!\r",
        "\xef\xbb\xbfx = 3, y = 3\n" GLIDER,
        "x\xc2\xa0= 3,\xc2\xa0y = 3\xc2\xa0\n\xc2\xa0" GLIDER,
        "x = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2b*$3z!",
        "x = 3, y = 3\nbob$ # two words\n#C more\n2bo$03o5b7$!",
        GLIDER,
    };
    hashlife_universe *const universe = new_universe(false);
    const hashlife_pattern *const glider = classic(universe, "glider");
    char warning[MESSAGE_SIZE] = "";
    hashlife_on_warning(universe, keep_warning, warning);
    for (size_t index = 0; index < LENGTH_OF(texts); index++)
        assert_same_cells(parse(universe, texts[index]), glider);
    assert_string_equal(warning, "");
    hashlife_universe_free(universe);
}

static void cells_land_where_golly_puts_them(void **state) {
    static const char *const cases[][3] = {
        {"", "0", "empty"},
        {"x = 0, y = 0\n!", "0", "empty"},
        {"x = 1, y = 1\n2$3b2o!", "2", "3 2 2 1"},
        {"x = 12, y = 1\n1\n2o!", "12", "0 0 12 1"},
        {"#CXRLE Pos=-40,-3\nx = 1, y = 1\no$o!", "2", "-40 -3 1 2"},
        {"#CXRLE Gen=1\n#CXRLE Pos=8589934592,0\nx = 1, y = 1\no!", "1", "8589934592 0 1 1"},
        {"x = 1, y = 1\n1000000000000o!", "1000000000000", "0 0 1000000000000 1"},
        {"x = 1, y = 1\no5000o$b4096o!", "9097", "0 0 5001 2"},
        {"x = 1, y = 1\no99999999999999999999bo$bo100000000000000000000$2bo!", "4",
         "0 0 100000000000000000001 100000000000000000002"},
        {"#CXRLE Pos=-100000000000000000000,5\nx = 1, y = 1\n300000000000000000000o$o!",
         "300000000000000000001", "-100000000000000000000 5 300000000000000000000 2"},
        {"[M2]\n", "0", "empty"},
        {"[M2]\n*$\n4 0 0 0 1\n", "1", "0 1 1 1"},
        {"[M2] (x)\n#R B3/S23\n\n$$$$$$$.......*\n", "1", "3 4 1 1"},
        {"[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n", "1", "-16 -15 1 1"},
        {"[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 3\n7 0 4 0 0\n", "2", "0 -63 33 33"},
        {"[M2]\n1 1 0 0 1\n2 0 1 0 0\n", "2", "0 -1 2 2"},
        {"[M2]\n#FRAMES 1 0 2^0\n*$\n4 1 1 1 1\n#FRAME 0 2\n4 0 0 0 1\n", "1", "0 1 1 1"},
    };
    for (uint32_t collecting = 0; collecting < 2; collecting++) {
        hashlife_universe *const universe = new_universe(collecting);
        for (size_t index = 0; index < LENGTH_OF(cases); index++) {
            hashlife_pattern *const pattern = parse(universe, cases[index][0]);
            assert_string_equal(population(pattern), cases[index][1]);
            assert_bounds(pattern, cases[index][2]);
        }
        hashlife_universe_free(universe);
    }
}

static void generation_and_comments_are_kept(void **state) {
    hashlife_universe *const universe = new_universe(false);
    const hashlife_pattern *pattern =
        parse(universe, "#CXRLE Pos=0,0 Gen=123456789012345678901234\n#N Name\n#O Who\n#c  low\n"
                        "#bare\n#C\nx = 1, y = 1\no! after\nthe end\n");
    assert_string_equal(hashlife_generation(pattern), "123456789012345678901234");
    assert_string_equal(hashlife_comments(pattern),
                        "#N Name\n#O Who\n#C  low\n#C bare\n#C\n#C after\n#C the end\n");
    pattern = parse(universe, "[M2]\n#G 99\n#Really a comment\n#Good\n*$\n");
    assert_string_equal(hashlife_generation(pattern), "99");
    assert_string_equal(hashlife_comments(pattern), "#C Really a comment\n#C Good\n");
    hashlife_universe_free(universe);
}

static void doubtful_input_gets_a_warning(void **state) {
    static const char *const cases[][2] = {
        {"x = 3, y = 3\nbo$2bo\n", "text:2: the pattern does not end in '!'"},
        {"#C first\n#CXRLE Pos=5,5\nx = 1, y = 1\no!", "text:2: as in Golly, #CXRLE"},
        {"#CXRLE Gen=1,000\nx = 1, y = 1\no!", "text:1: the generation is not plain digits"},
        {"x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "text:3: another pattern"},
    };
    hashlife_universe *const universe = new_universe(false);
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        char warning[MESSAGE_SIZE] = "";
        hashlife_on_warning(universe, keep_warning, warning);
        parse(universe, cases[index][0]);
        assert_contains(warning, cases[index][1]);
    }
    hashlife_universe_free(universe);
}

static void bad_input_is_refused_with_line_and_cause(void **state) {
    static const char *const cases[][2] = {
        {"#C\nx = 3, y = 3\nbo$\n2b?o!", "text:4: unexpected '?'"},
        {"x = 3, y = 3\n1 2o!", "text:2: a blank splits a count"},
        {"x = 3, y = 3\n0o!", "text:2: a count is 0"},
        {"x = 3, y = 3\nbo$12", "text:2: the file is cut off"},
        {"x = 3, y = 3\n.AB!", "text:2: a cell has state 2"},
        {"x = 3, y = 3\n3B!", "text:2: a cell has state 2"},
        {"x = 3, y = 3\npA!", "text:2: a cell has state 25"},
        {"x = three, y = 3\no!", "text:1: the header's x and y"},
        {"#C\nx = 3, y = 3, rule = NoSuchRule\no!", "text:2: rule 'NoSuchRule'"},
        {"#CXRLE Pos=5\nx = 3, y = 3\no!", "text:1: expected Pos=X,Y"},
        {"[M2]\n*$\n4 0 0 0 2\n", "text:3: node 2 is used before it is defined"},
        {"[M2]\n*$\n5 0 0 0 1\n", "text:3: node 1 has level 3"},
        {"[M2]\n*$\n4 0 0 1\n", "text:3: expected a Macrocell node"},
        {"[M2]\n*********$\n", "text:2: a Macrocell leaf is larger"},
        {"[M2]\n*o$\n", "text:2: unexpected 'o'"},
        {"[M2]\n1 0 0 0 2\n", "text:2: a cell has state 2"},
        {"[M2]\n1000000 0 0 0 0\n", "text:2: a level must be"},
    };
    hashlife_universe *const universe = new_universe(false);
    for (size_t index = 0; index < LENGTH_OF(cases); index++)
        assert_refused(universe, cases[index][0], cases[index][1]);
    hashlife_universe_free(universe);
}

static void damaged_gzip_is_never_a_pattern(void **state) {
    hashlife_universe *const universe = new_universe(false);
    size_t size = 0;
    char *const packed = written(classic(universe, "pulsar"), "rle.gz", &size);
    hashlife_pattern *pattern = NULL;
    for (size_t cut = 2; cut < size; cut++) {
        assert_int_equal(hashlife_parse(universe, packed, cut, "cut", NULL, &pattern),
                         HASHLIFE_ERROR_INPUT);
        assert_contains(hashlife_message(universe), "cut off");
    }
    packed[size - 6] ^= 1;
    assert_int_equal(hashlife_parse(universe, packed, size, "flipped", NULL, &pattern),
                     HASHLIFE_ERROR_INPUT);
    assert_contains(hashlife_message(universe), "damaged");
    free(packed);
    hashlife_universe_free(universe);
}

static void other_programs_files_give_the_same_glider(void **state) {
    static const char *const texts[] = {
        "0,1,0\n0,0,1\n1,1,1\n",
        "# saved\r\n0;1;0\r\n0;0;1\r\n1;1;1\r\n;;\r\n",
        ",1,\n,,1\n1,1,1",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"\n",
        "0\t1\t0\n\t\t1\n1\t1\t1\n",
        "0 1 0\n0 0 1\n1 1 1\n",
        "0.000e+00 1.000e+00 0.000e+00\n0.0 0.0 1.0\n1 1 1\n",
        "010\n001\n111\n",
        "```\n010\n001\n111\n```\n",
        ".0.\n..0\n000\n",
        "#Life 1.05\n#P 0 0\n * \n  *\n***\n",
        "  #Life 1.05\n  #P 0 0\n   *\n    *\n  ***\n",
        "#Life 1.05\n#P 0 0\n  .*\n\n  ..*\n  ***\n",
        "#Life 1.05\n#I like it\n#P 1 0\n*\n#P 0 1\n  *\n***\n",
        "!Position: 0,-1\n3k2h@!\n.O\n..O\n3O\n",
        "[M1] (golly 0.9)\n$$$$$$$.*\n..*$***\n4 0 1 0 2\n",
    };
    hashlife_universe *const universe = new_universe(false);
    const hashlife_pattern *const glider = classic(universe, "glider");
    for (size_t index = 0; index < LENGTH_OF(texts); index++)
        assert_same_cells(parse(universe, texts[index]), glider);
    assert_bounds(parse(universe, "#P 0 0\n*\n\n *\n"), "0 0 2 3");
    assert_refused(universe, "#N Two\n#P\n**\n#I :block 10 0\n", "text:4: Xlife");
    assert_refused(universe, "#B block\n#P\n**\n#E\n", "text:1: Xlife");
    assert_refused(universe, "#I other.l 0 0\n", "text:1: Xlife");
    assert_refused(universe, "! a\nOO\n5k@!\nOO\n", "text:3: dblife's cursor");
    assert_refused(universe, "0,1,0\n0,2,0\n", "text:2: a cell has state 2");
    assert_refused(universe, "0,1,0\n0,0.5,0\n", "text:2: unexpected '.'");
    hashlife_universe_free(universe);
}

static void what_follows_gzip_data_is_ignored(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *const pulsar = classic(universe, "pulsar");
    hashlife_pattern *pattern = NULL;
    char warning[MESSAGE_SIZE] = "";
    char file[1024] = "";
    size_t size = 0;
    char *const packed = written(pulsar, "rle.gz", &size);
    memcpy(file, packed, size);
    memcpy(file + size + 2, "</html>\n", 9);
    hashlife_on_warning(universe, keep_warning, warning);
    assert_ok(universe, hashlife_parse(universe, file, size + 10, "file", NULL, &pattern));
    assert_same_cells(pattern, pulsar);
    assert_contains(warning, "after the gzip data");
    free(packed);
    hashlife_universe_free(universe);
}

/* One of the two shifts puts a surrogate pair across the boundary. */
static void a_character_may_straddle_two_chunks(void **state) {
    enum { FACES = 9000 };
    static uint16_t units[2 * FACES + 16];
    hashlife_universe *const universe = new_universe(false);
    for (size_t shift = 0; shift < 2; shift++) {
        hashlife_pattern *pattern = NULL;
        size_t count = 0;
        units[count++] = 0xfeff;
        for (const char *text = shift ? "#C a" : "#C "; *text; text++)
            units[count++] = (uint8_t)*text;
        for (size_t face = 0; face < FACES; face++) {
            units[count++] = 0xd83d;
            units[count++] = 0xde00;
        }
        for (const char *text = "\n3o!"; *text; text++)
            units[count++] = (uint8_t)*text;
        assert_ok(universe, hashlife_parse(universe, units, 2 * count, "file", NULL, &pattern));
        const char *const comment = hashlife_comments(pattern) + 3 + shift;
        for (size_t face = 0; face < FACES; face++)
            assert_memory_equal(comment + 4 * face, "\xf0\x9f\x98\x80", 4);
        assert_string_equal(population(pattern), "3");
    }
    hashlife_universe_free(universe);
}

static uint64_t work_for_long_rows(uint32_t rows) {
    uint64_t random = seeded(9);
    uint64_t total = 0;
    char *const text = calloc(rows + 1, 32);
    size_t size = 0;
    for (uint32_t row = 0; row < rows; row++) {
        const int32_t run = random_between(&random, 1, 1000000000);
        size +=
            (size_t)sprintf(text + size, "%db%do$\n", random_between(&random, 1, 1000000000), run);
        total += (uint64_t)run;
    }
    text[size] = '!';
    hashlife_universe *const universe = new_universe(false);
    assert_int_equal(strtoull(population(parse(universe, text)), NULL, 10), total);
    const uint64_t work = universe->engines.context.progress.work;
    hashlife_universe_free(universe);
    free(text);
    return work;
}

static void long_runs_cost_work_in_proportion(void **state) {
    assert_true(work_for_long_rows(2000) < 20 * work_for_long_rows(200));
}

static void a_file_is_no_description(void **state) {
    hashlife_universe *const universe = new_universe(false);
    hashlife_pattern *pattern = NULL;
    assert_int_equal(hashlife_make(universe, PATTERN_FOLDER "/glider.rle", NULL, &pattern),
                     HASHLIFE_ERROR_INPUT);
    assert_contains(hashlife_message(universe), "hashlife_load()");
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dialects_of_rle_give_the_same_glider),
        cmocka_unit_test(cells_land_where_golly_puts_them),
        cmocka_unit_test(generation_and_comments_are_kept),
        cmocka_unit_test(doubtful_input_gets_a_warning),
        cmocka_unit_test(bad_input_is_refused_with_line_and_cause),
        cmocka_unit_test(damaged_gzip_is_never_a_pattern),
        cmocka_unit_test(other_programs_files_give_the_same_glider),
        cmocka_unit_test(what_follows_gzip_data_is_ignored),
        cmocka_unit_test(a_character_may_straddle_two_chunks),
        cmocka_unit_test(long_runs_cost_work_in_proportion),
        cmocka_unit_test(a_file_is_no_description),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
