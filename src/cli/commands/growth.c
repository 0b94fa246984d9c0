/* hashlife growth: prove how a population grows. */
#include "cli/commands/commands.h"
#include "cli/explain.h"
#include "cli/growth_plot.h"
#include "cli/print.h"
#include "cli/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SECONDS = 60 };

/* Refuses a --to in the past before the search, not after it. */
static int check_last_generation(session *current, const char *operand,
                                 const hashlife_pattern *pattern) {
    char *const to = session_decimal(current, OPTION_TO);
    const char *const now = hashlife_generation(pattern);
    const bool is_past = to && hashlife_compare_numbers(to, now) < 0;
    free(to);
    if (is_past)
        complain("%s: --to is before its own generation, %s", operand, now);
    return is_past ? EXIT_BAD_DATA : 0;
}

static int widest_operand(const arguments *parsed) {
    size_t widest = strlen("pattern");
    for (size_t index = 0; index < parsed->operand_count; index++)
        widest =
            strlen(parsed->operands[index]) > widest ? strlen(parsed->operands[index]) : widest;
    return (int)widest;
}

static int report(session *current, const char *operand, const hashlife_pattern *pattern,
                  const hashlife_growth *growth) {
    if (option_value(current, OPTION_JSON))
        return print_json(add_growth_fields(
            json_pack("{so ss}", "pattern", json_text(operand), "rule", hashlife_rule(pattern)),
            growth));
    if (current->arguments->operand_count > 1) {
        print_verdict_row(operand, widest_operand(current->arguments), growth);
    } else {
        print_plain(stdout, operand);
        putchar('\n');
        print_verdict(growth);
        if (option_value(current, OPTION_EXPLAIN))
            print_explanation(growth);
    }
    return 0;
}

static int save_certificate(session *current, hashlife_growth *growth) {
    const char *const path = option_value(current, OPTION_CERTIFICATE);
    if (path && !growth->proved)
        complain("%s is not written, since nothing is proved", path);
    return path && growth->proved
               ? session_report(current, hashlife_save_certificate(growth, path), NULL)
               : 0;
}

static int study(session *current, const char *operand, chart *sheet) {
    hashlife_pattern *pattern = NULL;
    hashlife_growth *growth = NULL;
    int status = session_load_for_search(current, operand, &pattern);
    status = status ? status : check_last_generation(current, operand, pattern);
    status =
        status ? status : session_report(current, hashlife_find_growth(pattern, &growth), operand);
    if (status == 0 && caught_signal())
        status = session_report(current, HASHLIFE_CANCELLED, operand);
    status = status ? status : report(current, operand, pattern, growth);
    fflush(stdout);
    /* The time limit is for the search. What it found is saved however long that takes. */
    current->monitor.grace = INFINITY;
    status = status ? status : save_certificate(current, growth);
    current->monitor.grace = 0;
    if (status == 0 && sheet)
        status = plot_growth(sheet, operand, pattern, growth);
    hashlife_growth_free(growth);
    hashlife_pattern_free(pattern);
    return status;
}

static int study_without_plot(session *current, const char *operand) {
    return study(current, operand, NULL);
}

int growth_command(session *current) {
    static const char *const formats[] = {"svg", "png", "pdf", NULL};
    const arguments *const parsed = current->arguments;
    const char *const certificate = option_value(current, OPTION_CERTIFICATE);
    const bool explains = option_value(current, OPTION_EXPLAIN);
    const bool plots =
        option_value(current, OPTION_OUTPUT) || option_value(current, OPTION_PLOT) || explains;
    if (explains && option_value(current, OPTION_JSON))
        return usage_error(parsed, "--explain is text, and does not go with --json");
    if (parsed->operand_count > 1 && (plots || certificate))
        return usage_error(parsed,
                           "--certificate, --explain and plots take one pattern, not several");
    if (!plots && (option_value(current, OPTION_TO) || option_value(current, OPTION_TITLE) ||
                   option_value(current, OPTION_SIZE)))
        return usage_error(parsed, "--to, --title and --size are for a plot");
    if (option_value(current, OPTION_JSON) &&
        (option_value(current, OPTION_PLOT) || is_to_standard_output(current)))
        return usage_error(parsed, "--json and the plot both need standard output");
    if (certificate && strcmp(certificate, "-") == 0)
        return usage_error(parsed, "--certificate needs a file's name");
    if (!option_value(current, OPTION_TIME_LIMIT))
        current->monitor.time_limit = USUAL_SECONDS;
    output out;
    int status = session_check_number(current, OPTION_TO);
    status = status ? status : output_plan(current, formats, &out);
    status = status || !certificate ? status : output_check(certificate);
    if (status == 0 && parsed->operand_count > 1 && !option_value(current, OPTION_JSON))
        print_verdict_header(widest_operand(parsed));
    if (status || !plots)
        return status ? status : session_for_each(current, study_without_plot);
    chart sheet;
    status = chart_open(&sheet, current, &out, true, GROWTH_CURVES);
    status = status ? status : study(current, parsed->operands[0], &sheet);
    chart_close(&sheet);
    return status;
}
