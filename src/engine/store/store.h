/* The canonical nodes and leaves of one rule.
 *
 * Making a square takes two moves: reserve room, which may fail, then join, which cannot. Reserving
 * may move the arrays, so pointers into the store do not outlive it; names do. Names change only in
 * a collection (collect.h). */
#ifndef HASHLIFE_ENGINE_STORE_STORE_H
#define HASHLIFE_ENGINE_STORE_STORE_H

#include "base/pool.h"
#include "engine/store/node.h"

typedef ARRAY(hl_square) hl_squares;

/* Keeps squares alive, and has the collector update their names. Either pointer may be NULL. */
typedef struct hl_root {
    hl_square *square;
    hl_squares *stack; /* these keep their results too */
    struct hl_root *prev, *next;
} hl_root;

typedef struct hl_store {
    hl_context *context;
    uint32_t planes;
    hl_pool nodes, leaves;
    hl_root *roots;
    /* Unless NULL, frees what was kept only to save time. Called before a full collection. */
    void (*shed)(struct hl_store *store);
    hl_hash_keys node_hash_keys;
    uint32_t leaf_hash_keys[LEAF_SIDE];
    uint64_t collections;
    /* The nodes below `survivors` have outlived the latest collection. A bit for each tells whether
     * its result has been asked for since. */
    uint32_t survivors;
    uint64_t *asked_again;
    bool is_same_step;   /* as at that collection */
    bool is_pinned;      /* for now, run out of memory rather than collect */
    bool collect_always; /* at every opportunity, so that tests make the rare path common */
} hl_store;

/* The most squares that one call may join or intern at once. */
enum { JOIN_BATCH = 1280, LEAF_BATCH = 16 };

/* The store must be destroyed even if this fails. */
bool hl_store_create(hl_store *store, hl_context *context, uint32_t planes);
void hl_store_destroy(hl_store *store);

void hl_store_add_root(hl_store *store, hl_root *root);
void hl_store_remove_root(hl_store *store, hl_root *root);

static inline hl_node *hl_store_nodes(const hl_store *store) {
    return store->nodes.items.start;
}

static inline hl_quad hl_children(const hl_store *store, hl_square node) {
    CHECK(node < store->nodes.capacity);
    return hl_store_nodes(store)[node].children;
}

static inline uint32_t *hl_leaf_at(const hl_store *store, uint32_t index) {
    return (uint32_t *)store->leaves.items.start + (size_t)index * store->planes * LEAF_SIDE;
}

static inline const uint32_t *hl_leaf_words(const hl_store *store, hl_square leaf) {
    CHECK(leaf == EMPTY || leaf - FIRST_LEAF < store->leaves.capacity);
    return hl_leaf_at(store, leaf & ~FIRST_LEAF);
}

static inline void hl_block_words(const hl_store *store, const hl_quad *leaves,
                                  const uint32_t *block[4]) {
    for (uint32_t part = 0; part < 4; part++)
        block[part] = hl_leaf_words(store, leaves->part[part]);
}

static inline bool hl_store_has_room(const hl_store *store, size_t nodes, size_t leaves) {
    return store->nodes.capacity - store->nodes.count >= nodes &&
           store->leaves.capacity - store->leaves.count >= leaves;
}

/* What the store would occupy with this many nodes and leaves. */
uint64_t hl_store_bytes(const hl_store *store, uint64_t nodes, uint64_t leaves);

static inline uint64_t hl_store_bytes_in_use(const hl_store *store) {
    return hl_store_bytes(store, store->nodes.count, store->leaves.count);
}

/* What the store may occupy, given the limit and what else is allocated. */
uint64_t hl_store_allowance(const hl_store *store);

/* Makes room without collecting, as hl_pools_grow() does. */
bool hl_store_grow(hl_store *store, size_t nodes, size_t leaves);

static inline bool hl_store_reserve(hl_store *store, size_t nodes, size_t leaves) {
    return hl_store_has_room(store, nodes, leaves) || hl_store_grow(store, nodes, leaves);
}

/* Has the team touch the pages that the next items will fill. A huge page takes long to arrive,
 * and members that met it in the course of a step would all wait for the same one. */
void hl_store_touch_ahead(hl_store *store, uint32_t members, size_t nodes, size_t leaves);

/* Gives back unused room. */
void hl_store_trim(hl_store *store);

/* Fills afresh, from the items, each table whose bucket_count is 0. */
void hl_store_rebuild_tables(hl_store *store);

/* Only the upper bits are well mixed. */
uint64_t hl_leaf_hash(const hl_store *store, const uint32_t *words);

/* The one node with these children, or leaf with these cells. Room must have been reserved. */
hl_square hl_store_join(hl_store *store, hl_quad children);
hl_square hl_store_intern(hl_store *store, const uint32_t *words);

/* The node with these children, or EMPTY if it has not been made. */
hl_square hl_store_find(const hl_store *store, hl_quad children);

/* Indices that one of several threads has taken from a pool, to give to its new items. */
typedef struct hl_index_range {
    uint32_t next, end;
} hl_index_range;

typedef struct hl_reservation {
    hl_index_range nodes, leaves;
} hl_reservation;

enum { RESERVED_NODES = 512, RESERVED_LEAVES = 64 };

/* Turns what is left into holes. To be called before any other use of the store. */
void hl_store_close_reservation(hl_store *store, hl_reservation *reservation);

/* Joining and interning many at once, with their cache misses overlapped. With a reservation each,
 * threads may do so together; each may then take up to one reservation more than it uses. */
void hl_store_join_many(hl_store *store, hl_reservation *reservation, const hl_quad *children,
                        size_t count, hl_square *nodes);
void hl_store_intern_many(hl_store *store, hl_reservation *reservation, const uint32_t *words,
                          size_t count, hl_square *leaves);

#endif
