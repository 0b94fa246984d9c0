/* The store's life cycle and its share of the memory budget. */
#include "store/store.h"

#include "base/random.h"
#include "base/team.h"

#include <utlist.h>

enum {
    FIRST_NODES = 8192,
    FIRST_LEAVES = 512,
    /* This fraction of the limit is left for the stacks and lists of running operations. */
    WORKING_SHARE = 16,
    /* Four regions are each rounded up. */
    ROUNDING = 4 * REGION_GRAIN
};

static uint64_t table_bytes(uint64_t capacity) {
    return (capacity / BUCKET_LOAD + 1) * sizeof(hl_bucket);
}

/* Leaves the table to be rebuilt. On failure the pool keeps its capacity. */
static bool resize_pool(hl_context *context, hl_pool *pool, uint64_t capacity) {
    capacity = MINIMUM(capacity, pool->largest_capacity);
    CHECK(capacity >= pool->count);
    const size_t old_size = pool->items.size;
    if (!hl_region_resize(context, &pool->items, capacity * pool->item_size))
        return false;
    if (!hl_region_resize(context, &pool->buckets, table_bytes(capacity - 1))) {
        hl_region_resize(context, &pool->items, old_size);
        return false;
    }
    pool->capacity = (uint32_t)capacity;
    pool->touched = MINIMUM(pool->touched, pool->items.size);
    /* A table without buckets is one that awaits rebuilding. */
    pool->table = (hl_table){pool->buckets.start, 0};
    return true;
}

bool hl_store_create(hl_store *store, hl_context *context, uint32_t planes) {
    *store = (hl_store){
        .context = context,
        .planes = planes,
        .node_hash_keys = context->hash_keys,
        .nodes = {.item_size = sizeof(hl_node), .count = 1, .largest_capacity = FIRST_LEAF},
        .leaves = {.item_size = sizeof(uint32_t) * planes * LEAF_SIDE,
                   .count = 1,
                   .largest_capacity = FIRST_LITERAL - FIRST_LEAF}};
    uint64_t state = context->hash_keys.north;
    for (size_t row = 0; row < LEAF_SIDE; row++)
        store->leaf_hash_keys[row] = hl_random(&state);
    if (!resize_pool(context, &store->nodes, FIRST_NODES) ||
        !resize_pool(context, &store->leaves, FIRST_LEAVES))
        return false;
    hl_store_rebuild_tables(store);
    return true;
}

void hl_store_destroy(hl_store *store) {
    CHECK(!store->roots);
    hl_free(store->context, store->asked_again);
    hl_region *const regions[] = {&store->nodes.items, &store->nodes.buckets, &store->leaves.items,
                                  &store->leaves.buckets};
    for (size_t index = 0; index < 4; index++)
        hl_region_resize(store->context, regions[index], 0);
}

void hl_store_add_root(hl_store *store, hl_root *root) {
    DL_PREPEND(store->roots, root);
}

void hl_store_remove_root(hl_store *store, hl_root *root) {
    DL_DELETE(store->roots, root);
}

uint64_t hl_store_bytes(const hl_store *store, uint64_t nodes, uint64_t leaves) {
    return nodes * store->nodes.item_size + table_bytes(nodes) + leaves * store->leaves.item_size +
           table_bytes(leaves);
}

uint64_t hl_store_allowance(const hl_store *store) {
    const uint64_t available = (uint64_t)hl_memory_left(store->context) + store->nodes.items.size +
                               store->nodes.buckets.size + store->leaves.items.size +
                               store->leaves.buckets.size;
    const uint64_t set_aside = store->context->budget.memory_limit / WORKING_SHARE + ROUNDING;
    return available - MINIMUM(available, set_aside);
}

/* Shrinks first, so that the other pool can take the room. */
static bool resize(hl_store *store, uint64_t nodes, uint64_t leaves) {
    hl_pool *const pools[] = {&store->nodes, &store->leaves};
    const uint64_t capacities[] = {nodes, leaves};
    bool ok = true;
    for (size_t index = 0; index < 2; index++)
        if (capacities[index] < pools[index]->capacity)
            resize_pool(store->context, pools[index], capacities[index]);
    for (size_t index = 0; ok && index < 2; index++)
        if (capacities[index] > pools[index]->capacity)
            ok = resize_pool(store->context, pools[index], capacities[index]);
    hl_store_rebuild_tables(store);
    return ok;
}

static uint64_t doubled_to(uint64_t capacity, uint64_t needed) {
    while (capacity < needed)
        capacity *= 2;
    return capacity;
}

bool hl_store_grow(hl_store *store, size_t nodes, size_t leaves) {
    const uint64_t needed_nodes = (uint64_t)store->nodes.count + nodes;
    const uint64_t needed_leaves = (uint64_t)store->leaves.count + leaves;
    if (needed_nodes + needed_nodes / SPARE_SHARE > store->nodes.largest_capacity ||
        needed_leaves + needed_leaves / SPARE_SHARE > store->leaves.largest_capacity)
        return hl_fail(store->context, HASHLIFE_ERROR_MEMORY,
                       "out of memory: more nodes are in use than 32-bit names can tell apart");
    const uint64_t allowance = hl_store_allowance(store);
    const uint64_t more_nodes = doubled_to(store->nodes.capacity, needed_nodes);
    const uint64_t more_leaves = doubled_to(store->leaves.capacity, needed_leaves);
    if (hl_store_bytes(store, more_nodes, more_leaves) <= allowance)
        return resize(store, more_nodes, more_leaves);
    /* Near the limit, the pools share what there is in proportion to their use. */
    const uint64_t needed = hl_store_bytes(store, needed_nodes, needed_leaves);
    if (needed + needed / SPARE_SHARE > allowance)
        return hl_fail_memory_limit(store->context);
    const double factor = MINIMUM((double)allowance / (double)needed, 2.0);
    return resize(store, (uint64_t)((double)needed_nodes * factor),
                  (uint64_t)((double)needed_leaves * factor));
}

static void touch_page(void *data, hl_member member) {
    const hl_pool *const pool = data;
    const size_t offset = pool->touched + (size_t)member.index * HUGE_PAGE;
    if (offset < pool->items.size)
        ((volatile char *)pool->items.start)[offset] = 0;
}

void hl_store_touch_ahead(hl_store *store, uint32_t members, size_t nodes, size_t leaves) {
    hl_pool *const pools[] = {&store->nodes, &store->leaves};
    const size_t coming[] = {nodes, leaves};
    for (size_t index = 0; index < 2; index++) {
        hl_pool *const pool = pools[index];
        const size_t used = pool->count * pool->item_size;
        pool->touched = MAXIMUM(pool->touched, used + -used % HUGE_PAGE);
        if (used >= HUGE_PAGE && used + coming[index] * pool->item_size > pool->touched &&
            pool->touched < pool->items.size) {
            hl_team_run(store->context, members, touch_page, pool);
            pool->touched += (size_t)members * HUGE_PAGE;
        }
    }
}

void hl_store_trim(hl_store *store) {
    const uint32_t nodes = MAXIMUM(store->nodes.count, (uint32_t)FIRST_NODES);
    const uint32_t leaves = MAXIMUM(store->leaves.count, (uint32_t)FIRST_LEAVES);
    resize(store, MINIMUM(nodes, store->nodes.capacity), MINIMUM(leaves, store->leaves.capacity));
}
