#include "support.h"

static void every_notation_is_exact(void **state) {
    static const char *const cases[][2] = {
        {"0", "0"},
        {"007", "7"},
        {"1,000,000,000", "1000000000"},
        {"1_000_000_000", "1000000000"},
        {"1e9", "1000000000"},
        {"1E+3", "1000"},
        {"2.5e9", "2500000000"},
        {"1.234e3", "1234"},
        {"12.0", "12"},
        {"1.23456789012345678901e20", "123456789012345678901"},
        {"10^9", "1000000000"},
        {"2^64", "18446744073709551616"},
        {"2^64-1", "18446744073709551615"},
        {"2^64 + 1", "18446744073709551617"},
        {"3*10^3+2*2", "3004"},
        {"2^3^2", "512"},
        {"5-7+2", "0"},
    };
    hashlife_universe *const universe = new_universe(false);
    const char *decimal = NULL;
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        assert_ok(universe, hashlife_check_number(universe, cases[index][0], &decimal));
        assert_string_equal(decimal, cases[index][1]);
    }
    assert_ok(universe, hashlife_check_number(universe, "9e29999", &decimal));
    assert_int_equal(strlen(decimal), MAXIMUM_DIGITS);
    hashlife_universe_free(universe);
}

static void the_rest_is_refused(void **state) {
    static const char *const cases[][2] = {
        {"", "whole number"},
        {"1.5", "whole number"},
        {"1.000", "whole number"},
        {"1,5", "whole number"},
        {"1000,000", "whole number"},
        {"1_", "whole number"},
        {"1e", "whole number"},
        {"1e-3", "whole number"},
        {"1.25e1", "whole number"},
        {"2^", "whole number"},
        {"0x10", "whole number"},
        {"1 2", "whole number"},
        {"-5", "negative"},
        {"2^3-9", "negative"},
        {"10^10^10", "digits"},
        {"1e30000", "digits"},
        {"1e99999999999", "digits"},
        {"2^2^2^2^2^2^2^2", "digits"},
        {"1e20000*1e20000", "digits"},
    };
    hashlife_universe *const universe = new_universe(false);
    for (size_t index = 0; index < LENGTH_OF(cases); index++) {
        assert_int_equal(hashlife_check_number(universe, cases[index][0], NULL),
                         HASHLIFE_ERROR_ARGUMENT);
        assert_contains(hashlife_message(universe), cases[index][1]);
    }
    hashlife_universe_free(universe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_notation_is_exact),
        cmocka_unit_test(the_rest_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
