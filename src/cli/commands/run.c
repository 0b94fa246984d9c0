/* hashlife run: advance, describe and convert patterns. */
#include "cli/commands/commands.h"
#include "cli/long_run.h"
#include "cli/result.h"
#include "cli/until.h"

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

/* What a limit has stopped, or what cannot be saved, is still described: it may have taken hours.
 */
static int run_pattern(session *current, const char *operand) {
    hashlife_pattern *pattern = NULL;
    current->limit = HASHLIFE_OK;
    int status = session_load(current, operand, &pattern);
    status = status ? status : result_check_dimensions(current, pattern);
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
    later = later || !is_arrived ? later : result_save(current, pattern);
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
