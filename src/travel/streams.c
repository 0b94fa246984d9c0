#include "travel/streams.h"

#include "engine/step.h"
#include "engine/tree.h"

enum {
    /* A level takes under a kilobyte of stack. */
    HIGHEST_LEVEL = 128,
    FIRST_SLOTS = 1024,
    /* In units of a plain node. */
    PAIR_WORK = 4,
    /* Below it, solving a pair costs no more than finding out that it passes. */
    LEAST_PASSING_LEVEL = 8,
    SAMPLES = 12,
    SAMPLE_LEVEL = 10
};

void hl_streams_open(hl_streams *streams, hl_engine *engine) {
    *streams = (hl_streams){.engine = engine};
    hl_hold(&engine->store, &streams->rest, EMPTY_TREE);
    hl_hold(&engine->store, &streams->northward, EMPTY_TREE);
}

static void forget(hl_streams *streams) {
    const hl_store *const store = &streams->engine->store;
    hl_traffic_memo_clear(store->context, &streams->traffic);
    hl_region_resize(store->context, &streams->slots, 0);
    streams->slot_count = streams->solved_count = 0;
    streams->collections = store->collections;
}

void hl_streams_reset(hl_streams *streams, hl_tree tree) {
    forget(streams);
    streams->rest.tree = tree;
    streams->northward.tree = EMPTY_TREE;
}

void hl_streams_close(hl_streams *streams) {
    forget(streams);
    hl_release(&streams->engine->store, &streams->rest);
    hl_release(&streams->engine->store, &streams->northward);
}

static hl_solved_pair *home_of(const hl_streams *streams, hl_pair pair) {
    const hl_quad key = hl_quad_of(pair.rest, 0, pair.northward, 0);
    const uint64_t hash = hl_quad_hash(streams->engine->store.node_hash_keys, &key);
    return (hl_solved_pair *)streams->slots.start + ((hash >> 32) * streams->slot_count >> 32);
}

/* The pair's slot, or the free one where it belongs. */
static hl_solved_pair *slot_for(const hl_streams *streams, hl_pair pair, uint32_t exponent) {
    hl_solved_pair *const slots = streams->slots.start;
    hl_solved_pair *slot = home_of(streams, pair);
    while (slot->exponent && (slot->exponent != exponent || slot->pair.rest != pair.rest ||
                              slot->pair.northward != pair.northward))
        slot = slot + 1 == slots + streams->slot_count ? slots : slot + 1;
    return slot;
}

static bool reserve_slot(hl_streams *streams) {
    hl_context *const context = streams->engine->store.context;
    hl_region old = streams->slots;
    hl_region larger = {0};
    const size_t old_count = streams->slot_count;
    if (10 * streams->solved_count < 7 * old_count)
        return true;
    const size_t count = MAXIMUM(2 * old_count, (size_t)FIRST_SLOTS);
    if (count > INT32_MAX)
        return hl_fail_memory_limit(context);
    if (!hl_region_resize(context, &larger, count * sizeof(hl_solved_pair)))
        return false;
    streams->slots = larger;
    streams->slot_count = count;
    for (size_t index = 0; index < old_count; index++) {
        const hl_solved_pair *const slot = (const hl_solved_pair *)old.start + index;
        if (slot->exponent)
            *slot_for(streams, slot->pair, slot->exponent) = *slot;
    }
    return hl_region_resize(context, &old, 0);
}

/* Joins `count` quads for each square of as many pairs. The quads alternate as the squares do. */
static bool join_pairs(hl_store *store, const hl_quad *quads, size_t count, hl_pair *pairs) {
    hl_square joined[2 * 9];
    if (!hl_store_reserve(store, 2 * count, 0))
        return false;
    hl_store_join_many(store, NULL, quads, 2 * count, joined);
    for (size_t index = 0; index < count; index++)
        pairs[index] = (hl_pair){joined[2 * index], joined[2 * index + 1]};
    return true;
}

/* From a square grid of pairs, `side` wide, joins every two by two. */
static bool join_grid(hl_store *store, const hl_pair *grid, size_t side, hl_pair *joined) {
    hl_quad quads[2 * 9];
    const size_t count = (side - 1) * (side - 1);
    for (size_t index = 0; index < count; index++) {
        const hl_pair *const north = grid + index + index / (side - 1);
        const hl_pair *const south = north + side;
        quads[2 * index] = hl_quad_of(north[0].rest, north[1].rest, south[0].rest, south[1].rest);
        quads[2 * index + 1] = hl_quad_of(north[0].northward, north[1].northward,
                                          south[0].northward, south[1].northward);
    }
    return join_pairs(store, quads, count, joined);
}

static bool split_in_nine(hl_store *store, hl_pair pair, hl_pair parts[9]) {
    const hl_quad rest_children = hl_children(store, pair.rest);
    const hl_quad northward_children = hl_children(store, pair.northward);
    const hl_sixteen rest = hl_grandchildren(store, &rest_children);
    const hl_sixteen northward = hl_grandchildren(store, &northward_children);
    hl_pair grid[16];
    for (size_t index = 0; index < 16; index++)
        grid[index] = (hl_pair){rest.at[index / 4][index % 4], northward.at[index / 4][index % 4]};
    return join_grid(store, grid, 4, parts);
}

static bool take_centres(hl_store *store, hl_pair parts[9]) {
    hl_quad quads[2 * 9];
    for (size_t index = 0; index < LENGTH_OF(quads); index++) {
        const hl_quad children =
            hl_children(store, index % 2 ? parts[index / 2].northward : parts[index / 2].rest);
        quads[index] = hl_inner_grandchildren(store, &children);
    }
    return join_pairs(store, quads, 9, parts);
}

static bool solve_block(hl_engine *engine, hl_pair *pair) {
    uint32_t words[2 * LEAF_SIDE];
    hl_square leaves[2];
    if (!hl_store_reserve(&engine->store, 0, 2))
        return false;
    hl_advance_and_sort(engine, pair->rest, pair->northward, words, words + LEAF_SIDE);
    hl_store_intern_many(&engine->store, NULL, words, 2, leaves);
    *pair = (hl_pair){leaves[0], leaves[1]};
    return true;
}

static bool solve(hl_streams *streams, hl_pair *pair, uint32_t level);

static bool solve_each(hl_streams *streams, hl_pair *pairs, size_t count, uint32_t level) {
    for (size_t index = 0; index < count; index++) {
        __builtin_prefetch(home_of(streams, pairs[index]));
        hl_prefetch_traffic(&streams->traffic, pairs[index].rest);
        hl_prefetch_traffic(&streams->traffic, pairs[index].northward);
    }
    for (size_t index = 0; index < count; index++)
        if ((pairs[index].rest | pairs[index].northward) && !solve(streams, &pairs[index], level))
            return false;
    return true;
}

static bool solve_halves(hl_streams *streams, hl_pair *pair, uint32_t level) {
    hl_store *const store = &streams->engine->store;
    const bool at_full_speed = level - 2 <= streams->exponent;
    hl_pair first[9];
    hl_pair second[4];
    store->context->partial_work += at_full_speed ? 0 : PAIR_WORK;
    return split_in_nine(store, *pair, first) &&
           (at_full_speed ? solve_each(streams, first, 9, level - 1)
                          : take_centres(store, first)) &&
           join_grid(store, first, 3, second) && solve_each(streams, second, 4, level - 1) &&
           join_grid(store, second, 2, pair);
}

/* Northward traffic that is alone changes sides first. */
static bool test_passing(hl_streams *streams, hl_pair *pair, uint32_t level, bool *passes) {
    hl_traffic rest;
    hl_traffic northward;
    *passes = false;
    if (!hl_find_traffic(streams->engine, &streams->traffic, pair->rest, level, &rest))
        return false;
    if (pair->northward == EMPTY && (rest.directions & NORTHWARD)) {
        *pair = (hl_pair){EMPTY, pair->rest};
        *passes = true;
    } else if (rest.directions & SOUTHWARD) {
        if (!hl_find_traffic(streams->engine, &streams->traffic, pair->northward, level,
                             &northward))
            return false;
        *passes = hl_traffic_passes(&streams->traffic, rest, northward);
    }
    return true;
}

/* Replaces the pair by its centre, 2^exponent generations on or as many as its level allows. */
static bool solve(hl_streams *streams, hl_pair *pair, uint32_t level) {
    hl_engine *const engine = streams->engine;
    const uint32_t exponent = MINIMUM(streams->exponent, level - 2);
    bool passes = false;
    if (exponent == level - 2 && level >= LEAST_PASSING_LEVEL &&
        !test_passing(streams, pair, level, &passes))
        return false;
    if (passes)
        return hl_advance_rigid(engine, &streams->traffic, &pair->rest, level) &&
               hl_advance_rigid(engine, &streams->traffic, &pair->northward, level);
    const hl_pair asked = *pair;
    const hl_solved_pair *const known = slot_for(streams, asked, exponent);
    if (known->exponent) {
        *pair = known->result;
        return true;
    }
    if (!(level == BLOCK_LEVEL ? solve_block(engine, pair) : solve_halves(streams, pair, level)) ||
        !reserve_slot(streams))
        return false;
    *slot_for(streams, asked, exponent) = (hl_solved_pair){asked, *pair, exponent};
    streams->solved_count++;
    engine->store.context->tally.pairs_solved++;
    return hl_add_work(engine->store.context, PAIR_WORK);
}

static bool begin_step(hl_streams *streams, uint32_t exponent) {
    if (streams->collections != streams->engine->store.collections)
        forget(streams);
    streams->exponent = exponent;
    return reserve_slot(streams);
}

/* As for a plain step: all that can grow from the cells stays within the result. */
static uint32_t padded_level(uint32_t level, uint32_t exponent) {
    return MAXIMUM(level + 2, exponent + 3);
}

bool hl_streams_can_step(const hl_engine *engine, hl_tree tree, uint32_t exponent) {
    return engine->program.is_life && engine->rule.grid.surface == SURFACE_UNBOUNDED &&
           exponent >= LEAST_STREAM_EXPONENT && padded_level(tree.level, exponent) <= HIGHEST_LEVEL;
}

bool hl_streams_step(hl_streams *streams, uint32_t exponent, hl_tree *whole) {
    hl_store *const store = &streams->engine->store;
    hl_tree rest = streams->rest.tree;
    hl_tree northward = streams->northward.tree;
    const uint32_t level = padded_level(MAXIMUM(rest.level, northward.level), exponent);
    if (!begin_step(streams, exponent) || !hl_tree_expand(store, &rest, level) ||
        !hl_tree_expand(store, &northward, level))
        return false;
    hl_pair pair = {rest.root, northward.root};
    if (!solve(streams, &pair, level))
        return false;
    rest = (hl_tree){pair.rest, level - 1};
    northward = (hl_tree){pair.northward, level - 1};
    if (!hl_tree_shrink(store, &rest) || !hl_tree_shrink(store, &northward))
        return false;
    *whole = rest;
    if (!hl_tree_unite(store, whole, northward))
        return false;
    streams->rest.tree = rest;
    streams->northward.tree = northward;
    return true;
}

/* A live node of SAMPLE_LEVEL, found by a random walk through overlapping parts. */
static bool draw_sample(hl_store *store, hl_tree tree, uint64_t *random, hl_pair *sample) {
    *sample = (hl_pair){tree.root, EMPTY};
    for (uint32_t level = tree.level; level > SAMPLE_LEVEL; level--) {
        hl_pair parts[9];
        if (!split_in_nine(store, *sample, parts))
            return false;
        do {
            *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
            *sample = parts[(*random >> 32) % 9];
        } while (sample->rest == EMPTY);
    }
    return true;
}

/* A short step sorts a sample's gliders. */
bool hl_streams_would_pay(hl_streams *streams, hl_tree tree, bool *pays) {
    uint32_t passing = 0;
    uint32_t failing = 0;
    uint64_t random = 1;
    *pays = false;
    if (tree.level <= SAMPLE_LEVEL || tree.root == EMPTY)
        return true;
    bool ok = begin_step(streams, LEAST_STREAM_EXPONENT);
    for (uint32_t count = 0;
         ok && count < 4 * SAMPLES && passing + failing < SAMPLES && 2 * failing < SAMPLES;
         count++) {
        hl_pair sample;
        bool passes = false;
        ok = draw_sample(&streams->engine->store, tree, &random, &sample) &&
             solve(streams, &sample, SAMPLE_LEVEL) && hl_poll(streams->engine->store.context) &&
             test_passing(streams, &sample, SAMPLE_LEVEL - 1, &passes);
        passing += passes && sample.rest && sample.northward;
        failing += !passes;
    }
    *pays = ok && passing > failing && 2 * passing >= SAMPLES;
    return ok;
}
