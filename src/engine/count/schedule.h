/* The generations at which a curve is sampled. */
#ifndef HASHLIFE_ENGINE_COUNT_SCHEDULE_H
#define HASHLIFE_ENGINE_COUNT_SCHEDULE_H

#include "base/number.h"

typedef enum hl_spacing { SPACING_STEPS, SPACING_EVEN, SPACING_LOGARITHMIC } hl_spacing;

typedef struct hl_schedule {
    mpz_t from, to;
    mpz_t step; /* 0 until planned, unless given; for points, their mean distance */
    mpz_t current;
    hl_spacing spacing;
    uint64_t points, index;
    mpf_t ideal, ratio; /* of logarithmic points */
} hl_schedule;

void hl_schedule_init(hl_schedule *schedule);
void hl_schedule_clear(hl_schedule *schedule);

/* Given `from`, `to` and perhaps `step`, makes `from` the current generation. */
bool hl_schedule_plan(hl_context *context, hl_schedule *schedule, uint64_t points,
                      bool logarithmic);

/* Moves to a later generation, or returns false after the last. */
bool hl_schedule_next(hl_schedule *schedule);

#endif
