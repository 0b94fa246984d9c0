#include "support.h"

#include "base/turns.h"

#include <inttypes.h>

static uint64_t from_environment(const char *name, uint64_t otherwise) {
    const char *const value = getenv(name);
    return value ? strtoull(value, NULL, 10) : otherwise;
}

uint32_t rounds(uint32_t usual) {
    return usual * (uint32_t)from_environment("HASHLIFE_TEST_SCALE", 1);
}

uint64_t seeded(uint64_t seed) {
    return seed + (from_environment("HASHLIFE_TEST_SEED", 0) << 20);
}

uint64_t random_bits(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    const uint64_t mixed = (*state ^ *state >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return mixed ^ mixed >> 32;
}

int32_t random_between(uint64_t *state, int32_t least, int32_t most) {
    return least + (int32_t)(random_bits(state) % (uint64_t)((int64_t)most - least + 1));
}

hashlife_universe *new_universe(bool collect_always) {
    hashlife_universe *const universe = hashlife_universe_new();
    if (!universe)
        abort();
    universe->engines.collect_always = collect_always;
    return universe;
}

hashlife_pattern *parse(hashlife_universe *universe, const char *text) {
    hashlife_pattern *pattern = NULL;
    if (hashlife_parse(universe, text, strlen(text), "text", NULL, &pattern) != HASHLIFE_OK)
        fail_msg("%s in:\n%.300s", hashlife_message(universe), text);
    return pattern;
}

hashlife_pattern *classic(hashlife_universe *universe, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.rle", PATTERN_FOLDER, name);
    hashlife_pattern *pattern = NULL;
    assert_ok(universe, hashlife_load(universe, path, NULL, &pattern));
    return pattern;
}

hashlife_pattern *advanced(hashlife_pattern *pattern, const char *distance) {
    hashlife_pattern *result = NULL;
    assert_ok(pattern->universe, hashlife_advance_by(pattern, distance, &result));
    return result;
}

hashlife_pattern *advanced_by(hashlife_pattern *pattern, uint64_t distance) {
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64, distance);
    return advanced(pattern, text);
}

const char *population(hashlife_pattern *pattern) {
    const char *count = NULL;
    assert_ok(pattern->universe, hashlife_population(pattern, &count));
    return count;
}

char *written(hashlife_pattern *pattern, const char *format, size_t *size) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *const stream = open_memstream(&bytes, &length);
    assert_ok(pattern->universe, hashlife_write(pattern, stream, "memory", format));
    fclose(stream);
    if (size)
        *size = length;
    return bytes;
}

void assert_bounds(hashlife_pattern *pattern, const char *expected) {
    const hashlife_rectangle *bounds = NULL;
    assert_ok(pattern->universe, hashlife_bounds(pattern, &bounds));
    char text[1024] = "empty";
    if (bounds)
        snprintf(text, sizeof text, "%s %s %s %s", bounds->x, bounds->y, bounds->width,
                 bounds->height);
    assert_string_equal(text, expected);
}

void assert_same_cells(const hashlife_pattern *first, const hashlife_pattern *second) {
    assert_string_equal(hashlife_rule(first), hashlife_rule(second));
    assert_int_equal(first->snapshot.tree.level, second->snapshot.tree.level);
    assert_int_equal(first->snapshot.tree.root, second->snapshot.tree.root);
}

void assert_refused(hashlife_universe *universe, const char *text, const char *cause) {
    hashlife_pattern *pattern = NULL;
    if (hashlife_parse(universe, text, strlen(text), "text", NULL, &pattern) !=
        HASHLIFE_ERROR_INPUT)
        fail_msg("not refused as bad input: %.300s", text);
    assert_null(pattern);
    assert_contains(hashlife_message(universe), cause);
}

hashlife_pattern *advanced_with(hashlife_pattern *pattern, const char *algorithm,
                                uint64_t distance) {
    assert_ok(pattern->universe, hashlife_set_algorithm(pattern->universe, algorithm));
    return advanced_by(pattern, distance);
}

hashlife_pattern *made(hashlife_universe *universe, const char *description, const char *rule) {
    hashlife_pattern *pattern = NULL;
    assert_ok(universe, hashlife_make(universe, description, rule, &pattern));
    return pattern;
}

static double slow_clock(const hl_context *context) {
    return (double)context->progress.work * 1e-2;
}

void make_up_time(hashlife_universe *universe, bool is_slow) {
    universe->engines.context.progress.clock = is_slow ? slow_clock : hl_work_clock;
}
