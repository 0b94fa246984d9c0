/* hashlife run: advance, describe and convert patterns. */
#include "program/commands/commands.h"
#include "program/commands/run_long.h"
#include "program/commands/run_until.h"
#include "program/in_place.h"
#include "program/result.h"

static int crop(session *current, const char *operand, hashlife_pattern **pattern) {
    hashlife_pattern *cropped = NULL;
    if (!current->window)
        return 0;
    monitor_allow(&current->monitor, COUNTING_SECONDS);
    const int status =
        session_report(current, hashlife_crop(*pattern, current->window, &cropped), operand);
    hashlife_pattern_free(*pattern);
    *pattern = cropped;
    return status;
}

/* Marks are run apart, so that they count in nothing that is reported. */
static int save(session *current, hashlife_pattern *reached, hashlife_pattern *marked) {
    if (!marked)
        return result_save(current, reached);
    hashlife_pattern *later = NULL;
    const int status =
        session_report(current, hashlife_advance_to(marked, hashlife_generation(reached), &later),
                       option_value(current, OPTION_OUTPUT));
    return status ? status : result_save(current, later);
}

/* What a limit has stopped, or what cannot be saved, is still described: it may have taken hours.
 */
static int run_pattern(session *current, const char *operand) {
    hashlife_pattern *pattern = NULL;
    hashlife_pattern *marked =
        NULL; /* -o takes one pattern, so this may last as long as the universe */
    current->limit = HASHLIFE_OK;
    int status = session_load(current, operand, &pattern);
    status = status ? status : result_check_dimensions(current, pattern);
    status = status ? status : keep_marks(current, operand, pattern, &marked);
    if (status == 0 && current->window && hashlife_dimensions(pattern) == 3)
        status = crop(current, operand, &pattern);
    if (status) {
        hashlife_pattern_free(pattern);
        return status;
    }
    const bool is_search = option_value(current, OPTION_UNTIL) != NULL;
    hashlife_answer found = HASHLIFE_UNKNOWN;
    bool is_arrived =
        !is_search && !option_value(current, OPTION_TO) && !option_value(current, OPTION_BY);
    if (is_search)
        status = run_until(current, operand, &pattern, &found, &is_arrived);
    else if (!is_arrived)
        status = take_long_run(current, operand, &pattern, &is_arrived);
    const bool has_result = (is_arrived || status == EXIT_LIMIT) && status < EXIT_SIGNAL;
    int later = has_result ? crop(current, operand, &pattern) : 0;
    later = later || !is_arrived ? later : save(current, pattern, marked);
    status = status ? status : later;
    if (has_result && pattern && later < EXIT_SIGNAL && !is_to_standard_output(current))
        later = result_describe(current, operand, pattern, is_search ? &found : NULL);
    hashlife_pattern_free(pattern);
    return status ? status : later;
}

int run_command(session *current) {
    int status = session_check_range(current, NULL);
    if (status == 0 && option_value(current, OPTION_OUTPUT) &&
        current->arguments->operand_count > 1)
        status = usage_error(current->arguments, "-o takes one pattern, not several");
    status = status ? status : check_condition(current);
    status = status ? status : result_check_output(current);
    status = status ? status : check_checkpoint_options(current);
    return status ? status : session_for_each(current, run_pattern);
}
