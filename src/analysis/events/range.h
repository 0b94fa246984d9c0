/* Bounds on the population over a long span of time.
 *
 * A node's *range* holds the population of what it owns (unfold.h) at every generation of its span.
 * Low nodes have it exactly, from their histories. Above them, each half of the time has the sum of
 * four ranges. Those may peak at different times, so ranges only rule things out. */
#ifndef HASHLIFE_ANALYSIS_EVENTS_RANGE_H
#define HASHLIFE_ANALYSIS_EVENTS_RANGE_H

#include "engine/count/history.h"

/* As a power of two. It bounds the depth of the recursion. */
enum { LONGEST_RANGE = 1000 };

/* UINT64_MAX stands for that or more. */
typedef struct hl_extent {
    uint64_t least, most;
} hl_extent;

/* All zero but for the histories is a fresh one. */
typedef struct hl_ranges {
    hl_histories *histories;
    uint64_t collections; /* as the histories have it */
    hl_lists nodes;       /* with their clips */
    ARRAY(hl_extent) extents;
} hl_ranges;

/* For the 2^length_log generations from the tree's on, which are more than a history has. Does not
 * collect. */
bool hl_range_of(hl_ranges *memo, hl_tree tree, uint32_t length_log, hl_extent *range);

void hl_ranges_forget(hl_ranges *memo);

#endif
