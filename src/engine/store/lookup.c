/* Finding or making the canonical square. Most of the engine's time is spent here, waiting for
 * memory, so look-ups go in passes: hash and prefetch the buckets, guess and prefetch the items,
 * then compare. */
#include "base/team.h"
#include "engine/store/store.h"

#define SPECIALIZED static inline __attribute__((always_inline))

/* A smaller table is rebuilt by one thread. */
enum { LEAST_SHARED_REBUILD = 1 << 15 };

/* How many look-ups each pass stays behind the one before it: about one wait for memory. */
enum { LAG = 32 };

uint64_t hl_leaf_hash(const hl_store *store, const uint32_t *words) {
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

/* What to find in a pool. A node's key is its children, and a leaf's the whole of it. */
typedef struct search {
    hl_pool *pool;
    hl_index_range *range; /* NULL if no other thread is at work */
    uint32_t lot_size;
    size_t item_size, key_size;
} search;

SPECIALIZED bool has_key(search in, uint32_t index, const void *key) {
    return memcmp((char *)in.pool->items.start + index * in.item_size, key, in.key_size) == 0;
}

/* Writes the item at the next free index, which stays free until it is entered in the table. */
SPECIALIZED uint32_t draft(search in, const void *key) {
    if (in.range && in.range->next == in.range->end) {
        in.range->next = __atomic_fetch_add(&in.pool->count, in.lot_size, __ATOMIC_RELAXED);
        in.range->end = in.range->next + in.lot_size;
    }
    const uint32_t index = in.range ? in.range->next : in.pool->count;
    CHECK(index < in.pool->capacity);
    char *const item = (char *)in.pool->items.start + index * in.item_size;
    const hl_square unsolved = UNSOLVED;
    memcpy(item, key, in.key_size);
    if (in.item_size > in.key_size)
        memcpy(item + in.key_size, &unsolved, sizeof unsolved);
    return index;
}

/* The index of the item with the key, which is added if new. The key is not all zero. */
SPECIALIZED uint32_t find_or_add(search in, const void *key, hl_place place) {
    const hl_table *const table = &in.pool->table;
    const uint8_t tag = place.tag;
    for (hl_bucket *bucket = place.home;; bucket = hl_table_next(table, bucket)) {
        hl_slots slots = hl_bucket_scan(bucket, tag);
        for (; slots.matching; slots.matching &= slots.matching - 1) {
            const uint32_t index = hl_bucket_index(bucket, (uint32_t)__builtin_ctz(slots.matching));
            if (has_key(in, index, key))
                return index;
        }
        for (; slots.untagged; slots.untagged &= slots.untagged - 1) {
            const uint32_t rival = hl_bucket_claim(bucket, (uint32_t)__builtin_ctz(slots.untagged),
                                                   tag, draft(in, key), in.range != NULL);
            if (!rival)
                return in.range ? in.range->next++ : in.pool->count++;
            if (has_key(in, rival, key))
                return rival;
        }
    }
}

SPECIALIZED hl_square join_at(hl_store *store, hl_index_range *range, const hl_quad *children,
                              hl_place place) {
    const search in = {&store->nodes, range, RESERVED_NODES, sizeof(hl_node), sizeof *children};
    return hl_quad_is_empty(children) ? EMPTY : find_or_add(in, children, place);
}

hl_square hl_store_join(hl_store *store, hl_quad children) {
    const uint64_t hash = hl_quad_hash(store->node_hash_keys, &children);
    return join_at(store, NULL, &children, hl_table_locate(&store->nodes.table, hash));
}

hl_square hl_store_find(const hl_store *store, hl_quad children) {
    const hl_table *const table = &store->nodes.table;
    const hl_place place = hl_table_locate(table, hl_quad_hash(store->node_hash_keys, &children));
    for (hl_bucket *bucket = place.home;; bucket = hl_table_next(table, bucket)) {
        hl_slots slots = hl_bucket_scan(bucket, place.tag);
        for (; slots.matching; slots.matching &= slots.matching - 1) {
            const hl_square node = hl_bucket_index(bucket, (uint32_t)__builtin_ctz(slots.matching));
            if (hl_quad_equal(&hl_store_nodes(store)[node].children, &children))
                return node;
        }
        if (slots.untagged)
            return EMPTY;
    }
}

typedef struct joining {
    hl_table table;
    hl_hash_keys keys;
    const hl_node *all;
    const hl_quad *children;
    hl_square *nodes;
    hl_place *places;
    uint16_t *wrong; /* the end of the list of wrong guesses */
} joining;

SPECIALIZED void locate_node(const joining *work, size_t index) {
    work->places[index] =
        hl_table_locate(&work->table, hl_quad_hash(work->keys, &work->children[index]));
}

/* No guess means node 0, which is right for four empty children. */
SPECIALIZED void guess_node(const joining *work, size_t index) {
    const hl_square guess = hl_table_guess(work->places[index]);
    work->nodes[index] = guess;
    __builtin_prefetch(&work->all[guess]);
    __builtin_prefetch(&work->all[guess].result);
}

SPECIALIZED void check_guess(joining *work, size_t index) {
    *work->wrong = (uint16_t)index;
    work->wrong += !hl_quad_equal(&work->all[work->nodes[index]].children, &work->children[index]);
}

/* The passes run together, so that each computes while the others wait. */
void hl_store_join_many(hl_store *store, hl_reservation *reservation, const hl_quad *children,
                        size_t count, hl_square *nodes) {
    CHECK(count <= JOIN_BATCH && store->nodes.table.bucket_count);
    hl_place places[JOIN_BATCH];
    uint16_t wrong[JOIN_BATCH];
    joining work = {store->nodes.table,
                    store->node_hash_keys,
                    hl_store_nodes(store),
                    children,
                    nodes,
                    places,
                    wrong};
    const size_t lag = LAG;
    size_t checked = 0;
    for (size_t index = 0; index < MINIMUM(count, 2 * lag); index++)
        locate_node(&work, index);
    for (size_t index = 0; index < MINIMUM(count, lag); index++)
        guess_node(&work, index);
    for (; checked + 2 * lag < count; checked++) {
        locate_node(&work, checked + 2 * lag);
        guess_node(&work, checked + lag);
        check_guess(&work, checked);
    }
    for (size_t index = checked + lag; index < count; index++)
        guess_node(&work, index);
    for (; checked < count; checked++)
        check_guess(&work, checked);
    for (const uint16_t *next = wrong; next < work.wrong; next++)
        nodes[*next] = reservation
                           ? join_at(store, &reservation->nodes, &children[*next], places[*next])
                           : join_at(store, NULL, &children[*next], places[*next]);
}

static hl_place locate_leaf(const hl_store *store, const uint32_t *words) {
    return hl_table_locate(&store->leaves.table, hl_leaf_hash(store, words));
}

static hl_square intern_at(hl_store *store, hl_index_range *range, const uint32_t *words,
                           hl_place place) {
    const size_t size = store->leaves.item_size;
    const search in = {&store->leaves, range, RESERVED_LEAVES, size, size};
    return has_key(in, 0, words) ? EMPTY : FIRST_LEAF + find_or_add(in, words, place);
}

hl_square hl_store_intern(hl_store *store, const uint32_t *words) {
    return intern_at(store, NULL, words, locate_leaf(store, words));
}

void hl_store_intern_many(hl_store *store, hl_reservation *reservation, const uint32_t *words,
                          size_t count, hl_square *leaves) {
    const size_t stride = (size_t)store->planes * LEAF_SIDE;
    CHECK(count <= LEAF_BATCH && store->leaves.table.bucket_count);
    hl_place places[LEAF_BATCH];
    for (size_t index = 0; index < count; index++)
        places[index] = locate_leaf(store, words + index * stride);
    for (size_t index = 0; index < count; index++) {
        const uint32_t *const guess = hl_leaf_at(store, hl_table_guess(places[index]));
        __builtin_prefetch(guess);
        __builtin_prefetch(guess + LEAF_SIDE / 2);
    }
    for (size_t index = 0; index < count; index++)
        leaves[index] = intern_at(store, reservation ? &reservation->leaves : NULL,
                                  words + index * stride, places[index]);
}

void hl_store_close_reservation(hl_store *store, hl_reservation *reservation) {
    for (; reservation->nodes.next < reservation->nodes.end; reservation->nodes.next++)
        hl_store_nodes(store)[reservation->nodes.next] = (hl_node){.result = UNSOLVED};
    for (; reservation->leaves.next < reservation->leaves.end; reservation->leaves.next++)
        memset(hl_leaf_at(store, reservation->leaves.next), 0, store->leaves.item_size);
}

typedef struct rebuilding {
    const hl_store *store;
    hl_pool *pool;
} rebuilding;

static inline uint64_t item_hash(const rebuilding *work, uint32_t index) {
    const hl_store *const store = work->store;
    return work->pool == &store->nodes
               ? hl_quad_hash(store->node_hash_keys, &hl_store_nodes(store)[index].children)
               : hl_leaf_hash(store, hl_leaf_at(store, index));
}

static bool is_hole(const rebuilding *work, uint32_t index) {
    const size_t size = work->pool->item_size;
    const size_t key_size = work->pool == &work->store->nodes ? sizeof(hl_quad) : size;
    return has_key((search){work->pool, NULL, 0, size, key_size}, index, work->pool->items.start);
}

static void clear_buckets(void *data, hl_member member) {
    const hl_table table = ((const rebuilding *)data)->pool->table;
    const hl_range share = hl_share_of(member, 0, (size_t)table.bucket_count);
    memset(table.buckets + share.begin, 0, (share.end - share.begin) * sizeof(hl_bucket));
}

static void enter_items(void *data, hl_member member) {
    enum { AHEAD = 32 };
    const rebuilding work = *(const rebuilding *)data;
    const hl_table table = work.pool->table;
    const hl_range share = hl_share_of(member, 1, work.pool->count);
    const uint64_t hole_hash = item_hash(&work, 0);
    uint64_t hashes[AHEAD] = {0};
    for (uint32_t index = (uint32_t)share.begin; index < share.end + AHEAD; index++) {
        uint64_t *const hash = &hashes[index % AHEAD];
        if (index >= share.begin + AHEAD && (*hash != hole_hash || !is_hole(&work, index - AHEAD)))
            hl_table_add(&table, *hash, index - AHEAD, member.count > 1);
        if (index < share.end) {
            *hash = item_hash(&work, index);
            __builtin_prefetch(hl_table_home(&table, *hash), 1);
        }
    }
}

static void rebuild_table(const hl_store *store, hl_pool *pool) {
    if (pool->table.bucket_count)
        return;
    pool->table.bucket_count = (pool->capacity - 1) / BUCKET_LOAD + 1;
    rebuilding work = {store, pool};
    const uint32_t members = hl_team_size_for(store->context, pool->count, LEAST_SHARED_REBUILD);
    hl_team_run(store->context, members, clear_buckets, &work);
    hl_team_run(store->context, members, enter_items, &work);
}

void hl_store_rebuild_tables(hl_store *store) {
    rebuild_table(store, &store->nodes);
    rebuild_table(store, &store->leaves);
}
