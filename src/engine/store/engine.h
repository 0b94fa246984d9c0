/* A store, with the rule that its results hold for. */
#ifndef HASHLIFE_ENGINE_STORE_ENGINE_H
#define HASHLIFE_ENGINE_STORE_ENGINE_H

#include "base/number.h"
#include "engine/store/store.h"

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

/* How fine trees have fared (engine/advance/grain.h). */
typedef struct hl_grain {
    bool is_coarse;
    uint32_t losses;
    double balance; /* what has been saved for the next stake, or else lost of this one */
} hl_grain;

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

#endif
