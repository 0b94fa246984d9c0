/* Plots of counts against generation. All texts are valid UTF-8 without control characters. */
#ifndef HASHLIFE_PROGRAM_DRAW_PLOT_H
#define HASHLIFE_PROGRAM_DRAW_PLOT_H

#include "program/draw/axis.h"
#include "program/draw/outlet.h"
#include "program/draw/series.h"

#include <stdio.h>

typedef struct plot {
    const char *title;
    const char *notice; /* that a curve is unfinished; or NULL */
    const char *x_label, *y_label;
    bool has_log_x, has_log_y;
    bool has_fractions; /* up its y axis */
    bool has_legend;
    bool has_guides;        /* the slopes of t and t², on logarithmic axes */
    uint32_t width, height; /* in pixels of a PNG, or in characters */
    const series *curves;
    size_t curve_count;
} plot;

/* Axes around all curves, each with about so many ticks. */
void plot_axes(const plot *figure, double x_ticks, double y_ticks, axis *x, axis *y);

/* Draws with Braille characters, and with colours if asked. False if out of memory. */
bool plot_as_text(const plot *figure, bool has_colours, FILE *stream);

#endif
