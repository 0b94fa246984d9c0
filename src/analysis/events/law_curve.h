/* A curve of populations that goes over to a proved law, where finding one is quicker. */
#ifndef HASHLIFE_ANALYSIS_EVENTS_LAW_CURVE_H
#define HASHLIFE_ANALYSIS_EVENTS_LAW_CURVE_H

#include "analysis/events/forecast.h"
#include "engine/count/schedule.h"

/* What is known of one pattern's law, from call to call. */
typedef struct hl_law_search {
    hl_forecast forecast;
    double sampling_seconds; /* so far */
    uint64_t last_budget;
} hl_law_search;

/* NULL on failure. */
hl_law_search *hl_law_search_new(hl_context *context);
void hl_law_search_free(hl_context *context, void *search);

/* Whether a law could pay for so far and sparse a schedule. */
bool hl_law_may_pay(const hl_snapshot *start, const hl_schedule *schedule);

/* As hl_curve(). */
bool hl_law_curve(const hl_snapshot *start, hl_law_search *search, hl_schedule *schedule,
                  hashlife_sample_callback callback, void *data);

#endif
