#include "engine/universe/engines.h"

#include <string.h>

#include "engine/store/collect.h"
#include "engine3d/collect.h"

/* Other engines keep their results while together they use less than this fraction of the limit. */
enum { IDLE_SHARE = 8 };

static void release_spaces(hl_engines *engines, const void *spared) {
    for (hl_space **link = &engines->spaces; *link;) {
        hl_space *const space = *link;
        if (space != spared && !space->solids) {
            *link = space->next;
            hl_space_free(space);
            continue;
        }
        if (space != spared)
            hl_space_release(space);
        link = &space->next;
    }
}

void hl_engines_release(hl_engines *engines, const void *spared) {
    release_spaces(engines, spared);
    for (hl_engine **link = &engines->first; *link;) {
        hl_engine *const engine = *link;
        if (engine != spared)
            hl_store_shed(&engine->store);
        if (engine != spared && !engine->store.roots) {
            *link = engine->next;
            hl_engine_free(&engines->context, engine);
            continue;
        }
        if (engine != spared)
            hl_collect_everything(&engine->store);
        link = &engine->next;
    }
}

void hl_engines_favour(hl_engines *engines, const void *favoured) {
    uint64_t idle = 0;
    for (const hl_space *space = engines->spaces; space; space = space->next)
        if (space != favoured)
            idle += hl_pool_bytes(&space->nodes, space->nodes.capacity) +
                    hl_pool_bytes(&space->bricks, space->bricks.capacity);
    for (hl_engine *engine = engines->first; engine; engine = engine->next) {
        if (engine == favoured)
            continue;
        hl_store_shed(&engine->store);
        idle += hl_store_bytes(&engine->store, engine->store.nodes.capacity,
                               engine->store.leaves.capacity);
    }
    if (idle > engines->context.budget.memory_limit / IDLE_SHARE)
        hl_engines_release(engines, favoured);
}

hl_engine *hl_engine_for(hl_engines *engines, const hl_rule *rule) {
    hl_context *const context = &engines->context;
    hl_engine *engine = engines->first;
    while (engine && !hl_rule_equal(&engine->rule, rule))
        engine = engine->next;
    hl_engines_favour(engines, engine);
    if (engine)
        return engine;
    engine = hl_engine_new(context, rule, &engines->settings);
    if (!engine)
        return NULL;
    engine->store.collect_always = engines->collect_always;
    engine->next = engines->first;
    engines->first = engine;
    return engine;
}

hl_space *hl_space_for(hl_engines *engines, const hl_space_rule *rule) {
    hl_space *space = engines->spaces;
    while (space && strcmp(space->rule.name, rule->name) != 0)
        space = space->next;
    hl_engines_favour(engines, space);
    if (space)
        return space;
    space = hl_space_new(&engines->context, rule);
    if (!space)
        return NULL;
    space->collect_always = engines->collect_always;
    space->next = engines->spaces;
    engines->spaces = space;
    return space;
}
