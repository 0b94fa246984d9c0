/* One call of hl_advance(): how far it has come. It goes in *legs*, each by one algorithm and each
 * ending in an exact state. */
#ifndef HASHLIFE_ENGINE_ADVANCE_ROUTE_H
#define HASHLIFE_ENGINE_ADVANCE_ROUTE_H

#include "engine/advance/waypoints.h"
#include "engine/streamlife/streams.h"

/* Readings of the meters, or the difference between two. */
typedef struct hl_cost {
    double seconds;
    uint64_t work, partial, converted, collections;
    uint64_t blocks; /* tiles too */
    uint64_t fine;   /* the squares solved below those */
} hl_cost;

/* Not to be moved. */
typedef struct hl_route {
    hl_engine *engine;
    hl_context *context;
    const hl_waypoints *waypoints;
    mpz_srcptr generation, distance;
    hl_tree *tree; /* after `done` generations */
    mpz_t done, left;
    mpz_t leg_start, leg;     /* what was done before the leg, and its length */
    hl_held attempt;          /* the tree during a leg */
    hl_cost start, departure; /* the readings at the beginning, and on leaving the latest state */
    double last_seen;         /* by the observer */
    double fraction_start, fraction_share; /* the caller's */
    hl_streams streams;                    /* the same state, as a pair */
    hl_engine *gaited;                     /* NULL unless a gait is in use or on trial */
} hl_route;

void hl_route_open(hl_route *route, hl_engine *engine, hl_tree *tree, const mpz_t generation,
                   const mpz_t distance, const hl_waypoints *waypoints);
void hl_route_close(hl_route *route);

/* Opens an engine for the gait that the pattern suggests, if any. May collect. */
bool hl_route_seek_gait(hl_route *route, bool must_be_clear);
void hl_route_drop_gait(hl_route *route);

hl_cost hl_route_cost_since(const hl_route *route, hl_cost start);

/* Starts a leg from the latest state. */
void hl_route_depart(hl_route *route);

/* Makes progress reports cover this many generations from the start of the leg. */
void hl_route_report_on(const hl_route *route, const mpz_t length);

/* Records the state at `distance` into the leg, and shows it if the observer has waited. */
bool hl_route_arrive(hl_route *route, hl_tree tree, const mpz_t distance);

static inline bool hl_route_is_odd(const hl_route *route) {
    return mpz_odd_p(route->generation) != mpz_odd_p(route->done);
}

#endif
