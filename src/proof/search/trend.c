#include "proof/search/trend.h"

#include "base/random.h"

/* A window of the most doublings holds a whole tooth of any known sawtooth. */
enum { WINDOWS = 3, SHORTEST_WINDOW = 2, LONGEST_WINDOW = 8 };

hl_point hl_point_of(const mpz_t time, const mpz_t population) {
    mpz_t more;
    mpz_init(more);
    mpz_add_ui(more, population, 1);
    const hl_point point = {hl_number_logarithm(time), hl_number_logarithm(more)};
    mpz_clear(more);
    return point;
}

/* Only the highest and lowest few bits are random, since each bit costs a step. */
void hl_trend_time(uint32_t doubling, uint32_t sample, mpz_t time) {
    enum { HIGH_BITS = 5, LOW_BITS = 4, SLICE = (1 << HIGH_BITS) / (SAMPLES_PER_DOUBLING - 1) };
    uint64_t random = doubling * SAMPLES_PER_DOUBLING + sample;
    hl_random(&random);
    if (sample == SAMPLES_PER_DOUBLING - 1 || doubling == 0) {
        mpz_ui_pow_ui(time, 2, doubling);
        return;
    }
    mpz_set_ui(time, (1U << HIGH_BITS) + 1 + sample * SLICE + hl_random(&random) % SLICE);
    mpz_mul_2exp(time, time, doubling - 1);
    mpz_cdiv_q_2exp(time, time, HIGH_BITS);
    if (doubling > HIGH_BITS + LOW_BITS)
        mpz_add_ui(time, time, hl_random(&random) >> (32 - LOW_BITS));
}

static double at_power(const hl_trend *trend, uint32_t back) {
    return trend->points[trend->doublings - 1 - back][SAMPLES_PER_DOUBLING - 1].population;
}

bool hl_has_levelled_off(const hl_trend *trend) {
    return trend->doublings > 6 &&
           at_power(trend, 0) <
               MAXIMUM(MAXIMUM(at_power(trend, 1), at_power(trend, 2)), at_power(trend, 3)) + 0.25;
}

/* The point of these doublings that lies furthest above a line of this slope, or with a sign of -1
 * below it. */
static hl_point extreme_of(const hl_trend *trend, uint32_t first, uint32_t count, double slope,
                           double sign) {
    hl_point best = trend->points[first][0];
    for (uint32_t index = 1; index < count * SAMPLES_PER_DOUBLING; index++) {
        const hl_point point =
            trend->points[first + index / SAMPLES_PER_DOUBLING][index % SAMPLES_PER_DOUBLING];
        if (sign * (point.population - best.population - slope * (point.time - best.time)) > 0)
            best = point;
    }
    return best;
}

static double distance_between(double first, double second) {
    return first > second ? first - second : second - first;
}

bool hl_is_plainly_polynomial(const hl_trend *trend) {
    enum { DOUBLINGS = 6 };
    for (uint32_t power = 1; power <= 2 && trend->doublings > DOUBLINGS; power++) {
        const hl_point high = extreme_of(trend, trend->doublings - DOUBLINGS, DOUBLINGS, power, 1);
        const hl_point low = extreme_of(trend, trend->doublings - DOUBLINGS, DOUBLINGS, power, -1);
        if (high.population - low.population - power * (high.time - low.time) < 0.1)
            return true;
    }
    return false;
}

static bool has_irregular_sample(const hl_trend *trend, uint32_t first, uint32_t count) {
    for (uint32_t doubling = first; doubling < first + count; doubling++)
        if (trend->points[doubling][0].time <
            trend->points[doubling][SAMPLES_PER_DOUBLING - 1].time)
            return true;
    return false;
}

/* The slope of the line that touches the peaks, or troughs, of two windows. */
static double slope_between(const hl_trend *trend, uint32_t first, uint32_t second, uint32_t count,
                            double sign) {
    enum { ROUNDS = 16 };
    double slope = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const hl_point early = extreme_of(trend, first, count, slope, sign);
        const hl_point late = extreme_of(trend, second, count, slope, sign);
        slope += (late.population - early.population - slope * (late.time - early.time)) /
                 (second - first);
    }
    return slope;
}

uint32_t hl_measure_trend(const hl_trend *trend, hl_claim *claim) {
    /* The first half of the doublings is left out, as the pattern's youth. */
    const uint32_t count =
        MINIMUM(MAXIMUM(trend->doublings / (2 * WINDOWS), (uint32_t)SHORTEST_WINDOW),
                (uint32_t)LONGEST_WINDOW);
    if (trend->doublings <= (WINDOWS + 1) * count)
        return 0;
    const uint32_t first = trend->doublings - WINDOWS * count;
    const double slope = slope_between(trend, first, first + (WINDOWS - 1) * count, count, 1);
    double discord = 0;
    for (uint32_t index = 0; index < 2 * (WINDOWS - 1); index++) {
        const uint32_t window = first + index / 2 * count;
        const double own = slope_between(trend, window, window + count, count, index % 2 ? -1 : 1);
        discord = MAXIMUM(discord, distance_between(own, slope));
    }
    claim->exponent = MINIMUM(MAXIMUM(slope, 0), 2);
    if (discord > 0.1 || !has_irregular_sample(trend, first + count, (WINDOWS - 1) * count))
        claim->class = HASHLIFE_GROWTH_UNKNOWN;
    else if (slope < 0.2)
        claim->class = distance_between(slope, 0) + discord < 0.004 ? HASHLIFE_GROWTH_BOUNDED
                                                                    : HASHLIFE_GROWTH_UNKNOWN;
    else if (distance_between(slope, 1) < 0.05 || distance_between(slope, 2) < 0.05)
        claim->class = slope < 1.5 ? HASHLIFE_GROWTH_LINEAR : HASHLIFE_GROWTH_QUADRATIC;
    else
        claim->class = slope < 2 ? HASHLIFE_GROWTH_POWER : HASHLIFE_GROWTH_UNKNOWN;
    return WINDOWS * count;
}
