/* The store's life cycle and its share of the memory budget. */
#include "engine/store/store.h"

#include "base/random.h"
#include "base/team.h"

#include <utlist.h>

enum { FIRST_NODES = 8192, FIRST_LEAVES = 512 };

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
    if (!hl_pools_resize(context, &store->nodes, FIRST_NODES, &store->leaves, FIRST_LEAVES))
        return false;
    hl_store_rebuild_tables(store);
    return true;
}

void hl_store_destroy(hl_store *store) {
    CHECK(!store->roots);
    hl_free(store->context, store->asked_again);
    hl_pool_free(store->context, &store->nodes);
    hl_pool_free(store->context, &store->leaves);
}

void hl_store_add_root(hl_store *store, hl_root *root) {
    DL_PREPEND(store->roots, root);
}

void hl_store_remove_root(hl_store *store, hl_root *root) {
    DL_DELETE(store->roots, root);
}

uint64_t hl_store_bytes(const hl_store *store, uint64_t nodes, uint64_t leaves) {
    return hl_pool_bytes(&store->nodes, nodes) + hl_pool_bytes(&store->leaves, leaves);
}

uint64_t hl_store_allowance(const hl_store *store) {
    return hl_pools_allowance(store->context, &store->nodes, &store->leaves);
}

bool hl_store_grow(hl_store *store, size_t nodes, size_t leaves) {
    const bool ok = hl_pools_grow(store->context, &store->nodes, nodes, &store->leaves, leaves);
    hl_store_rebuild_tables(store);
    return ok;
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
    hl_pools_resize(store->context, &store->nodes, MINIMUM(nodes, store->nodes.capacity),
                    &store->leaves, MINIMUM(leaves, store->leaves.capacity));
    hl_store_rebuild_tables(store);
}
