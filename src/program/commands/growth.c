/* hashlife growth: prove how a population grows. */
#include "base/macros.h"
#include "program/commands/commands.h"
#include "program/commands/growth_plot.h"
#include "program/explain.h"
#include "program/print.h"
#include "program/theorem.h"
#include "program/verdict.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SECONDS = 60 };

static bool stop_at_once(const hashlife_sample *sample, void *data) {
    (void)sample, (void)data;
    return false;
}

/* Refuses a plot of the past before the search, not after it. */
static int check_range(session *current, const char *operand, hashlife_pattern *pattern) {
    const char *const now = hashlife_generation(pattern);
    const char *const from = option_value(current, OPTION_FROM);
    const bool has_end = option_value(current, OPTION_TO) || option_value(current, OPTION_BY);
    char *const to = session_goal(current, now);
    if (!to)
        return report_no_memory();
    const hashlife_status status =
        hashlife_curve(pattern, from, from && !has_end ? from : to, NULL, 0,
                       HASHLIFE_CURVE_GENERATIONS_ONLY, stop_at_once, NULL);
    free(to);
    return status == HASHLIFE_CANCELLED ? 0 : session_report(current, status, operand);
}

static int widest_operand(const arguments *parsed) {
    size_t widest = strlen("pattern");
    for (size_t index = 0; index < parsed->operand_count; index++)
        widest =
            strlen(parsed->operands[index]) > widest ? strlen(parsed->operands[index]) : widest;
    return (int)widest;
}

static void explain(session *current, const char *operand, hashlife_pattern *pattern,
                    const hashlife_growth *growth) {
    const hashlife_identity *what = NULL;
    const double limit = current->monitor.time_limit;
    current->monitor.time_limit = fmin(limit, EXPLAINING_SECONDS);
    monitor_start(&current->monitor, operand);
    if (is_worth_identifying(growth))
        hashlife_identify(pattern, NULL, &what);
    current->monitor.time_limit = limit;
    monitor_clear_line(&current->monitor);
    print_explanation(stdout, growth, what);
}

static int report(session *current, const char *operand, hashlife_pattern *pattern,
                  const hashlife_growth *growth) {
    if (option_value(current, OPTION_JSON))
        return print_json(add_growth_fields(json_pack("{so ss so}", "pattern", json_text(operand),
                                                      "rule", hashlife_rule(pattern), "rule_file",
                                                      json_rule_file(pattern)),
                                            growth));
    if (current->arguments->operand_count > 1) {
        print_verdict_row(operand, widest_operand(current->arguments), growth);
    } else {
        print_plain(stdout, operand);
        putchar('\n');
        print_rule_file(pattern);
        print_verdict(stdout, growth);
        if (option_value(current, OPTION_EXPLAIN))
            explain(current, operand, pattern, growth);
    }
    return 0;
}

static int save_certificate(session *current, hashlife_growth *growth) {
    const char *const path = option_value(current, OPTION_CERTIFICATE);
    if (!path || growth->proved)
        return path ? session_report(current, hashlife_save_certificate(growth, path), NULL) : 0;
    complain("%s is not written, since nothing is proved", path);
    return EXIT_BAD_DATA;
}

static bool write_residue(uint64_t residue, const char *const coefficients[3], void *stream) {
    return fprintf(stream, "%" PRIu64 ",%s,%s,%s\n", residue, coefficients[0], coefficients[1],
                   coefficients[2]) > 0;
}

static int save_formula(session *current, hashlife_pattern *pattern, const hashlife_law *law) {
    output out = {.session = current, .path = option_value(current, OPTION_FORMULA)};
    if (!out.path)
        return 0;
    if (!law || !law->proved) {
        complain("%s is not written, since no law is proved", out.path);
        return EXIT_BAD_DATA;
    }
    const int opened = output_open(&out);
    if (opened)
        return opened;
    FILE *const stream = out.drawn.stream;
    fputs("residue,c0,c1,c2\n", stream);
    const hashlife_status status = hashlife_formula(pattern, law, write_residue, stream);
    return output_close(&out, ferror(stream) ? 0 : session_report(current, status, out.path), NULL);
}

/* A proof by parts may need another search, which gets the time limit anew. */
static int save_theorem(session *current, const char *operand, hashlife_growth *growth) {
    monitor_start(&current->monitor, operand);
    if (!growth->anatomy || !growth->anatomy->separate_from)
        current->monitor.grace = INFINITY;
    const hashlife_status status = hashlife_save_theorem(growth, option_value(current, OPTION_COQ));
    current->monitor.grace = 0;
    return report_on_theorem(current, status, growth);
}

/* One file that cannot be written does not keep the others from it. */
static int deliver(session *current, const char *operand, hashlife_pattern *pattern,
                   hashlife_growth *growth, chart *sheet) {
    /* The time limit is for the search. What it found is saved however long that takes. */
    current->monitor.grace = INFINITY;
    int statuses[3] = {save_certificate(current, growth)};
    const int saved = save_formula(current, pattern, growth->law);
    statuses[0] = statuses[0] ? statuses[0] : saved;
    current->monitor.grace = 0;
    if (option_value(current, OPTION_COQ) && !caught_signal())
        statuses[1] = save_theorem(current, operand, growth);
    if (sheet && !caught_signal())
        statuses[2] = plot_growth(sheet, operand, pattern, growth);
    return statuses[0] ? statuses[0] : statuses[1] ? statuses[1] : statuses[2];
}

static int study(session *current, const char *operand, chart *sheet) {
    hashlife_pattern *pattern = NULL;
    hashlife_growth *growth = NULL;
    int status = session_load_for_search(current, operand, &pattern);
    status = status ? status : check_range(current, operand, pattern);
    status =
        status ? status : session_report(current, hashlife_find_growth(pattern, &growth), operand);
    if (status == 0 && caught_signal())
        status = session_report(current, HASHLIFE_CANCELLED, operand);
    status = status ? status : report(current, operand, pattern, growth);
    fflush(stdout);
    status = status ? status : deliver(current, operand, pattern, growth, sheet);
    hashlife_growth_free(growth);
    hashlife_pattern_free(pattern);
    return status;
}

static int study_without_plot(session *current, const char *operand) {
    return study(current, operand, NULL);
}

static bool has_plot(const session *current) {
    return option_value(current, OPTION_OUTPUT) || option_value(current, OPTION_PLOT) ||
           option_value(current, OPTION_EXPLAIN);
}

/* Options that name a file beside the plot. */
static const option_name proof_options[] = {OPTION_CERTIFICATE, OPTION_COQ, OPTION_FORMULA};
static const option_name plot_options[] = {OPTION_FROM,    OPTION_TO,    OPTION_BY,    OPTION_EVERY,
                                           OPTION_POINTS,  OPTION_LOG,   OPTION_LOG_X, OPTION_LOG_Y,
                                           OPTION_MEASURE, OPTION_TITLE, OPTION_LABEL, OPTION_OVER,
                                           OPTION_WINDOW,  OPTION_SIZE,  OPTION_FORMAT};

static int check_usage(session *current) {
    const arguments *const parsed = current->arguments;
    if (option_value(current, OPTION_EXPLAIN) && option_value(current, OPTION_JSON))
        return usage_error(parsed, "--explain is text, and does not go with --json");
    if (parsed->operand_count > 1 && has_plot(current))
        return usage_error(parsed, "--explain and plots take one pattern, not several");
    for (size_t index = 0; !has_plot(current) && index < LENGTH_OF(plot_options); index++)
        if (option_value(current, plot_options[index]))
            return usage_error(parsed, "--%s is for a plot",
                               option_table[plot_options[index]].name);
    if (option_value(current, OPTION_JSON) &&
        (option_value(current, OPTION_PLOT) || is_to_standard_output(current)))
        return usage_error(parsed, "--json and the plot both need standard output");
    for (size_t index = 0; index < LENGTH_OF(proof_options); index++) {
        const char *const path = option_value(current, proof_options[index]);
        const char *const name = option_table[proof_options[index]].name;
        if (path && parsed->operand_count > 1)
            return usage_error(parsed, "--%s takes one pattern, not several", name);
        if (path && strcmp(path, "-") == 0)
            return usage_error(parsed, "--%s needs a file's name", name);
    }
    uint64_t points = 0;
    return session_check_range(current, &points);
}

int growth_command(session *current) {
    static const char *const formats[] = {"svg", "png", "pdf", NULL};
    const arguments *const parsed = current->arguments;
    const bool plots = has_plot(current);
    if (!option_value(current, OPTION_TIME_LIMIT))
        current->monitor.time_limit = USUAL_SECONDS;
    output out;
    int status = check_usage(current);
    status = status ? status : output_plan(current, formats, &out);
    for (size_t index = 0; status == 0 && index < LENGTH_OF(proof_options); index++)
        if (option_value(current, proof_options[index]))
            status = output_check(option_value(current, proof_options[index]));
    if (status == 0 && parsed->operand_count > 1 && !option_value(current, OPTION_JSON))
        print_verdict_header(widest_operand(parsed));
    if (status || !plots)
        return status ? status : session_for_each(current, study_without_plot);
    chart sheet;
    status = chart_open(&sheet, current, &out, GROWTH_CURVES);
    status = status ? status : study(current, parsed->operands[0], &sheet);
    chart_close(&sheet);
    return status;
}
