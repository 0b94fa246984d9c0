#include "proof/search/trend.h"

#include "base/random.h"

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

hl_point hl_extreme_of(const hl_trend *trend, uint32_t first, uint32_t count, double slope,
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

bool hl_is_plainly_polynomial(const hl_trend *trend) {
    enum { DOUBLINGS = 6 };
    for (uint32_t power = 1; power <= 2 && trend->doublings > DOUBLINGS; power++) {
        const hl_point high =
            hl_extreme_of(trend, trend->doublings - DOUBLINGS, DOUBLINGS, power, 1);
        const hl_point low =
            hl_extreme_of(trend, trend->doublings - DOUBLINGS, DOUBLINGS, power, -1);
        if (high.population - low.population - power * (high.time - low.time) < 0.1)
            return true;
    }
    return false;
}
