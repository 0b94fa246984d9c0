#include "proof/search/rhythm.h"

#include "proof/check/cycle.h"
#include "proof/search/guess.h"

#include <stdlib.h>

enum {
    /* Twice those of the largest factor. */
    DOUBLINGS = 16,
    STEPS_LOG = 5,
    STEPS = 1 << STEPS_LOG, /* equal ones, in a doubling */
    SAMPLES = DOUBLINGS * STEPS + 1,
    PERIOD_WINDOWS = 3,
    PERIOD_WINDOW = 1 << 14,
    LONGEST_PERIOD = 1 << 13
};

/* In units of the first step. */
static uint32_t time_of(uint32_t sample) {
    return (STEPS + sample % STEPS) << sample / STEPS;
}

/* The populations, as multiples of the first. */
static bool take_samples(const hl_snapshot *start, uint32_t last, double *samples) {
    hl_sampler sampler;
    mpz_t time;
    mpz_t first;
    hl_sampler_open(&sampler, start);
    mpz_inits(time, first, NULL);
    bool ok = true;
    for (uint32_t sample = 0; ok && sample < SAMPLES; sample++) {
        mpz_set_ui(time, time_of(sample));
        mpz_mul_2exp(time, time, last - DOUBLINGS - STEPS_LOG);
        ok = hl_sample_at(&sampler, time);
        mpz_add_ui(time, sampler.population, 1);
        if (sample == 0)
            mpz_set(first, time);
        samples[sample] = hl_number_ratio(time, first);
    }
    mpz_clears(time, first, NULL);
    hl_sampler_close(&sampler);
    return ok;
}

static int compare_doubles(const void *first, const void *second) {
    const double one = *(const double *)first;
    const double other = *(const double *)second;
    return (one > other) - (one < other);
}

/* How far apart the middle half of the ratios p(factor * t) / p(t) lie. Between samples the curve
 * is taken as straight, as the sides of a sawtooth are. */
static double misfit(const double *samples, uint32_t factor) {
    double ratios[SAMPLES];
    size_t count = 0;
    for (uint32_t after = 1; (uint64_t)time_of((uint32_t)count) * factor <= time_of(SAMPLES - 1);
         count++) {
        const uint32_t time = time_of((uint32_t)count) * factor;
        while (time_of(after) < time)
            after++;
        const double share =
            (double)(time_of(after) - time) / (time_of(after) - time_of(after - 1));
        ratios[count] =
            (share * samples[after - 1] + (1 - share) * samples[after]) / samples[count];
    }
    qsort(ratios, count, sizeof *ratios, compare_doubles);
    return ratios[3 * count / 4] / ratios[count / 4] - 1;
}

/* The powers of a factor fit as well as it does. */
static void choose_factor(const double *samples, hl_rhythm *rhythm) {
    double misfits[LARGEST_FACTOR + 1];
    double sorted[LARGEST_FACTOR - 1];
    for (uint32_t factor = 2; factor <= LARGEST_FACTOR; factor++)
        sorted[factor - 2] = misfits[factor] = misfit(samples, factor);
    qsort(sorted, LENGTH_OF(sorted), sizeof *sorted, compare_doubles);
    const double usual = sorted[LENGTH_OF(sorted) / 2];
    uint32_t best = 2;
    while (misfits[best] > sorted[0])
        best++;
    rhythm->factor = sorted[0] < usual / 16 ? best : 0;
    for (uint32_t root = best; rhythm->factor && root-- > 2;) {
        uint32_t power = root;
        while (power < best)
            power *= root;
        rhythm->factor = power == best && misfits[root] < usual / 16 ? root : rhythm->factor;
    }
    rhythm->is_smooth =
        !rhythm->factor && usual < 0.01 && samples[SAMPLES - 1] > (double)(1 << (DOUBLINGS - 1));
}

/* Between its turns, a sawtooth obeys a law for a long time. */
static bool find_period(const hl_snapshot *start, uint32_t last, hl_rhythm *rhythm) {
    hl_context *const context = start->engine->store.context;
    hl_populations list = {0};
    mpz_t time;
    mpz_t period;
    mpz_inits(time, period, NULL);
    bool ok = true;
    for (uint32_t window = 0; ok && window < PERIOD_WINDOWS; window++) {
        hl_law law = {.period = 1};
        list.count = 0;
        mpz_ui_pow_ui(time, 2, last - 2 - 3 * window);
        mpz_mul_ui(time, time, 3);
        ok = hl_extend_populations(start, time, PERIOD_WINDOW, &list) &&
             hl_read_law(context, &list, &law);
        mpz_set_ui(period, rhythm->period);
        mpz_lcm_ui(period, period, (unsigned long)law.period);
        if (mpz_cmp_ui(period, LONGEST_PERIOD) <= 0)
            rhythm->period = (uint32_t)mpz_get_ui(period);
    }
    mpz_clears(time, period, NULL);
    ARRAY_FREE(context, &list);
    return ok;
}

bool hl_find_rhythm(const hl_snapshot *start, uint32_t last, hl_rhythm *rhythm) {
    double samples[SAMPLES];
    *rhythm = (hl_rhythm){.period = 1};
    if (!take_samples(start, last, samples))
        return false;
    choose_factor(samples, rhythm);
    return rhythm->is_smooth || find_period(start, last, rhythm);
}
