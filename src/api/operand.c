/* Opening a pattern as the command line names it, with its suffixes. */
#include "base/operand.h"
#include "api/handles.h"

#include <stdlib.h>
#include <unistd.h>

static hashlife_status open_base(hashlife_universe *universe, const char *base, const char *rule,
                                 hashlife_pattern **pattern) {
    if (strcmp(base, "-") == 0)
        return hashlife_read(universe, stdin, "standard input", rule, pattern);
    return (hl_is_inline(base) ? hashlife_make : hashlife_load)(universe, base, rule, pattern);
}

static bool is_transform(const char *suffix) {
    for (size_t index = 0; hashlife_transform_name(index); index++)
        if (hl_same_words(suffix, hashlife_transform_name(index)))
            return true;
    return false;
}

static hashlife_status advance_in_place(hashlife_pattern *pattern, const char *distance,
                                        hashlife_pattern **result) {
    hashlife_pattern *later = NULL;
    hashlife_status status = hashlife_advance_by(pattern, distance, &later);
    status = status ? status : hashlife_with_generation(later, pattern->generation, result);
    if (status == HASHLIFE_OK)
        hl_warn_of_parity(pattern, later);
    hashlife_pattern_free(later);
    return status;
}

/* Without a pattern, it only checks the suffix. */
static hashlife_status apply(hashlife_universe *universe, char *suffix, hashlife_pattern *pattern,
                             hashlife_pattern **result) {
    char *const comma = strchr(suffix, ',');
    if (comma && !strchr(comma + 1, ',') && *suffix != '+') {
        *comma = '\0';
        hashlife_status status = hashlife_check_coordinate(universe, suffix, NULL);
        status = status ? status : hashlife_check_coordinate(universe, comma + 1, NULL);
        status = status || !pattern ? status : hashlife_shift(pattern, suffix, comma + 1, result);
        *comma = ',';
        return status;
    }
    if (*suffix == '+' && !comma)
        return pattern ? advance_in_place(pattern, suffix + 1, result)
                       : hashlife_check_number(universe, suffix + 1, NULL);
    if (is_transform(suffix))
        return pattern ? hashlife_transform(pattern, suffix, result) : HASHLIFE_OK;
    hl_record_failure(
        hl_enter(universe), HASHLIFE_ERROR_ARGUMENT,
        "expected X,Y or +N, without commas between thousands, or one of " TRANSFORM_NAMES);
    return HASHLIFE_ERROR_ARGUMENT;
}

/* The suffixes lie end to end as strings, up to `end`. Each replaces the pattern, if there is one.
 */
static hashlife_status apply_all(hashlife_universe *universe, char *suffix, const char *end,
                                 hashlife_pattern **pattern) {
    for (; suffix <= end; suffix += strlen(suffix) + 1) {
        hashlife_pattern *next = NULL;
        const hashlife_status status = apply(universe, suffix, *pattern, &next);
        hashlife_pattern_free(*pattern);
        *pattern = next;
        if (status != HASHLIFE_OK) {
            hl_prefix_failure(&universe->engines.context, "the suffix '@%.100s'", suffix);
            return status;
        }
    }
    return HASHLIFE_OK;
}

/* Bad suffixes on something that is not there were more likely part of a file's name. */
hashlife_status hashlife_open(hashlife_universe *universe, const char *operand, const char *rule,
                              hashlife_pattern **pattern) {
    const size_t length = hl_base_length(operand);
    if (!operand[length])
        return open_base(universe, operand, rule, pattern);
    hl_context *const context = hl_enter(universe);
    char *const base = hl_format(context, "%s", operand);
    *pattern = NULL;
    if (!base)
        return context->call.status;
    char *const suffixes = base + length + 1;
    const char *const end = base + strlen(base);
    for (char *mark = base + length; mark; mark = strchr(mark + 1, '@'))
        *mark = '\0';
    const bool is_sound = apply_all(universe, suffixes, end, pattern) == HASHLIFE_OK;
    hashlife_status status = HASHLIFE_OK;
    if (is_sound || access(base, F_OK) != 0)
        status = open_base(universe, base, rule, pattern);
    if (!is_sound) {
        hashlife_pattern_free(*pattern);
        *pattern = NULL;
    }
    if (status == HASHLIFE_ERROR_INPUT && !is_sound) {
        status = hashlife_load(universe, operand, rule, pattern);
    } else if (status == HASHLIFE_OK) {
        status = apply_all(universe, suffixes, end, pattern);
        if (status != HASHLIFE_OK)
            hl_prefix_failure(context, "%.200s", base);
    }
    hl_free(context, base);
    return status;
}
