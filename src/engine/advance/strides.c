#include "engine/advance/strides.h"

#include "base/machine.h"
#include "engine/advance/tiles.h"
#include "engine/step/step.h"
#include "engine/store/collect.h"

/* Trying may lose this fraction of the time. */
enum { TRIAL_SHARE = 16 };

/* A shorter stride is not worth laying out. */
static const double least_seconds = 0.0005;

/* Returns false with no failure if tiles do not suit. */
static bool stride_by_tiles(hl_engine *engine, hl_tree *tree, uint64_t generations) {
    hl_context *const context = engine->store.context;
    hl_tiles tiles;
    bool ok = hl_tiles_open(&tiles, engine, tree, engine->settings->algorithm == ALGORITHM_AUTO) &&
              tiles.width;
    for (; ok && generations; generations -= TILE_GENERATIONS)
        ok = !tiles.is_at_edge && hl_tiles_step(&tiles);
    ok = ok && WITH_RECOVERY(&engine->store, hl_tiles_to_tree(&tiles, tree));
    hl_tiles_close(&tiles);
    hl_forgive_memory_failure(context);
    return ok;
}

bool hl_take_stride(void *data, hl_tree *tree, hl_jump jump) {
    hl_strides *const strides = data;
    hl_engine *const engine = strides->engine;
    const hl_algorithm algorithm = engine->settings->algorithm;
    const uint64_t length = (uint64_t)hl_number_get(jump.generations);
    if ((algorithm != ALGORITHM_AUTO && algorithm != ALGORITHM_TILES) || tree->root == EMPTY ||
        length % TILE_GENERATIONS || (jump.from_odd && hl_rule_strobes(&engine->rule)))
        return hl_step(engine, tree, jump);
    const double expected = strides->pace * (double)length;
    const bool is_trial =
        strides->allowance >= 0 && (strides->prefers_tiles || expected > least_seconds);
    const double start = hl_seconds_now();
    const bool used_tiles = (algorithm == ALGORITHM_TILES || strides->prefers_tiles != is_trial) &&
                            stride_by_tiles(engine, tree, length);
    if (!used_tiles && (hl_failed(engine->store.context) || !hl_step(engine, tree, jump)))
        return false;
    const double seconds = hl_seconds_now() - start;
    strides->allowance = MINIMUM(strides->allowance, 0) + seconds / TRIAL_SHARE;
    if (is_trial && seconds >= expected) {
        strides->allowance -= MAXIMUM(seconds - expected, expected / 4);
    } else {
        strides->prefers_tiles = used_tiles;
        strides->pace = seconds / (double)length;
        strides->allowance -= is_trial ? seconds / 4 : 0;
    }
    return true;
}
