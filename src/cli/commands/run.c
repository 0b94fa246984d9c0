/* hashlife run: advance, describe and convert patterns. */
#include "cli/commands/commands.h"
#include "cli/long_run.h"
#include "cli/print.h"

#include <string.h>

enum {
    MOST_STATES = 256,
    /* Counting what was reached may go on for so long after the time limit. */
    COUNTING_SECONDS = 5
};

typedef struct description {
    const char *operand;
    hashlife_pattern *pattern;
    const char *limit;      /* that stopped the run short; or NULL */
    const char *population; /* NULL if a limit stopped the counting too */
    const hashlife_rectangle *bounds;
    const hashlife_cuboid *cuboid; /* too, in three dimensions */
    uint32_t states;               /* 0 if there are only two */
    const char *state_populations[MOST_STATES];
} description;

static json_t *states_as_json(const description *result) {
    json_t *const states = result->states ? json_object() : json_null();
    for (uint32_t state = 1; state < result->states; state++) {
        char key[16];
        snprintf(key, sizeof key, "%u", state);
        json_object_set_new(states, key, json_string(result->state_populations[state]));
    }
    return states;
}

/* NULL if the rule names no state. */
static json_t *names_as_json(const hashlife_pattern *pattern) {
    json_t *names = NULL;
    for (uint32_t state = 0; state < hashlife_state_count(pattern); state++) {
        const char *const name = hashlife_state_name(pattern, state);
        char key[16];
        snprintf(key, sizeof key, "%u", state);
        names = names || !name ? names : json_object();
        if (name)
            json_object_set_new(names, key, json_text(name));
    }
    return names;
}

static json_t *bounds_as_json(const description *result) {
    const hashlife_rectangle *const bounds = result->bounds;
    const hashlife_cuboid *const cuboid = result->cuboid;
    return bounds ? json_pack("{ss ss ss* ss ss ss*}", "x", bounds->x, "y", bounds->y, "z",
                              cuboid ? cuboid->z : NULL, "width", bounds->width, "height",
                              bounds->height, "depth", cuboid ? cuboid->depth : NULL)
                  : json_null();
}

static int print_as_json(const description *result) {
    return print_json(json_pack("{so ss ss ss? so so ss? so*}", "pattern",
                                json_text(result->operand), "rule", hashlife_rule(result->pattern),
                                "generation", hashlife_generation(result->pattern), "population",
                                result->population, "bounds", bounds_as_json(result), "states",
                                states_as_json(result), "limit", result->limit, "state_names",
                                names_as_json(result->pattern)));
}

static void print_field(const char *before, const char *decimal) {
    fputs(before, stdout);
    print_grouped(stdout, decimal);
}

static void print_as_text(const description *result) {
    print_plain(stdout, result->operand);
    if (result->limit)
        printf("\n  Unfinished: the %s limit stopped it here.", result->limit);
    printf("\n  rule        %s", hashlife_rule(result->pattern));
    print_field("\n  generation  ", hashlife_generation(result->pattern));
    if (result->population)
        print_field("\n  population  ", result->population);
    for (uint32_t state = 1; state < result->states; state++) {
        if (strcmp(result->state_populations[state], "0") != 0) {
            printf("\n    state %-4u", state);
            print_grouped(stdout, result->state_populations[state]);
            if (hashlife_state_name(result->pattern, state))
                printf("  (%s)", hashlife_state_name(result->pattern, state));
        }
    }
    if (result->bounds) {
        print_field("\n  size        ", result->bounds->width);
        print_field(" x ", result->bounds->height);
        if (result->cuboid)
            print_field(" x ", result->cuboid->depth);
        print_field("\n  top left    x = ", result->bounds->x);
        print_field(", y = ", result->bounds->y);
        if (result->cuboid)
            print_field(", z = ", result->cuboid->z);
    }
    putchar('\n');
}

static int describe(session *current, const char *operand, hashlife_pattern *pattern) {
    description result = {.operand = operand, .pattern = pattern};
    monitor_allow(&current->monitor, COUNTING_SECONDS);
    hashlife_status status = hashlife_population(pattern, &result.population);
    if (status == HASHLIFE_OK)
        status = hashlife_bounds(pattern, &result.bounds);
    if (status == HASHLIFE_OK && hashlife_dimensions(pattern) == 3)
        status = hashlife_solid_bounds(pattern, &result.cuboid);
    result.states = hashlife_state_count(pattern) > 2 ? hashlife_state_count(pattern) : 0;
    for (uint32_t state = 1; status == HASHLIFE_OK && state < result.states; state++)
        status = hashlife_state_population(pattern, state, &result.state_populations[state]);
    const int failure = session_report(current, status, operand);
    if (failure && failure != EXIT_LIMIT)
        return failure;
    if (failure)
        result = (description){.operand = operand, .pattern = pattern};
    result.limit = limit_name(current->limit);
    if (!option_value(current, OPTION_JSON))
        print_as_text(&result);
    const int printed = option_value(current, OPTION_JSON) ? print_as_json(&result) : 0;
    return failure ? failure : printed;
}

static const char *output_format(const session *current, const hashlife_pattern *pattern) {
    const char *const format = option_value(current, OPTION_FORMAT);
    return format ? format : pattern && hashlife_dimensions(pattern) == 3 ? "rle3" : "rle";
}

static int check_dimensions(session *current, hashlife_pattern *pattern) {
    const char *const output = is_to_standard_output(current)
                                   ? output_format(current, pattern)
                                   : option_value(current, OPTION_OUTPUT);
    return output ? session_report(current, hashlife_check_dimensions(pattern, output), output) : 0;
}

static int save(session *current, hashlife_pattern *pattern) {
    const char *const output = option_value(current, OPTION_OUTPUT);
    if (!output)
        return 0;
    monitor_bound_waits(&current->monitor);
    return session_report(
        current,
        is_to_standard_output(current)
            ? hashlife_write(pattern, stdout, "standard output", output_format(current, pattern))
            : hashlife_save(pattern, output),
        NULL);
}

/* What a limit has stopped, or what cannot be saved, is still described: it may have taken hours.
 */
static int run_pattern(session *current, const char *operand) {
    hashlife_pattern *pattern = NULL;
    current->limit = HASHLIFE_OK;
    int status = session_load(current, operand, &pattern);
    status = status ? status : check_dimensions(current, pattern);
    if (status) {
        hashlife_pattern_free(pattern);
        return status;
    }
    bool is_arrived = !option_value(current, OPTION_TO) && !option_value(current, OPTION_BY);
    if (!is_arrived)
        status = take_long_run(current, operand, &pattern, &is_arrived);
    const int saved = is_arrived ? save(current, pattern) : 0;
    status = status ? status : saved;
    if ((is_arrived || status == EXIT_LIMIT) && status < EXIT_SIGNAL &&
        !is_to_standard_output(current)) {
        const int described = describe(current, operand, pattern);
        status = status ? status : described;
    }
    hashlife_pattern_free(pattern);
    return status;
}

static int check_output(session *current) {
    const char *const output = option_value(current, OPTION_OUTPUT);
    if (output && current->arguments->operand_count > 1)
        return usage_error(current->arguments, "-o takes one pattern, not several");
    if (is_to_standard_output(current)) {
        if (option_value(current, OPTION_JSON))
            return usage_error(current->arguments, "--json and -o - both need standard output");
        return session_report(
            current, hashlife_check_format(current->universe, output_format(current, NULL)), NULL);
    }
    if (option_value(current, OPTION_FORMAT))
        return usage_error(current->arguments,
                           "--format goes with -o -; a file's extension picks its format");
    return output ? session_report(current, hashlife_check_output(current->universe, output), NULL)
                  : 0;
}

int run_command(session *current) {
    if (option_value(current, OPTION_TO) && option_value(current, OPTION_BY))
        return usage_error(current->arguments, "give --to or --by, not both");
    int status = session_check_number(current, OPTION_TO);
    if (status == 0)
        status = session_check_number(current, OPTION_BY);
    if (status == 0)
        status = check_output(current);
    if (status == 0)
        status = check_checkpoint_options(current);
    return status ? status : session_for_each(current, run_pattern);
}
