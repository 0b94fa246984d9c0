/* One engine per rule in use, all on one memory budget. */
#ifndef HASHLIFE_ENGINE_UNIVERSE_ENGINES_H
#define HASHLIFE_ENGINE_UNIVERSE_ENGINES_H

#include "engine/store/engine.h"
#include "engine3d/space.h"
#include "rules/files/find.h"

typedef struct hl_engines {
    hl_context context;
    hl_settings settings;
    hl_rule_finder finder;
    bool collect_always; /* passed on to each new store */
    hl_engine *first;
    hl_space *spaces;
    uint64_t asked_when_tidied; /* leftovers.h */
} hl_engines;

/* These find or make the rule's own. NULL on failure. */
hl_engine *hl_engine_for(hl_engines *engines, const hl_rule *rule);
hl_space *hl_space_for(hl_engines *engines, const hl_space_rule *rule);

/* Releases all garbage of every engine and space but `spared`, and those that have no roots. */
void hl_engines_release(hl_engines *engines, const void *spared);

/* To be called before work in one of them, so that the others' garbage does not crowd it out. */
void hl_engines_favour(hl_engines *engines, const void *favoured);

#endif
