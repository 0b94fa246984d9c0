/* Arrays of distinct items, each with its table. They come in pairs, of nodes and leaves, which
 * share what the memory budget leaves. */
#ifndef HASHLIFE_BASE_POOL_H
#define HASHLIFE_BASE_POOL_H

#include "base/memory.h"
#include "base/region.h"
#include "base/unique_table.h"

/* Items in about the order of creation. Item 0 is the empty one. Any other that is all zero is a
 * hole, left by a thread, and is not in the table. */
typedef struct hl_pool {
    hl_region items;
    hl_region buckets;
    hl_table table; /* without buckets after a resize, until the owner has rebuilt it */
    size_t item_size;
    size_t touched; /* bytes of the items known to have their pages */
    uint32_t count, capacity, largest_capacity;
} hl_pool;

static inline uint64_t hl_table_bytes(uint64_t capacity) {
    return (capacity / BUCKET_LOAD + 1) * sizeof(hl_bucket);
}

/* What the pool would occupy with this many items. */
static inline uint64_t hl_pool_bytes(const hl_pool *pool, uint64_t count) {
    return count * pool->item_size + hl_table_bytes(count);
}

void hl_pool_free(hl_context *context, hl_pool *pool);

/* What the two may occupy, given the limit and what else is allocated. */
uint64_t hl_pools_allowance(const hl_context *context, const hl_pool *nodes, const hl_pool *leaves);

/* On failure a pool keeps its capacity. Shrinking cannot fail. */
bool hl_pools_resize(hl_context *context, hl_pool *nodes, uint64_t node_capacity, hl_pool *leaves,
                     uint64_t leaf_capacity);

enum { SPARE_SHARE = 16 };

/* Makes room for so many more. Fails unless a further 1/SPARE_SHARE of everything would fit too,
 * so that the work of resizing is not soon repeated. */
bool hl_pools_grow(hl_context *context, hl_pool *nodes, size_t more_nodes, hl_pool *leaves,
                   size_t more_leaves);

/* What small calls and finished curves have left in some pools (engine/universe/leftovers.h). In
 * bytes. */
typedef struct hl_leftovers {
    uint64_t bytes, largest_call;
    uint64_t seen; /* in use after the latest call */
} hl_leftovers;

#endif
