/* libFuzzer's entry, for the target that $HASHLIFE_FUZZ names. */
#include "targets.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *const name = getenv("HASHLIFE_FUZZ");
    for (size_t index = 0; name && index < FUZZ_TARGETS; index++) {
        if (strcmp(name, fuzz_targets[index].name) == 0) {
            fuzz_targets[index].run(bytes, size);
            return 0;
        }
    }
    abort();
}
