/* A curve reduced to what a plot can show, in constant memory.
 *
 * Values are kept as their decimal logarithms, so that any size fits a double; 0 is -infinity. When
 * the room is used up, the range so far is cut into columns, and only the first, lowest, highest
 * and last sample of each are kept. A line through those covers the same pixels as a line through
 * all: the envelope. */
#ifndef HASHLIFE_PROGRAM_DRAW_SERIES_H
#define HASHLIFE_PROGRAM_DRAW_SERIES_H

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct plot_point {
    double x, y;
} plot_point;

typedef struct series {
    const char *name; /* an empty one is left out of the legend */
    size_t colour;
    bool is_dashed, is_logarithmic, is_unfinished;
    size_t count, capacity;
    plot_point *points;
} series;

double logarithm_of(const mpz_t number);
double logarithm_of_text(const char *decimal);

/* Points must come in order of x. */
void series_add(series *curve, plot_point point);

/* For a few that come late. */
void series_insert(series *curve, plot_point point);

#endif
