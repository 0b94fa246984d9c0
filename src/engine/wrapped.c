/* Advancing on a torus, Klein bottle, cross-surface or sphere. Three methods take turns:
 *
 * - A *stride* adds a margin of the unrolled grid (cover.h), steps as far as the margin is wide,
 * and crops. Its cost is close to that of the grid's own cells, whatever they do.
 * - Strides watch for an earlier state to return, on a torus even in another place, and then skip
 *   all whole periods.
 * - A *leap* fills a large square with the unrolled grid and steps that. It is exponentially faster
 *   if Hashlife finds the tiling regular, and far slower if not. So it gets a share of the work
 * done so far, and is abandoned beyond that. */
#include "engine/advance.h"
#include "engine/collect.h"
#include "engine/cover.h"
#include "engine/measure.h"

enum {
    /* A stride is about this fraction of the grid, which keeps the margin's area small... */
    STRIDES_PER_SIDE = 8,
    /* ...but no shorter than this if the grid allows, since each has a fixed cost too. */
    SHORT_STRIDE = 32,
    /* A stride of less work than this is mostly that fixed cost, and a longer one is better. */
    LIGHT_STRIDE_WORK = 2048,
    MOST_LANDMARKS = 4096,
    /* Landmarks may hold this fraction of the memory limit. */
    LANDMARK_SHARE = 8,
    /* A leap may use this fraction of the work so far. */
    LEAP_SHARE = 4,
    /* Below this much work, a leap could not finish. */
    LEAST_LEAP_WORK = 4096
};

typedef struct journey {
    hl_engine *engine;
    hl_store *store;
    const hl_grid *grid;
    hl_tree *tree;
    hl_tree attempt; /* the tree during a leap */
    mpz_srcptr distance;
    mpz_t left, done;
    bool from_odd;
    hl_witness witness;
    uint64_t stride;      /* a power of two */
    hl_squares landmarks; /* earlier roots, at equal intervals */
    uint64_t first_work;
    uint64_t stride_work;   /* of the latest */
    hl_box landmark_bounds; /* of the first, if watching for drift */
} journey;

static bool has_arrived(const journey *trip) {
    return mpz_sgn(trip->left) == 0 || trip->tree->root == EMPTY;
}

static hl_jump jump_of(const journey *trip, const mpz_t length) {
    const hl_jump jump = {length, trip->from_odd != mpz_odd_p(trip->done),
                          hl_number_ratio(trip->done, trip->distance),
                          hl_number_ratio(length, trip->distance)};
    trip->store->context->fraction = jump.start;
    return jump;
}

static void record_progress(journey *trip, const mpz_t length) {
    mpz_add(trip->done, trip->done, length);
    mpz_sub(trip->left, trip->distance, trip->done);
}

/* As in Golly, cells that a file put outside the grid take part in the first generation. */
static bool add_margin(journey *trip, const mpz_t margin, bool has_outsiders) {
    hl_tree inside = *trip->tree;
    hl_tree rim;
    return (!has_outsiders || hl_crop_to_grid(trip->store, trip->grid, &inside)) &&
           hl_cover_margin(trip->store, trip->grid, inside, margin, &rim) &&
           hl_tree_unite(trip->store, trip->tree, rim);
}

static bool take_stride(journey *trip, uint64_t longest, bool has_outsiders) {
    hl_store *const store = trip->store;
    const uint64_t work_before = store->context->work;
    mpz_t length;
    mpz_init(length);
    hl_number_set(length, (int64_t)longest);
    if (mpz_cmp(length, trip->left) > 0)
        mpz_set(length, trip->left);
    const hl_jump jump = jump_of(trip, length);
    const bool ok = WITH_RECOVERY(store, add_margin(trip, length, has_outsiders)) &&
                    hl_step(trip->engine, trip->tree, jump) &&
                    WITH_RECOVERY(store, hl_crop_to_grid(store, trip->grid, trip->tree));
    record_progress(trip, length);
    mpz_clear(length);
    trip->stride_work = store->context->work - work_before;
    return ok &&
           (!trip->witness.see || trip->witness.see(trip->witness.data, *trip->tree, trip->done));
}

/* If the state is a landmark's, skips all whole periods. `since` is the time from the first
 * landmark. */
static void skip_periods(journey *trip, const mpz_t since, uint64_t interval) {
    /* With an alternating background, the same cells are the same state only at equal parity. */
    const bool strobes = hl_rule_strobes(&trip->engine->rule);
    size_t index = 0;
    while (index < trip->landmarks.count &&
           (trip->landmarks.items[index] != trip->tree->root ||
            (strobes && (mpz_get_ui(since) - index * interval) % 2)))
        index++;
    if (index == trip->landmarks.count)
        return;
    mpz_t period;
    mpz_t skipped;
    mpz_inits(period, skipped, NULL);
    hl_number_set(period, (int64_t)(index * interval));
    mpz_sub(period, since, period);
    mpz_mod(skipped, trip->left, period);
    mpz_sub(skipped, trip->left, skipped);
    record_progress(trip, skipped);
    mpz_clears(period, skipped, NULL);
}

/* Only a pattern that leaves room on a torus can be seen to move as a whole. */
static bool prepare_for_drift(journey *trip, bool *may_drift) {
    *may_drift = trip->grid->surface == SURFACE_TORUS && !has_arrived(trip);
    if (!*may_drift)
        return true;
    hl_box whole;
    hl_box_init(&whole);
    hl_grid_box(trip->grid, trip->tree->level, &whole);
    const bool ok = hl_tree_bounds(trip->store, *trip->tree, &trip->landmark_bounds);
    *may_drift = !hl_box_same_size(&whole, &trip->landmark_bounds);
    hl_box_clear(&whole);
    return ok;
}

/* If the state is the first landmark's in another place, skips all whole periods. */
static bool skip_drift(journey *trip, const mpz_t period) {
    hl_store *const store = trip->store;
    if (mpz_cmp(trip->left, period) < 0 || trip->tree->root == EMPTY ||
        (hl_rule_strobes(&trip->engine->rule) && mpz_odd_p(period)))
        return true;
    hl_box now;
    mpz_t right;
    mpz_t down;
    mpz_t periods;
    hl_box_init(&now);
    mpz_inits(right, down, periods, NULL);
    hl_tree back = *trip->tree;
    bool ok = hl_tree_bounds(store, back, &now);
    mpz_sub(right, trip->landmark_bounds.left, now.left);
    mpz_sub(down, trip->landmark_bounds.top, now.top);
    if (ok && hl_box_same_size(&now, &trip->landmark_bounds) &&
        (ok = hl_tree_shift(store, &back, right, down)) && back.root == trip->landmarks.items[0]) {
        mpz_fdiv_q(periods, trip->left, period);
        mpz_mul(right, right, periods);
        mpz_mul(down, down, periods);
        mpz_neg(right, right);
        mpz_neg(down, down);
        mpz_mul(periods, periods, period);
        ok = hl_torus_shift(store, trip->grid, trip->tree, right, down);
        if (ok)
            record_progress(trip, periods);
    }
    mpz_clears(right, down, periods, NULL);
    hl_box_clear(&now);
    return ok;
}

/* Baby steps and giant steps: landmarks spread over one stride, then `strides` whole ones. With m
 * landmarks a period shows about m times sooner than with one. */
static bool search_for_period(journey *trip, uint64_t strides) {
    hl_store *const store = trip->store;
    /* A state holds no more squares than the stride that made it has visited. */
    const uint64_t affordable =
        store->context->memory_limit / LANDMARK_SHARE / hl_store_bytes(store, 0, trip->stride_work);
    uint64_t count = 1;
    while (2 * count <= MINIMUM(MINIMUM(trip->stride, strides / 8),
                                MINIMUM(affordable, (uint64_t)MOST_LANDMARKS)))
        count *= 2;
    const uint64_t interval = trip->stride / count;
    trip->landmarks.count = 0;
    bool may_drift = false;
    bool ok = WITH_RECOVERY(store, ARRAY_RESERVE(store->context, &trip->landmarks, count) &&
                                       prepare_for_drift(trip, &may_drift));
    mpz_t start;
    mpz_t since;
    mpz_init_set(start, trip->done);
    mpz_init(since);
    for (uint64_t step = 0; ok && step < count + strides && !has_arrived(trip); step++) {
        if (step < count)
            trip->landmarks.items[trip->landmarks.count++] = trip->tree->root;
        ok = take_stride(trip, step < count ? interval : trip->stride, false);
        mpz_sub(since, trip->done, start);
        if (ok)
            skip_periods(trip, since, interval);
        ok = ok && (!may_drift || WITH_RECOVERY(store, skip_drift(trip, since)));
    }
    trip->landmarks.count = 0;
    mpz_clears(start, since, NULL);
    return ok;
}

/* Returns false with no failure recorded if the leap was too costly. */
static bool try_leap(journey *trip, const mpz_t length) {
    hl_store *const store = trip->store;
    hl_context *const context = store->context;
    /* The result, half as wide as the root, must hold the grid and all that can grow from it. */
    const uint32_t reach = (uint32_t)mpz_sizeinbase(length, 2) + 3;
    const uint64_t longer_side = (uint64_t)MAXIMUM(trip->grid->size[0], trip->grid->size[1]);
    const uint32_t grid_level = 64 - (uint32_t)__builtin_clzll(longer_side);
    const uint32_t level = MAXIMUM(MAXIMUM(trip->tree->level, grid_level) + 2, reach);
    hl_jump jump = jump_of(trip, length);
    jump.from_odd = false;
    trip->attempt = *trip->tree;
    const uint64_t outer_limit =
        hl_attempt_begin(context, (context->work - trip->first_work) / LEAP_SHARE);
    const bool ok =
        WITH_RECOVERY(store, hl_cover_square(store, trip->grid, &trip->attempt, level)) &&
        hl_step_centre(trip->engine, &trip->attempt, jump) &&
        WITH_RECOVERY(store, hl_crop_to_grid(store, trip->grid, &trip->attempt));
    if (ok) {
        *trip->tree = trip->attempt;
        record_progress(trip, length);
    }
    hl_attempt_end(context, outer_limit);
    trip->attempt = EMPTY_TREE;
    return ok;
}

/* Each success squares the factor by which the next leap exceeds the time so far. */
static bool leap_while_cheap(journey *trip) {
    const hl_context *const context = trip->store->context;
    if ((context->work - trip->first_work) / LEAP_SHARE < LEAST_LEAP_WORK)
        return true;
    if (hl_rule_strobes(&trip->engine->rule) && trip->from_odd != mpz_odd_p(trip->done) &&
        !has_arrived(trip) && !take_stride(trip, 1, false))
        return false;
    mpz_t length;
    mpz_init(length);
    for (size_t gain = 1; !has_arrived(trip); gain *= 2) {
        mpz_set_ui(length, 0);
        mpz_setbit(length, mpz_sizeinbase(trip->done, 2) + gain);
        if (!try_leap(trip, mpz_cmp(length, trip->left) < 0 ? length : trip->left))
            break;
    }
    mpz_clear(length);
    return !hl_failed(context);
}

static uint64_t choose_stride(const hl_grid *grid) {
    const int64_t side = hl_grid_shortest_side(grid);
    const int64_t longest = MINIMUM(side, MAXIMUM(side / STRIDES_PER_SIDE, (int64_t)SHORT_STRIDE));
    return UINT64_C(1) << (63 - __builtin_clzll((uint64_t)longest));
}

static void adapt_stride(journey *trip) {
    if (trip->stride_work < LIGHT_STRIDE_WORK &&
        2 * trip->stride <= (uint64_t)hl_grid_shortest_side(trip->grid))
        trip->stride *= 2;
    else if (trip->stride_work / 4 > LIGHT_STRIDE_WORK)
        trip->stride = choose_stride(trip->grid);
}

static bool travel(journey *trip) {
    hl_store *const store = trip->store;
    const bool unrolls = hl_cover_suits_rule(&trip->engine->rule);
    trip->stride = unrolls ? choose_stride(trip->grid) : 1;
    trip->attempt = *trip->tree;
    if (!WITH_RECOVERY(store, hl_crop_to_grid(store, trip->grid, &trip->attempt)))
        return false;
    const bool has_outsiders = trip->attempt.root != trip->tree->root;
    trip->attempt = EMPTY_TREE;
    bool ok = take_stride(trip, has_outsiders ? 1 : trip->stride, has_outsiders);
    for (uint64_t strides = 2; ok && !has_arrived(trip); strides *= 2) {
        if (unrolls)
            adapt_stride(trip);
        ok = search_for_period(trip, strides) && (!unrolls || leap_while_cheap(trip));
    }
    return ok;
}

bool hl_advance_wrapped(hl_engine *engine, hl_tree *tree, bool from_odd, const mpz_t distance,
                        hl_witness witness) {
    hl_store *const store = &engine->store;
    journey trip = {.engine = engine,
                    .store = store,
                    .grid = &engine->rule.grid,
                    .tree = tree,
                    .attempt = EMPTY_TREE,
                    .distance = distance,
                    .from_odd = from_odd,
                    .witness = witness,
                    .first_work = store->context->work};
    mpz_init_set(trip.left, distance);
    mpz_init(trip.done);
    hl_box_init(&trip.landmark_bounds);
    hl_root root = {.square = &trip.attempt.root, .stack = &trip.landmarks};
    hl_store_add_root(store, &root);
    const bool ok = travel(&trip);
    hl_store_remove_root(store, &root);
    ARRAY_FREE(store->context, &trip.landmarks);
    hl_box_clear(&trip.landmark_bounds);
    mpz_clears(trip.left, trip.done, NULL);
    return ok;
}
