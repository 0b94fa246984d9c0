/* uthash, allocating from the budget. Its macros need an `hl_context *context` in scope. */
#ifndef HASHLIFE_BASE_MAP_H
#define HASHLIFE_BASE_MAP_H

#include "base/memory.h"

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
