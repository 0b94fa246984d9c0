#include "engine/advance/grain.h"

#include "engine/advance/legs.h"
#include "engine/geometry/fine.h"

/* Stakes and prices are in nodes solved. */
enum {
    FIRST_STAKE = 1 << 16,
    MOST_RAISES = 24,
    /* So much of the kernel's work is saved: one part in this many. */
    SAVED_SHARE = 32,
    /* Of each square that is converted. */
    CONVERSION_PRICE = 4,
    /* Of a block. Patches solve small squares too, so they are cheaper only where few repeat. */
    PATCHES_PRICE = 128
};

/* Starting again loses the leg, so a fine one goes on unless it is this many times as dear. */
static const double patience = 1.25;

static bool is_forced(const hl_route *route) {
    return route->engine->settings->algorithm == ALGORITHM_FINE;
}

static bool has_choice(const hl_route *route) {
    const hl_engine *const engine = route->engine;
    const hl_algorithm wanted = engine->settings->algorithm;
    return hl_can_be_fine(&engine->program) && !hl_grid_wraps(&engine->rule.grid) &&
           (wanted == ALGORITHM_AUTO || wanted == ALGORITHM_GAIT || wanted == ALGORITHM_FINE);
}

/* Each loss quadruples it. */
static double stake(const hl_route *route) {
    const uint32_t raises = MINIMUM(route->engine->grain.losses, (uint32_t)MOST_RAISES);
    return (double)((uint64_t)(route->context->is_eager ? EAGER_WORK : FIRST_STAKE) << 2 * raises);
}

/* A circuit's effort is that of a busy block, and in a machine most rows are at rest. */
static double kernel_price(const hl_route *route, hl_cost spent) {
    const hl_program *const program = &route->engine->program;
    return (double)spent.blocks *
           (program->patches[0] ? PATCHES_PRICE : hl_block_effort(program) / 3.0);
}

void hl_grain_start(const hl_route *route) {
    if (is_forced(route))
        route->engine->grain = (hl_grain){0};
}

bool hl_grain_is_fine(const hl_route *route) {
    return has_choice(route) && !route->engine->grain.is_coarse;
}

bool hl_grain_is_wrong(const hl_route *route) {
    if (!has_choice(route) || is_forced(route))
        return false;
    const hl_grain *const grain = &route->engine->grain;
    const hl_cost spent = hl_route_cost_since(route, route->departure);
    const double kernel = kernel_price(route, spent);
    /* After a collection, a coarse leg could not be taken up again where it was left. */
    if (grain->is_coarse)
        return !spent.collections && grain->balance + kernel / SAVED_SHARE >= stake(route);
    return grain->balance + patience * kernel - (double)spent.fine < -stake(route);
}

void hl_grain_review(const hl_route *route, const hl_leg *leg) {
    hl_grain *const grain = &route->engine->grain;
    const hl_cost spent = leg->cost;
    if (leg->is_fine) {
        const bool is_cramped = hl_forgive_memory_failure(route->context);
        /* An interrupted leg may have had no time to make up for its conversion. */
        const uint64_t converted = leg->has_arrived ? spent.converted : 0;
        const double price = (double)(spent.fine + CONVERSION_PRICE * converted);
        grain->balance = MINIMUM(grain->balance + kernel_price(route, spent) - price, 0);
        if (is_cramped || (grain->balance < -stake(route) && !is_forced(route)))
            *grain = (hl_grain){.is_coarse = true, .losses = grain->losses + 1};
    } else if (grain->is_coarse) {
        grain->balance += kernel_price(route, spent) / SAVED_SHARE;
        if (grain->balance >= stake(route))
            *grain = (hl_grain){.losses = grain->losses};
    }
}
