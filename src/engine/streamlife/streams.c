/* StreamLife, after Adam P. Goucher: Hashlife on pairs of squares whose union is the pattern.
 *
 * Where two glider streams pass each other, plain Hashlife meets a new node for every two pieces
 * that come side by side. Here the northward gliders are kept in the second square of the pair, and
 * where the two provably cannot touch (lanes.h), each is advanced alone. */
#include "engine/algorithms/algorithm.h"
#include "engine/geometry/tree.h"
#include "engine/step/step.h"
#include "engine/store/collect.h"
#include "engine/store/sample.h"
#include "engine/streamlife/lanes.h"
#include "engine/streamlife/pairs.h"

enum { SAMPLES = 12, SAMPLE_LEVEL = LEAST_PASSING_LEVEL + 1, SORTING_GENERATIONS = 32 };

/* Not to be moved. */
typedef struct hl_streams {
    hl_engine *engine;
    hl_held rest, northward;
} hl_streams;

static bool open_streams(hl_runner *runner) {
    hl_store *const store = &runner->engine->store;
    hl_streams *const streams = runner->state = hl_allocate(store->context, 1, sizeof *streams);
    if (!streams)
        return false;
    runner->unit = BLOCK_GENERATIONS;
    streams->engine = runner->engine;
    hl_hold(store, &streams->rest, runner->cells.tree);
    hl_hold(store, &streams->northward, EMPTY_TREE);
    return true;
}

static void close_streams(hl_runner *runner) {
    hl_store *const store = &runner->engine->store;
    hl_streams *const streams = runner->state;
    if (!streams)
        return;
    hl_release(store, &streams->rest);
    hl_release(store, &streams->northward);
    hl_free(store->context, streams);
}

static bool join_pair(hl_store *store, hl_tree rest, hl_tree northward, uint32_t level,
                      hl_tree *pair) {
    if (!hl_tree_expand(store, &rest, level) || !hl_tree_expand(store, &northward, level) ||
        !hl_store_reserve(store, 1, 0))
        return false;
    *pair =
        (hl_tree){hl_store_join(store, hl_pair_quad((hl_pair){rest.root, northward.root})), level};
    return true;
}

static bool split_pair(hl_streams *streams, hl_tree pair, hl_tree *whole) {
    hl_store *const store = &streams->engine->store;
    hl_tree rest = {hl_children(store, pair.root).part[0], pair.level};
    hl_tree northward = {hl_children(store, pair.root).part[1], pair.level};
    if (!hl_tree_shrink(store, &rest) || !hl_tree_shrink(store, &northward))
        return false;
    *whole = rest;
    if (!hl_tree_unite(store, whole, northward))
        return false;
    streams->rest.tree = rest;
    streams->northward.tree = northward;
    return true;
}

static bool jump_streams(hl_runner *runner, hl_jump jump) {
    hl_streams *const streams = runner->state;
    jump.recursion = &hl_pair_recursion;
    hl_store *const store = &streams->engine->store;
    /* As for a plain step: all that can grow from the cells stays within the result. */
    const uint32_t level =
        MAXIMUM(MAXIMUM(streams->rest.tree.level, streams->northward.tree.level) + 2,
                (uint32_t)mpz_sizeinbase(jump.generations, 2) + 3);
    hl_held pair;
    hl_hold(store, &pair, EMPTY_TREE);
    const bool ok = WITH_RECOVERY(store, join_pair(store, streams->rest.tree,
                                                   streams->northward.tree, level, &pair.tree)) &&
                    hl_step_root(streams->engine, &pair.tree, jump) &&
                    WITH_RECOVERY(store, split_pair(streams, pair.tree, &runner->cells.tree));
    hl_release(store, &pair);
    return ok;
}

/* A short step sorts the sample's gliders. Leaves the pair's two squares in `pair`. */
static bool test_sample(hl_engine *engine, hl_held *sample, hl_pair *pair, bool *passes) {
    hl_store *const store = &engine->store;
    mpz_t length;
    mpz_init_set_ui(length, SORTING_GENERATIONS);
    bool ok = join_pair(store, sample->tree, EMPTY_TREE, SAMPLE_LEVEL, &sample->tree) &&
              hl_step_root(engine, &sample->tree,
                           (hl_jump){.generations = length, .recursion = &hl_pair_recursion});
    mpz_clear(length);
    hl_surveyor work = {engine, store, NULL, 1, 0, UINT64_MAX};
    const hl_quad sorted = hl_children(store, sample->tree.root);
    do {
        *pair = hl_pair_in(&sorted);
        ok = ok && hl_store_reserve(store, 2 * hl_nodes_needed(1), 2 * hl_leaves_needed(1));
    } while (ok && !hl_test_passing(&work, pair, SAMPLE_LEVEL - 1, passes));
    return ok;
}

/* Whether most of the latest work was on streams that pass. */
static hl_promise sample_streams(hl_runner *runner, hl_cost recent) {
    hl_engine *const engine = runner->engine;
    if (!engine->program.is_life)
        return CANNOT_RUN;
    hl_store *const store = &engine->store;
    uint32_t passing = 0;
    uint32_t failing = 0;
    uint64_t random = 1;
    hl_held sample;
    hl_hold(store, &sample, EMPTY_TREE);
    bool ok = true;
    for (uint32_t count = 0;
         ok && count < 3 * SAMPLES && passing < SAMPLES && 3 * failing < SAMPLES; count++) {
        hl_pair pair = {EMPTY, EMPTY};
        bool passes = false;
        sample.tree =
            (hl_tree){hl_sample_node(store, SAMPLE_LEVEL, recent.work, &random), SAMPLE_LEVEL};
        ok = sample.tree.root == EMPTY || test_sample(engine, &sample, &pair, &passes);
        passing += passes && pair.rest && pair.northward;
        failing += !passes;
    }
    hl_release(store, &sample);
    return passing == SAMPLES ? CLEARLY_BEST : UNPROMISING;
}

const hl_algorithm hl_streams_algorithm = {.name = "streamlife",
                                           .warm_up_seconds = 0.1,
                                           .sample = sample_streams,
                                           .open = open_streams,
                                           .close = close_streams,
                                           .jump = jump_streams};
