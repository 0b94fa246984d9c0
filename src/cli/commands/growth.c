/* hashlife growth: prove how a population grows. */
#include "cli/chart.h"
#include "cli/commands/commands.h"
#include "cli/print.h"
#include "cli/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SECONDS = 60,
    PLOT_POINTS = 600,
    USUAL_DIGITS = 9,
    /* The usual plot of a late pattern goes this many times as far as its generation. */
    LATE_FACTOR = 1000,
    LONGEST_SCOPE = 48
};

/* The leading term; without a coefficient, it is fitted to the last point. */
static void add_formula(chart *sheet, const hashlife_growth *growth) {
    const series *const curve = &sheet->curves[0];
    char *const formula = spell_formula(growth);
    if (!formula || !*formula || !curve->count ||
        growth->growth_class == HASHLIFE_GROWTH_LOGARITHMIC) {
        free(formula);
        return;
    }
    const plot_point last = curve->points[curve->count - 1];
    double factor = last.y - growth->exponent * last.x;
    if (growth->coefficient) {
        mpq_t fraction;
        mpq_init(fraction);
        mpq_set_str(fraction, growth->coefficient, 10);
        factor = logarithm_of(mpq_numref(fraction)) - logarithm_of(mpq_denref(fraction));
        mpq_clear(fraction);
    }
    const char *scope = growth->offset ? growth->generations : "";
    scope = strlen(scope) > LONGEST_SCOPE ? "some generations" : scope;
    /* A legend has no room for a long coefficient. */
    const bool is_long = strlen(formula) > LONGEST_SCOPE;
    char name[2 * LONGEST_SCOPE + 32];
    snprintf(name, sizeof name, "%s%s (%s%s%s)", growth->coefficient && !is_long ? "" : "∝ ",
             !is_long                ? formula
             : growth->exponent == 1 ? "t"
                                     : "t²",
             growth->proved ? "proved" : "measured", *scope ? " for " : "", scope);
    free(formula);
    series *const line = chart_add_curve(sheet, name);
    line->is_dashed = true;
    for (int step = 0; step <= PLOT_POINTS; step++) {
        const double x = curve->points->x + (last.x - curve->points->x) * step / PLOT_POINTS;
        series_add(line, (plot_point){x, factor + growth->exponent * x});
    }
}

/* Other samples may all miss the generations that the proof is about. */
static hashlife_status add_proved_generations(chart *sheet, hashlife_pattern *pattern,
                                              const hashlife_growth *growth, const mpz_t to) {
    mpz_t start;
    mpz_t generation;
    mpz_init_set_str(start, growth->offset, 10);
    mpz_init(generation);
    chart_add_curve(sheet, "population at the proved generations");
    hashlife_status status = HASHLIFE_OK;
    for (unsigned long power = 1; status == HASHLIFE_OK; power++) {
        mpz_ui_pow_ui(generation, 2, power);
        mpz_add(generation, generation, start);
        if (mpz_cmp(generation, to) > 0)
            break;
        char *const text = mpz_get_str(NULL, 10, generation);
        status = hashlife_curve(pattern, text, text, "1", 0, 0, chart_add_sample, sheet);
        free(text);
    }
    mpz_clears(start, generation, NULL);
    return status;
}

/* Without a proof, far generations may be out of reach. */
static void choose_last_generation(const hashlife_pattern *pattern, const hashlife_growth *growth,
                                   mpz_t to) {
    mpz_t start;
    mpz_init_set_str(start, hashlife_generation(pattern), 10);
    if (growth->proved)
        mpz_ui_pow_ui(to, 10, USUAL_DIGITS);
    else
        mpz_ui_pow_ui(to, 2, growth->last_measured ? growth->last_measured * 3 / 4 : 4);
    mpz_add(to, to, start);
    mpz_mul_ui(start, start, LATE_FACTOR);
    if (growth->proved && mpz_cmp(start, to) > 0)
        mpz_set(to, start);
    mpz_clear(start);
}

/* Sampling gets the time limit anew. At a limit, what has been sampled is drawn. */
static int draw(session *current, chart *sheet, const char *operand, hashlife_pattern *pattern,
                const hashlife_growth *growth) {
    mpz_t last;
    mpz_init(last);
    char *to = session_decimal(current, OPTION_TO);
    if (to) {
        mpz_set_str(last, to, 10);
    } else {
        choose_last_generation(pattern, growth, last);
        to = mpz_get_str(NULL, 10, last);
    }
    chart_set_range(sheet, hashlife_generation(pattern), to);
    chart_add_curve(sheet, "population");
    sheet->figure.has_guides = false;
    monitor_start(&current->monitor, operand);
    hashlife_status status = hashlife_curve(pattern, NULL, to, NULL, PLOT_POINTS,
                                            HASHLIFE_CURVE_LOGARITHMIC, chart_add_sample, sheet);
    add_formula(sheet, growth);
    if (status == HASHLIFE_OK && growth->offset)
        status = add_proved_generations(sheet, pattern, growth, last);
    free(to);
    mpz_clear(last);
    if (caught_signal() || (status != HASHLIFE_CANCELLED && status != HASHLIFE_ERROR_MEMORY)) {
        const int failure = session_report(current, status, operand);
        return failure ? failure : chart_deliver(sheet, operand);
    }
    monitor_clear_line(&current->monitor);
    chart_mark_unfinished(sheet, &sheet->curves[sheet->figure.curve_count > 2 ? 2 : 0], status);
    if (!option_value(current, OPTION_QUIET))
        complain("warning: the plot ends early, at the %s limit",
                 status == HASHLIFE_CANCELLED ? "time" : "memory");
    return chart_deliver(sheet, operand);
}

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
        status = draw(current, sheet, operand, pattern, growth);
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
    const bool plots = option_value(current, OPTION_OUTPUT) || option_value(current, OPTION_PLOT);
    if (parsed->operand_count > 1 && (plots || certificate))
        return usage_error(parsed, "--certificate and plots take one pattern, not several");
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
    status = chart_open(&sheet, current, &out, true, 3);
    status = status ? status : study(current, parsed->operands[0], &sheet);
    chart_close(&sheet);
    return status;
}
