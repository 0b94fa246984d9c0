/* Gathering curves into a plot, as the options describe it. */
#ifndef HASHLIFE_PROGRAM_CHART_H
#define HASHLIFE_PROGRAM_CHART_H

#include "program/draw/plot.h"
#include "program/output.h"
#include "program/rate.h"

/* As --measure lists them. The last stands for a curve of each state. */
enum {
    MEASURE_POPULATION = 1,
    MEASURE_BOUNDS = 2 | 4,
    MEASURE_CHANGES = 8 | 16,
    MEASURE_STATES = 32,
    SINGLE_MEASURES = 5
};

typedef struct chart {
    session *session;
    output *out; /* without a format, the terminal */
    plot figure;
    series *curves;
    char **names;
    mpz_t origin, scratch; /* the x axis counts generations from the origin */
    plot_point *points;    /* of all curves */
    size_t capacity;       /* of each */
    char x_label[96], y_label[96];
    size_t colours; /* in use: one for each curve that has a name */
    size_t further;
    uint32_t measures;
    uint32_t flags;  /* that those need of hashlife_curve() */
    rate divisor;    /* of all values */
    series *latest;  /* the first curve of the latest pattern */
    uint32_t states; /* of that pattern */
} chart;

/* The functions that return int give 0 or an exit status. */

/* Checks the options. Each operand may have so many curves beside its measures. Must be closed
 * either way. */
int chart_open(chart *sheet, session *current, output *out, size_t further);
void chart_close(chart *sheet);

/* Makes room for all curves, once the patterns are known. */
int chart_reserve(chart *sheet, uint32_t most_states);

/* The least and greatest generation of all curves, in plain digits. */
void chart_set_range(chart *sheet, const char *first, const char *last);

/* For the logarithm of a count. Its y is not a number where the divisor is 0. */
plot_point chart_point(chart *sheet, const char *generation, double value);

series *chart_add_curve(chart *sheet, const char *name);

/* Adds one for each measure, and returns the first. `name` is NULL if no other pattern is shown. */
series *chart_add_measures(chart *sheet, const hashlife_pattern *pattern, const char *name);

/* Forgets the curves of the latest pattern. */
void chart_drop_latest(chart *sheet);

/* Adds to a curve's name. */
void chart_extend_name(chart *sheet, series *curve, const char *more);

/* Has the plot say that a limit cut this curve short. */
void chart_mark_unfinished(chart *sheet, series *curve, hashlife_status limit);

/* A hashlife_sample_callback, which adds to the latest curve of each measure. */
bool chart_add_sample(const hashlife_sample *sample, void *data);

/* `title` applies unless --title gives another. */
int chart_deliver(chart *sheet, const char *title);

#endif
