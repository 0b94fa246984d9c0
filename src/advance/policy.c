/* The first leg is the whole distance, since one recursion is the cheapest.
 * A leg is interrupted if it takes too long, meets chaos, or has worked enough to make a look for
 * glider streams cheap. What it has solved stays in the memo, so little is lost.
 *
 * Later legs are powers of two. A leg of 2^k takes nodes above level k + 2 at less than full speed,
 * and that *partial* work is all that it costs over a longer one. So legs double until they take as
 * long as the observer wants to wait, and beyond that for as long as much of their work is partial.
 * Nor does the clock cut such a leg short: a shorter one would be no quicker, and legs might then
 * never grow. */
#include "advance/policy.h"

#include "advance/tiles.h"
#include "store/collect.h"

enum {
    /* Legs double while more than this fraction of their work is partial. */
    PARTIAL_SHARE = 16,
    /* A leg may take this many times as long as wanted, or as the one before it. */
    PATIENCE = 3,
    /* Less work at full speed shows a pattern so regular that the next leg may be far longer. */
    LIGHT_WORK = 1 << 11,
    /* The work over which hit rates are taken. */
    WINDOW = 1 << 13,
    /* Tiles are tried if this many of ten nodes solved are blocks. In pure chaos it is nearly 9. */
    CHAOTIC_TENTHS = 6,
    /* After a refusal, Hashlife works for this many times as long as the survey took. */
    SURVEY_SHARE = 16,
    FIRST_STREAM_LOOK = 1 << 16,
    /* A look may take this fraction of the work so far. */
    LOOK_SHARE = 8,
    /* In place of LIGHT_WORK, WINDOW and FIRST_STREAM_LOOK, for an eager context. */
    EAGER_WORK = 16
};

/* Without an observer, legs still end now and then, so that the choice of algorithm is made anew.
 */
static const double unwatched_share = 0.5;
static const double unwatched_seconds = 2;

static uint64_t work_done(const hl_policy *policy) {
    return policy->route->context->progress.work - policy->route->start.work;
}

static hl_cost spent_on_leg(const hl_policy *policy) {
    return hl_route_cost_since(policy->route, policy->route->departure);
}

static double wanted_seconds(const hl_route *route) {
    const double so_far = route->departure.seconds - route->start.seconds;
    return route->waypoints->observer.see ? route->waypoints->seconds
                                          : MAXIMUM(unwatched_seconds, so_far * unwatched_share);
}

static void switch_to(hl_policy *policy, hl_algorithm algorithm) {
    hl_route *const route = policy->route;
    if (algorithm != policy->algorithm)
        hl_streams_reset(&route->streams,
                         algorithm == ALGORITHM_STREAMS ? *route->tree : EMPTY_TREE);
    policy->algorithm = algorithm;
}

void hl_policy_init(hl_policy *policy, hl_route *route) {
    const hl_engine *const engine = route->engine;
    const bool is_open = engine->rule.grid.surface == SURFACE_UNBOUNDED;
    const uint64_t first_look = route->context->is_eager ? EAGER_WORK : FIRST_STREAM_LOOK;
    *policy = (hl_policy){.route = route,
                          .is_free = engine->settings->algorithm == ALGORITHM_AUTO,
                          .algorithm = ALGORITHM_HASHLIFE,
                          .exponent = UINT32_MAX,
                          .window_start = route->context->progress.statistics,
                          .next_tiles = is_open ? 0 : UINT64_MAX,
                          .next_stream_look =
                              is_open && engine->program.is_life ? first_look : UINT64_MAX};
    if (is_open && !policy->is_free)
        switch_to(policy, engine->settings->algorithm);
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
           mpz_cmp_ui(route->left, TILE_GENERATIONS) >= 0;
}

static bool is_overdue(const hl_policy *policy) {
    const hl_route *const route = policy->route;
    const hl_cost spent = spent_on_leg(policy);
    /* Partial nodes are counted late, so the last leg may know better what they will cost. */
    const uint64_t partial = MAXIMUM(spent.partial, policy->last_partial);
    return spent.seconds > MAXIMUM(PATIENCE * wanted_seconds(route), policy->least_patience) &&
           spent.work >= (route->context->is_eager ? EAGER_WORK : LIGHT_WORK) &&
           partial <= spent.work / PARTIAL_SHARE && mpz_cmp_ui(route->leg, 1) > 0;
}

/* After a collection the memo no longer holds all that the leg has solved, so the look waits. */
static bool is_time_for_stream_look(const hl_policy *policy) {
    return work_done(policy) >= policy->next_stream_look && spent_on_leg(policy).collections == 0;
}

static bool may_go_on(void *data) {
    hl_policy *const policy = data;
    const bool may_switch = policy->is_free && policy->algorithm != ALGORITHM_STREAMS;
    if (is_overdue(policy))
        policy->cause = OVERDUE;
    else if (may_switch && meets_chaos(policy))
        policy->cause = CHAOS;
    else if (may_switch && is_time_for_stream_look(policy))
        policy->cause = STREAM_LOOK;
    return policy->cause == NOT_INTERRUPTED;
}

hl_leg hl_policy_plan(hl_policy *policy) {
    const hl_route *const route = policy->route;
    if (!hl_methods[policy->algorithm].can_run(route, policy->exponent)) {
        const bool are_tiles = policy->algorithm == ALGORITHM_TILES;
        /* Under a rule that strobes, tiles start from an even generation. */
        policy->must_catch_up = are_tiles && mpz_cmp_ui(route->left, TILE_GENERATIONS) >= 0;
        if (are_tiles)
            policy->exponent = policy->must_catch_up ? 0 : UINT32_MAX;
        if (!policy->must_catch_up)
            switch_to(policy, ALGORITHM_HASHLIFE);
    }
    const hl_leg leg = {.algorithm = policy->must_catch_up ? ALGORITHM_HASHLIFE : policy->algorithm,
                        .exponent = policy->exponent,
                        .seconds = wanted_seconds(route),
                        .must_pay = policy->is_free};
    policy->cause = NOT_INTERRUPTED;
    route->context->progress.may_go_on = leg.algorithm == ALGORITHM_TILES ? NULL : may_go_on;
    route->context->progress.may_go_on_data = policy;
    return leg;
}

/* ---- After it ---- */

static void review_tiles(hl_policy *policy, const hl_leg *leg) {
    policy->window_start = policy->route->context->progress.statistics;
    policy->exponent = UINT32_MAX;
    if (policy->next_stream_look != UINT64_MAX)
        policy->next_stream_look += leg->cost.work;
    if (!leg->has_arrived)
        policy->tiles_pause = MAXIMUM(policy->tiles_pause, leg->cost.work * SURVEY_SHARE / 2);
    if (leg->has_arrived && !leg->has_stopped_paying)
        return;
    policy->tiles_pause = 2 * MAXIMUM(policy->tiles_pause, (uint64_t)WINDOW);
    policy->next_tiles = work_done(policy) + policy->tiles_pause;
    switch_to(policy, ALGORITHM_HASHLIFE);
}

static void look_for_streams(hl_policy *policy) {
    hl_route *const route = policy->route;
    bool pays = false;
    policy->next_stream_look = 4 * work_done(policy);
    const uint64_t outer_limit = hl_attempt_begin(route->context, work_done(policy) / LOOK_SHARE);
    if (hl_methods[ALGORITHM_STREAMS].can_run(route, UINT32_MAX))
        hl_streams_would_pay(&route->streams, *route->tree, &pays);
    hl_attempt_end(route->context, outer_limit);
    if (pays && policy->algorithm != ALGORITHM_STREAMS)
        policy->exponent = UINT32_MAX;
    policy->must_catch_up = false;
    switch_to(policy, pays ? ALGORITHM_STREAMS : ALGORITHM_HASHLIFE);
    if (!pays)
        hl_streams_reset(&route->streams, EMPTY_TREE);
}

static void lengthen_or_shorten(hl_policy *policy, hl_cost spent) {
    const hl_route *const route = policy->route;
    const uint32_t exponent = hl_number_top_bit(route->leg);
    const double wanted = wanted_seconds(route);
    policy->exponent = exponent;
    if (hl_grid_wraps(&route->engine->rule.grid)) {
        /* It reports from within a leg, and finds periods only within one. */
        policy->exponent += 1 + exponent / 4;
        return;
    }
    policy->least_patience = PATIENCE * spent.seconds;
    policy->last_partial = spent.partial;
    if (spent.work < LIGHT_WORK + spent.partial)
        policy->exponent += 1 + exponent / 4;
    else if (2 * spent.seconds < wanted || spent.partial > spent.work / PARTIAL_SHARE)
        policy->exponent += mpz_scan1(route->done, 0) != exponent;
    else if (spent.seconds > wanted && spent.partial < spent.work / PARTIAL_SHARE / 2 &&
             exponent > 0)
        policy->exponent--;
}

/* StreamLife cannot collect within a leg, so shorter ones must do. */
static void relieve_streams(hl_policy *policy) {
    hl_route *const route = policy->route;
    hl_streams_reset(&route->streams, *route->tree);
    hl_recover(&route->engine->store);
    policy->exponent = hl_number_top_bit(route->leg) - 2;
    if (policy->exponent < LEAST_STREAM_EXPONENT + 3) {
        policy->next_stream_look = UINT64_MAX;
        switch_to(policy, ALGORITHM_HASHLIFE);
    }
}

static void handle_interruption(hl_policy *policy) {
    const hl_route *const route = policy->route;
    const double fraction = route->context->progress.fraction;
    hl_clear_failure(route->context);
    if (policy->cause == STREAM_LOOK) {
        look_for_streams(policy);
        return;
    }
    /* As far as the leg had come: that much is in the memo. StreamLife does not tell. */
    const uint32_t length = hl_number_top_bit(route->leg);
    uint32_t shortening = fraction > 0 ? 1 : length / 2 + 1;
    for (double share = fraction; share > 0 && share < 0.5; shortening++)
        share *= 2;
    policy->exponent = length - MINIMUM(length, shortening);
    if (policy->cause == OVERDUE) {
        policy->least_patience = 1.5 * spent_on_leg(policy).seconds;
        if (policy->algorithm == ALGORITHM_STREAMS)
            policy->exponent = MAXIMUM(policy->exponent, (uint32_t)LEAST_STREAM_EXPONENT);
    } else {
        switch_to(policy, ALGORITHM_TILES);
        policy->must_catch_up =
            !policy->must_catch_up && fraction > 0 && policy->exponent > BLOCK_LEVEL;
    }
}

bool hl_policy_review(hl_policy *policy, const hl_leg *leg) {
    const hl_route *const route = policy->route;
    const bool are_streams = leg->algorithm == ALGORITHM_STREAMS;
    if (leg->algorithm == ALGORITHM_TILES) {
        review_tiles(policy, leg);
    } else if (leg->has_arrived) {
        lengthen_or_shorten(policy, leg->cost);
        policy->must_catch_up = false;
        if (are_streams && policy->is_free && work_done(policy) >= policy->next_stream_look &&
            mpz_sgn(route->left))
            look_for_streams(policy);
    } else if (policy->cause != NOT_INTERRUPTED) {
        handle_interruption(policy);
    } else if (are_streams && route->context->call.status == HASHLIFE_ERROR_MEMORY) {
        relieve_streams(policy);
    }
    return !hl_failed(route->context);
}
