/* What the tests share. */
#ifndef HASHLIFE_TESTS_SUPPORT_H
#define HASHLIFE_TESTS_SUPPORT_H

#include "api/handles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* Rounds of a random test: `usual` times $HASHLIFE_TEST_SCALE. */
uint32_t rounds(uint32_t usual);

/* A generator's first state, moved by $HASHLIFE_TEST_SEED. */
uint64_t seeded(uint64_t seed);

uint64_t random_bits(uint64_t *state);

/* From `least` to `most`, both included. */
int32_t random_between(uint64_t *state, int32_t least, int32_t most);

hashlife_universe *new_universe(bool collect_always);

/* Fails the test, with the universe's message, unless the call succeeds. */
#define assert_ok(universe, call)                                  \
    do {                                                           \
        if ((call) != HASHLIFE_OK)                                 \
            fail_msg("%s: %s", #call, hashlife_message(universe)); \
    } while (0)

#define assert_contains(text, part)                      \
    do {                                                 \
        if (!strstr((text), (part)))                     \
            fail_msg("'%s' lacks '%s'", (text), (part)); \
    } while (0)

hashlife_pattern *parse(hashlife_universe *universe, const char *text);

/* One of patterns/, by name. */
hashlife_pattern *classic(hashlife_universe *universe, const char *name);

hashlife_pattern *advanced(hashlife_pattern *pattern, const char *distance);
hashlife_pattern *advanced_by(hashlife_pattern *pattern, uint64_t distance);
const char *population(hashlife_pattern *pattern);

/* The file's bytes and a zero, to be freed. `size` may be NULL. */
char *written(hashlife_pattern *pattern, const char *format, size_t *size);

/* "x y width height", or "empty". */
void assert_bounds(hashlife_pattern *pattern, const char *expected);

/* For patterns of one universe and rule, where equal cells mean equal trees. */
void assert_same_cells(const hashlife_pattern *first, const hashlife_pattern *second);

/* Expects the text to be refused with a message that holds `cause`. */
void assert_refused(hashlife_universe *universe, const char *text, const char *cause);

hashlife_pattern *advanced_with(hashlife_pattern *pattern, const char *algorithm,
                                uint64_t distance);
hashlife_pattern *made(hashlife_universe *universe, const char *description, const char *rule);

/* Gives the universe a clock that goes by its work. On a slow one, even short jumps hold trials. */
void make_up_time(hashlife_universe *universe, bool is_slow);

#endif
