/* What libFuzzer feeds its input to, and test_fuzz.c the seeds and past findings. */
#ifndef HASHLIFE_TESTS_FUZZ_TARGETS_H
#define HASHLIFE_TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct fuzz_target {
    const char *name;
    /* Returns whether the input was accepted, and aborts if the library breaks a promise. */
    bool (*run)(const uint8_t *bytes, size_t size);
} fuzz_target;

enum { FUZZ_TARGETS = 5 };

extern const fuzz_target fuzz_targets[FUZZ_TARGETS];

#endif
