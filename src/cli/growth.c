/* hashlife growth: prove how a population grows. */
#include "cli/chart.h"
#include "cli/commands.h"
#include "cli/print.h"
#include "cli/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SECONDS = 60, PLOT_POINTS = 600, USUAL_DIGITS = 9 };

/* The leading term; without a coefficient, it is fitted to the last point. */
static void add_formula(chart *sheet, const hashlife_growth *growth) {
    const series *const curve = &sheet->curves[0];
    char formula[FORMULA_SIZE];
    spell_formula(growth, formula);
    if (!*formula || !curve->count || growth->growth_class == HASHLIFE_GROWTH_LOGARITHMIC)
        return;
    const plot_point last = curve->points[curve->count - 1];
    double factor = last.y - growth->exponent * last.x;
    if (growth->coefficient) {
        mpq_t fraction;
        mpq_init(fraction);
        mpq_set_str(fraction, growth->coefficient, 10);
        factor = logarithm_of(mpq_numref(fraction)) - logarithm_of(mpq_denref(fraction));
        mpq_clear(fraction);
    }
    char name[FORMULA_SIZE + 32];
    snprintf(name, sizeof name, "%s%s (%s)", growth->coefficient ? "" : "∝ ", formula,
             growth->proved ? "proved" : "measured");
    series *const line = chart_add_curve(sheet, name);
    line->is_dashed = true;
    for (int step = 0; step <= PLOT_POINTS; step++) {
        const double x = curve->first_x + (last.x - curve->first_x) * step / PLOT_POINTS;
        series_add(line, (plot_point){x, factor + growth->exponent * x});
    }
}

/* The plot counts from the pattern's own generation, as the growth does. */
static int draw(session *current, chart *sheet, const char *operand, hashlife_pattern *pattern,
                const hashlife_growth *growth) {
    char *to = session_decimal(current, OPTION_TO);
    if (!to) {
        /* Without a proof, far generations may be out of reach. */
        const char *const last = growth->proved ? NULL : strrchr(growth->generations, '^');
        mpz_set_str(sheet->origin, hashlife_generation(pattern), 10);
        mpz_ui_pow_ui(sheet->scratch, growth->proved ? 10 : 2,
                      growth->proved ? USUAL_DIGITS
                      : last         ? strtoul(last + 1, NULL, 10) * 3 / 4
                                     : 4);
        mpz_add(sheet->scratch, sheet->scratch, sheet->origin);
        to = mpz_get_str(NULL, 10, sheet->scratch);
    }
    chart_set_range(sheet, hashlife_generation(pattern), to);
    chart_add_curve(sheet, "population");
    sheet->figure.has_guides = false;
    const int status =
        session_report(current,
                       hashlife_curve(pattern, NULL, to, NULL, PLOT_POINTS,
                                      HASHLIFE_CURVE_LOGARITHMIC, chart_add_sample, sheet),
                       operand);
    free(to);
    if (status)
        return status;
    add_formula(sheet, growth);
    return chart_deliver(sheet, operand);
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
        fprintf(stderr, "hashlife: %s is not written, since nothing is proved\n", path);
    return path && growth->proved
               ? session_report(current, hashlife_save_certificate(growth, path), NULL)
               : 0;
}

static int study(session *current, const char *operand, chart *sheet) {
    hashlife_pattern *pattern = NULL;
    hashlife_growth *growth = NULL;
    int status = session_load(current, operand, &pattern);
    status =
        status ? status : session_report(current, hashlife_find_growth(pattern, &growth), operand);
    if (status == 0 && caught_signal())
        status = session_report(current, HASHLIFE_CANCELLED, operand);
    status = status ? status : report(current, operand, pattern, growth);
    fflush(stdout);
    /* The time limit is for the search. What it found is saved however long that takes. */
    const double time_limit = current->monitor.time_limit;
    current->monitor.time_limit = 0;
    status = status ? status : save_certificate(current, growth);
    if (status == 0 && sheet)
        status = draw(current, sheet, operand, pattern, growth);
    current->monitor.time_limit = time_limit;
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
    status = chart_open(&sheet, current, &out, true, 2);
    status = status ? status : study(current, parsed->operands[0], &sheet);
    chart_close(&sheet);
    return status;
}
