#include "proof/search/measure.h"

#include "proof/search/fit.h"

#include <math.h>

enum {
    FEWEST_DOUBLINGS = 9,
    MOST_FITTED = 96,
    /* A window of so many doublings holds a whole tooth of any known sawtooth. */
    LONGEST_WINDOW = 8,
    /* Growth as slow as log log t sets a record each time that the doublings double. So a bounded
     * population must set none after this fraction of them. */
    YOUTH_SHARE = 4,
    /* Over fewer doublings, a passing change of rate looks like a logarithm or an odd power. */
    DOUBLINGS_PER_SUBTLETY = 12
};

/* Beyond these, no class is named. */
static const double largest_misfit = 0.15;
static const double largest_error = 0.06;
/* Lower terms that no fit has may cause this much of either. */
static const double negligible = 0.002;
static const double least_error = 0.01;
/* A richer model must leave this fraction of the misfit. One step in the curve would leave half. */
static const double first_gain = 2.15;
static const double lasting_gain = 1.5;

/* The first half of the doublings is left out, as the pattern's youth. */
static hl_doublings later_half(const hl_trend *trend, uint32_t end) {
    return (hl_doublings){trend, end - MINIMUM((end + 1) / 2, (uint32_t)MOST_FITTED), end};
}

/* Its first or last two thirds. */
static hl_doublings part_of(hl_doublings span, bool is_late) {
    const uint32_t third = (span.end - span.first) / 3;
    return (hl_doublings){span.trend, span.first + is_late * third, span.end - !is_late * third};
}

/* Powers of two alone may all be special, as they are for a replicator. */
static bool has_irregular_sample(hl_doublings span) {
    for (uint32_t doubling = span.first; doubling < span.end; doubling++)
        if (span.trend->points[doubling][0].time <
            span.trend->points[doubling][SAMPLES_PER_DOUBLING - 1].time)
            return true;
    return false;
}

static double simplest_fraction(double value, double error) {
    value = fmin(fmax(value, 0), 2);
    for (uint32_t denominator = 1;; denominator++) {
        const double fraction = round(value * denominator) / denominator;
        if (fabs(fraction - value) <= error)
            return fraction;
    }
}

/* Of the line that touches the peaks of two windows. */
static double slope_between(const hl_trend *trend, uint32_t first, uint32_t second,
                            uint32_t count) {
    enum { ROUNDS = 16 };
    double slope = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const hl_point early = hl_extreme_of(trend, first, count, slope, 1);
        const hl_point late = hl_extreme_of(trend, second, count, slope, 1);
        slope += (late.population - early.population - slope * (late.time - early.time)) /
                 (second - first);
    }
    return slope;
}

/* For a curve too rough to fit. It names no class. */
static void measure_peaks(hl_doublings span, hl_measurement *found) {
    const uint32_t count = MINIMUM((span.end - span.first) / 3, (uint32_t)LONGEST_WINDOW);
    const uint32_t first = span.end - 3 * count;
    const double slope = slope_between(span.trend, first, first + 2 * count, count);
    found->first = first;
    found->error =
        fabs(slope_between(span.trend, first, first + count, count) - slope) + least_error;
    found->exponent = simplest_fraction(slope, found->error);
}

static bool is_steady(hl_doublings span, const hl_fit *fit) {
    const hl_fit late = hl_fit_model(part_of(span, true), fit->model);
    return fabs(hl_fit_coefficient(fit) - hl_fit_coefficient(&late)) < 0.3;
}

/* Whether it fits about as well as any plain power, and far better than with one factor of log t
 * less. One that has done so before need not do it as clearly. */
static bool needs_logarithm(hl_doublings span, const hl_fit *fit, const hl_fit *power,
                            bool is_kept) {
    const hl_model own = fit->model;
    const double without =
        hl_fit_model(span, (hl_model){own.exponent, own.log_power - 1, false}).misfit;
    return span.end - span.first >=
               DOUBLINGS_PER_SUBTLETY * own.log_power / (own.exponent > 0 ? 1 : 2) &&
           fit->misfit < 1.5 * power->misfit + negligible / 20 && without > negligible &&
           without > (is_kept ? lasting_gain : first_gain) * fit->misfit &&
           (is_kept ? fit->terms[0] > 0 : is_steady(span, fit));
}

/* Whether a faster term has overtaken a linear one. A plain power then falls between the two. */
static bool needs_linear_term(hl_doublings span, const hl_fit *fit, const hl_fit *power) {
    return power->misfit > first_gain * fit->misfit && power->misfit > negligible &&
           fit->terms[0] > 0.5 && is_steady(span, fit);
}

/* The best of the famous rates that a plain power would miss. Its misfit is infinite if none is. */
static hl_fit fit_richer_model(hl_doublings span, const hl_fit *power, hl_model kept) {
    static const hl_model models[] = {{0, 1, false},   {0.5, 1, false}, {1, 1, false},
                                      {1.5, 1, false}, {0, 2, false},   {1, 2, false},
                                      {1.5, 0, true},  {2, 0, true}};
    hl_fit best = {.misfit = INFINITY};
    for (const hl_model *model = models; model < models + LENGTH_OF(models); model++) {
        const hl_fit fit = hl_fit_model(span, *model);
        const bool is_kept = model->exponent == kept.exponent && model->log_power == kept.log_power;
        if (fit.misfit * lasting_gain < best.misfit &&
            (model->log_power ? needs_logarithm(span, &fit, power, is_kept)
                              : needs_linear_term(span, &fit, power)))
            best = fit;
    }
    return best;
}

static hashlife_growth_class class_of(double exponent, uint32_t log_power) {
    if (log_power)
        return exponent == 0 && log_power == 1 ? HASHLIFE_GROWTH_LOGARITHMIC
                                               : HASHLIFE_GROWTH_OTHER;
    return exponent == 0   ? HASHLIFE_GROWTH_UNKNOWN
           : exponent == 1 ? HASHLIFE_GROWTH_LINEAR
           : exponent == 2 ? HASHLIFE_GROWTH_QUADRATIC
                           : HASHLIFE_GROWTH_POWER;
}

/* Replaces the fit that an earlier class is from by this one's. */
static hl_measurement measure(hl_doublings span, hl_fit *fit) {
    hl_measurement found = {.first = span.first, .last = span.end - 1};
    const uint32_t length = span.end - span.first;
    const hl_fit power = hl_fit_power(span);
    const hl_fit richer = fit_richer_model(span, &power, fit->model);
    const double early = hl_fit_power(part_of(span, false)).model.exponent;
    const double late = hl_fit_power(part_of(span, true)).model.exponent;
    const bool is_rich = richer.misfit < largest_misfit;
    *fit = is_rich ? richer : power;
    /* Lower terms fade, so what is left of their effect is a few times its latest change. */
    found.error = least_error + (is_rich ? fabs(late - richer.model.exponent)
                                         : 2 * fabs(late - early) + power.misfit / length);
    /* So near a whole number, a factor that grows slowly is likelier than an odd power. */
    if (fabs(late - round(late)) < 4 * least_error)
        found.error = fmax(found.error, fabs(late - round(late)));
    found.exponent = is_rich ? richer.model.exponent : simplest_fraction(late, found.error);
    found.log_power = fit->model.log_power;
    const bool is_famous = fmod(2 * found.exponent, 1) == 0 || fmod(3 * found.exponent, 1) == 0;
    /* A power that is lost in the constant shows nothing. */
    const bool is_clear = power.misfit < largest_misfit && found.error < largest_error &&
                          (is_famous || length >= DOUBLINGS_PER_SUBTLETY) &&
                          power.terms[0] > 8 * power.misfit + negligible && late > found.error;
    if ((is_rich || is_clear) && has_irregular_sample(part_of(span, true)))
        found.class = class_of(found.exponent, found.log_power);
    else
        measure_peaks(span, &found);
    return found;
}

static bool is_refuted(const hl_fit *fit, hl_doublings later) {
    for (uint32_t doubling = later.first; doubling < later.end; doubling++)
        for (uint32_t sample = 0; sample < SAMPLES_PER_DOUBLING; sample++)
            if (!(fabs(hl_fit_error(fit, later.trend->points[doubling][sample])) <
                  4 * fit->misfit + largest_misfit))
                return true;
    return false;
}

static bool looks_bounded(const hl_trend *trend, const hl_law *law) {
    const uint32_t youth = trend->doublings / YOUTH_SHARE;
    if (law->period)
        return law->order == 0 && law->start >> MINIMUM(youth, 63) == 0;
    return youth >= LONGEST_WINDOW && has_irregular_sample(later_half(trend, trend->doublings)) &&
           hl_extreme_of(trend, youth, trend->doublings - youth, 0, 1).population <=
               hl_extreme_of(trend, 0, youth, 0, 1).population;
}

/* A class that fewer doublings gave stands, until later ones give another or refute it. */
hl_measurement hl_measure_trend(const hl_trend *trend, const hl_law *law) {
    hl_measurement kept = {.exponent = -1, .error = -1};
    hl_fit kept_fit = {0};
    for (uint32_t end = FEWEST_DOUBLINGS; end <= trend->doublings; end += 1 + end / 32) {
        hl_fit fit = {.model = kept.class ? kept_fit.model : (hl_model){0}};
        hl_measurement found = measure(later_half(trend, end), &fit);
        const bool stands =
            kept.class && !is_refuted(&kept_fit, (hl_doublings){trend, kept.last + 1, end});
        const bool is_same = found.class == kept.class && found.log_power == kept.log_power &&
                             fabs(found.exponent - kept.exponent) <= found.error;
        if (stands && (!found.class || (is_same && found.error > kept.error))) {
            kept.last = end - 1;
            kept_fit = found.class ? fit : kept_fit;
        } else {
            kept = found;
            kept_fit = fit;
        }
    }
    const bool is_bounded = kept.last && looks_bounded(trend, law);
    if (is_bounded || (kept.last && law->period && law->order)) {
        kept.exponent = is_bounded ? 0 : law->order - (law->difference == 0);
        kept.error = least_error;
        kept.log_power = 0;
        kept.class = is_bounded ? HASHLIFE_GROWTH_BOUNDED : class_of(kept.exponent, 0);
    } else if (law->period) {
        kept.class = HASHLIFE_GROWTH_UNKNOWN;
    }
    return kept;
}
