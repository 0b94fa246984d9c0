#include "engine3d/advance.h"

#include "base/turns.h"
#include "engine3d/step.h"

typedef struct journey {
    hl_context *context;
    hl_turns turns;
    const double *seconds;
    bool is_overdue;
} journey;

static bool may_go_on(void *data) {
    journey *const work = data;
    work->is_overdue = hl_turn_is_overdue(
        &work->turns, hl_cost_since(work->context, work->turns.start), *work->seconds);
    return !work->is_overdue;
}

static bool take_turn(journey *work, hl_solid *solid, const mpz_t distance, const mpz_t left) {
    hl_context *const context = work->context;
    hl_progress *const progress = &context->progress;
    hl_turn_begin(&work->turns, context, left, 1);
    progress->fraction_start = hl_number_ratio(work->turns.done, distance);
    progress->fraction_share = hl_number_ratio(work->turns.length, distance);
    progress->fraction = 0;
    progress->may_go_on = may_go_on;
    progress->may_go_on_data = work;
    work->is_overdue = false;
    const bool has_arrived = hl_solid_advance(solid, work->turns.length);
    progress->may_go_on = NULL;
    const hl_cost spent = hl_cost_since(context, work->turns.start);
    if (has_arrived) {
        hl_turn_finish(&work->turns, spent, *work->seconds);
    } else if (work->is_overdue && !context->call.is_cancelled) {
        hl_clear_failure(context);
        hl_turn_shorten(&work->turns, spent, progress->fraction);
        hl_solid_shrink(solid);
    }
    return has_arrived;
}

bool hl_advance_solid_via(hl_solid *solid, const mpz_t distance, const double *seconds,
                          hl_solid_observer see, void *data) {
    if (!see)
        return hl_solid_advance(solid, distance);
    journey work = {.context = solid->space->context, .seconds = seconds};
    mpz_t left;
    hl_turns_init(&work.turns);
    mpz_init_set(left, distance);
    while (!hl_failed(work.context) && solid->root && mpz_sgn(left)) {
        if (!take_turn(&work, solid, distance, left))
            continue;
        mpz_sub(left, distance, work.turns.done);
        if (mpz_sgn(left))
            see(data, solid, work.turns.done);
    }
    mpz_clear(left);
    hl_turns_clear(&work.turns);
    return !hl_failed(work.context);
}
