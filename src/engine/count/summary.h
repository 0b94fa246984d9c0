/* A tree's population and bounds, as the texts that the API hands out. */
#ifndef HASHLIFE_ENGINE_COUNT_SUMMARY_H
#define HASHLIFE_ENGINE_COUNT_SUMMARY_H

#include "engine/geometry/tree.h"
#include "engine/store/engine.h"
#include "engine3d/measure.h"

enum { SUMMARY_POPULATION = 1, SUMMARY_BOUNDS = 2, SUMMARY_STATES = 4 };

/* Takes a registered tree. May collect. */
bool hl_population_of(hl_engine *engine, const hl_tree *tree, mpz_t population);

/* All zero is a summary of nothing yet. */
typedef struct hl_summary {
    uint32_t known;
    char *population;
    char *bounds_texts[6];
    hashlife_rectangle bounds;
    hashlife_cuboid cuboid; /* of a solid */
    char **states;
    uint32_t state_count;
} hl_summary;

/* Adds what is wanted and not yet known. The tree's root must be registered. May collect. */
bool hl_summarize(hl_engine *engine, const hl_tree *tree, uint32_t wanted, hl_summary *summary);

/* The same for a solid, of which all is known at once. */
bool hl_summarize_solid(const hl_solid *solid, hl_summary *summary);

bool hl_summary_set_cuboid(hl_context *context, const hl_measures *measures, hl_summary *summary);

/* Spoils the box. */
bool hl_summary_set_bounds(hl_context *context, hl_box *box, hl_summary *summary);

void hl_summary_clear(hl_context *context, hl_summary *summary);

static inline const hashlife_rectangle *hl_summary_bounds(const hl_summary *summary) {
    return summary->bounds.height ? &summary->bounds : NULL;
}

#endif
