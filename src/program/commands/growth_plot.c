#include "program/commands/growth_plot.h"

#include "program/print.h"
#include "program/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLOT_POINTS = 600,
    TOOTH_POINTS = 120,
    MOST_TEETH = 64,
    USUAL_DIGITS = 9,
    /* The usual plot of a late pattern goes this many times as far as its generation. */
    LATE_FACTOR = 1000,
    LONGEST_SCOPE = 48
};

static void add_line(chart *sheet, const char *name, double height, double slope) {
    const series *const curve = &sheet->curves[0];
    const double first = curve->points->x;
    series *const line = chart_add_curve(sheet, name);
    line->is_dashed = true;
    for (int step = 0; step <= PLOT_POINTS; step++) {
        const double x = first + (curve->points[curve->count - 1].x - first) * step / PLOT_POINTS;
        series_add(line, (plot_point){x, height + slope * x});
    }
}

/* Of the line with this slope that touches the peaks in the last third of the curve. */
static double height_of_peaks(const series *curve, double slope) {
    const double last = curve->points[curve->count - 1].x;
    double height = -INFINITY;
    for (size_t index = curve->count; index-- > 0 && curve->points[index].x >= last * 2 / 3;) {
        const double own = curve->points[index].y - slope * curve->points[index].x;
        height = own > height ? own : height;
    }
    return height;
}

/* The leading term; without a coefficient, it is fitted to the peaks. */
static void add_formula(chart *sheet, const hashlife_growth *growth) {
    const series *const curve = &sheet->curves[0];
    char *const formula = spell_formula(growth);
    if (!formula || !*formula || !curve->count ||
        growth->growth_class == HASHLIFE_GROWTH_LOGARITHMIC) {
        free(formula);
        return;
    }
    double factor = height_of_peaks(curve, growth->exponent);
    if (growth->coefficient) {
        mpq_t fraction;
        mpq_init(fraction);
        mpq_set_str(fraction, growth->coefficient, 10);
        factor = logarithm_of(mpq_numref(fraction)) - logarithm_of(mpq_denref(fraction));
        mpq_clear(fraction);
    }
    const bool is_for_peaks =
        growth->lower_exponent < growth->upper_exponent && !growth->coefficient;
    const char *scope = growth->offset ? growth->generations : "";
    scope = is_for_peaks ? "the peaks" : strlen(scope) > LONGEST_SCOPE ? "some generations" : scope;
    /* A legend has no room for a long coefficient. */
    const bool is_long = strlen(formula) > LONGEST_SCOPE;
    char name[2 * LONGEST_SCOPE + 32];
    snprintf(name, sizeof name, "%s%s (%s%s%s)", growth->coefficient && !is_long ? "" : "∝ ",
             !is_long                ? formula
             : growth->exponent == 1 ? "t"
                                     : "t²",
             growth->proved ? "proved" : "measured", *scope ? " for " : "", scope);
    free(formula);
    add_line(sheet, name, factor, growth->exponent);
}

static void add_floor(chart *sheet, const hashlife_trough *trough) {
    char name[2 * LONGEST_SCOPE];
    snprintf(name, sizeof name, "%s (proved to recur for ever)", trough->population);
    add_line(sheet, name, logarithm_of_text(trough->population), 0);
}

static hashlife_status sample(chart *sheet, hashlife_pattern *pattern, const mpz_t from,
                              const mpz_t to, uint64_t points) {
    char *const first = mpz_get_str(NULL, 10, from);
    char *const last = mpz_get_str(NULL, 10, to);
    const hashlife_status status = hashlife_curve(
        pattern, first, last, NULL, points, HASHLIFE_CURVE_LOGARITHMIC, chart_add_sample, sheet);
    free(last);
    free(first);
    return status;
}

/* The dips are too narrow for even samples to find. They come at a * b^n - lag, and the proved ones
 * are among them. Leaves `from` at the last. */
static hashlife_status sample_teeth(chart *sheet, hashlife_pattern *pattern,
                                    const hashlife_growth *growth, mpz_t from, const mpz_t to) {
    mpz_t factor;
    mpz_t lag;
    mpz_t ideal;
    mpz_t dip;
    mpz_init_set_str(factor, growth->trough->factor, 10);
    mpz_init_set_str(lag, growth->trough->plus, 10);
    mpz_init_set_str(ideal, growth->trough->first, 10);
    mpz_init(dip);
    mpz_sub_ui(dip, factor, 1);
    mpz_fdiv_q(lag, lag, dip);
    mpz_add(ideal, ideal, lag);
    if (strcmp(growth->method, "flat") == 0)
        mpz_set_str(factor, growth->anatomy->factor, 10);
    for (mpz_add(dip, from, lag); mpz_cmp(ideal, dip) > 0 && mpz_cmp(ideal, factor) > 0;)
        mpz_fdiv_q(ideal, ideal, factor);
    hashlife_status status = HASHLIFE_OK;
    for (int tooth = 0; status == HASHLIFE_OK && tooth < MOST_TEETH; tooth++) {
        mpz_sub(dip, ideal, lag);
        mpz_mul(ideal, ideal, factor);
        if (mpz_cmp(dip, from) > 0 && mpz_cmp(dip, to) < 0) {
            status = sample(sheet, pattern, from, dip, TOOTH_POINTS);
            mpz_set(from, dip);
        }
    }
    mpz_clears(factor, lag, ideal, dip, NULL);
    return status;
}

/* Other samples may all miss the generations that the proof is about. */
static hashlife_status add_proved_generations(chart *sheet, hashlife_pattern *pattern,
                                              const hashlife_growth *growth, const mpz_t to) {
    mpz_t start;
    mpz_t generation;
    mpz_t own;
    mpz_init_set_str(start, growth->offset, 10);
    mpz_init(generation);
    mpz_init_set_str(own, hashlife_generation(pattern), 10);
    chart_add_curve(sheet, "population at the proved generations");
    hashlife_status status = HASHLIFE_OK;
    for (unsigned long power = 1; status == HASHLIFE_OK; power++) {
        mpz_ui_pow_ui(generation, 2, power);
        mpz_add(generation, generation, start);
        if (mpz_cmp(generation, to) > 0)
            break;
        if (mpz_cmp(generation, own) < 0)
            continue;
        char *const text = mpz_get_str(NULL, 10, generation);
        status = hashlife_curve(pattern, text, text, "1", 0, 0, chart_add_sample, sheet);
        free(text);
    }
    mpz_clears(start, generation, own, NULL);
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

int plot_growth(chart *sheet, const char *operand, hashlife_pattern *pattern,
                const hashlife_growth *growth) {
    session *const current = sheet->session;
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
    mpz_t from;
    mpz_init_set_str(from, hashlife_generation(pattern), 10);
    hashlife_status status =
        growth->trough ? sample_teeth(sheet, pattern, growth, from, last) : HASHLIFE_OK;
    status = status ? status : sample(sheet, pattern, from, last, PLOT_POINTS);
    series *latest = sheet->curves;
    add_formula(sheet, growth);
    if (growth->trough && sheet->curves->count)
        add_floor(sheet, growth->trough);
    if (status == HASHLIFE_OK && growth->offset &&
        growth->lower_exponent < growth->upper_exponent) {
        latest += sheet->figure.curve_count;
        status = add_proved_generations(sheet, pattern, growth, last);
    }
    mpz_clear(from);
    free(to);
    mpz_clear(last);
    if (caught_signal() || (status != HASHLIFE_CANCELLED && status != HASHLIFE_ERROR_MEMORY)) {
        const int failure = session_report(current, status, operand);
        return failure ? failure : chart_deliver(sheet, operand);
    }
    monitor_clear_line(&current->monitor);
    chart_mark_unfinished(sheet, latest, status);
    if (!option_value(current, OPTION_QUIET))
        complain("warning: the plot ends early, at the %s limit",
                 status == HASHLIFE_CANCELLED ? "time" : "memory");
    return chart_deliver(sheet, operand);
}
