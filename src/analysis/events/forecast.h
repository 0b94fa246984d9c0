/* Populations from a proved law, without running the pattern. */
#ifndef HASHLIFE_ANALYSIS_EVENTS_FORECAST_H
#define HASHLIFE_ANALYSIS_EVENTS_FORECAST_H

#include "analysis/events/goal.h"
#include "engine/count/sampler.h"
#include "proof/check/tiling.h"

typedef struct hl_forecast {
    hl_law law;            /* its period is 0 until one is proved */
    mpz_t first;           /* the generation from which it holds */
    hl_populations values; /* of its first three periods */
    bool is_hopeless;      /* more work would not find one */
    bool lacks_memory;
} hl_forecast;

void hl_forecast_init(hl_forecast *forecast);
void hl_forecast_clear(hl_context *context, hl_forecast *forecast);

/* Seeks a law of at most this period, with so much work. Finding none is no failure. May collect.
 */
bool hl_forecast_seek(hl_forecast *forecast, const hl_snapshot *start, uint64_t work,
                      uint64_t longest_period);

/* At a generation at which the law holds. */
void hl_forecast_population(const hl_forecast *forecast, const mpz_t generation, mpz_t population);

/* Lowers `end` to the first generation from `begin` on that meets the goal, if one before it does.
 * The law must hold from `begin`. */
bool hl_forecast_event(hl_context *context, const hl_forecast *forecast, hl_goal goal,
                       const mpz_t begin, mpz_t end);

#endif
