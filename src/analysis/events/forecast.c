/* At each phase of its period, a law is a polynomial in the number of periods gone by. That is at
 * most quadratic and never negative, so it is convex, and bisection is exact on it. */
#include "analysis/events/forecast.h"

#include "proof/search/growth.h"

void hl_forecast_init(hl_forecast *forecast) {
    *forecast = (hl_forecast){0};
    mpz_init(forecast->first);
}

void hl_forecast_clear(hl_context *context, hl_forecast *forecast) {
    mpz_clear(forecast->first);
    ARRAY_FREE(context, &forecast->values);
}

static void adopt(hl_forecast *forecast, const hl_findings *found) {
    const hl_law *const law = &found->claim.law;
    hl_populations *const values = &forecast->values;
    hl_number_set(forecast->first, (int64_t)law->start);
    values->count = 0;
    bool ok = hl_extend_populations(&found->start, forecast->first, 3 * law->period, values);
    for (size_t index = 0; ok && index < values->count; index++)
        ok = values->items[index] >= 0;
    mpz_add(forecast->first, forecast->first, found->start.generation);
    if (ok)
        forecast->law = *law;
}

bool hl_forecast_seek(hl_forecast *forecast, const hl_snapshot *start, uint64_t work,
                      uint64_t longest_period) {
    hl_context *const context = start->engine->store.context;
    hl_findings found;
    hl_findings_init(&found, start, PURPOSE_FULL);
    uint64_t outer = hl_attempt_begin(context, work);
    hl_find_growth(&found);
    hl_attempt_end(context, outer);
    const uint64_t period = found.method ? found.claim.law.period : 0;
    forecast->is_hopeless = found.limit != HASHLIFE_CANCELLED;
    forecast->lacks_memory = found.limit == HASHLIFE_ERROR_MEMORY && !period;
    if (period && period <= longest_period) {
        outer = hl_attempt_begin(context, UINT64_MAX / 4);
        adopt(forecast, &found);
        hl_attempt_end(context, outer);
    }
    hl_findings_clear(&found);
    return hl_poll(context);
}

void hl_forecast_population(const hl_forecast *forecast, const mpz_t generation, mpz_t population) {
    mpz_sub(population, generation, forecast->first);
    hl_extrapolate(&forecast->law, forecast->values.items, population);
}

/* After n periods the population is value + n slope + n (n - 1) bend / 2. */
typedef struct parabola {
    hl_goal goal;
    mpz_t value, slope, bend, sum;
} parabola;

static bool meets_after(parabola *curve, const mpz_t periods) {
    mpz_sub_ui(curve->sum, periods, 1);
    mpz_mul(curve->sum, curve->sum, periods);
    mpz_fdiv_q_2exp(curve->sum, curve->sum, 1);
    mpz_mul(curve->sum, curve->sum, curve->bend);
    mpz_addmul(curve->sum, periods, curve->slope);
    mpz_add(curve->sum, curve->sum, curve->value);
    return hl_meets(curve->goal, curve->sum);
}

/* Sets `high` to the least number of periods from `low` up to it that meets the goal, if any does.
 * Spoils `low`. */
static bool find_first(parabola *curve, mpz_t low, mpz_t high) {
    if (mpz_cmp(low, high) > 0)
        return false;
    if (meets_after(curve, low)) {
        mpz_set(high, low);
        return true;
    }
    mpz_t middle;
    mpz_init(middle);
    if (curve->goal.relation == HASHLIFE_AT_MOST && mpz_sgn(curve->bend) > 0) {
        /* It falls only as far as its vertex. */
        mpz_neg(middle, curve->slope);
        mpz_cdiv_q(middle, middle, curve->bend);
        mpz_set(high, mpz_cmp(middle, high) < 0 ? middle : high);
    }
    const bool is_found = mpz_cmp(low, high) < 0 && meets_after(curve, high);
    while (is_found) {
        mpz_add(middle, low, high);
        mpz_fdiv_q_2exp(middle, middle, 1);
        if (mpz_cmp(middle, low) == 0)
            break;
        mpz_set(meets_after(curve, middle) ? high : low, middle);
    }
    mpz_clear(middle);
    return is_found;
}

bool hl_forecast_event(hl_context *context, const hl_forecast *forecast, hl_goal goal,
                       const mpz_t begin, mpz_t end) {
    const uint32_t period = (uint32_t)forecast->law.period;
    parabola curve = {.goal = goal};
    mpz_t origin;
    mpz_t low;
    mpz_t high;
    mpz_inits(curve.value, curve.slope, curve.bend, curve.sum, origin, low, high, NULL);
    bool ok = true;
    for (uint32_t phase = 0; ok && phase < period; phase++) {
        const int64_t *const values = forecast->values.items + phase;
        hl_number_set(curve.value, values[0]);
        hl_number_set(curve.slope, values[period] - values[0]);
        hl_number_set(curve.bend, values[2 * (size_t)period] - 2 * values[period] + values[0]);
        mpz_add_ui(origin, forecast->first, phase);
        mpz_sub(low, begin, origin);
        mpz_cdiv_q_ui(low, low, period);
        mpz_sub(high, end, origin);
        mpz_sub_ui(high, high, 1);
        mpz_fdiv_q_ui(high, high, period);
        if (find_first(&curve, low, high)) {
            mpz_mul_ui(end, high, period);
            mpz_add(end, end, origin);
        }
        ok = hl_add_work(context, 1 + mpz_size(end));
    }
    mpz_clears(curve.value, curve.slope, curve.bend, curve.sum, origin, low, high, NULL);
    return ok;
}
