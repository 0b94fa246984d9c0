#include "draw/series.h"

#include <math.h>
#include <string.h>

double logarithm_of(const mpz_t number) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, number);
    return mantissa > 0 ? log10(mantissa) + (double)exponent * log10(2) : -INFINITY;
}

double logarithm_of_text(const char *decimal) {
    enum { USEFUL_DIGITS = 18 };
    const size_t length = strlen(decimal);
    size_t used = 0;
    double leading = 0;
    for (; used < length && used < USEFUL_DIGITS; used++)
        leading = 10 * leading + (decimal[used] - '0');
    return leading > 0 ? log10(leading) + (double)(length - used) : -INFINITY;
}

static size_t column_of(const series *curve, double x) {
    const double first = pow(10, curve->first_x - curve->last_x);
    const double share = curve->is_logarithmic
                             ? (x - curve->first_x) / (curve->last_x - curve->first_x)
                             : (pow(10, x - curve->last_x) - first) / (1 - first);
    return share > 0 ? (size_t)(fmin(share, 1) * SERIES_COLUMNS) : 0;
}

void series_add(series *curve, plot_point point) {
    if (curve->is_logarithmic && isinf(point.x))
        return;
    if (curve->count == 0)
        curve->first_x = point.x;
    const size_t column = column_of(curve, point.x);
    if (curve->count == 0 || column > curve->column) {
        curve->column = column;
        for (size_t index = 0; index < COLUMN_POINTS; index++)
            curve->points[curve->count++] = point;
        return;
    }
    /* The two extremes stay in order of time, between the first and the last. */
    plot_point *const open = curve->points + curve->count - COLUMN_POINTS;
    const bool rises = open[1].y <= open[2].y;
    const plot_point lowest = open[rises ? 1 : 2];
    const plot_point highest = open[rises ? 2 : 1];
    if (point.y < lowest.y || point.y > highest.y) {
        open[1] = point.y < lowest.y ? highest : lowest;
        open[2] = point;
    }
    open[3] = point;
}
