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
        {"#C\nx = 3, y = 3, rule = WireWorld\no!", "text:2: rule 'WireWorld'"},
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dialects_of_rle_give_the_same_glider),
        cmocka_unit_test(cells_land_where_golly_puts_them),
        cmocka_unit_test(generation_and_comments_are_kept),
        cmocka_unit_test(doubtful_input_gets_a_warning),
        cmocka_unit_test(bad_input_is_refused_with_line_and_cause),
        cmocka_unit_test(damaged_gzip_is_never_a_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
