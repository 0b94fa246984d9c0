/* Memory for many small things that never move, and are all dropped together. */
#ifndef HASHLIFE_BASE_ARENA_H
#define HASHLIFE_BASE_ARENA_H

#include "base/memory.h"
#include "base/region.h"

/* With a context and all else zero, it is empty. */
typedef struct hl_arena {
    hl_context *context;
    ARRAY(hl_region) chunks;
    size_t chunks_used;
    uint64_t *next, *end; /* what is free of the last of those */
    uint64_t bytes;       /* of those */
} hl_arena;

uint64_t *hl_arena_take_slowly(hl_arena *arena, size_t words);

/* They are not initialized. NULL on failure. */
static inline uint64_t *hl_arena_take(hl_arena *arena, size_t bytes) {
    const size_t words = (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (!arena->next || (size_t)(arena->end - arena->next) < words)
        return hl_arena_take_slowly(arena, words);
    arena->next += words;
    return arena->next - words;
}

/* Drops all, and keeps the memory: the system takes longer to clear a page than we to fill it. */
void hl_arena_empty(hl_arena *arena);

/* It can then be used again. */
void hl_arena_free(hl_arena *arena);

#endif
