#include "program/draw/plot.h"

#include <math.h>

void plot_axes(const plot *figure, double x_ticks, double y_ticks, axis *x, axis *y) {
    plot_point least = {INFINITY, INFINITY};
    plot_point most = {-INFINITY, -INFINITY};
    for (size_t curve = 0; curve < figure->curve_count; curve++) {
        for (size_t index = 0; index < figure->curves[curve].count; index++) {
            const plot_point point = figure->curves[curve].points[index];
            least.x = fmin(least.x, point.x);
            most.x = fmax(most.x, point.x);
            if (figure->curves[curve].is_dashed)
                continue;
            least.y = isinf(point.y) ? least.y : fmin(least.y, point.y);
            most.y = fmax(most.y, point.y);
        }
    }
    least = (plot_point){fmin(least.x, most.x), fmin(least.y, most.y)};
    /* Some air keeps the curve off the frame. */
    const bool logarithmic = figure->has_log_y;
    const double air = !logarithmic ? log10(1.05) : isinf(most.y) ? 0 : (most.y - least.y) / 30;
    *x = axis_over(least.x, most.x, figure->has_log_x, true, x_ticks);
    *y = axis_over(logarithmic ? least.y - air : -INFINITY, most.y + air, logarithmic,
                   !figure->has_fractions, y_ticks);
}
