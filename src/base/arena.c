#include "base/arena.h"

/* Huge pages are used once one is a small part of the arena, and of the memory that is left. */
enum { HUGE_PAGES_LEFT = 16 };

uint64_t *hl_arena_take_slowly(hl_arena *arena, size_t words) {
    hl_context *const context = arena->context;
    const bool is_large =
        arena->bytes >= HUGE_PAGE / 2 && hl_memory_left(context) / HUGE_PAGE > HUGE_PAGES_LEFT;
    if (arena->chunks_used == arena->chunks.count &&
        !ARRAY_PUSH(context, &arena->chunks, (hl_region){0}))
        return NULL;
    hl_region *const chunk = &arena->chunks.items[arena->chunks_used];
    const size_t size = words * sizeof(uint64_t);
    if (chunk->size < size &&
        !hl_region_resize(context, chunk,
                          MAXIMUM(size, is_large ? (size_t)HUGE_PAGE : REGION_UNIT)))
        return NULL;
    arena->chunks_used++;
    arena->bytes += chunk->size;
    arena->next = (uint64_t *)chunk->start + words;
    arena->end = (uint64_t *)chunk->start + chunk->size / sizeof(uint64_t);
    return chunk->start;
}

void hl_arena_empty(hl_arena *arena) {
    arena->chunks_used = arena->bytes = 0;
    arena->next = arena->end = NULL;
}

void hl_arena_free(hl_arena *arena) {
    for (size_t index = 0; index < arena->chunks.count; index++)
        hl_region_resize(arena->context, &arena->chunks.items[index], 0);
    ARRAY_FREE(arena->context, &arena->chunks);
    hl_arena_empty(arena);
}
