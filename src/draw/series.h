/* A curve reduced to what a plot can show, in constant memory.
 *
 * Values are kept as their decimal logarithms, so that any size fits a double; 0 is -infinity. Of
 * the samples in one column, only the first, lowest, highest and last are kept. A line through
 * those covers the same pixels as a line through all: the envelope. */
#ifndef HASHLIFE_DRAW_SERIES_H
#define HASHLIFE_DRAW_SERIES_H

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SERIES_COLUMNS = 4096, COLUMN_POINTS = 4 };

typedef struct plot_point {
    double x, y;
} plot_point;

typedef struct series {
    const char *name;
    bool is_dashed, is_logarithmic;
    double first_x, last_x; /* the range that the columns divide */
    size_t column, count;   /* the open column is the last COLUMN_POINTS points */
    plot_point points[(SERIES_COLUMNS + 1) * COLUMN_POINTS];
} series;

double logarithm_of(const mpz_t number);
double logarithm_of_text(const char *decimal);

/* Points must come in order of x, which is at most `last_x`. With a `count` of 0 it is empty. */
void series_add(series *curve, plot_point point);

#endif
