/* Finding or making the canonical square. Most of the engine's time is spent here, waiting for
 * memory, so look-ups go in passes: hash and prefetch the buckets, guess and prefetch the items,
 * then compare. */
#include "engine/store.h"

static uint64_t leaf_hash(const hl_store *store, const uint32_t *words) {
    /* The NH family: a sum of products of keyed words. */
    const uint32_t *const keys = store->leaf_hash_keys;
    uint64_t hash = 0;
    for (uint32_t plane = 0; plane < store->planes; plane++, words += LEAF_SIDE) {
        for (uint32_t row = 0; row < LEAF_SIDE / 2; row++) {
            const uint32_t other = row + LEAF_SIDE / 2;
            hash += (uint64_t)(words[row] + keys[row]) * (words[other] + keys[other]);
        }
        hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    }
    return hash;
}

/* The index of the item that starts with `key`, which is added if new. The key is not all zero. */
static inline uint32_t find_or_add(hl_pool *pool, size_t item_size, const void *key,
                                   size_t key_size, uint64_t hash) {
    char *const items = pool->items.start;
    hl_bucket *bucket = hl_table_home(&pool->table, hash);
    for (;; bucket = hl_table_next(&pool->table, bucket)) {
        for (uint32_t slots = hl_bucket_matches(bucket, hash); slots; slots &= slots - 1) {
            const uint32_t index = bucket->indices[__builtin_ctz(slots)];
            if (memcmp(items + index * item_size, key, key_size) == 0)
                return index;
        }
        if (bucket->count < BUCKET_SLOTS)
            break;
    }
    const uint32_t index = pool->count++;
    hl_table_add(&pool->table, bucket, hash, index);
    memcpy(items + index * item_size, key, key_size);
    return index;
}

static inline hl_square join_hashed(hl_store *store, const hl_quad *children, uint64_t hash) {
    if (hl_quad_is_empty(children))
        return EMPTY;
    const uint32_t fresh = store->nodes.count;
    const hl_square node =
        find_or_add(&store->nodes, sizeof(hl_node), children, sizeof *children, hash);
    if (node == fresh)
        hl_store_nodes(store)[node].result = UNSOLVED;
    return node;
}

hl_square hl_store_join(hl_store *store, hl_quad children) {
    return join_hashed(store, &children, hl_quad_hash(&children));
}

void hl_store_join_many(hl_store *store, const hl_quad *children, size_t count, hl_square *nodes) {
    const hl_table table = store->nodes.table;
    const hl_node *const all = hl_store_nodes(store);
    uint64_t hashes[JOIN_BATCH];
    for (size_t index = 0; index < count; index++) {
        hashes[index] = hl_quad_hash(&children[index]);
        __builtin_prefetch(hl_table_home(&table, hashes[index]));
    }
    for (size_t index = 0; index < count; index++) {
        const hl_square guess = hl_table_guess(&table, hashes[index]);
        nodes[index] = guess;
        __builtin_prefetch(&all[guess]);
        __builtin_prefetch(&all[guess].result);
    }
    /* No guess means node 0, which is right for four empty children. */
    uint16_t wrong[JOIN_BATCH];
    size_t wrong_count = 0;
    for (size_t index = 0; index < count; index++) {
        wrong[wrong_count] = (uint16_t)index;
        wrong_count += !hl_quad_equal(&all[nodes[index]].children, &children[index]);
    }
    for (size_t position = 0; position < wrong_count; position++) {
        const size_t index = wrong[position];
        nodes[index] = join_hashed(store, &children[index], hashes[index]);
    }
}

static hl_square intern_hashed(hl_store *store, const uint32_t *words, uint64_t hash) {
    const size_t size = store->leaves.item_size;
    if (memcmp(words, hl_leaf_words(store, EMPTY), size) == 0)
        return EMPTY;
    return FIRST_LEAF + find_or_add(&store->leaves, size, words, size, hash);
}

hl_square hl_store_intern(hl_store *store, const uint32_t *words) {
    return intern_hashed(store, words, leaf_hash(store, words));
}

void hl_store_intern_many(hl_store *store, const uint32_t *words, size_t count, hl_square *leaves) {
    const hl_table table = store->leaves.table;
    const size_t stride = (size_t)store->planes * LEAF_SIDE;
    uint64_t hashes[LEAF_BATCH];
    for (size_t index = 0; index < count; index++) {
        hashes[index] = leaf_hash(store, words + index * stride);
        __builtin_prefetch(hl_table_home(&table, hashes[index]));
    }
    for (size_t index = 0; index < count; index++) {
        const uint32_t *const guess = hl_leaf_at(store, hl_table_guess(&table, hashes[index]));
        __builtin_prefetch(guess);
        __builtin_prefetch(guess + LEAF_SIDE / 2);
    }
    for (size_t index = 0; index < count; index++)
        leaves[index] = intern_hashed(store, words + index * stride, hashes[index]);
}

static inline uint64_t item_hash(const hl_store *store, const hl_pool *pool, uint32_t index) {
    return pool == &store->nodes ? hl_quad_hash(&hl_store_nodes(store)[index].children)
                                 : leaf_hash(store, hl_leaf_at(store, index));
}

static void rebuild_table(const hl_store *store, hl_pool *pool) {
    enum { AHEAD = 32 };
    if (pool->table.bucket_count)
        return;
    pool->table.bucket_count = (pool->capacity - 1) / BUCKET_LOAD + 1;
    const hl_table table = pool->table;
    const uint32_t count = pool->count;
    memset(table.buckets, 0, table.bucket_count * sizeof(hl_bucket));
    uint64_t hashes[AHEAD] = {0};
    for (uint32_t index = 1; index < count + AHEAD; index++) {
        uint64_t *const hash = &hashes[index % AHEAD];
        if (index > AHEAD)
            hl_table_add(&table, hl_table_home(&table, *hash), *hash, index - AHEAD);
        if (index < count) {
            *hash = item_hash(store, pool, index);
            __builtin_prefetch(hl_table_home(&table, *hash), 1);
        }
    }
}

void hl_store_rebuild_tables(hl_store *store) {
    rebuild_table(store, &store->nodes);
    rebuild_table(store, &store->leaves);
}
