/* One axis of a plot: its range and its ticks. Values are logarithms, as in series.h. */
#ifndef HASHLIFE_PROGRAM_DRAW_AXIS_H
#define HASHLIFE_PROGRAM_DRAW_AXIS_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_TICKS = 24 };

/* Reads "mantissa", "10^exponent" or "mantissa × 10^exponent", by which texts are not empty. */
typedef struct tick {
    double position;
    char mantissa[24], exponent[16];
} tick;

typedef struct axis {
    bool is_logarithmic;
    bool is_whole;    /* its values are, as generations and cells are */
    double unit;      /* a linear axis counts in 10^unit */
    double low, high; /* in those units, or else as logarithms */
    size_t tick_count;
    tick ticks[MOST_TICKS];
} axis;

/* Covers the values from `least` to `most` with about `ticks` ticks, at most 10. */
axis axis_over(double least, double most, bool is_logarithmic, bool is_whole, double ticks);

/* From 0 at the low end to 1 at the high end. */
double axis_position(const axis *scale, double value);

#endif
