#include "engine/advance/legs.h"

enum {
    /* Legs double while more than this fraction of their work is partial. */
    PARTIAL_SHARE = 16,
    /* A leg may take this many times as long as wanted, or as the one before it. */
    PATIENCE = 3,
    /* Less work at full speed shows a pattern so regular that the next leg may be far longer. */
    LIGHT_WORK = 1 << 11
};

/* Without an observer, legs still end now and then, so that the choice of algorithm is made anew.
 */
static const double unwatched_share = 0.5;
static const double unwatched_seconds = 2;

double hl_wanted_seconds(const hl_route *route) {
    const double so_far = route->departure.seconds - route->start.seconds;
    return route->waypoints->observer.see ? route->waypoints->seconds
                                          : MAXIMUM(unwatched_seconds, so_far * unwatched_share);
}

bool hl_leg_is_overdue(const hl_legs *legs, const hl_route *route) {
    const hl_cost spent = hl_route_cost_since(route, route->departure);
    /* Partial nodes are counted late, so the last leg may know better what they will cost. */
    const uint64_t partial = MAXIMUM(spent.partial, legs->last_partial);
    return spent.seconds > MAXIMUM(PATIENCE * hl_wanted_seconds(route), legs->least_patience) &&
           spent.work >= (route->context->is_eager ? EAGER_WORK : LIGHT_WORK) &&
           partial <= spent.work / PARTIAL_SHARE && mpz_cmp_ui(route->leg, 1) > 0;
}

void hl_legs_adapt(hl_legs *legs, const hl_route *route, hl_cost spent) {
    /* A leg in a gait is a little short of its power of two. */
    const uint32_t exponent = hl_number_top_bit(route->leg) + (route->gaited != NULL);
    const double wanted = hl_wanted_seconds(route);
    legs->exponent = exponent;
    if (hl_grid_wraps(&route->engine->rule.grid)) {
        /* It reports from within a leg, and finds periods only within one. */
        legs->exponent += 1 + exponent / 4;
        return;
    }
    legs->least_patience = PATIENCE * spent.seconds;
    legs->last_partial = spent.partial;
    if (spent.work < LIGHT_WORK + spent.partial)
        legs->exponent += 1 + exponent / 4;
    else if (2 * spent.seconds < wanted || spent.partial > spent.work / PARTIAL_SHARE)
        legs->exponent += mpz_scan1(route->done, 0) != mpz_scan1(route->leg, 0);
    else if (spent.seconds > wanted && spent.partial < spent.work / PARTIAL_SHARE / 2 &&
             exponent > 0)
        legs->exponent--;
}

void hl_legs_shorten(hl_legs *legs, const hl_route *route, double fraction, bool was_overdue) {
    const uint32_t length = hl_number_top_bit(route->leg);
    uint32_t shortening = fraction > 0 ? 1 : length / 2 + 1;
    for (double share = fraction; share > 0 && share < 0.5; shortening++)
        share *= 2;
    legs->exponent = length - MINIMUM(length, shortening);
    if (was_overdue)
        legs->least_patience = 1.5 * hl_route_cost_since(route, route->departure).seconds;
}
