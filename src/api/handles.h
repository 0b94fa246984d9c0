/* What is behind the public handles. */
#ifndef HASHLIFE_API_HANDLES_H
#define HASHLIFE_API_HANDLES_H

#include "engine/engine.h"

struct hashlife_universe {
    hl_engines engines;
    hashlife_pattern *patterns;
    char *checked_number;
};

/* The texts but `generation` are made when first asked for. */
struct hashlife_pattern {
    hashlife_universe *universe;
    hl_snapshot snapshot;
    char *generation;
    char *population;
    char **state_populations; /* by state */
    char *bounds_texts[4];
    hashlife_rectangle bounds;
    hashlife_pattern *prev, *next;
};

/* Every public function that can fail starts with one of these. */
hl_context *hl_enter(hashlife_universe *universe);
hl_context *hl_enter_pattern(hashlife_pattern *pattern);

/* A pattern with a fresh snapshot; NULL on failure. */
hashlife_pattern *hl_pattern_new(hashlife_universe *universe);

/* Hands out the pattern if nothing has failed, and frees it otherwise. Accepts NULL. */
hashlife_status hl_pattern_deliver(hl_context *context, hashlife_pattern *pattern,
                                   hashlife_pattern **result);

#endif
