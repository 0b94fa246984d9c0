/* The garbage collector.
 *
 * A collection slides the survivors together, in order, and so renames them. Across a call to any
 * function here, a square's name stays valid only where a root (store.h) points to it. A node keeps
 * its result exactly if the result survives too. Collecting needs no memory and cannot fail. */
#ifndef HASHLIFE_ENGINE_STORE_COLLECT_H
#define HASHLIFE_ENGINE_STORE_COLLECT_H

#include "engine/store/store.h"

/* Keeps what the roots need, then the newest results until the survivors fill `keep_bytes`. */
void hl_collect(hl_store *store, uint64_t keep_bytes);

void hl_store_shed(hl_store *store);

/* Keeps only what the roots need, and gives the rest back to the budget. */
void hl_collect_everything(hl_store *store);

bool hl_make_room_slowly(hl_store *store, size_t nodes, size_t leaves);

/* Reserves room, collecting if the limit requires it. */
static inline bool hl_make_room(hl_store *store, size_t nodes, size_t leaves) {
    return (hl_store_has_room(store, nodes, leaves) && !store->collect_always) ||
           hl_make_room_slowly(store, nodes, leaves);
}

/* For work that cannot collect while it runs: after it has failed, whether the cause was memory. If
 * so, the failure is cleared and all garbage released, and it is worth one more attempt. */
bool hl_recover(hl_store *store);

/* Evaluates `attempt`, whose operands must be roots, a second time if hl_recover() helps. */
#define WITH_RECOVERY(store, attempt)                                                     \
    (((store)->collect_always && !(store)->is_pinned ? hl_collect((store), 0) : (void)0), \
     (attempt) || (hl_recover(store) && (attempt)))

#endif
