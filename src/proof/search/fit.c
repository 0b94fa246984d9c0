#include "proof/search/fit.h"

#include <math.h>

enum { TERMS = MOST_LOG_POWER + 2 };

/* Each term at a point, over the population there. Returns how many there are. */
static uint32_t list_terms(const hl_fit *fit, hl_point point, double terms[TERMS]) {
    const double time = point.time - fit->origin.time;
    const double fall = fit->origin.population - point.population;
    const hl_model model = fit->model;
    uint32_t count = model.log_power + 1;
    double term = exp2(model.exponent * time + fall);
    for (uint32_t index = count; index-- > 0; term *= time)
        terms[index] = term;
    if (model.has_linear_term)
        terms[count++] = exp2(time + fall);
    if (model.exponent != 0)
        terms[count++] = exp2(fall);
    return count;
}

double hl_fit_error(const hl_fit *fit, hl_point point) {
    double terms[TERMS];
    double error = -1;
    for (uint32_t index = list_terms(fit, point, terms); index-- > 0;)
        error += fit->terms[index] * terms[index];
    return error;
}

static hl_point point_at(hl_doublings span, uint32_t index) {
    return span.trend
        ->points[span.first + index / SAMPLES_PER_DOUBLING][index % SAMPLES_PER_DOUBLING];
}

/* Gauss and Jordan's elimination. Normal equations need no pivots. */
static void solve(double rows[TERMS][TERMS + 1], uint32_t count, double *solution) {
    for (uint32_t own = 0; own < count; own++) {
        for (uint32_t other = 0; other < count; other++) {
            const double multiple = other == own ? 0 : rows[other][own] / rows[own][own];
            for (uint32_t column = 0; column <= TERMS; column++)
                rows[other][column] -= multiple * rows[own][column];
        }
    }
    for (uint32_t own = 0; own < count; own++)
        solution[own] = rows[own][TERMS] / rows[own][own];
}

hl_fit hl_fit_model(hl_doublings span, hl_model model) {
    const uint32_t points = (span.end - span.first) * SAMPLES_PER_DOUBLING;
    hl_fit fit = {.model = model, .origin = point_at(span, points - 1)};
    double rows[TERMS][TERMS + 1] = {{0}};
    uint32_t count = 0;
    for (uint32_t index = 0; index < points; index++) {
        double terms[TERMS];
        count = list_terms(&fit, point_at(span, index), terms);
        for (uint32_t row = 0; row < count; row++) {
            rows[row][TERMS] += terms[row];
            for (uint32_t column = 0; column < count; column++)
                rows[row][column] += terms[row] * terms[column];
        }
    }
    solve(rows, count, fit.terms);
    for (uint32_t index = 0; index < points; index++) {
        const double error = hl_fit_error(&fit, point_at(span, index));
        fit.misfit += error * error / points;
    }
    fit.misfit = isfinite(fit.misfit) ? sqrt(fit.misfit) : INFINITY;
    return fit;
}

/* A coarse scan, and then ever finer ones around the best. None has the exponent 0. */
hl_fit hl_fit_power(hl_doublings span) {
    enum { SCANNED = 40, REFINEMENTS = 12 };
    const double lowest = -0.3001;
    double step = 1.0 / 16;
    hl_fit best = hl_fit_model(span, (hl_model){.exponent = lowest});
    for (uint32_t index = 1; index < SCANNED; index++) {
        const hl_fit fit = hl_fit_model(span, (hl_model){.exponent = lowest + index * step});
        best = fit.misfit < best.misfit ? fit : best;
    }
    for (uint32_t round = 0; round < REFINEMENTS; round++) {
        step /= 2;
        const hl_fit lower = hl_fit_model(span, (hl_model){.exponent = best.model.exponent - step});
        const hl_fit higher =
            hl_fit_model(span, (hl_model){.exponent = best.model.exponent + step});
        best = lower.misfit < best.misfit ? lower : best;
        best = higher.misfit < best.misfit ? higher : best;
    }
    return best;
}

double hl_fit_coefficient(const hl_fit *fit) {
    return log2(fit->terms[0]) + fit->origin.population - fit->model.exponent * fit->origin.time;
}
