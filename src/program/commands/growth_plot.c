#include "program/commands/growth_plot.h"

#include "program/guide.h"
#include "program/print.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLOT_POINTS = 600,
    TOOTH_POINTS = 120,
    MOST_TEETH = 64,
    /* Of the last generation. Logarithmic growth needs longer to show. */
    USUAL_DIGITS = 9,
    SLOW_DIGITS = 24,
    /* The usual plot of a late pattern goes this many times as far as its generation. */
    LATE_FACTOR = 1000,
    LONGEST_DRAWN_PERIOD = 1 << 14,
    NAME_SIZE = 96
};

typedef struct plotter {
    chart *sheet;
    hashlife_pattern *pattern;
    const hashlife_growth *growth;
    uint64_t period;
    mpq_t (*coefficients)[3]; /* by residue */
    series *formula;          /* or NULL */
    series *proved;           /* the samples at the generations of the proof */
} plotter;

static bool keep_residue(uint64_t residue, const char *const coefficients[3], void *data) {
    const plotter *const work = data;
    for (size_t power = 0; power < 3; power++)
        mpq_set_str(work->coefficients[residue][power], coefficients[power], 10);
    return true;
}

static hashlife_status open_formula(plotter *work) {
    const hashlife_law *const law = work->growth->law;
    const uint64_t period = law ? strtoull(law->period, NULL, 10) : 0;
    if (!law || !law->order || period > LONGEST_DRAWN_PERIOD || work->sheet->session->window ||
        !(work->sheet->measures & MEASURE_POPULATION) ||
        !(work->coefficients = calloc(period, sizeof *work->coefficients)))
        return HASHLIFE_OK;
    for (; work->period < period; work->period++)
        mpq_inits(work->coefficients[work->period][0], work->coefficients[work->period][1],
                  work->coefficients[work->period][2], NULL);
    char name[NAME_SIZE];
    const int length = (int)strcspn(law->formula, ",");
    const bool fits = length < NAME_SIZE / 2;
    snprintf(name, sizeof name, "%.*s (%s)", fits ? length : NAME_SIZE / 2,
             fits ? law->formula : "the formula", law->proved ? "proved" : "checked");
    work->formula = chart_add_curve(work->sheet, name);
    work->formula->is_dashed = true;
    return hashlife_formula(work->pattern, law, keep_residue, work);
}

static void close_formula(plotter *work) {
    for (uint64_t residue = 0; residue < work->period; residue++)
        mpq_clears(work->coefficients[residue][0], work->coefficients[residue][1],
                   work->coefficients[residue][2], NULL);
    free(work->coefficients);
}

static bool add_sample(const hashlife_sample *sample, void *data) {
    const plotter *const work = data;
    if (work->formula &&
        hashlife_compare_numbers(sample->generation, work->growth->law->from) >= 0) {
        mpq_t time;
        mpq_t value;
        mpq_inits(time, value, NULL);
        mpq_set_str(time, sample->generation, 10);
        for (size_t power = 3; power-- > 0;) {
            mpq_mul(value, value, time);
            mpq_add(value, value,
                    work->coefficients[mpz_fdiv_ui(mpq_numref(time), work->period)][power]);
        }
        series_add(work->formula,
                   chart_point(work->sheet, sample->generation, logarithm_of(mpq_numref(value))));
        mpq_clears(time, value, NULL);
    }
    return chart_add_sample(sample, work->sheet);
}

static hashlife_status sample(plotter *work, const mpz_t from, const mpz_t to, uint64_t points) {
    const chart *const sheet = work->sheet;
    const char *const every = option_value(sheet->session, OPTION_EVERY);
    char *const first = mpz_get_str(NULL, 10, from);
    char *const last = mpz_get_str(NULL, 10, to);
    const hashlife_status status = hashlife_curve_within(
        work->pattern, sheet->session->window, first, last, every, every ? 0 : points,
        sheet->flags | (sheet->figure.has_log_x && !every ? HASHLIFE_CURVE_LOGARITHMIC : 0U),
        add_sample, work);
    free(last);
    free(first);
    return status;
}

/* The dips are too narrow for even samples to find. They come at a * b^n - lag, and the proved ones
 * are among them. Leaves `from` at the last. */
static hashlife_status sample_teeth(plotter *work, mpz_t from, const mpz_t to) {
    const hashlife_growth *const growth = work->growth;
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
    for (mpz_add(dip, from, lag); mpz_cmp(ideal, dip) > 0 && mpz_cmp(ideal, factor) > 0;)
        mpz_fdiv_q(ideal, ideal, factor);
    hashlife_status status = HASHLIFE_OK;
    for (int tooth = 0; status == HASHLIFE_OK && tooth < MOST_TEETH; tooth++) {
        mpz_sub(dip, ideal, lag);
        mpz_mul(ideal, ideal, factor);
        if (mpz_cmp(dip, from) > 0 && mpz_cmp(dip, to) < 0) {
            status = sample(work, from, dip, TOOTH_POINTS);
            mpz_set(from, dip);
        }
    }
    mpz_clears(factor, lag, ideal, dip, NULL);
    return status;
}

static bool add_proved_sample(const hashlife_sample *sample, void *data) {
    const plotter *const work = data;
    series_add(work->proved,
               chart_point(work->sheet, sample->generation, logarithm_of_text(sample->population)));
    return true;
}

/* Other samples may all miss the generations that the proof is about. */
static hashlife_status add_proved_generations(plotter *work, const mpz_t from, const mpz_t to) {
    mpz_t start;
    mpz_t generation;
    mpz_init_set_str(start, work->growth->offset, 10);
    mpz_init(generation);
    work->proved = chart_add_curve(work->sheet, "population at the proved generations");
    hashlife_status status = HASHLIFE_OK;
    for (unsigned long power = 1; status == HASHLIFE_OK; power++) {
        mpz_ui_pow_ui(generation, 2, power);
        mpz_add(generation, generation, start);
        if (mpz_cmp(generation, to) > 0)
            break;
        if (mpz_cmp(generation, from) < 0)
            continue;
        char *const text = mpz_get_str(NULL, 10, generation);
        status = hashlife_curve(work->pattern, text, text, "1", 0, 0, add_proved_sample, work);
        free(text);
    }
    mpz_clears(start, generation, NULL);
    return status;
}

/* Without a proof, far generations may be out of reach. */
static void choose_range(const plotter *work, mpz_t from, mpz_t to) {
    session *const current = work->sheet->session;
    const hashlife_growth *const growth = work->growth;
    const char *const own = hashlife_generation(work->pattern);
    char *const first = session_decimal(current, OPTION_FROM);
    char *const last = option_value(current, OPTION_TO) || option_value(current, OPTION_BY)
                           ? session_goal(current, own)
                           : NULL;
    mpz_set_str(from, first ? first : own, 10);
    if (last) {
        mpz_set_str(to, last, 10);
    } else if (growth->proved) {
        mpz_ui_pow_ui(to, 10,
                      growth->exponent == 0 && growth->log_power > 0 ? SLOW_DIGITS : USUAL_DIGITS);
        mpz_addmul_ui(to, from, LATE_FACTOR);
    } else {
        mpz_ui_pow_ui(to, 2, growth->last_measured ? growth->last_measured * 7 / 8 : 4);
        mpz_add(to, to, from);
    }
    char *const texts[] = {mpz_get_str(NULL, 10, from), mpz_get_str(NULL, 10, to)};
    chart_set_range(work->sheet, texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
    free(first);
    free(last);
}

/* Unless the options choose them, the axes are those on which the rate is a straight line. */
static void choose_axes(chart *sheet, const hashlife_growth *growth) {
    plot *const figure = &sheet->figure;
    figure->has_guides = false;
    if (figure->has_log_x || figure->has_log_y || option_value(sheet->session, OPTION_EVERY))
        return;
    figure->has_log_x = true;
    figure->has_log_y = growth->exponent != 0 || growth->trough;
}

static hashlife_status trace(plotter *work) {
    chart *const sheet = work->sheet;
    const hashlife_growth *const growth = work->growth;
    uint64_t points = 0;
    mpz_t from;
    mpz_t to;
    mpz_t reached;
    mpz_inits(from, to, reached, NULL);
    session_check_range(sheet->session, &points);
    choose_range(work, from, to);
    choose_axes(sheet, growth);
    chart_add_measures(sheet, work->pattern, label_of(sheet->session->arguments, 0, NULL));
    mpz_set(reached, from);
    hashlife_status status = open_formula(work);
    if (!status && growth->trough && !points && !option_value(sheet->session, OPTION_EVERY))
        status = sample_teeth(work, reached, to);
    status = status ? status : sample(work, reached, to, points ? points : PLOT_POINTS);
    add_guide(sheet, growth, false);
    if (growth->trough && can_guide(sheet)) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s (proved to recur for ever)", growth->trough->population);
        add_level(sheet, name, logarithm_of_text(growth->trough->population));
    }
    if (!status && growth->offset && growth->lower_exponent < growth->upper_exponent &&
        can_guide(sheet))
        status = add_proved_generations(work, from, to);
    mpz_clears(from, to, reached, NULL);
    return status;
}

/* The name that its file gives it, or else that file's. */
static int deliver(chart *sheet, const char *operand, const hashlife_pattern *pattern) {
    const char *line = hashlife_comments(pattern);
    while (*line && strncmp(line, "#N ", 3) != 0)
        line += strcspn(line, "\n") + 1;
    char *const name = *line ? strndup(line + 3, strcspn(line + 3, "\n")) : NULL;
    const char *const slash = strrchr(operand, '/');
    const int status = chart_deliver(sheet, name ? name : slash ? slash + 1 : operand);
    free(name);
    return status;
}

int plot_growth(chart *sheet, const char *operand, hashlife_pattern *pattern,
                const hashlife_growth *growth) {
    session *const current = sheet->session;
    plotter work = {.sheet = sheet, .pattern = pattern, .growth = growth};
    const int reserved = chart_reserve(sheet, hashlife_state_count(pattern));
    if (reserved)
        return reserved;
    monitor_start(&current->monitor, operand);
    const hashlife_status status = trace(&work);
    close_formula(&work);
    if (caught_signal() || (status != HASHLIFE_CANCELLED && status != HASHLIFE_ERROR_MEMORY)) {
        const int failure = session_report(current, status, operand);
        return failure ? failure : deliver(sheet, operand, pattern);
    }
    monitor_clear_line(&current->monitor);
    chart_mark_unfinished(sheet, work.proved ? work.proved : sheet->curves, status);
    if (!option_value(current, OPTION_QUIET))
        complain("warning: the plot ends early, at the %s limit",
                 status == HASHLIFE_CANCELLED ? "time" : "memory");
    return deliver(sheet, operand, pattern);
}
