/* One engine per rule in use, all on one memory budget. */
#ifndef HASHLIFE_STORE_ENGINE_H
#define HASHLIFE_STORE_ENGINE_H

#include "base/number.h"
#include "rulefile/shelf.h"
#include "space/space.h"
#include "store/store.h"

typedef enum hl_algorithm {
    ALGORITHM_AUTO,
    ALGORITHM_HASHLIFE,
    ALGORITHM_TILES,
    ALGORITHM_STREAMS,
    ALGORITHM_GAIT,
    ALGORITHM_FINE /* as a setting only: Hashlife, always on fine trees */
} hl_algorithm;

/* What a caller may override, for all of a universe's engines. */
typedef struct hl_settings {
    const hl_kernel *kernel;
    hl_algorithm algorithm;
} hl_settings;

/* How far a result lies ahead. Usually a node of level k goes 2^(k-2) generations. In a *gait*, one
 * of `level` goes `generations`, which are fewer but over half as many, and each level above twice
 * as far as the one below. Machinery whose period divides the step then stands still. */
typedef struct hl_gait {
    uint32_t level; /* 0 for the usual one */
    uint32_t generations;
} hl_gait;

/* How fine trees have fared (advance/grain.h). */
typedef struct hl_grain {
    bool is_coarse;
    uint32_t losses;
    double balance; /* what has been saved for the next stake, or else lost of this one */
} hl_grain;

/* A store, with the rule that its results hold for. */
typedef struct hl_engine {
    hl_store store;
    hl_rule rule; /* with a reference to its file */
    hl_program program;
    hl_gait gait;
    hl_grain grain;
    uint32_t
        symmetries; /* a bit for each orientation that the rule does not mind; 0 until needed */
    const hl_settings *settings;
    void *spare_stepper; /* its memory, kept because analyses take many small steps */
    hl_litter litter;
    struct hl_engine *next;
} hl_engine;

/* One that belongs to its caller alone. NULL on failure. */
hl_engine *hl_engine_new(hl_context *context, const hl_rule *rule, const hl_settings *settings);
void hl_engine_free(hl_context *context, hl_engine *engine);

typedef struct hl_engines {
    hl_context context;
    hl_settings settings;
    hl_shelf shelf;
    bool collect_always; /* passed on to each new store */
    hl_engine *first;
    hl_space *spaces;
    uint64_t asked_when_tidied; /* litter.h */
} hl_engines;

/* These find or make the rule's own. NULL on failure. */
hl_engine *hl_engine_for(hl_engines *engines, const hl_rule *rule);
hl_space *hl_space_for(hl_engines *engines, const hl_space_rule *rule);

/* Releases all garbage of every engine and space but `spared`, and those that have no roots. */
void hl_engines_release(hl_engines *engines, const void *spared);

/* To be called before work in one of them, so that the others' garbage does not crowd it out. */
void hl_engines_favour(hl_engines *engines, const void *favoured);

/* A pattern at one generation, with all that a file says of it. Not to be moved. */
typedef struct hl_snapshot {
    hl_engine *engine; /* NULL until attached */
    hl_tree tree;      /* shrunk */
    hl_root root;
    hl_solid solid; /* in three dimensions it is open, and there is no engine */
    mpz_t generation;
    hl_text comments;     /* as hashlife_comments() gives them */
    const char *left_out; /* as hashlife_left_out() gives it */
} hl_snapshot;

static inline bool hl_is_solid(const hl_snapshot *snapshot) {
    return snapshot->solid.space != NULL;
}

static inline hl_context *hl_context_of(const hl_snapshot *snapshot) {
    return hl_is_solid(snapshot) ? snapshot->solid.space->context : snapshot->engine->store.context;
}

void hl_snapshot_init(hl_snapshot *snapshot);

/* Makes the snapshot's tree a root in the engine's store. */
void hl_snapshot_attach(hl_snapshot *snapshot, hl_engine *engine);

void hl_snapshot_clear(hl_context *context, hl_snapshot *snapshot);

#endif
