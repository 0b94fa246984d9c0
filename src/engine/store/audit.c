#include "engine/store/audit.h"

static bool is_stored(const hl_store *store, hl_square square) {
    return square >= FIRST_LITERAL ||
           (square >= FIRST_LEAF ? square - FIRST_LEAF < store->leaves.count
                                 : square < store->nodes.count);
}

static const char *item_at(const hl_pool *pool, uint32_t index) {
    return (const char *)pool->items.start + index * pool->item_size;
}

/* Whether a search for the item finds it, and no twin first. A hole is not sought. */
static bool is_canonical(const hl_pool *pool, uint32_t index, size_t key_size, uint64_t hash) {
    if (memcmp(item_at(pool, index), item_at(pool, 0), key_size) == 0)
        return true;
    const hl_table *const table = &pool->table;
    for (hl_bucket *bucket = hl_table_home(table, hash);; bucket = hl_table_next(table, bucket)) {
        const hl_slots slots = hl_bucket_scan(bucket, hl_table_tag(hash));
        for (uint32_t rest = slots.matching; rest; rest &= rest - 1) {
            const uint32_t found = hl_bucket_index(bucket, (uint32_t)__builtin_ctz(rest));
            if (memcmp(item_at(pool, found), item_at(pool, index), key_size) == 0)
                return found == index;
        }
        if (slots.untagged)
            return false;
    }
}

static const char *audit_node(const hl_store *store, hl_square name) {
    const hl_node *const node = &hl_store_nodes(store)[name];
    bool has_leaves = false;
    bool has_nodes = false;
    for (uint32_t part = 0; part < 4; part++) {
        const hl_square child = node->children.part[part];
        if (!is_stored(store, child) || child == UNSOLVED)
            return "a child is not in the store";
        has_leaves |= child >= FIRST_LEAF && child < FIRST_LITERAL;
        has_nodes |= child != EMPTY && child < FIRST_LEAF;
    }
    if (has_leaves && has_nodes && node->children.part[SOUTHEAST] != KEY_MARK)
        return "a node's children differ in level";
    if (!is_stored(store, node->result))
        return "a result is not in the store";
    return is_canonical(&store->nodes, name, sizeof(hl_quad),
                        hl_quad_hash(store->node_hash_keys, &node->children))
               ? NULL
               : "a node is missing from the table, or stored twice";
}

static bool is_root_stored(const hl_store *store, const hl_root *root) {
    bool ok = !root->square || is_stored(store, *root->square);
    for (size_t index = 0; ok && root->stack && index < root->stack->count; index++)
        ok = is_stored(store, root->stack->items[index]);
    return ok;
}

const char *hl_store_audit(const hl_store *store) {
    if (store->nodes.count > store->nodes.capacity || store->leaves.count > store->leaves.capacity)
        return "a pool has overflowed";
    if (!hl_quad_is_empty(&hl_store_nodes(store)->children) || hl_store_nodes(store)->result)
        return "the empty square has changed";
    for (const hl_root *root = store->roots; root; root = root->next)
        if (!is_root_stored(store, root))
            return "a root is not in the store";
    for (uint32_t index = 1; index < store->leaves.count; index++)
        if (!is_canonical(&store->leaves, index, store->leaves.item_size,
                          hl_leaf_hash(store, hl_leaf_at(store, index))))
            return "a leaf is missing from the table, or stored twice";
    const char *fault = NULL;
    for (hl_square node = 1; !fault && node < store->nodes.count; node++)
        fault = audit_node(store, node);
    return fault;
}
