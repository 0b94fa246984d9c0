#include "targets.h"

#include <hashlife.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_LIMIT = 48 << 20, POLLS = 12 };

typedef struct trial {
    hashlife_universe *universe;
    int32_t polls_left;
    bool has_lost_cells;
} trial;

static void require(bool promise, const char *name) {
    if (!promise) {
        fprintf(stderr, "broken promise: %s\n", name);
        abort();
    }
}

static bool count_down(const hashlife_progress *progress, void *data) {
    require(progress->memory_used <= MEMORY_LIMIT, "memory stays within the limit");
    return --((trial *)data)->polls_left > 0;
}

/* As in Golly, RLE drops the cells that lie far outside a bounded grid. */
static void note_warning(const char *message, void *data) {
    ((trial *)data)->has_lost_cells |= strstr(message, "grid") != NULL;
}

static void begin(trial *run) {
    *run = (trial){hashlife_universe_new(), POLLS, false};
    require(run->universe && hashlife_set_memory_limit(run->universe, MEMORY_LIMIT) == HASHLIFE_OK,
            "a universe");
    hashlife_on_progress(run->universe, count_down, run);
    hashlife_on_warning(run->universe, note_warning, run);
}

/* Whether a call succeeded. The next one gets its own share of polls. */
static bool succeeded(trial *run, hashlife_status status) {
    require((status == HASHLIFE_OK) == (*hashlife_message(run->universe) == '\0'),
            "a failure, and nothing else, has a message");
    run->polls_left = POLLS;
    return status == HASHLIFE_OK;
}

static bool is_a_limit(hashlife_status status) {
    return status == HASHLIFE_CANCELLED || status == HASHLIFE_ERROR_MEMORY;
}

/* NULL if it cannot be written. */
static char *written(trial *run, hashlife_pattern *pattern, const char *format) {
    char *text = NULL;
    size_t size = 0;
    FILE *const stream = open_memstream(&text, &size);
    const bool ok = succeeded(run, hashlife_write(pattern, stream, "memory", format));
    fclose(stream);
    if (ok)
        return text;
    free(text);
    return NULL;
}

static void check_round_trip(trial *run, hashlife_pattern *pattern, const char *format) {
    const char *population = NULL;
    const char *again = NULL;
    hashlife_pattern *copy = NULL;
    char *const text = succeeded(run, hashlife_population(pattern, &population))
                           ? written(run, pattern, format)
                           : NULL;
    if (!text)
        return;
    const hashlife_status status =
        hashlife_parse(run->universe, text, strlen(text), "copy", NULL, &copy);
    require(succeeded(run, status) || is_a_limit(status), "what is written can be read");
    if (copy && !run->has_lost_cells && succeeded(run, hashlife_population(copy, &again)))
        require(strcmp(population, again) == 0 &&
                    strcmp(hashlife_rule(pattern), hashlife_rule(copy)) == 0 &&
                    strcmp(hashlife_generation(pattern), hashlife_generation(copy)) == 0,
                "a copy equals its original");
    free(text);
}

static char *as_text(const uint8_t *bytes, size_t size) {
    char *const text = calloc(size + 1, 1);
    require(text != NULL, "memory");
    return size ? memcpy(text, bytes, size) : text;
}

/* What starts with '=' is an inline pattern. */
static bool fuzz_pattern(const uint8_t *bytes, size_t size) {
    static const char *const formats[] = {"mc", "rle", "cells", "lif"};
    trial run;
    begin(&run);
    hashlife_pattern *pattern = NULL;
    hashlife_pattern *later = NULL;
    char *const text = as_text(bytes, size);
    const bool ok = succeeded(
        &run, *text == '=' ? hashlife_make(run.universe, text + 1, NULL, &pattern)
                           : hashlife_parse(run.universe, bytes, size, "input", NULL, &pattern));
    if (ok) {
        check_round_trip(&run, pattern,
                         hashlife_dimensions(pattern) == 3 ? "rle3" : formats[size % 4]);
        succeeded(&run, hashlife_advance_by(pattern, "3", &later));
    }
    free(text);
    hashlife_universe_free(run.universe);
    return ok;
}

static bool fuzz_rule(const uint8_t *bytes, size_t size) {
    trial run;
    begin(&run);
    hashlife_pattern *pattern = NULL;
    hashlife_pattern *other = NULL;
    char *const text = as_text(bytes, size);
    const bool ok = succeeded(&run, hashlife_check_rule(run.universe, text));
    if (ok && succeeded(&run, hashlife_make(run.universe, "glider", text, &pattern))) {
        require(succeeded(&run,
                          hashlife_make(run.universe, "glider", hashlife_rule(pattern), &other)) &&
                    strcmp(hashlife_rule(pattern), hashlife_rule(other)) == 0,
                "a canonical name is its own");
        succeeded(&run, hashlife_advance_by(pattern, "3", &other));
    }
    free(text);
    hashlife_universe_free(run.universe);
    return ok;
}

/* As a pattern's own rule. */
static bool fuzz_rule_file(const uint8_t *bytes, size_t size) {
    static const char start[] = "x = 3, y = 3, rule = Fuzzed\n.A$2.A$3A!\n@RULE Fuzzed\n";
    uint8_t *const text = malloc(sizeof start + size);
    require(text != NULL, "memory");
    memcpy(text, start, sizeof start - 1);
    memcpy(text + sizeof start - 1, bytes, size);
    const bool ok = fuzz_pattern(text, sizeof start - 1 + size);
    free(text);
    return ok;
}

static bool fuzz_number(const uint8_t *bytes, size_t size) {
    trial run;
    begin(&run);
    const char *decimal = NULL;
    char *const text = as_text(bytes, size);
    const bool ok = succeeded(&run, hashlife_check_coordinate(run.universe, text, &decimal));
    if (ok) {
        char *const digits = as_text((const uint8_t *)decimal, strlen(decimal));
        require(succeeded(&run, hashlife_check_coordinate(run.universe, digits, &decimal)) &&
                    strcmp(digits, decimal) == 0,
                "plain digits stand for themselves");
        require(succeeded(&run, hashlife_check_number(run.universe, digits, NULL)) ==
                    (*digits != '-'),
                "a generation is not negative");
        free(digits);
    }
    free(text);
    hashlife_universe_free(run.universe);
    return ok;
}

static bool fuzz_certificate(const uint8_t *bytes, size_t size) {
    trial run;
    begin(&run);
    hashlife_growth *growth = NULL;
    hashlife_pattern *start = NULL;
    char *const text = as_text(bytes, size);
    FILE *const stream = fmemopen(text, size ? size : 1, "r");
    run.polls_left = 8 * POLLS;
    const bool ok =
        succeeded(&run, hashlife_verify(run.universe, stream, "input", &growth, &start));
    require(!ok || (growth->proved && start), "a certificate that holds is a proof");
    fclose(stream);
    free(text);
    hashlife_universe_free(run.universe);
    return ok;
}

const fuzz_target fuzz_targets[FUZZ_TARGETS] = {{"pattern", fuzz_pattern},
                                                {"rule", fuzz_rule},
                                                {"rule-file", fuzz_rule_file},
                                                {"number", fuzz_number},
                                                {"certificate", fuzz_certificate}};
