/* uthash, allocating from the budget. Its macros need an `hl_context *context` in scope. */
#ifndef HASHLIFE_BASE_MAP_H
#define HASHLIFE_BASE_MAP_H

#include "base/memory.h"

#include <string.h>

/* Keyed, since files decide what goes into some maps. */
static inline uint32_t hl_hash_bytes(hl_hash_keys keys, const void *bytes, size_t size) {
    uint64_t hash = keys.south;
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + offset, MINIMUM(size - offset, sizeof word));
        hash = (hash ^ hash >> 29 ^ word) * keys.north;
    }
    return (uint32_t)((hash ^ hash >> 32) * keys.south >> 32);
}

#define HASH_FUNCTION(key, size, hash) ((hash) = hl_hash_bytes(context->hash_keys, (key), (size)))
#define HASH_NONFATAL_OOM 1
#define uthash_malloc(size) hl_allocate(context, 1, (size))
#define uthash_free(block, size) hl_free(context, (block))
#include <uthash.h>

/* After HASH_ADD: whether there was memory for it. */
#define MAP_ADDED(item) ((item)->hh.tbl != NULL)

/* Frees the table and its items. */
#define MAP_FREE(type, head)                                              \
    do {                                                                  \
        type *map_item = (head); /* NOLINT(bugprone-macro-parentheses) */ \
        HASH_CLEAR(hh, head);                                             \
        while (map_item) {                                                \
            void *const map_next = map_item->hh.next;                     \
            hl_free(context, map_item);                                   \
            map_item = map_next;                                          \
        }                                                                 \
    } while (0)

#endif
