#include "program/draw/axis.h"

#include <math.h>
#include <stdio.h>

/* Numbers are written out if they have at most so many digits, or so many zeros after the point. */
enum { PLAIN_DIGITS = 7, PLAIN_ZEROS = 3 };

static bool is_plain(double unit) {
    return unit < PLAIN_DIGITS && unit >= -PLAIN_ZEROS - 1;
}

static const double slack = 1e-9;

/* The least of 1, 2 and 5 times a power of ten that is at least `rough`. */
static double round_step(double rough) {
    const double power = pow(10, floor(log10(rough)));
    const double leading = rough / power - slack;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static void spell_plain(tick *mark, double value) {
    const long whole = lround(value);
    if (whole < 1000 || fabs(value - (double)whole) > 1e-3)
        snprintf(mark->mantissa, sizeof mark->mantissa, "%.7g", value);
    else if (whole < 1000000)
        snprintf(mark->mantissa, sizeof mark->mantissa, "%ld,%03ld", whole / 1000, whole % 1000);
    else
        snprintf(mark->mantissa, sizeof mark->mantissa, "%d,%03d,%03d", (int)(whole / 1000000),
                 (int)(whole / 1000 % 1000), (int)(whole % 1000));
}

/* Spells mantissa × 10^exponent, and adds the tick if it is on the axis. */
static void add_tick(axis *scale, double mantissa, double exponent, bool plain) {
    const double position =
        axis_position(scale, mantissa > 0 ? log10(mantissa) + exponent : -INFINITY);
    if (position < -1e-6 || position > 1 + 1e-6 || scale->tick_count == MOST_TICKS)
        return;
    tick *const mark = &scale->ticks[scale->tick_count++];
    mark->position = position;
    if (plain || mantissa == 0) {
        spell_plain(mark, plain ? mantissa * pow(10, exponent) : 0);
        return;
    }
    const double carry = floor(log10(mantissa) + slack);
    mantissa /= pow(10, carry);
    snprintf(mark->exponent, sizeof mark->exponent, "%.0f", exponent + carry);
    if (fabs(mantissa - 1) > slack)
        snprintf(mark->mantissa, sizeof mark->mantissa, "%.6g", mantissa);
}

/* In the axis' unit. */
static double least_step(const axis *scale, double unit) {
    return scale->is_whole ? pow(10, -unit) : 0;
}

static axis linear_axis(axis scale, double least, double most, double ticks) {
    scale.unit = most > 0 || (!scale.is_whole && isfinite(most)) ? floor(most + slack) : 0;
    scale.low = pow(10, least - scale.unit);
    scale.high = fmax(pow(10, most - scale.unit),
                      scale.low + (scale.is_whole ? pow(10, -fmin(scale.unit, 4)) : 1));
    const double step =
        fmax(round_step((scale.high - scale.low) / ticks), least_step(&scale, scale.unit));
    for (int index = 0; index < MOST_TICKS; index++)
        add_tick(&scale, (floor(scale.low / step) + index) * step, scale.unit,
                 is_plain(scale.unit));
    return scale;
}

/* Within a decade there are too few powers of ten, so the ticks are those of a linear axis. */
static axis narrow_axis(axis scale, double ticks) {
    const double unit = floor(scale.high);
    /* Room for two whole numbers, and for labels that differ. */
    const double narrowest = fmax(log10(1 + 2 * least_step(&scale, scale.low)), 1e-3);
    if (scale.high - scale.low < narrowest) {
        scale.low = fmax((scale.low + scale.high - narrowest) / 2, scale.is_whole ? 0 : -INFINITY);
        scale.high = scale.low + narrowest;
    }
    const double low = pow(10, scale.low - unit);
    const double step =
        fmax(round_step((pow(10, scale.high - unit) - low) / ticks), least_step(&scale, unit));
    for (int index = 0; index < MOST_TICKS; index++)
        add_tick(&scale, (floor(low / step) + index) * step, unit, is_plain(unit));
    return scale;
}

static axis logarithmic_axis(axis scale, double least, double most, double ticks) {
    const double lowest = scale.is_whole || isinf(least) ? 0 : least;
    scale.low = fmax(least, lowest);
    scale.high = fmax(most, lowest);
    if (scale.high - scale.low < 1)
        return narrow_axis(scale, ticks);
    const double step = fmax(round_step((scale.high - scale.low) / ticks), 1);
    const bool has_room_between = 3 * (scale.high - scale.low) <= ticks;
    const bool plain = scale.high < (has_room_between ? PLAIN_DIGITS : 4) && is_plain(scale.low);
    for (int index = 0; index < MOST_TICKS; index++) {
        const double exponent = (floor(scale.low / step) + index) * step;
        add_tick(&scale, 1, exponent, plain);
        if (has_room_between) {
            add_tick(&scale, 2, exponent, plain);
            add_tick(&scale, 5, exponent, plain);
        }
    }
    return scale;
}

axis axis_over(double least, double most, bool is_logarithmic, bool is_whole, double ticks) {
    return (is_logarithmic ? logarithmic_axis : linear_axis)(
        (axis){.is_logarithmic = is_logarithmic, .is_whole = is_whole}, least, most,
        fmax(3, fmin(ticks, 10)));
}

double axis_position(const axis *scale, double value) {
    const double along = scale->is_logarithmic ? value : pow(10, value - scale->unit);
    return (along - scale->low) / (scale->high - scale->low);
}
