#include "engine/universe/leftovers.h"

#include "engine/store/collect.h"
#include "engine3d/collect.h"

enum {
    LEAST_LEFTOVERS = 16 * 1024 * 1024,
    /* The most bytes that a small call makes. */
    SMALL_CALL = 1024 * 1024,
    /* So many calls may build on each other, as when a machine is run step by step. */
    CALLS_KEPT = 128,
    MOST_IDLE_ENGINES = 16
};

static bool is_due(const hl_leftovers *leftovers, uint64_t bytes) {
    return leftovers->bytes >= MAXIMUM(MAXIMUM(bytes / 2, CALLS_KEPT * leftovers->largest_call),
                                       (uint64_t)LEAST_LEFTOVERS);
}

void hl_sweep_leftovers(hl_engine *engine) {
    const uint64_t bytes = hl_store_bytes_in_use(&engine->store);
    if (!is_due(&engine->leftovers, bytes))
        return;
    hl_collect(&engine->store, bytes - MINIMUM(bytes, engine->leftovers.bytes));
    engine->leftovers = (hl_leftovers){.seen = hl_store_bytes_in_use(&engine->store)};
}

static void note_call(hl_leftovers *leftovers, uint64_t bytes, bool has_advanced) {
    const uint64_t made = bytes - MINIMUM(bytes, leftovers->seen);
    if (made <= SMALL_CALL || !has_advanced)
        leftovers->bytes += made;
    if (made <= SMALL_CALL && has_advanced)
        leftovers->largest_call = MAXIMUM(leftovers->largest_call, made);
    leftovers->seen = bytes;
}

void hl_engines_tidy(hl_engines *engines) {
    const uint64_t asked = engines->context.progress.statistics.nodes_asked;
    const bool has_advanced = asked != engines->asked_when_tidied;
    engines->asked_when_tidied = asked;
    uint32_t idle = 0;
    for (hl_engine *engine = engines->first; engine; engine = engine->next) {
        idle += !engine->store.roots;
        note_call(&engine->leftovers, hl_store_bytes_in_use(&engine->store), has_advanced);
        hl_sweep_leftovers(engine);
    }
    for (hl_space *space = engines->spaces; space; space = space->next) {
        idle += !space->solids;
        note_call(&space->leftovers, hl_space_bytes_in_use(space), has_advanced);
        if (is_due(&space->leftovers, space->leftovers.seen)) {
            hl_space_release(space);
            space->leftovers = (hl_leftovers){.seen = hl_space_bytes_in_use(space)};
        }
    }
    if (idle > MOST_IDLE_ENGINES)
        hl_engines_release(engines, NULL);
}
