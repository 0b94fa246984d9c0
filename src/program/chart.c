#include "program/chart.h"

#include "base/macros.h"
#include "program/graphics.h"
#include "program/print.h"

#include <math.h>

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_WIDTH = 1920,
    USUAL_HEIGHT = 1200,
    /* cairo, its fonts and its encoders, beyond the pixels. */
    CAIRO_BYTES = 20 * 1024 * 1024,
    /* A range this many times shorter than its start is plotted from that start. */
    NARROW = 1000,
    /* The points that all curves share, and the bounds on what one gets. */
    SHARED_POINTS = 1 << 17,
    FEWEST_POINTS = 1 << 11,
    MOST_POINTS = 1 << 15,
    /* Drawing may go on for so many seconds after the time limit; longer, if the limit has cut the
     * curves short and the plot is all that is left to show for the time. */
    DRAWING_SECONDS = 1,
    SALVAGING_SECONDS = 10
};

static const char *const measure_names[SINGLE_MEASURES] = {"population", "width", "height",
                                                           "births", "deaths"};

static int read_measures(chart *sheet) {
    const arguments *const parsed = sheet->session->arguments;
    const char *const over = parsed->values[OPTION_OVER];
    const int status = read_choices(parsed, OPTION_MEASURE, &sheet->measures);
    const uint32_t measures = sheet->measures =
        sheet->measures ? sheet->measures : MEASURE_POPULATION;
    sheet->flags = (measures & MEASURE_BOUNDS ? HASHLIFE_CURVE_BOUNDS : 0U) |
                   (measures & MEASURE_CHANGES ? HASHLIFE_CURVE_CHANGES : 0U) |
                   (measures & MEASURE_STATES ? HASHLIFE_CURVE_STATES : 0U);
    if (status == 0 && over && !read_rate(over, &sheet->divisor))
        return usage_error(parsed, "--over '%s': expected t^A, t^A*log(t)^K or log(t)", over);
    const bool is_product = sheet->divisor.exponent > 0 && sheet->divisor.log_power > 0;
    snprintf(sheet->y_label, sizeof sheet->y_label, "%s%s%s%s",
             measures & (measures - 1) || measures == MEASURE_STATES
                 ? "cells"
                 : measure_names[__builtin_ctz(measures)],
             !over        ? ""
             : is_product ? " / ("
                          : " / ",
             over ? spell_rate(sheet->divisor).at : "", is_product ? ")" : "");
    return status;
}

static size_t count_curves(const chart *sheet, uint32_t most_states) {
    return sheet->session->arguments->operand_count *
           (sheet->further + (size_t)__builtin_popcount(sheet->measures) +
            (sheet->measures & MEASURE_STATES ? most_states : 0));
}

static size_t capacity_of(size_t curves) {
    return MINIMUM(MAXIMUM(SHARED_POINTS / curves, (size_t)FEWEST_POINTS), (size_t)MOST_POINTS);
}

static uint64_t bytes_of(size_t curves) {
    return (uint64_t)curves * capacity_of(curves) * sizeof(plot_point);
}

int chart_open(chart *sheet, session *current, output *out, size_t further) {
    const char *const *const given = current->arguments->values;
    *sheet = (chart){.session = current, .out = out, .further = further, .x_label = "generation"};
    mpz_inits(sheet->origin, sheet->scratch, NULL);
    plot *const figure = &sheet->figure;
    *figure = (plot){.x_label = sheet->x_label,
                     .y_label = sheet->y_label,
                     .has_log_x = given[OPTION_LOG] || given[OPTION_LOG_X],
                     .has_log_y = given[OPTION_LOG] || given[OPTION_LOG_Y],
                     .has_fractions = given[OPTION_OVER] != NULL,
                     .width = USUAL_WIDTH,
                     .height = USUAL_HEIGHT};
    if (!out->format)
        terminal_size(&figure->width, &figure->height);
    figure->has_guides =
        figure->has_log_x && figure->has_log_y && !given[OPTION_OVER] && !given[OPTION_RATES];
    int status = read_measures(sheet);
    status = status ? status : output_size(current, &figure->width, &figure->height);
    const bool has_pixels = !out->format || strcmp(out->format, "png") == 0;
    if (status == 0)
        status = session_set_aside(
            current, bytes_of(count_curves(sheet, 0)) + (out->format ? CAIRO_BYTES : 0) +
                         (has_pixels ? UINT64_C(4) * figure->width * figure->height : 0));
    if (status == 0 && out->format && !load_graphics())
        status = EXIT_BAD_DATA;
    if (status == 0 && out->format && !load_graphics()->plot)
        status = output_refuse(
            out, "this program was built without cairo, so it plots only in the terminal (--plot)");
    return status;
}

int chart_reserve(chart *sheet, uint32_t most_states) {
    const size_t curves = count_curves(sheet, most_states);
    const uint64_t before = bytes_of(count_curves(sheet, 0));
    sheet->capacity = capacity_of(curves);
    const int status = bytes_of(curves) > before
                           ? session_set_aside(sheet->session, bytes_of(curves) - before)
                           : 0;
    if (status)
        return status;
    sheet->figure.curves = sheet->curves = calloc(curves, sizeof *sheet->curves);
    sheet->names = calloc(curves, sizeof *sheet->names);
    sheet->points = calloc(curves, sheet->capacity * sizeof *sheet->points);
    return sheet->curves && sheet->names && sheet->points ? 0 : report_no_memory();
}

void chart_close(chart *sheet) {
    for (size_t index = 0; index < sheet->figure.curve_count; index++)
        free(sheet->names[index]);
    free(sheet->names);
    free(sheet->curves);
    free(sheet->points);
    mpz_clears(sheet->origin, sheet->scratch, NULL);
}

plot_point chart_point(chart *sheet, const char *generation, double value) {
    const double time = logarithm_of_text(generation);
    const double divisor = rate_at(sheet->divisor, time);
    plot_point point = {time, isfinite(divisor) ? value - divisor : NAN};
    if (mpz_sgn(sheet->origin)) {
        mpz_set_str(sheet->scratch, generation, 10);
        mpz_sub(sheet->scratch, sheet->scratch, sheet->origin);
        point.x = logarithm_of(sheet->scratch);
    }
    return point;
}

void chart_set_range(chart *sheet, const char *first, const char *last) {
    enum { LONGEST_SHOWN = 40 };
    mpz_set_str(sheet->origin, first, 10);
    mpz_set_str(sheet->scratch, last, 10);
    mpz_sub(sheet->scratch, sheet->scratch, sheet->origin);
    mpz_mul_ui(sheet->scratch, sheet->scratch, NARROW);
    const char *const spelt = option_value(sheet->session, OPTION_FROM);
    const char *const shown = spelt ? spelt : first;
    if (mpz_cmp(sheet->scratch, sheet->origin) >= 0) {
        mpz_set_ui(sheet->origin, 0);
    } else {
        snprintf(sheet->x_label, sizeof sheet->x_label, "generations after %s",
                 strlen(shown) <= LONGEST_SHOWN ? shown : "the first");
        sheet->figure.has_guides = false;
    }
}

series *chart_add_curve(chart *sheet, const char *name) {
    const size_t index = sheet->figure.curve_count++;
    series *const curve = &sheet->curves[index];
    sheet->names[index] = plain_text(name);
    *curve = (series){.name = sheet->names[index] ? sheet->names[index] : "",
                      .colour = sheet->colours,
                      .is_logarithmic = sheet->figure.has_log_x,
                      .capacity = sheet->capacity,
                      .points = sheet->points + index * sheet->capacity};
    sheet->colours += *name != '\0';
    return curve;
}

void chart_extend_name(chart *sheet, series *curve, const char *more) {
    char **const name = &sheet->names[curve - sheet->curves];
    char *const plain = plain_text(more);
    char *both = NULL;
    if (plain && asprintf(&both, "%s: %s", curve->name, plain) >= 0) {
        free(*name);
        curve->name = *name = both;
    }
    free(plain);
}

static void add_measure(chart *sheet, const char *name, const char *measure) {
    series *const curve = chart_add_curve(sheet, name ? name : measure);
    if (name && (sheet->measures & (sheet->measures - 1) || sheet->measures == MEASURE_STATES))
        chart_extend_name(sheet, curve, measure);
}

series *chart_add_measures(chart *sheet, const hashlife_pattern *pattern, const char *name) {
    sheet->latest = sheet->curves + sheet->figure.curve_count;
    sheet->states = sheet->measures & MEASURE_STATES ? hashlife_state_count(pattern) : 0;
    for (uint32_t measure = 0; measure < SINGLE_MEASURES; measure++)
        if (sheet->measures >> measure & 1)
            add_measure(sheet, name, measure_names[measure]);
    for (uint32_t state = 1; state < sheet->states; state++) {
        const char *const own = hashlife_state_name(pattern, state);
        char number[24];
        snprintf(number, sizeof number, "state %u", state);
        add_measure(sheet, name, own ? own : number);
    }
    return sheet->latest;
}

void chart_drop_latest(chart *sheet) {
    sheet->colours = sheet->latest->colour;
    while (sheet->curves + sheet->figure.curve_count > sheet->latest)
        free(sheet->names[--sheet->figure.curve_count]);
}

void chart_mark_unfinished(chart *sheet, series *curve, hashlife_status limit) {
    curve->is_unfinished = true;
    sheet->figure.notice = limit == HASHLIFE_ERROR_MEMORY
                               ? "Unfinished: stopped at the memory limit"
                               : "Unfinished: stopped at the time limit";
}

bool chart_add_sample(const hashlife_sample *sample, void *data) {
    chart *const sheet = data;
    const hashlife_rectangle *const bounds = sample->bounds;
    const char *const values[SINGLE_MEASURES] = {sample->population, bounds ? bounds->width : "0",
                                                 bounds ? bounds->height : "0", sample->births,
                                                 sample->deaths};
    const plot_point one = chart_point(sheet, sample->generation, 0);
    series *curve = sheet->latest;
    for (uint32_t measure = 0; measure < SINGLE_MEASURES; measure++)
        if (sheet->measures >> measure & 1)
            series_add(curve++, (plot_point){one.x, one.y + logarithm_of_text(values[measure])});
    for (uint32_t state = 1; state < sheet->states; state++)
        series_add(curve++, (plot_point){one.x, one.y + logarithm_of_text(
                                                            sample->state_populations[state])});
    return monitor_is_in_time(&sheet->session->monitor);
}

int chart_deliver(chart *sheet, const char *title) {
    const char *const chosen = option_value(sheet->session, OPTION_TITLE);
    char *const plain = plain_text(chosen ? chosen : title);
    sheet->figure.title = plain;
    sheet->figure.has_legend = sheet->figure.curve_count > 1 ||
                               (sheet->colours && sheet->session->arguments->labels.count);
    output *const out = sheet->out;
    monitor_allow(&sheet->session->monitor,
                  sheet->figure.notice ? SALVAGING_SECONDS : DRAWING_SECONDS);
    int status = plain ? output_open(out) : report_no_memory();
    const char *failure = NULL;
    if (status == 0 && out->format)
        failure = load_graphics()->plot(&sheet->figure, out->format, &out->drawn);
    else if (status == 0 &&
             !plot_as_text(&sheet->figure, terminal_has_colours(), out->drawn.stream))
        status = report_no_memory();
    free(plain);
    return output_close(out, status, failure);
}
