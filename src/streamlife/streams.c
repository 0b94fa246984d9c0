#include "streamlife/streams.h"

#include "geometry/tree.h"

enum { SAMPLES = 12, SAMPLE_LEVEL = 10 };

void hl_streams_open(hl_streams *streams, hl_engine *engine) {
    *streams = (hl_streams){.engine = engine, .stepper = {.engine = engine}};
    hl_hold(&engine->store, &streams->rest, EMPTY_TREE);
    hl_hold(&engine->store, &streams->northward, EMPTY_TREE);
}

void hl_streams_reset(hl_streams *streams, hl_tree tree) {
    hl_pair_stepper_clear(&streams->stepper);
    streams->rest.tree = tree;
    streams->northward.tree = EMPTY_TREE;
}

void hl_streams_close(hl_streams *streams) {
    hl_pair_stepper_clear(&streams->stepper);
    hl_release(&streams->engine->store, &streams->rest);
    hl_release(&streams->engine->store, &streams->northward);
}

/* As for a plain step: all that can grow from the cells stays within the result. */
static uint32_t padded_level(uint32_t level, uint32_t exponent) {
    return MAXIMUM(level + 2, exponent + 3);
}

bool hl_streams_can_step(const hl_engine *engine, hl_tree tree, uint32_t exponent) {
    return engine->program.is_life && engine->rule.grid.surface == SURFACE_UNBOUNDED &&
           exponent >= LEAST_STREAM_EXPONENT &&
           padded_level(tree.level, exponent) <= HIGHEST_PAIR_LEVEL;
}

bool hl_streams_step(hl_streams *streams, uint32_t exponent, hl_tree *whole) {
    hl_store *const store = &streams->engine->store;
    hl_tree rest = streams->rest.tree;
    hl_tree northward = streams->northward.tree;
    const uint32_t level = padded_level(MAXIMUM(rest.level, northward.level), exponent);
    if (!hl_tree_expand(store, &rest, level) || !hl_tree_expand(store, &northward, level))
        return false;
    hl_pair pair = {rest.root, northward.root};
    if (!hl_solve_pair(&streams->stepper, &pair, level, exponent))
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
        const hl_quad children = hl_children(store, sample->rest);
        const hl_sixteen grid = hl_grandchildren(store, &children);
        hl_quad part;
        do {
            *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
            const uint32_t choice = (uint32_t)(*random >> 32) % 9;
            part = hl_quad_at(&grid, choice % 3, choice / 3);
        } while (hl_quad_is_empty(&part));
        if (!hl_store_reserve(store, 1, 0))
            return false;
        sample->rest = hl_store_join(store, part);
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
    bool ok = true;
    for (uint32_t count = 0;
         ok && count < 4 * SAMPLES && passing + failing < SAMPLES && 2 * failing < SAMPLES;
         count++) {
        hl_pair sample;
        bool passes = false;
        ok = draw_sample(&streams->engine->store, tree, &random, &sample) &&
             hl_solve_pair(&streams->stepper, &sample, SAMPLE_LEVEL, LEAST_STREAM_EXPONENT) &&
             hl_poll(streams->engine->store.context) &&
             hl_test_passing(&streams->stepper, &sample, SAMPLE_LEVEL - 1, &passes);
        passing += passes && sample.rest && sample.northward;
        failing += !passes;
    }
    *pays = ok && passing > failing && 2 * passing >= SAMPLES;
    return ok;
}
