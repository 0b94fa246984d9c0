/* A check of the whole store, for builds with checks and for tests. */
#ifndef HASHLIFE_ENGINE_STORE_AUDIT_H
#define HASHLIFE_ENGINE_STORE_AUDIT_H

#include "engine/store/store.h"

/* No thread may be at work. Names the first invariant that is broken; NULL if none is. */
const char *hl_store_audit(const hl_store *store);

#endif
