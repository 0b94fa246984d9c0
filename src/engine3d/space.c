#include "engine3d/space.h"

#include <string.h>
#include <utlist.h>

enum { FIRST_NODES = 1024, FIRST_BRICKS = 128 };

hl_space *hl_space_new(hl_context *context, const hl_space_rule *rule) {
    hl_space *const space = hl_allocate(context, 1, sizeof *space);
    if (!space)
        return NULL;
    const uint32_t most = FIRST_BRICK - 1;
    *space = (hl_space){
        .context = context,
        .rule = *rule,
        .nodes = {.item_size = sizeof(hl_space_node), .count = 1, .largest_capacity = most},
        .bricks = {.item_size = sizeof(hl_brick), .count = 1, .largest_capacity = most}};
    if (!hl_pools_resize(context, &space->nodes, FIRST_NODES, &space->bricks, FIRST_BRICKS)) {
        hl_space_free(space);
        return NULL;
    }
    hl_space_rebuild_tables(space);
    return space;
}

void hl_space_free(hl_space *space) {
    CHECK(!space->solids);
    hl_pool_free(space->context, &space->nodes);
    hl_pool_free(space->context, &space->bricks);
    ARRAY_FREE(space->context, &space->frames);
    hl_free(space->context, space);
}

void hl_solid_open(hl_solid *solid, hl_space *space) {
    *solid = (hl_solid){.space = space, .level = LOWEST_NODE};
    mpz_inits(solid->corner[0], solid->corner[1], solid->corner[2], NULL);
    DL_PREPEND(space->solids, solid);
}

void hl_solid_close(hl_solid *solid) {
    DL_DELETE(solid->space->solids, solid);
    mpz_clears(solid->corner[0], solid->corner[1], solid->corner[2], NULL);
}

void hl_solid_copy(hl_solid *to, const hl_solid *from) {
    to->root = from->root;
    to->level = from->level;
    for (size_t axis = 0; axis < 3; axis++)
        mpz_set(to->corner[axis], from->corner[axis]);
}

/* Four chains run side by side. Only the upper bits are well mixed. */
static inline uint64_t hash_of(hl_hash_keys keys, const void *item, size_t size) {
    uint64_t chains[4] = {0};
    for (size_t offset = 0; offset < size; offset += sizeof chains) {
        uint64_t words[4];
        memcpy(words, (const char *)item + offset, sizeof words);
        for (size_t index = 0; index < 4; index++) {
            const uint64_t product = (chains[index] ^ words[index]) * keys.north;
            chains[index] = product ^ product >> 29;
        }
    }
    uint64_t hash = 0;
    for (size_t index = 0; index < 4; index++)
        hash = ((hash << 32 | hash >> 32) + chains[index]) * keys.south;
    return hash;
}

static void rebuild(const hl_space *space, hl_pool *pool, size_t key_size) {
    if (pool->table.bucket_count)
        return;
    pool->table.bucket_count = hl_table_bytes(pool->capacity - 1) / sizeof(hl_bucket);
    memset(pool->table.buckets, 0, (size_t)pool->table.bucket_count * sizeof(hl_bucket));
    for (uint32_t index = 1; index < pool->count; index++) {
        const char *const item = (const char *)pool->items.start + index * pool->item_size;
        hl_table_add(&pool->table, hash_of(space->context->hash_keys, item, key_size), index,
                     false);
    }
}

void hl_space_rebuild_tables(hl_space *space) {
    rebuild(space, &space->nodes, sizeof(hl_octet));
    rebuild(space, &space->bricks, sizeof(hl_brick));
}

bool hl_space_reserve(hl_space *space, size_t nodes, size_t bricks) {
    if (space->nodes.capacity - space->nodes.count >= nodes &&
        space->bricks.capacity - space->bricks.count >= bricks)
        return true;
    const bool ok = hl_pools_grow(space->context, &space->nodes, nodes, &space->bricks, bricks);
    hl_space_rebuild_tables(space);
    return ok;
}

void hl_space_trim(hl_space *space) {
    const uint32_t nodes = MAXIMUM(space->nodes.count, (uint32_t)FIRST_NODES);
    const uint32_t bricks = MAXIMUM(space->bricks.count, (uint32_t)FIRST_BRICKS);
    hl_pools_resize(space->context, &space->nodes, MINIMUM(nodes, space->nodes.capacity),
                    &space->bricks, MINIMUM(bricks, space->bricks.capacity));
    hl_space_rebuild_tables(space);
}

/* The index of the item that starts with the key. Item 0 is all zero. */
static inline uint32_t find_or_add(const hl_space *space, hl_pool *pool, const void *key,
                                   size_t size) {
    char *const items = pool->items.start;
    if (memcmp(items, key, size) == 0)
        return 0;
    const uint64_t hash = hash_of(space->context->hash_keys, key, size);
    const uint8_t tag = hl_table_tag(hash);
    for (hl_bucket *bucket = hl_table_home(&pool->table, hash);;
         bucket = hl_table_next(&pool->table, bucket)) {
        const hl_slots slots = hl_bucket_scan(bucket, tag);
        for (uint32_t left = slots.matching; left; left &= left - 1) {
            const uint32_t index = bucket->indices[__builtin_ctz(left)];
            if (memcmp(items + index * pool->item_size, key, size) == 0)
                return index;
        }
        if (slots.untagged) {
            CHECK(pool->count < pool->capacity);
            memcpy(items + pool->count * pool->item_size, key, size);
            hl_bucket_claim(bucket, (uint32_t)__builtin_ctz(slots.untagged), tag, pool->count,
                            false);
            return pool->count++;
        }
    }
}

hl_cube hl_space_join(hl_space *space, const hl_octet *children) {
    const uint32_t next = space->nodes.count;
    const hl_cube node = find_or_add(space, &space->nodes, children, sizeof *children);
    if (node == next)
        *hl_space_node_at(space, node) = (hl_space_node){*children, {NO_CUBE, NO_CUBE}, 0};
    return node;
}

hl_cube hl_space_intern(hl_space *space, const hl_brick *brick) {
    const uint32_t index = find_or_add(space, &space->bricks, brick, sizeof *brick);
    return index ? FIRST_BRICK + index : 0;
}
