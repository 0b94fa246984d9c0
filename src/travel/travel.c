/* A journey goes in *legs*. The first is the whole distance, since one recursion is the cheapest.
 * A leg is interrupted if it takes too long, meets chaos, or has worked enough to make a look for
 * glider streams cheap. What it has solved stays in the memo, so little is lost.
 *
 * Later legs are powers of two. A leg of 2^k takes nodes above level k + 2 at less than full speed,
 * and that *partial* work is all that it costs over a longer one. So legs double until they take as
 * long as the witness wants to wait, and beyond that for as long as much of their work is partial.
 * Nor does the clock cut such a leg short: a shorter one would be no quicker, and legs might then
 * never grow. */
#include "travel/travel.h"

#include "base/machine.h"
#include "engine/collect.h"
#include "travel/streams.h"
#include "travel/tiles.h"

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
    /* Tiles are stepped for this many times as long as laying them out took, or longer. */
    LAYOUT_SHARE = 24,
    FIRST_STREAM_LOOK = 1 << 16,
    /* A look may take this fraction of the work so far. */
    LOOK_SHARE = 8,
    /* In place of LIGHT_WORK, WINDOW and FIRST_STREAM_LOOK, for an eager context. */
    EAGER_WORK = 16
};

/* Without a witness, legs still end now and then, so that the choice of algorithm is made anew. */
static const double unwatched_share = 0.5;
static const double unwatched_seconds = 2;

typedef enum interruption { NONE, OVERDUE, CHAOS, STREAM_LOOK } interruption;

typedef struct effort {
    double seconds;
    uint64_t work, partial, collections;
} effort;

typedef struct journey {
    hl_engine *engine;
    hl_context *context;
    const hl_itinerary *plan;
    mpz_srcptr generation, distance;
    hl_tree *tree; /* after `done` generations */
    mpz_t done, left, leg;
    mpz_t leg_start; /* what was done before the leg */
    hl_held attempt;
    hl_algorithm algorithm; /* of the next leg */
    uint32_t exponent;      /* it is 2^exponent long, or else all that is left */
    bool must_catch_up;     /* with the place where chaos was met, before tiles take over */
    interruption cause;
    double started, last_seen, least_patience;
    effort departure;      /* the readings when the latest state was left */
    uint64_t last_partial; /* the partial work of the last whole leg */
    uint64_t first_work;
    hashlife_statistics window_start;
    uint64_t next_tiles, tiles_pause, next_stream_look; /* in work since `first_work` */
    hl_streams streams;
} journey;

static uint64_t work_done(const journey *trip) {
    return trip->context->work - trip->first_work;
}

static effort read_meters(const journey *trip) {
    return (effort){hl_seconds_now(), trip->context->work, trip->context->partial_work,
                    trip->engine->store.collections};
}

static effort spent_since(const journey *trip, effort start) {
    const effort now = read_meters(trip);
    return (effort){now.seconds - start.seconds, now.work - start.work, now.partial - start.partial,
                    now.collections - start.collections};
}

static uint32_t top_bit(const mpz_t number) {
    return (uint32_t)mpz_sizeinbase(number, 2) - 1;
}

static bool is_wrapped(const journey *trip) {
    const hl_surface surface = trip->engine->rule.grid.surface;
    return surface != SURFACE_UNBOUNDED && surface != SURFACE_PLANE;
}

static bool is_odd(const journey *trip) {
    return mpz_odd_p(trip->generation) != mpz_odd_p(trip->done);
}

static double wanted_seconds(const journey *trip) {
    const double so_far = trip->departure.seconds - trip->started;
    return trip->plan->witness.see ? trip->plan->seconds
                                   : MAXIMUM(unwatched_seconds, so_far * unwatched_share);
}

static bool meets_chaos(journey *trip) {
    const hashlife_statistics *const now = &trip->context->tally;
    const uint64_t nodes = now->nodes_solved - trip->window_start.nodes_solved;
    const uint64_t blocks = now->blocks_solved - trip->window_start.blocks_solved;
    if (nodes < (trip->context->is_eager ? EAGER_WORK : WINDOW))
        return false;
    trip->window_start = *now;
    return 10 * blocks >= CHAOTIC_TENTHS * nodes && work_done(trip) >= trip->next_tiles &&
           mpz_cmp_ui(trip->left, TILE_GENERATIONS) >= 0;
}

static bool is_overdue(const journey *trip) {
    const effort spent = spent_since(trip, trip->departure);
    /* Partial nodes are counted late, so the last leg may know better what they will cost. */
    const uint64_t partial = MAXIMUM(spent.partial, trip->last_partial);
    return spent.seconds > MAXIMUM(PATIENCE * wanted_seconds(trip), trip->least_patience) &&
           spent.work >= (trip->context->is_eager ? EAGER_WORK : LIGHT_WORK) &&
           partial <= spent.work / PARTIAL_SHARE && mpz_cmp_ui(trip->leg, 1) > 0;
}

/* After a collection the memo no longer holds all that the leg has solved, so the look waits. */
static bool is_time_for_stream_look(const journey *trip) {
    return work_done(trip) >= trip->next_stream_look &&
           spent_since(trip, trip->departure).collections == 0;
}

static bool may_go_on(void *data) {
    journey *const trip = data;
    const bool may_switch =
        trip->plan->algorithm == ALGORITHM_AUTO && trip->algorithm != ALGORITHM_STREAMS;
    if (is_overdue(trip))
        trip->cause = OVERDUE;
    else if (may_switch && meets_chaos(trip))
        trip->cause = CHAOS;
    else if (may_switch && is_time_for_stream_look(trip))
        trip->cause = STREAM_LOOK;
    return trip->cause == NONE;
}

/* Makes progress reports cover the leg, and has each poll ask whether to go on. */
static void watch_leg(journey *trip) {
    hl_context *const context = trip->context;
    context->fraction_start = hl_number_ratio(trip->leg_start, trip->distance);
    context->fraction_share = hl_number_ratio(trip->leg, trip->distance);
    context->may_go_on = may_go_on;
    context->may_go_on_data = trip;
}

/* Records the state at `distance` into the leg. */
static bool arrive(void *data, hl_tree tree, const mpz_t distance) {
    journey *const trip = data;
    const hl_witness witness = trip->plan->witness;
    *trip->tree = tree;
    mpz_add(trip->done, trip->leg_start, distance);
    mpz_sub(trip->left, trip->distance, trip->done);
    trip->departure = read_meters(trip);
    if (!witness.see || mpz_sgn(trip->left) == 0 ||
        trip->departure.seconds - trip->last_seen < trip->plan->seconds / 4)
        return true;
    const bool is_watched = trip->context->may_go_on != NULL;
    trip->context->may_go_on = NULL;
    const bool ok = witness.see(witness.data, tree, trip->done);
    trip->departure = read_meters(trip);
    trip->last_seen = trip->departure.seconds;
    if (is_watched)
        watch_leg(trip);
    return ok;
}

static bool is_out_of_memory(const journey *trip) {
    return trip->context->status == HASHLIFE_ERROR_MEMORY;
}

static void switch_to(journey *trip, hl_algorithm algorithm) {
    if (algorithm != trip->algorithm)
        hl_streams_reset(&trip->streams, algorithm == ALGORITHM_STREAMS ? *trip->tree : EMPTY_TREE);
    trip->algorithm = algorithm;
}

/* ---- Tiles ---- */

static void give_up_tiles(journey *trip) {
    trip->tiles_pause = 2 * MAXIMUM(trip->tiles_pause, (uint64_t)WINDOW);
    trip->next_tiles = work_done(trip) + trip->tiles_pause;
    switch_to(trip, ALGORITHM_HASHLIFE);
}

static bool step_tiles(journey *trip, hl_tiles *tiles) {
    const bool is_forced = trip->plan->algorithm == ALGORITHM_TILES;
    const double layout_seconds = spent_since(trip, trip->departure).seconds;
    const double seconds = MAXIMUM(wanted_seconds(trip), LAYOUT_SHARE * layout_seconds);
    do {
        if (!hl_tiles_step(tiles))
            return false;
        mpz_add_ui(trip->leg, trip->leg, TILE_GENERATIONS);
        mpz_sub_ui(trip->left, trip->left, TILE_GENERATIONS);
        trip->context->fraction = hl_number_ratio(trip->leg, trip->distance);
        if (is_forced ? tiles->latest_stepped == 0 : hl_tiles_have_settled(tiles))
            give_up_tiles(trip);
    } while (trip->algorithm == ALGORITHM_TILES && !tiles->is_at_edge &&
             mpz_cmp_ui(trip->left, TILE_GENERATIONS) >= 0 &&
             spent_since(trip, trip->departure).seconds < seconds);
    return WITH_RECOVERY(&trip->engine->store, hl_tiles_to_tree(tiles, &trip->attempt.tree));
}

static bool take_tile_leg(journey *trip) {
    hl_context *const context = trip->context;
    const bool must_pay = trip->plan->algorithm != ALGORITHM_TILES;
    const uint64_t work = context->work;
    mpz_set_ui(trip->leg, 0);
    context->fraction_start = hl_number_ratio(trip->done, trip->distance);
    context->fraction_share = 1;
    hl_tiles tiles;
    const bool ok = hl_tiles_open(&tiles, trip->engine, trip->tree, must_pay) && tiles.width &&
                    step_tiles(trip, &tiles);
    hl_tiles_close(&tiles);
    mpz_sub(trip->left, trip->distance, trip->done);
    trip->window_start = context->tally;
    trip->exponent = UINT32_MAX;
    if (trip->next_stream_look != UINT64_MAX)
        trip->next_stream_look += context->work - work;
    if (ok)
        return arrive(trip, trip->attempt.tree, trip->leg);
    if (is_out_of_memory(trip))
        hl_clear_failure(context);
    trip->tiles_pause = MAXIMUM(trip->tiles_pause, (context->work - work) * SURVEY_SHARE / 2);
    give_up_tiles(trip);
    return !hl_failed(context);
}

/* ---- Legs of Hashlife and StreamLife ---- */

static bool look_for_streams(journey *trip) {
    bool pays = false;
    trip->next_stream_look = 4 * work_done(trip);
    const uint64_t outer_limit = hl_attempt_begin(trip->context, work_done(trip) / LOOK_SHARE);
    if (hl_streams_can_step(trip->engine, *trip->tree, top_bit(trip->left)))
        hl_streams_would_pay(&trip->streams, *trip->tree, &pays);
    hl_attempt_end(trip->context, outer_limit);
    if (pays && trip->algorithm != ALGORITHM_STREAMS)
        trip->exponent = UINT32_MAX;
    switch_to(trip, pays ? ALGORITHM_STREAMS : ALGORITHM_HASHLIFE);
    if (!pays)
        hl_streams_reset(&trip->streams, EMPTY_TREE);
    return !hl_failed(trip->context);
}

static void lengthen_or_shorten(journey *trip, effort spent) {
    const uint32_t exponent = top_bit(trip->leg);
    const double wanted = wanted_seconds(trip);
    const bool is_aligned = mpz_scan1(trip->done, 0) > exponent;
    trip->exponent = exponent;
    if (is_wrapped(trip)) {
        /* It reports from within a leg, and finds periods only within one. */
        trip->exponent += 1 + exponent / 4;
        return;
    }
    trip->least_patience = PATIENCE * spent.seconds;
    trip->last_partial = spent.partial;
    if (spent.work < LIGHT_WORK + spent.partial)
        trip->exponent += 1 + exponent / 4;
    else if (2 * spent.seconds < wanted || spent.partial > spent.work / PARTIAL_SHARE)
        trip->exponent += is_aligned || mpz_scan1(trip->done, 0) < exponent;
    else if (spent.seconds > wanted && spent.partial < spent.work / PARTIAL_SHARE / 2 &&
             exponent > 0)
        trip->exponent--;
}

/* StreamLife cannot collect within a leg, so shorter ones must do. */
static void relieve_streams(journey *trip) {
    hl_streams_reset(&trip->streams, *trip->tree);
    hl_recover(&trip->engine->store);
    trip->exponent = top_bit(trip->leg) - 2;
    if (trip->exponent < LEAST_STREAM_EXPONENT + 3) {
        trip->next_stream_look = UINT64_MAX;
        switch_to(trip, ALGORITHM_HASHLIFE);
    }
}

static bool handle_interruption(journey *trip, double fraction) {
    hl_clear_failure(trip->context);
    if (trip->cause == STREAM_LOOK)
        return look_for_streams(trip);
    /* As far as the leg had come: that much is in the memo. StreamLife does not tell. */
    const uint32_t length = top_bit(trip->leg);
    uint32_t shortening = fraction > 0 ? 1 : length / 2 + 1;
    for (double share = fraction; share > 0 && share < 0.5; shortening++)
        share *= 2;
    trip->exponent = length - MINIMUM(length, shortening);
    if (trip->cause == OVERDUE) {
        trip->least_patience = 1.5 * spent_since(trip, trip->departure).seconds;
        if (trip->algorithm == ALGORITHM_STREAMS)
            trip->exponent = MAXIMUM(trip->exponent, (uint32_t)LEAST_STREAM_EXPONENT);
    } else {
        switch_to(trip, ALGORITHM_TILES);
        trip->must_catch_up = !trip->must_catch_up && fraction > 0 && trip->exponent > BLOCK_LEVEL;
    }
    return true;
}

static bool step_leg(journey *trip) {
    hl_tree *const attempt = &trip->attempt.tree;
    if (trip->algorithm == ALGORITHM_STREAMS)
        return hl_streams_step(&trip->streams, top_bit(trip->leg), attempt);
    *attempt = *trip->tree;
    if (is_wrapped(trip))
        return hl_advance_wrapped(trip->engine, attempt, is_odd(trip), trip->leg,
                                  (hl_witness){arrive, trip});
    mpz_t now;
    mpz_init(now);
    mpz_add(now, trip->generation, trip->done);
    const bool ok = hl_advance(trip->engine, attempt, now, trip->leg);
    mpz_clear(now);
    return ok;
}

static void choose_leg(journey *trip) {
    const uint32_t exponent = MINIMUM(trip->exponent, top_bit(trip->left));
    if (trip->algorithm == ALGORITHM_STREAMS &&
        !hl_streams_can_step(trip->engine, *trip->tree, exponent))
        switch_to(trip, ALGORITHM_HASHLIFE);
    mpz_set_ui(trip->leg, 0);
    if (trip->algorithm != ALGORITHM_STREAMS && trip->exponent > exponent)
        mpz_set(trip->leg, trip->left);
    else
        mpz_setbit(trip->leg, exponent);
}

static bool take_leg(journey *trip) {
    hl_context *const context = trip->context;
    const effort start = trip->departure;
    choose_leg(trip);
    trip->cause = NONE;
    watch_leg(trip);
    const bool ok = step_leg(trip);
    context->may_go_on = NULL;
    if (ok) {
        const effort spent = spent_since(trip, start);
        if (!arrive(trip, trip->attempt.tree, trip->leg))
            return false;
        lengthen_or_shorten(trip, spent);
        trip->must_catch_up = false;
        return trip->algorithm != ALGORITHM_STREAMS || trip->plan->algorithm != ALGORITHM_AUTO ||
               work_done(trip) < trip->next_stream_look || mpz_sgn(trip->left) == 0 ||
               look_for_streams(trip);
    }
    trip->attempt.tree = EMPTY_TREE;
    if (trip->cause != NONE)
        return handle_interruption(trip, context->fraction);
    if (trip->algorithm == ALGORITHM_STREAMS && is_out_of_memory(trip))
        relieve_streams(trip);
    return !hl_failed(context);
}

static bool travel(journey *trip) {
    bool ok = true;
    while (ok && mpz_sgn(trip->left) && trip->tree->root != EMPTY) {
        mpz_set(trip->leg_start, trip->done);
        trip->departure = read_meters(trip);
        trip->context->fraction = 0;
        if (trip->algorithm == ALGORITHM_TILES && mpz_cmp_ui(trip->left, TILE_GENERATIONS) < 0) {
            trip->exponent = UINT32_MAX;
            switch_to(trip, ALGORITHM_HASHLIFE);
        }
        if (trip->algorithm != ALGORITHM_TILES || trip->must_catch_up) {
            ok = take_leg(trip);
        } else if (hl_rule_strobes(&trip->engine->rule) && is_odd(trip)) {
            trip->exponent = 0;
            trip->must_catch_up = true;
        } else {
            ok = take_tile_leg(trip);
        }
        trip->attempt.tree = EMPTY_TREE;
    }
    return ok;
}

bool hl_travel(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance,
               const hl_itinerary *plan) {
    hl_context *const context = engine->store.context;
    const bool is_open = engine->rule.grid.surface == SURFACE_UNBOUNDED;
    const uint64_t first_look = context->is_eager ? EAGER_WORK : FIRST_STREAM_LOOK;
    journey trip = {.engine = engine,
                    .context = context,
                    .plan = plan,
                    .generation = generation,
                    .distance = distance,
                    .tree = tree,
                    .algorithm = ALGORITHM_HASHLIFE,
                    .exponent = UINT32_MAX,
                    .started = hl_seconds_now(),
                    .first_work = context->work,
                    .window_start = context->tally,
                    .next_tiles = is_open ? 0 : UINT64_MAX,
                    .next_stream_look =
                        is_open && engine->program.is_life ? first_look : UINT64_MAX};
    trip.last_seen = trip.started;
    mpz_inits(trip.done, trip.left, trip.leg, trip.leg_start, NULL);
    mpz_set(trip.left, distance);
    hl_hold(&engine->store, &trip.attempt, EMPTY_TREE);
    hl_streams_open(&trip.streams, engine);
    if (is_open && plan->algorithm != ALGORITHM_AUTO)
        switch_to(&trip, plan->algorithm);
    const bool ok = travel(&trip);
    hl_streams_close(&trip.streams);
    hl_release(&engine->store, &trip.attempt);
    mpz_clears(trip.done, trip.left, trip.leg, trip.leg_start, NULL);
    return ok;
}
