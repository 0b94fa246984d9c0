/* Listing a tree's cells in reading order. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_SCAN_H
#define HASHLIFE_ENGINE_GEOMETRY_SCAN_H

#include "engine/store/store.h"

/* The width of such a tree fits in 63 bits. */
enum { MAXIMUM_SCAN_LEVEL = 62 };

/* Calls back with each maximal run of one live state. The time goes by the number of runs, however
 * long they are. If the callback returns false, so does this, and records nothing. */
bool hl_scan(hl_store *store, hl_tree tree, hashlife_run_callback callback, void *data);

#endif
