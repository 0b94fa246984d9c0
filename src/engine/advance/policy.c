#include "engine/advance/policy.h"

#include "engine/advance/gait.h"
#include "engine/advance/grain.h"
#include "engine/advance/tiles.h"
#include "engine/store/collect.h"

enum {
    /* The work over which Hashlife's share of blocks is taken. */
    WINDOW = 1 << 13,
    /* Without repeats, each level has an eighth of the nodes of the one below, so nearly nine in
     * ten are blocks. Below this many, the repeats are more than tiles could make up for. */
    CHAOTIC_TENTHS = 6,
    /* After a refusal of tiles, Hashlife works for this many times as long as the survey took. */
    SURVEY_SHARE = 8,
    /* The one look for a period may take this much work, and needs a jump of so many bits. */
    GAIT_LOOK_WORK = 1 << 14,
    GAIT_DISTANCE_BITS = 12,
    FIRST_STREAM_LOOK = 1 << 16,
    /* A look for streams may take this fraction of the work so far. */
    LOOK_SHARE = 8,
    /* A trial takes this fraction of the time so far; all together, half as much again. */
    TRIAL_SHARE = 12,
    TRIAL_SPACING = 3
};

/* Before this, a trial would be too short for a rival to warm up. A gait starts with no memo. */
static const double first_trial_seconds = 0.5;
static const double first_gait_seconds = 4;
static const double eager_seconds = 0.0005;

/* A rival must be so much faster, since speeds are rough. */
static const double winning_margin = 1.25;

static uint64_t work_done(const hl_policy *policy) {
    return policy->route->context->progress.work - policy->route->start.work;
}

static double seconds_so_far(const hl_policy *policy) {
    return hl_route_cost_since(policy->route, policy->route->start).seconds;
}

static double roughly(const mpz_t number) {
    enum { MOST_BITS = 1000 };
    return mpz_sizeinbase(number, 2) > MOST_BITS ? 0x1p1000 : mpz_get_d(number);
}

static hl_milestone milestone(const hl_policy *policy, double fraction) {
    const hl_route *const route = policy->route;
    return (hl_milestone){roughly(route->done) + fraction * roughly(route->leg),
                          seconds_so_far(policy)};
}

static hl_milestone milestone_within_leg(const hl_policy *policy) {
    return milestone(policy, policy->route->context->progress.fraction);
}

static double speed_between(hl_milestone first, hl_milestone last) {
    return last.seconds > first.seconds
               ? (last.generations - first.generations) / (last.seconds - first.seconds)
               : 0;
}

static void schedule_trial(hl_policy *policy) {
    const double first = policy->route->context->is_eager       ? eager_seconds
                         : policy->leader == ALGORITHM_HASHLIFE ? first_gait_seconds
                                                                : first_trial_seconds;
    policy->next_trial = MAXIMUM(first, TRIAL_SPACING * seconds_so_far(policy));
}

static void give_lead(hl_policy *policy, hl_algorithm algorithm) {
    policy->leader = algorithm;
    policy->legs = FIRST_LEG;
    policy->since = milestone(policy, 0);
    policy->window_start = policy->route->context->progress.statistics;
    schedule_trial(policy);
    if (algorithm != ALGORITHM_GAIT)
        hl_route_drop_gait(policy->route);
}

void hl_policy_init(hl_policy *policy, hl_route *route) {
    const hl_engine *const engine = route->engine;
    const hl_algorithm wanted = engine->settings->algorithm;
    const bool wraps = hl_grid_wraps(&engine->rule.grid);
    const uint64_t first_look = route->context->is_eager ? EAGER_WORK : FIRST_STREAM_LOOK;
    *policy =
        (hl_policy){.route = route,
                    .is_free = wanted == ALGORITHM_AUTO && !wraps,
                    .next_stream_look = hl_streams_can_step(engine) ? first_look : UINT64_MAX};
    /* A gait's memo ends with the route, so it is no help to one of many short ones. */
    policy->gait_look =
        hl_gait_suits(&engine->rule) && hl_number_top_bit(route->distance) >= GAIT_DISTANCE_BITS
            ? MAXIMUM(route->context->progress.statistics.nodes_solved, (uint64_t)WINDOW)
            : UINT64_MAX;
    hl_grain_start(route);
    give_lead(policy, wanted == ALGORITHM_AUTO || wanted == ALGORITHM_FINE || wraps
                          ? ALGORITHM_HASHLIFE
                          : wanted);
    if (policy->leader == ALGORITHM_GAIT && !hl_route_seek_gait(route, false))
        hl_forgive_memory_failure(route->context);
}

/* ---- During a leg ---- */

static bool meets_chaos(hl_policy *policy) {
    const hl_route *const route = policy->route;
    const hashlife_statistics *const now = &route->context->progress.statistics;
    const uint64_t nodes = now->nodes_solved - policy->window_start.nodes_solved;
    const uint64_t blocks = now->blocks_solved - policy->window_start.blocks_solved;
    if (nodes < (route->context->is_eager ? EAGER_WORK : WINDOW))
        return false;
    policy->window_start = *now;
    return 10 * blocks >= CHAOTIC_TENTHS * nodes && work_done(policy) >= policy->next_tiles &&
           mpz_cmp_ui(route->left, TILE_GENERATIONS) >= 0 &&
           (policy->tiles_speed == 0 ||
            policy->tiles_speed > speed_between(policy->since, milestone_within_leg(policy)));
}

static hl_interruption watch_leader(hl_policy *policy) {
    const hl_route *const route = policy->route;
    if (hl_leg_is_overdue(&policy->legs, route))
        return OVERDUE;
    if (!policy->must_catch_up && hl_grain_is_wrong(route))
        return WRONG_GRAIN;
    if (!policy->is_free)
        return NOT_INTERRUPTED;
    /* What is in the memo comes quickly. */
    if (policy->must_catch_up)
        return seconds_so_far(policy) > 2 * policy->since.seconds ? NO_CATCHING_UP
                                                                  : NOT_INTERRUPTED;
    const bool has_collected = hl_route_cost_since(route, route->departure).collections;
    if (policy->leader == ALGORITHM_HASHLIFE && !has_collected &&
        work_done(policy) >= policy->gait_look)
        return GAIT_LOOK;
    /* Tiles would cost as much as the kernel, which a fine leg is beating. */
    if (policy->leader == ALGORITHM_HASHLIFE && !hl_grain_is_fine(route) && meets_chaos(policy))
        return CHAOS;
    /* After a collection the memo no longer holds all that the leg has solved, so these wait. */
    if (has_collected)
        return NOT_INTERRUPTED;
    if (policy->leader == ALGORITHM_HASHLIFE && work_done(policy) >= policy->next_stream_look)
        return STREAM_LOOK;
    return seconds_so_far(policy) >= policy->next_trial ? TRIAL_DUE : NOT_INTERRUPTED;
}

static hl_interruption watch_rival(hl_policy *policy) {
    hl_trial *const trial = &policy->trial;
    const hl_milestone now = milestone_within_leg(policy);
    if (now.seconds < trial->halfway || trial->warm.seconds == 0)
        trial->warm = now;
    return now.seconds >= trial->end ? TRIAL_OVER : NOT_INTERRUPTED;
}

static bool may_go_on(void *data) {
    hl_policy *const policy = data;
    policy->cause = policy->trial.rival ? watch_rival(policy) : watch_leader(policy);
    if (policy->cause != NOT_INTERRUPTED)
        policy->reached = milestone_within_leg(policy);
    return policy->cause == NOT_INTERRUPTED;
}

hl_leg hl_policy_plan(hl_policy *policy) {
    const hl_route *const route = policy->route;
    if (!hl_methods[policy->leader].can_run(route)) {
        /* Under a rule that strobes, tiles start from an even generation. */
        policy->must_catch_up =
            policy->leader == ALGORITHM_TILES && mpz_cmp_ui(route->left, TILE_GENERATIONS) >= 0;
        if (policy->must_catch_up)
            policy->legs.exponent = 0;
        else
            give_lead(policy, ALGORITHM_HASHLIFE);
    }
    hl_leg leg = {.algorithm = policy->must_catch_up ? ALGORITHM_HASHLIFE : policy->leader,
                  .exponent = policy->legs.exponent,
                  .seconds = hl_wanted_seconds(route),
                  .must_pay = policy->is_free};
    if (policy->is_free)
        leg.seconds = MINIMUM(leg.seconds, policy->next_trial - seconds_so_far(policy));
    if (policy->trial.rival)
        leg = (hl_leg){.algorithm = policy->trial.rival, .exponent = UINT32_MAX};
    leg.is_fine = leg.algorithm != ALGORITHM_TILES && hl_grain_is_fine(route);
    policy->cause = NOT_INTERRUPTED;
    route->context->progress.may_go_on = leg.algorithm == ALGORITHM_TILES ? NULL : may_go_on;
    route->context->progress.may_go_on_data = policy;
    return leg;
}

/* ---- Trials ---- */

static void begin_trial(hl_policy *policy, hl_milestone leader) {
    hl_route *const route = policy->route;
    const hl_context *const context = route->context;
    const hl_algorithm rival =
        policy->leader == ALGORITHM_HASHLIFE ? ALGORITHM_GAIT : ALGORITHM_HASHLIFE;
    const double length = leader.seconds / TRIAL_SHARE;
    const bool has_room = hl_memory_left(context) > context->budget.memory_limit / 4;
    if (rival == ALGORITHM_GAIT && has_room && !hl_route_seek_gait(route, false))
        hl_forgive_memory_failure(route->context);
    const double now = seconds_so_far(policy);
    if (has_room && hl_methods[rival].can_run(route)) {
        policy->trial = (hl_trial){rival, now + length / 2, now + length, {0, 0}, leader};
    } else {
        if (rival == ALGORITHM_GAIT)
            hl_route_drop_gait(route);
        schedule_trial(policy);
    }
}

static void end_trial(hl_policy *policy, const hl_leg *leg) {
    hl_route *const route = policy->route;
    const hl_trial trial = policy->trial;
    const double distance = roughly(route->distance);
    const double leader_speed = speed_between(policy->since, trial.leader);
    const double rival_speed =
        policy->cause == TRIAL_OVER ? speed_between(trial.warm, policy->reached) : 0;
    policy->trial.rival = ALGORITHM_AUTO;
    hl_forgive_memory_failure(route->context);
    if (leg->has_arrived ||
        rival_speed * (distance - trial.leader.generations) >
            winning_margin * leader_speed * (distance - policy->reached.generations)) {
        give_lead(policy, trial.rival);
        if (trial.rival == ALGORITHM_GAIT && !leg->has_arrived)
            hl_collect_everything(&route->engine->store);
        return;
    }
    if (trial.rival == ALGORITHM_GAIT)
        hl_route_drop_gait(route);
    policy->since = (hl_milestone){trial.leader.generations, seconds_so_far(policy)};
    policy->window_start = route->context->progress.statistics;
    schedule_trial(policy);
}

/* ---- Proposals ---- */

static void put_off_tiles(hl_policy *policy, uint64_t work_lost) {
    policy->tiles_pause =
        2 * MAXIMUM(MAXIMUM(policy->tiles_pause, (uint64_t)WINDOW), work_lost * SURVEY_SHARE);
    policy->next_tiles = work_done(policy) + policy->tiles_pause;
    policy->must_catch_up = false;
    if (policy->leader != ALGORITHM_HASHLIFE)
        give_lead(policy, ALGORITHM_HASHLIFE);
}

/* Catching up has a cost, so it is done only if the start of the leg would have suited. */
static void propose_tiles(hl_policy *policy, double fraction) {
    hl_route *const route = policy->route;
    const uint64_t before = work_done(policy);
    if (!hl_tiles_would_suit(route->engine, route->tree)) {
        hl_forgive_memory_failure(route->context);
        put_off_tiles(policy, work_done(policy) - before);
        return;
    }
    give_lead(policy, ALGORITHM_TILES);
    hl_legs_shorten(&policy->legs, route, fraction, false);
    policy->must_catch_up = fraction > 0 && policy->legs.exponent > BLOCK_LEVEL;
}

static void review_tiles(hl_policy *policy, const hl_leg *leg) {
    if (policy->next_stream_look != UINT64_MAX)
        policy->next_stream_look += leg->cost.work;
    if (leg->has_arrived)
        policy->tiles_speed = roughly(policy->route->leg) / leg->cost.seconds;
    if (!leg->has_arrived || leg->has_stopped_paying)
        put_off_tiles(policy, leg->has_arrived ? 0 : leg->cost.work);
}

static void look_for_streams(hl_policy *policy) {
    hl_route *const route = policy->route;
    const hashlife_statistics *const now = &route->context->progress.statistics;
    bool pays = false;
    policy->next_stream_look = 4 * work_done(policy);
    const uint64_t outer_limit = hl_attempt_begin(route->context, work_done(policy) / LOOK_SHARE);
    if (hl_methods[ALGORITHM_STREAMS].can_run(route))
        hl_streams_would_pay(route->engine, work_done(policy), &pays);
    hl_attempt_end(route->context, outer_limit);
    policy->window_start = *now;
    if (pays)
        give_lead(policy, ALGORITHM_STREAMS);
}

static void look_for_gait(hl_policy *policy) {
    hl_route *const route = policy->route;
    const uint64_t outer_limit = hl_attempt_begin(route->context, GAIT_LOOK_WORK);
    policy->gait_look = UINT64_MAX;
    /* Once there are legs, Hashlife is under way, and only a trial can tell more. */
    if (mpz_sgn(route->done) == 0 &&
        hl_memory_left(route->context) > route->context->budget.memory_limit / 2)
        hl_route_seek_gait(route, true);
    hl_attempt_end(route->context, outer_limit);
    if (route->gaited)
        give_lead(policy, ALGORITHM_GAIT);
}

/* ---- After a leg ---- */

static void handle_interruption(hl_policy *policy) {
    const double fraction = policy->route->context->progress.fraction;
    if (policy->cause == OVERDUE)
        hl_legs_shorten(&policy->legs, policy->route, fraction, true);
    else if (policy->cause == CHAOS)
        propose_tiles(policy, fraction);
    else if (policy->cause == NO_CATCHING_UP)
        put_off_tiles(policy, 0);
    else if (policy->cause == GAIT_LOOK)
        look_for_gait(policy);
    else if (policy->cause == STREAM_LOOK)
        look_for_streams(policy);
    else if (policy->cause == WRONG_GRAIN)
        policy->since = milestone(policy, 0);
    else
        begin_trial(policy, policy->reached);
}

static void do_what_is_due(hl_policy *policy) {
    if (policy->leader == ALGORITHM_HASHLIFE && work_done(policy) >= policy->next_stream_look)
        look_for_streams(policy);
    else if (seconds_so_far(policy) >= policy->next_trial)
        begin_trial(policy, milestone(policy, 0));
}

bool hl_policy_review(hl_policy *policy, const hl_leg *leg) {
    hl_route *const route = policy->route;
    const bool is_rival = policy->trial.rival != ALGORITHM_AUTO;
    if (policy->cause != NOT_INTERRUPTED && !route->context->call.is_cancelled)
        hl_clear_failure(route->context);
    hl_grain_review(route, leg);
    if (is_rival) {
        end_trial(policy, leg);
    } else if (leg->algorithm == ALGORITHM_TILES) {
        review_tiles(policy, leg);
    } else if (leg->has_arrived) {
        hl_legs_adapt(&policy->legs, route, leg->cost);
        if (policy->must_catch_up)
            policy->since = milestone(policy, 0);
        policy->must_catch_up = false;
    } else if (policy->cause != NOT_INTERRUPTED) {
        handle_interruption(policy);
    } else if (leg->algorithm != ALGORITHM_HASHLIFE && hl_forgive_memory_failure(route->context)) {
        policy->next_stream_look = UINT64_MAX;
        give_lead(policy, ALGORITHM_HASHLIFE);
    }
    if (policy->is_free && leg->has_arrived && leg->algorithm == policy->leader && !is_rival &&
        mpz_sgn(route->left) && route->tree->root != EMPTY && !hl_failed(route->context))
        do_what_is_due(policy);
    return !hl_failed(route->context);
}
