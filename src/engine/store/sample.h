/* The store holds what was worked on, so a random node is a sample of the work. */
#ifndef HASHLIFE_ENGINE_STORE_SAMPLE_H
#define HASHLIFE_ENGINE_STORE_SAMPLE_H

#include "engine/store/store.h"

/* The median level of the solved ones among about the `newest` nodes. */
uint32_t hl_sample_median_level(const hl_store *store, uint64_t newest);

/* A live square of this level by a random descent, or the tree if that is no higher. */
hl_tree hl_sample_tree(const hl_store *store, hl_tree tree, uint32_t level, uint64_t *random);

/* A solved square of this level among about the `newest` nodes, or EMPTY if such are too rare. It
 * advances `random`. */
hl_square hl_sample_node(const hl_store *store, uint32_t level, uint64_t newest, uint64_t *random);

#endif
