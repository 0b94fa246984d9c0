#include "program/draw/series.h"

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

enum { COLUMN_POINTS = 4 };

/* So few columns that thinning frees half the room. */
static size_t column_of(const series *curve, double first_x, double last_x, double x) {
    const size_t columns = curve->capacity / COLUMN_POINTS / 2;
    const double first = pow(10, first_x - last_x);
    const double share = curve->is_logarithmic ? (x - first_x) / (last_x - first_x)
                                               : (pow(10, x - last_x) - first) / (1 - first);
    return share > 0 ? (size_t)(fmin(share, 1) * (double)columns) : 0;
}

static void thin_out(series *curve) {
    plot_point *const points = curve->points;
    const double first_x = points[0].x;
    const double last_x = points[curve->count - 1].x;
    size_t kept = 0;
    for (size_t begin = 0, end = 0; begin < curve->count; begin = end) {
        const size_t column = column_of(curve, first_x, last_x, points[begin].x);
        size_t lowest = begin;
        size_t highest = begin;
        for (end++;
             end < curve->count && column_of(curve, first_x, last_x, points[end].x) <= column;
             end++) {
            lowest = points[end].y < points[lowest].y ? end : lowest;
            highest = points[end].y > points[highest].y ? end : highest;
        }
        for (size_t index = begin; index < end; index++)
            if (index == begin || index == lowest || index == highest || index + 1 == end)
                points[kept++] = points[index];
    }
    curve->count = kept;
}

void series_add(series *curve, plot_point point) {
    if ((curve->is_logarithmic && isinf(point.x)) || isnan(point.y))
        return;
    if (curve->count == curve->capacity)
        thin_out(curve);
    curve->points[curve->count++] = point;
}

void series_insert(series *curve, plot_point point) {
    if (isnan(point.y))
        return;
    if (curve->count == curve->capacity)
        thin_out(curve);
    size_t place = curve->count++;
    for (; place && curve->points[place - 1].x > point.x; place--)
        curve->points[place] = curve->points[place - 1];
    curve->points[place] = point;
}
