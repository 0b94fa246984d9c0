/* The fuzzer's seeds and past findings. Those named "bad-" must be refused, and the others read. */
#include "fuzz/targets.h"
#include "support.h"

#include <glob.h>

static void replay(void **state) {
    for (size_t target = 0; target < FUZZ_TARGETS; target++) {
        char pattern[1024];
        glob_t found;
        snprintf(pattern, sizeof pattern, PATTERN_FOLDER "/../tests/fuzz/seeds/%s/*",
                 fuzz_targets[target].name);
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t index = 0; index < found.gl_pathc; index++) {
            static uint8_t bytes[1 << 16];
            const char *const path = found.gl_pathv[index];
            FILE *const file = fopen(path, "rb");
            assert_non_null(file);
            const size_t size = fread(bytes, 1, sizeof bytes, file);
            fclose(file);
            if (fuzz_targets[target].run(bytes, size) ==
                (strncmp(strrchr(path, '/'), "/bad-", 5) == 0))
                fail_msg("%s has the wrong outcome", path);
        }
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(replay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
