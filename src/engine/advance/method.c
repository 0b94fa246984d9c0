#include "engine/advance/method.h"

#include "engine/advance/gait.h"
#include "engine/advance/strides.h"
#include "engine/advance/tiles.h"
#include "engine/grid/walled.h"
#include "engine/store/collect.h"

/* ---- Hashlife ---- */

static bool can_run_hashlife(const hl_route *route) {
    (void)route;
    return true;
}

/* So many steps of `step` generations that they are about 2^exponent, or else all that fit. */
static void set_leg(hl_route *route, uint32_t exponent, uint32_t step) {
    const uint32_t step_bits = 31 - (uint32_t)__builtin_clz(2 * step - 1); /* rounded up */
    mpz_sub_ui(route->leg, route->left, mpz_fdiv_ui(route->left, step));
    if (exponent <= hl_number_top_bit(route->leg)) {
        mpz_t wanted;
        mpz_init_set_ui(wanted, step);
        mpz_mul_2exp(wanted, wanted, MAXIMUM(exponent, step_bits) - step_bits);
        mpz_swap(route->leg, wanted);
        mpz_clear(wanted);
    }
    hl_route_report_on(route, route->leg);
}

static bool arrive_within_leg(void *route, hl_tree tree, const mpz_t distance) {
    return hl_route_arrive(route, tree, distance);
}

static bool advance_by_hashlife(hl_route *route, hl_leg *leg) {
    hl_engine *const engine = route->engine;
    hl_tree *const attempt = &route->attempt.tree;
    const hl_jump jump = {route->leg, hl_route_is_odd(route), 0, 1, leg->is_fine};
    set_leg(route, leg->exponent, 1);
    *attempt = *route->tree;
    if (hl_grid_wraps(&engine->rule.grid))
        return hl_step_wrapped(engine, attempt, jump.from_odd, route->leg,
                               (hl_observer){arrive_within_leg, route},
                               (hl_strider){hl_take_stride, &(hl_strides){.engine = engine}});
    return engine->rule.grid.surface == SURFACE_PLANE ? hl_step_walled(engine, attempt, jump)
                                                      : hl_step(engine, attempt, jump);
}

/* ---- Tiles ---- */

/* Tiles are stepped for this many times as long as laying them out took, or longer. */
enum { LAYOUT_SHARE = 24 };

static bool can_run_tiles(const hl_route *route) {
    const hl_rule *const rule = &route->engine->rule;
    return !hl_grid_wraps(&rule->grid) && mpz_cmp_ui(route->left, TILE_GENERATIONS) >= 0 &&
           !(hl_rule_strobes(rule) && hl_route_is_odd(route));
}

static bool step_tiles(hl_route *route, hl_leg *leg, hl_tiles *tiles) {
    const double layout_seconds = hl_route_cost_since(route, route->departure).seconds;
    const double seconds = MAXIMUM(leg->seconds, LAYOUT_SHARE * layout_seconds);
    const uint64_t longest = hl_number_fits(route->left, 62) ? (uint64_t)hl_number_get(route->left)
                                                             : (uint64_t)INT64_MAX;
    uint64_t length = 0;
    do {
        if (!hl_tiles_step(tiles))
            return false;
        length += TILE_GENERATIONS;
        hl_number_set(route->leg, (int64_t)length);
        route->context->progress.fraction = hl_number_ratio(route->leg, route->distance);
        leg->has_stopped_paying =
            leg->must_pay ? hl_tiles_have_settled(tiles) : tiles->latest_stepped == 0;
    } while (!leg->has_stopped_paying && !tiles->is_at_edge &&
             longest - length >= TILE_GENERATIONS &&
             hl_route_cost_since(route, route->departure).seconds < seconds);
    return WITH_RECOVERY(&route->engine->store, hl_tiles_to_tree(tiles, &route->attempt.tree));
}

static bool advance_by_tiles(hl_route *route, hl_leg *leg) {
    hl_route_report_on(route, route->distance);
    hl_tiles tiles;
    const bool ok = hl_tiles_open(&tiles, route->engine, route->tree, leg->must_pay) &&
                    tiles.width && step_tiles(route, leg, &tiles);
    hl_tiles_close(&tiles);
    hl_forgive_memory_failure(route->context);
    return ok;
}

/* ---- StreamLife ---- */

static bool can_run_streams(const hl_route *route) {
    return hl_streams_can_step(route->engine) && mpz_cmp_ui(route->left, BLOCK_GENERATIONS) >= 0;
}

static bool advance_by_streams(hl_route *route, hl_leg *leg) {
    set_leg(route, leg->exponent, BLOCK_GENERATIONS);
    return hl_streams_step(&route->streams, (hl_jump){route->leg, false, 0, 1, false},
                           &route->attempt.tree);
}

/* ---- A gait ---- */

static bool can_run_gait(const hl_route *route) {
    return route->gaited && mpz_cmp_ui(route->left, route->gaited->gait.generations) >= 0;
}

static bool advance_in_gait(hl_route *route, hl_leg *leg) {
    const uint32_t step = route->gaited->gait.generations;
    set_leg(route, leg->exponent, step);
    route->attempt.tree = *route->tree;
    if (!hl_step_in_gait(route->engine, route->gaited, &route->attempt.tree,
                         (hl_jump){route->leg, false, 0, 1, leg->is_fine}))
        return false;
    route->context->progress.statistics.period = step >> __builtin_ctz(step);
    return true;
}

const hl_method hl_methods[] = {[ALGORITHM_HASHLIFE] = {can_run_hashlife, advance_by_hashlife},
                                [ALGORITHM_TILES] = {can_run_tiles, advance_by_tiles},
                                [ALGORITHM_STREAMS] = {can_run_streams, advance_by_streams},
                                [ALGORITHM_GAIT] = {can_run_gait, advance_in_gait}};
