/* Spans of time in which the goal is known not to be met, by the cells that decide them.
 *
 * Nothing outruns light, so a window's next 2^k generations depend only on what is within 2^k of
 * it. Where those cells recur, so does the answer. Nothing here collects. */
#ifndef HASHLIFE_ANALYSIS_EVENTS_QUIET_H
#define HASHLIFE_ANALYSIS_EVENTS_QUIET_H

#include "base/lists.h"
#include "engine/geometry/tree.h"

/* All zero but for the first two fields is a fresh one. */
typedef struct hl_quiet {
    hl_store *store;
    const hl_box *window;
    uint64_t collections;    /* the store's, when the memo was begun: a collection voids it */
    hl_lists spans;          /* the root of those cells, and k */
    ARRAY(bool) is_finished; /* by span */
    hl_words begun;          /* the spans that the search is in, the shortest last */
} hl_quiet;

/* Tells whether the span from a tree on is quiet. If not, notes that the search goes into it. */
bool hl_quiet_enter(hl_quiet *memo, hl_tree tree, uint32_t length_log, bool *is_quiet);

/* The search has come to the end of each span up to this length, and found nothing. */
void hl_quiet_leave(hl_quiet *memo, uint32_t length_log);

void hl_quiet_forget(hl_quiet *memo);

#endif
