#include "base/pool.h"

enum {
    /* This fraction of the limit is left for the stacks and lists of running operations. */
    WORKING_SHARE = 16,
    /* Four regions are each rounded up. */
    ROUNDING = 4 * REGION_UNIT
};

static bool resize(hl_context *context, hl_pool *pool, uint64_t capacity) {
    capacity = MINIMUM(capacity, pool->largest_capacity);
    CHECK(capacity >= pool->count);
    const size_t old_size = pool->items.size;
    if (!hl_region_resize(context, &pool->items, capacity * pool->item_size))
        return false;
    if (!hl_region_resize(context, &pool->buckets, hl_table_bytes(capacity - 1))) {
        hl_region_resize(context, &pool->items, old_size);
        return false;
    }
    pool->capacity = (uint32_t)capacity;
    pool->touched = MINIMUM(pool->touched, pool->items.size);
    pool->table = (hl_table){pool->buckets.start, 0};
    return true;
}

void hl_pool_free(hl_context *context, hl_pool *pool) {
    hl_region_resize(context, &pool->items, 0);
    hl_region_resize(context, &pool->buckets, 0);
}

uint64_t hl_pools_allowance(const hl_context *context, const hl_pool *nodes,
                            const hl_pool *leaves) {
    const uint64_t available = (uint64_t)hl_memory_left(context) + nodes->items.size +
                               nodes->buckets.size + leaves->items.size + leaves->buckets.size;
    const uint64_t set_aside = context->budget.memory_limit / WORKING_SHARE + ROUNDING;
    return available - MINIMUM(available, set_aside);
}

/* Shrinks first, so that the other pool can take the room. */
bool hl_pools_resize(hl_context *context, hl_pool *nodes, uint64_t node_capacity, hl_pool *leaves,
                     uint64_t leaf_capacity) {
    hl_pool *const pools[] = {nodes, leaves};
    const uint64_t capacities[] = {node_capacity, leaf_capacity};
    bool ok = true;
    for (size_t index = 0; index < 2; index++)
        if (capacities[index] < pools[index]->capacity)
            resize(context, pools[index], capacities[index]);
    for (size_t index = 0; ok && index < 2; index++)
        if (capacities[index] > pools[index]->capacity)
            ok = resize(context, pools[index], capacities[index]);
    return ok;
}

static uint64_t doubled_to(uint64_t capacity, uint64_t needed) {
    while (capacity < needed)
        capacity *= 2;
    return capacity;
}

bool hl_pools_grow(hl_context *context, hl_pool *nodes, size_t more_nodes, hl_pool *leaves,
                   size_t more_leaves) {
    const uint64_t needed_nodes = (uint64_t)nodes->count + more_nodes;
    const uint64_t needed_leaves = (uint64_t)leaves->count + more_leaves;
    if (needed_nodes + needed_nodes / SPARE_SHARE > nodes->largest_capacity ||
        needed_leaves + needed_leaves / SPARE_SHARE > leaves->largest_capacity)
        return hl_fail(context, HASHLIFE_ERROR_MEMORY,
                       "out of memory: more nodes are in use than 32-bit names can tell apart");
    const uint64_t allowance = hl_pools_allowance(context, nodes, leaves);
    const uint64_t ample_nodes = doubled_to(nodes->capacity, needed_nodes);
    const uint64_t ample_leaves = doubled_to(leaves->capacity, needed_leaves);
    if (hl_pool_bytes(nodes, ample_nodes) + hl_pool_bytes(leaves, ample_leaves) <= allowance)
        return hl_pools_resize(context, nodes, ample_nodes, leaves, ample_leaves);
    /* Near the limit, the pools share what there is in proportion to their use. */
    const uint64_t needed =
        hl_pool_bytes(nodes, needed_nodes) + hl_pool_bytes(leaves, needed_leaves);
    if (needed + needed / SPARE_SHARE > allowance)
        return hl_fail_memory_limit(context);
    const double factor = MINIMUM((double)allowance / (double)needed, 2.0);
    return hl_pools_resize(context, nodes, (uint64_t)((double)needed_nodes * factor), leaves,
                           (uint64_t)((double)needed_leaves * factor));
}
