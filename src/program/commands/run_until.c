#include "program/commands/run_until.h"

#include "base/text.h"
#include "program/print.h"
#include "program/result.h"

#include <stdlib.h>

static const char *after_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/* Gives the count, as it is spelt; NULL if the text is no condition. */
static const char *read_condition(const char *text, hashlife_relation *relation) {
    static const char quantity[] = "population";
    text = after_blanks(text);
    if (!hl_starts_with(text, quantity))
        return NULL;
    text = after_blanks(text + strlen(quantity));
    *relation = *text == '<' ? HASHLIFE_AT_MOST : HASHLIFE_AT_LEAST;
    return hl_starts_with(text, ">=") || hl_starts_with(text, "<=") ? after_blanks(text + 2) : NULL;
}

int check_condition(session *current) {
    const char *const text = option_value(current, OPTION_UNTIL);
    hashlife_relation relation = HASHLIFE_AT_LEAST;
    if (!text)
        return 0;
    const char *const count = read_condition(text, &relation);
    if (!count)
        return usage_error(
            current->arguments,
            "--until '%s': expected 'population>=N' or 'population<=N', in quotes so "
            "that the shell leaves it whole",
            text);
    if (hashlife_check_number(current->universe, count, NULL) != HASHLIFE_OK)
        return usage_error(current->arguments, "--until: %s", hashlife_message(current->universe));
    return option_value(current, OPTION_CHECKPOINT)
               ? usage_error(current->arguments, "--checkpoint does not go with --until")
               : 0;
}

int run_until(session *current, const char *operand, hashlife_pattern **pattern,
              hashlife_answer *found, bool *is_arrived) {
    hashlife_relation relation = HASHLIFE_AT_LEAST;
    const char *const count = read_condition(option_value(current, OPTION_UNTIL), &relation);
    const bool is_bounded = option_value(current, OPTION_TO) || option_value(current, OPTION_BY);
    char *const last = is_bounded ? session_goal(current, hashlife_generation(*pattern)) : NULL;
    if (is_bounded && !last)
        return report_no_memory();
    const hashlife_event *event = NULL;
    int status = session_report(
        current, hashlife_until(*pattern, relation, count, current->window, last, &event), operand);
    free(last);
    status = status ? status : session_report_limit(current, event->limit, operand);
    if (!event || status > EXIT_LIMIT)
        return status;
    hashlife_pattern *reached = NULL;
    monitor_allow(&current->monitor, COUNTING_SECONDS);
    const hashlife_status outcome = hashlife_advance_to(*pattern, event->generation, &reached);
    if (!reached) {
        status = status && !caught_signal() ? status : session_report(current, outcome, operand);
        complain("the search had reached generation %s%s", event->generation,
                 event->found == HASHLIFE_YES ? ", where the condition first holds" : "");
        return status;
    }
    *found = event->found;
    *is_arrived = status == 0;
    hashlife_pattern_free(*pattern);
    *pattern = reached;
    return status;
}
