#include "program/chart.h"

#include "program/graphics.h"
#include "program/print.h"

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

static const char *const measure_names[MEASURES] = {"population", "width", "height"};

static int read_measures(chart *sheet) {
    const int status = read_choices(sheet->session->arguments, OPTION_MEASURE, &sheet->measures);
    sheet->measures = sheet->measures ? sheet->measures : MEASURE_POPULATION;
    sheet->measure_count = (uint32_t)__builtin_popcount(sheet->measures);
    sheet->figure.y_label =
        sheet->measure_count > 1 ? "cells" : measure_names[__builtin_ctz(sheet->measures)];
    return status;
}

int chart_open(chart *sheet, session *current, output *out, bool is_logarithmic, size_t curves) {
    *sheet = (chart){.session = current, .out = out, .x_label = "generation"};
    mpz_inits(sheet->origin, sheet->scratch, NULL);
    plot *const figure = &sheet->figure;
    *figure = (plot){.x_label = sheet->x_label,
                     .has_log_x = is_logarithmic || option_value(current, OPTION_LOG_X),
                     .has_log_y = is_logarithmic || option_value(current, OPTION_LOG_Y),
                     .width = USUAL_WIDTH,
                     .height = USUAL_HEIGHT};
    if (!out->format)
        terminal_size(&figure->width, &figure->height);
    figure->has_guides = figure->has_log_x && figure->has_log_y;
    int status = read_measures(sheet);
    status = status ? status : output_size(current, &figure->width, &figure->height);
    curves *= sheet->measure_count;
    const size_t share = SHARED_POINTS / curves;
    sheet->capacity = share < FEWEST_POINTS ? FEWEST_POINTS
                      : share > MOST_POINTS ? MOST_POINTS
                                            : share;
    const bool has_pixels = !out->format || strcmp(out->format, "png") == 0;
    if (status == 0)
        status = session_set_aside(
            current, (uint64_t)curves * sheet->capacity * sizeof(plot_point) +
                         (out->format ? CAIRO_BYTES : 0) +
                         (has_pixels ? UINT64_C(4) * figure->width * figure->height : 0));
    if (status == 0 && out->format && !load_graphics())
        status = EXIT_BAD_DATA;
    if (status == 0 && out->format && !load_graphics()->plot)
        status = output_refuse(
            out, "this program was built without cairo, so it plots only in the terminal (--plot)");
    if (status)
        return status;
    figure->curves = sheet->curves = calloc(curves, sizeof *sheet->curves);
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

double chart_x_of(chart *sheet, const char *generation) {
    if (mpz_sgn(sheet->origin) == 0)
        return logarithm_of_text(generation);
    mpz_set_str(sheet->scratch, generation, 10);
    mpz_sub(sheet->scratch, sheet->scratch, sheet->origin);
    return logarithm_of(sheet->scratch);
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
                      .is_logarithmic = sheet->figure.has_log_x,
                      .capacity = sheet->capacity,
                      .points = sheet->points + index * sheet->capacity};
    return curve;
}

series *chart_add_measures(chart *sheet, const char *name) {
    series *const first = sheet->curves + sheet->figure.curve_count;
    for (uint32_t measure = 0; measure < MEASURES; measure++) {
        char *both = NULL;
        if (!(sheet->measures >> measure & 1))
            continue;
        if (name && sheet->measure_count > 1 &&
            asprintf(&both, "%s: %s", name, measure_names[measure]) < 0)
            both = NULL;
        chart_add_curve(sheet, both ? both : name ? name : measure_names[measure]);
        free(both);
    }
    return first;
}

void chart_drop_curve(chart *sheet) {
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
    const char *const values[MEASURES] = {sample->population, bounds ? bounds->width : "0",
                                          bounds ? bounds->height : "0"};
    const double x = chart_x_of(sheet, sample->generation);
    series *curve = sheet->curves + sheet->figure.curve_count - sheet->measure_count;
    for (uint32_t measure = 0; measure < MEASURES; measure++)
        if (sheet->measures >> measure & 1)
            series_add(curve++, (plot_point){x, logarithm_of_text(values[measure])});
    return monitor_is_in_time(&sheet->session->monitor);
}

int chart_deliver(chart *sheet, const char *title) {
    const char *const chosen = option_value(sheet->session, OPTION_TITLE);
    char *const plain = plain_text(chosen ? chosen : title);
    sheet->figure.title = plain;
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
