#include "analysis/events/law_curve.h"

#include "base/turns.h"
#include "engine/advance/contender.h"
#include "engine/count/curve.h"

enum {
    /* The search runs a pattern about this far by itself, and closer samples share their work. */
    NEAREST_END_BITS = 30,
    SHORTEST_STEP = 65,
    /* It may take this fraction of the time that the samples are expected to. */
    SEARCH_SHARE = 5,
    WORK_PER_SECOND = 10000000,
    LEAST_BUDGET = 1 << 18,
    LONGEST_PERIOD = 1 << 16
};

typedef struct tracing {
    const hl_snapshot *start;
    hl_context *context;
    hl_law_search *search;
    hl_schedule *schedule;
    hashlife_sample_callback callback;
    void *data;
    hl_cost since; /* the latest sample */
    uint64_t samples;
    bool goes_by_law;
} tracing;

hl_law_search *hl_law_search_new(hl_context *context) {
    hl_law_search *const search = hl_allocate(context, 1, sizeof *search);
    if (search)
        hl_forecast_init(&search->forecast);
    return search;
}

void hl_law_search_free(hl_context *context, void *search) {
    hl_forecast_clear(context, &((hl_law_search *)search)->forecast);
    hl_free(context, search);
}

bool hl_law_may_pay(const hl_snapshot *start, const hl_schedule *schedule) {
    mpz_t distance;
    mpz_init(distance);
    mpz_sub(distance, schedule->to, start->generation);
    const bool may_pay = start->engine->rule.grid.surface == SURFACE_UNBOUNDED &&
                         !hl_number_fits(distance, NEAREST_END_BITS) &&
                         mpz_cmp_ui(schedule->step, SHORTEST_STEP) >= 0;
    mpz_clear(distance);
    return may_pay;
}

static bool holds_now(const tracing *work) {
    const hl_forecast *const forecast = &work->search->forecast;
    return forecast->law.period && mpz_cmp(work->schedule->current, forecast->first) >= 0;
}

/* Each search gets at least four times the work of the last. */
static bool seek_law(tracing *work, double sample_seconds) {
    hl_law_search *const search = work->search;
    const hl_schedule *const schedule = work->schedule;
    const double all =
        schedule->spacing == SPACING_STEPS
            ? (hl_roughly(schedule->to) - hl_roughly(schedule->from)) / hl_roughly(schedule->step)
            : (double)schedule->points;
    search->sampling_seconds += sample_seconds;
    work->samples++;
    /* The first sample may lie far from the start, and so tells nothing of the others. */
    const double expected = search->sampling_seconds +
                            (work->samples > 1) * sample_seconds * (all - (double)work->samples);
    const double budget = MINIMUM(expected * WORK_PER_SECOND / SEARCH_SHARE, 0x1p50);
    if (search->forecast.law.period || search->forecast.is_hopeless ||
        budget < (double)MAXIMUM(4 * search->last_budget, (uint64_t)LEAST_BUDGET))
        return true;
    hl_progress *const progress = &work->context->progress;
    const hl_progress before = *progress;
    search->last_budget = (uint64_t)budget;
    const bool ok =
        hl_forecast_seek(&search->forecast, work->start, search->last_budget, LONGEST_PERIOD);
    progress->fraction_start = before.fraction_start;
    progress->fraction_share = before.fraction_share;
    *progress->activity = '\0';
    /* One that was cancelled has not had its chance. */
    search->last_budget *= ok;
    return ok;
}

static bool pass_sample(const hashlife_sample *sample, void *data) {
    tracing *const work = data;
    const double seconds = hl_cost_since(work->context, work->since).seconds;
    if (!work->callback(sample, work->data))
        return false;
    if (mpz_cmp(work->schedule->current, work->schedule->to) == 0)
        return true;
    const bool ok = seek_law(work, seconds);
    work->since = hl_read_meters(work->context);
    work->goes_by_law = ok && holds_now(work);
    return ok && !work->goes_by_law;
}

static bool deliver_by_law(const tracing *work) {
    hl_context *const context = work->context;
    mpz_t count;
    mpz_init(count);
    hl_forecast_population(&work->search->forecast, work->schedule->current, count);
    char *const generation = hl_number_text(context, work->schedule->current);
    char *const population = hl_number_text(context, count);
    const bool ok =
        hl_add_work(context, 1 + mpz_size(count)) && generation && population &&
        (work->callback(&(hashlife_sample){.generation = generation, .population = population},
                        work->data) ||
         hl_fail(context, HASHLIFE_CANCELLED, "cancelled"));
    hl_free(context, population);
    hl_free(context, generation);
    mpz_clear(count);
    return ok;
}

bool hl_law_curve(const hl_snapshot *start, hl_law_search *search, hl_schedule *schedule,
                  hashlife_sample_callback callback, void *data) {
    hl_context *const context = start->engine->store.context;
    tracing work = {start, context, search, schedule, callback, data, hl_read_meters(context),
                    0,     false};
    if (!holds_now(&work)) {
        const bool ok = hl_curve(start, NULL, schedule, SUMMARY_POPULATION, pass_sample, &work);
        if (!work.goes_by_law)
            return ok;
        /* It has moved on to the next generation of the schedule. */
        hl_clear_failure(context);
    }
    while (deliver_by_law(&work))
        if (!hl_schedule_next(schedule))
            return true;
    return false;
}
