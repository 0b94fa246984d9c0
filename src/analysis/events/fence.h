/* Whether a pattern stays within a window for a span of time. */
#ifndef HASHLIFE_ANALYSIS_EVENTS_FENCE_H
#define HASHLIFE_ANALYSIS_EVENTS_FENCE_H

#include "analysis/events/range.h"

/* All that lies beyond one edge. */
typedef struct hl_outside {
    hl_window edges;
    hl_histories histories;
    hl_ranges ranges;
} hl_outside;

/* Not to be moved. */
typedef struct hl_fence {
    hl_engine *engine;
    const hl_box *window; /* NULL holds everything */
    hl_outside sides[4];
} hl_fence;

void hl_fence_init(hl_fence *fence, hl_engine *engine, const hl_box *window);
void hl_fence_forget(hl_fence *fence);
void hl_fence_clear(hl_fence *fence);

/* For the 2^length_log generations from the tree's on. A short span may be denied though it holds.
 * Does not collect. */
bool hl_fence_holds(hl_fence *fence, hl_tree tree, uint32_t length_log, bool *holds);

#endif
