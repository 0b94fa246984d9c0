#include "engine/advance/advance.h"

#include "engine/advance/policy.h"

static bool take_leg(hl_route *route, hl_policy *policy) {
    hl_route_depart(route);
    const hl_cost start = route->departure;
    hl_leg leg = hl_policy_plan(policy);
    leg.has_arrived = hl_methods[leg.algorithm].advance(route, &leg);
    leg.cost = hl_route_cost_since(route, start);
    hl_progress *const progress = &route->context->progress;
    progress->may_go_on = NULL;
    progress->least_fraction = hl_whole_fraction(progress);
    if (leg.has_arrived && leg.algorithm != ALGORITHM_STREAMS)
        hl_streams_reset(&route->streams, route->attempt.tree);
    const bool ok = !leg.has_arrived || hl_route_arrive(route, route->attempt.tree, route->leg);
    route->attempt.tree = EMPTY_TREE;
    return ok && hl_policy_review(policy, &leg);
}

bool hl_advance_via(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance,
                    const hl_waypoints *waypoints) {
    hl_route route;
    hl_policy policy;
    hl_route_open(&route, engine, tree, generation, distance, waypoints);
    hl_policy_init(&policy, &route);
    bool ok = !hl_failed(route.context);
    while (ok && mpz_sgn(route.left) && tree->root != EMPTY)
        ok = take_leg(&route, &policy);
    hl_route_close(&route);
    return ok;
}

bool hl_advance(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance) {
    /* Searches take millions of steps that are too short for any choice. */
    if (engine->rule.grid.surface == SURFACE_UNBOUNDED &&
        mpz_cmp_ui(distance, BLOCK_GENERATIONS) <= 0)
        return hl_step(engine, tree, (hl_jump){distance, mpz_odd_p(generation), 0, 1, false});
    return hl_advance_via(engine, tree, generation, distance, &(hl_waypoints){0});
}
