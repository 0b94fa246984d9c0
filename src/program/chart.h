/* Gathering curves into a plot, as the options describe it. */
#ifndef HASHLIFE_PROGRAM_CHART_H
#define HASHLIFE_PROGRAM_CHART_H

#include "program/draw/plot.h"
#include "program/output.h"

enum { MEASURE_POPULATION = 1, MEASURE_WIDTH = 2, MEASURE_HEIGHT = 4, MEASURES = 3 };

typedef struct chart {
    session *session;
    output *out; /* without a format, the terminal */
    plot figure;
    series *curves;
    char **names;
    mpz_t origin, scratch; /* the x axis counts generations from the origin */
    plot_point *points;    /* of all curves */
    size_t capacity;       /* of each */
    char x_label[96];
    uint32_t measures, measure_count; /* each pattern has a curve for each */
} chart;

/* The functions that return int give 0 or an exit status. */

/* Checks the options and makes room for so many curves of each measure. Must be closed either way.
 */
int chart_open(chart *sheet, session *current, output *out, bool is_logarithmic, size_t curves);
void chart_close(chart *sheet);

/* The least and greatest generation of all curves, in plain digits. */
void chart_set_range(chart *sheet, const char *first, const char *last);

double chart_x_of(chart *sheet, const char *generation);

series *chart_add_curve(chart *sheet, const char *name);

/* Adds one for each measure, and returns the first. `name` is NULL if no other pattern is shown. */
series *chart_add_measures(chart *sheet, const char *name);

/* Forgets the latest curve. */
void chart_drop_curve(chart *sheet);

/* Has the plot say that a limit cut this curve short. */
void chart_mark_unfinished(chart *sheet, series *curve, hashlife_status limit);

/* A hashlife_sample_callback, which adds to the latest curve of each measure. */
bool chart_add_sample(const hashlife_sample *sample, void *data);

/* `title` applies unless --title gives another. */
int chart_deliver(chart *sheet, const char *title);

#endif
