/* The store holds what was worked on, so a random node is a sample of the work. */
#ifndef HASHLIFE_ENGINE_STORE_SAMPLE_H
#define HASHLIFE_ENGINE_STORE_SAMPLE_H

#include "engine/store/store.h"

/* A solved square of this level among about the `newest` nodes, or EMPTY if such are too rare. It
 * advances `random`. */
hl_square hl_sample_node(const hl_store *store, uint32_t level, uint64_t newest, uint64_t *random);

#endif
