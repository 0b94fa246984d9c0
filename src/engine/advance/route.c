#include "engine/advance/route.h"

#include "base/machine.h"
#include "engine/advance/gait.h"

static hl_cost read_meters(const hl_route *route) {
    const hl_progress *const progress = &route->context->progress;
    const hashlife_statistics *const counts = &progress->statistics;
    return (hl_cost){hl_seconds_now(),       progress->work,
                     progress->partial_work, progress->conversion_work,
                     counts->collections,    counts->blocks_solved + counts->tiles_stepped,
                     counts->fine_solved};
}

void hl_route_open(hl_route *route, hl_engine *engine, hl_tree *tree, const mpz_t generation,
                   const mpz_t distance, const hl_waypoints *waypoints) {
    hl_context *const context = engine->store.context;
    *route = (hl_route){.engine = engine,
                        .context = context,
                        .waypoints = waypoints,
                        .generation = generation,
                        .distance = distance,
                        .tree = tree,
                        .fraction_start = context->progress.fraction_start,
                        .fraction_share = context->progress.fraction_share};
    route->start = route->departure = read_meters(route);
    route->last_seen = route->start.seconds;
    mpz_inits(route->done, route->leg, route->leg_start, NULL);
    mpz_init_set(route->left, distance);
    hl_hold(&engine->store, &route->attempt, EMPTY_TREE);
    hl_streams_open(&route->streams, engine);
    hl_streams_reset(&route->streams, *tree);
}

void hl_route_close(hl_route *route) {
    hl_progress *const progress = &route->context->progress;
    progress->fraction_start = route->fraction_start;
    progress->fraction_share = route->fraction_share;
    progress->fraction = 1;
    progress->least_fraction = 0;
    hl_route_drop_gait(route);
    hl_streams_close(&route->streams);
    hl_release(&route->engine->store, &route->attempt);
    mpz_clears(route->done, route->left, route->leg, route->leg_start, NULL);
}

bool hl_route_seek_gait(hl_route *route, bool must_be_clear) {
    hl_engine *const engine = route->engine;
    hl_gait gait = {0};
    if (hl_gait_suits(&engine->rule) &&
        hl_find_gait(engine, hl_route_cost_since(route, route->start).work, route->tree,
                     must_be_clear, &gait) &&
        gait.level)
        route->gaited = hl_engine_new(route->context, &engine->rule, engine->settings);
    if (route->gaited) {
        route->gaited->gait = gait;
        route->gaited->store.collect_always = engine->store.collect_always;
    }
    return !hl_failed(route->context);
}

void hl_route_drop_gait(hl_route *route) {
    if (route->gaited)
        hl_engine_free(route->context, route->gaited);
    route->gaited = NULL;
}

hl_cost hl_route_cost_since(const hl_route *route, hl_cost start) {
    const hl_cost now = read_meters(route);
    return (hl_cost){now.seconds - start.seconds,
                     now.work - start.work,
                     now.partial - start.partial,
                     now.converted - start.converted,
                     now.collections - start.collections,
                     now.blocks - start.blocks,
                     now.fine - start.fine};
}

void hl_route_depart(hl_route *route) {
    mpz_set(route->leg_start, route->done);
    route->departure = read_meters(route);
    route->context->progress.fraction = 0;
}

void hl_route_report_on(const hl_route *route, const mpz_t length) {
    hl_progress *const progress = &route->context->progress;
    progress->fraction_start =
        route->fraction_start +
        route->fraction_share * hl_number_ratio(route->leg_start, route->distance);
    progress->fraction_share = route->fraction_share * hl_number_ratio(length, route->distance);
}

bool hl_route_arrive(hl_route *route, hl_tree tree, const mpz_t distance) {
    const hl_observer observer = route->waypoints->observer;
    *route->tree = tree;
    mpz_add(route->done, route->leg_start, distance);
    mpz_sub(route->left, route->distance, route->done);
    route->departure = read_meters(route);
    if (!observer.see || mpz_sgn(route->left) == 0 ||
        route->departure.seconds - route->last_seen < route->waypoints->seconds / 4)
        return true;
    /* The observer may call the library, which resets the progress. */
    hl_progress *const progress = &route->context->progress;
    const hl_progress before = *progress;
    progress->may_go_on = NULL;
    const bool ok = observer.see(observer.data, tree, route->done);
    progress->may_go_on = before.may_go_on;
    progress->fraction_start = before.fraction_start;
    progress->fraction_share = before.fraction_share;
    route->departure = read_meters(route);
    route->last_seen = route->departure.seconds;
    return ok;
}
