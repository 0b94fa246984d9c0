#include "program/guide.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GUIDE_POINTS = 300, LONGEST_TEXT = 48 };

/* constant + 10^height * shape */
typedef struct guide {
    rate shape;
    double height, constant;
} guide;

bool can_guide(const chart *sheet) {
    return sheet->measures & MEASURE_POPULATION && !sheet->session->window &&
           !mpz_sgn(sheet->origin) && sheet->latest->count;
}

static series *draw(chart *sheet, const char *name, guide line) {
    const series *const curve = sheet->latest;
    const double last = curve->points[curve->count - 1].x;
    const double first = fmax(curve->points->x, 0);
    series *const drawn = chart_add_curve(sheet, name);
    drawn->is_dashed = true;
    for (int step = 0; step <= GUIDE_POINTS; step++) {
        const double share = (double)step / GUIDE_POINTS;
        const double x = curve->is_logarithmic
                             ? first + (last - first) * share
                             : last + log10(share + (1 - share) * pow(10, first - last));
        double y = line.height + rate_at(line.shape, x);
        y = line.constant != 0 ? log10(line.constant + pow(10, y)) : y;
        y -= rate_at(sheet->divisor, x);
        if (isfinite(y))
            series_add(drawn, (plot_point){x, y});
    }
    return drawn;
}

void add_level(chart *sheet, const char *name, double level) {
    draw(sheet, name, (guide){.height = level});
}

static double population_at(const chart *sheet, size_t index) {
    const plot_point point = sheet->latest->points[index];
    return point.y + rate_at(sheet->divisor, point.x);
}

/* The first point of the last share of the curve's decades. */
static size_t start_of_last(const series *curve, double share) {
    size_t index = curve->count - 1;
    while (index && curve->points[index - 1].x > curve->points[curve->count - 1].x * (1 - share))
        index--;
    return index;
}

static guide touching_the_peaks(const chart *sheet, rate shape) {
    const series *const curve = sheet->latest;
    guide line = {shape, -INFINITY, 0};
    for (size_t index = start_of_last(curve, 0.25); index < curve->count; index++)
        line.height =
            fmax(line.height, population_at(sheet, index) - rate_at(shape, curve->points[index].x));
    return line;
}

/* Slow growth has not left its constant behind, so both are fitted, by least squares. */
static guide through_the_middle(const chart *sheet, rate shape) {
    const series *const curve = sheet->latest;
    const size_t first = start_of_last(curve, 0.6);
    const double count = (double)(curve->count - first);
    double mean[2] = {0};
    double square = 0;
    double product = 0;
    for (size_t index = first; index < curve->count; index++) {
        const double x = pow(10, rate_at(shape, curve->points[index].x));
        const double y = pow(10, population_at(sheet, index));
        mean[0] += x / count;
        mean[1] += y / count;
        square += x * x / count;
        product += x * y / count;
    }
    const double slope = (product - mean[0] * mean[1]) / (square - mean[0] * mean[0]);
    return (guide){shape, log10(slope), mean[1] - slope * mean[0]};
}

static guide guide_for(const chart *sheet, const hashlife_growth *growth) {
    const rate shape = rate_of(growth);
    const double last = population_at(sheet, sheet->latest->count - 1);
    const bool is_slow =
        shape.exponent == 0 || (shape.exponent < 1 && !growth->trough && last < 100);
    if (!growth->coefficient)
        return (is_slow ? through_the_middle : touching_the_peaks)(sheet, shape);
    mpq_t fraction;
    mpq_init(fraction);
    mpq_set_str(fraction, growth->coefficient, 10);
    const double height = logarithm_of(mpq_numref(fraction)) - logarithm_of(mpq_denref(fraction));
    mpq_clear(fraction);
    return (guide){shape, height, 0};
}

/* The generations that the rate is for, unless it is for all. */
static const char *scope_of(const hashlife_growth *growth) {
    if (growth->lower_exponent < growth->upper_exponent && !growth->coefficient)
        return "the peaks";
    const char *const scope = growth->offset && growth->coefficient ? growth->generations : "";
    return strlen(scope) > LONGEST_TEXT ? "some generations" : scope;
}

void add_guide(chart *sheet, const hashlife_growth *growth, bool is_one_of_many) {
    char *const term = spell_leading_term(growth);
    if (term && can_guide(sheet) && growth->growth_class > HASHLIFE_GROWTH_BOUNDED) {
        /* A legend has no room for a long coefficient. */
        const bool is_exact = growth->coefficient && strlen(term) <= LONGEST_TEXT;
        const char *const scope = is_one_of_many && !growth->trough ? "" : scope_of(growth);
        char name[3 * LONGEST_TEXT];
        snprintf(name, sizeof name, "%s%s (%s%s%s)", is_exact ? "" : "∝ ",
                 is_exact ? term : spell_rate(rate_of(growth)).at,
                 growth->proved ? "proved" : "measured", *scope ? " for " : "", scope);
        series *const line = draw(sheet, is_one_of_many ? "" : name, guide_for(sheet, growth));
        if (is_one_of_many) {
            line->colour = sheet->latest->colour;
            chart_extend_name(sheet, sheet->latest, name);
        }
    }
    free(term);
}
