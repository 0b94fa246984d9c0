/* Heap allocation, counted against the context's limit. A failure is recorded in the context. */
#ifndef HASHLIFE_BASE_MEMORY_H
#define HASHLIFE_BASE_MEMORY_H

#include "base/context.h"

static inline size_t hl_memory_left(const hl_context *context) {
    return context->budget.memory_limit -
           MINIMUM(context->budget.memory_limit, context->budget.memory_used);
}

/* Both return false. The first blames our limit, the second the system. */
bool hl_fail_memory_limit(hl_context *context);
bool hl_fail_system_memory(hl_context *context);

/* Only the first fills the block with zeros. */
void *hl_allocate(hl_context *context, size_t count, size_t size);
void *hl_allocate_raw(hl_context *context, size_t count, size_t size);
void hl_free(hl_context *context, void *block);

/* zlib's allocation hooks; `context` is an hl_context. */
void *hl_zlib_allocate(void *context, unsigned count, unsigned size);
void hl_zlib_free(void *context, void *block);

/* Returns the block with room for `needed` items, or as it was if that fails. */
void *hl_grow(hl_context *context, void *items, size_t *capacity, size_t needed, size_t size);

/* A growable array; all zero is empty. The macros evaluate `array` more than once. */
#define ARRAY(type)                                           \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                               \
    }

#define ARRAY_HAS_ROOM(array, extra) ((array)->capacity - (array)->count >= (size_t)(extra))

#define ARRAY_RESERVE(context, array, extra)                                      \
    (ARRAY_HAS_ROOM(array, extra) ||                                              \
     ((array)->items = hl_grow((context), (array)->items, &(array)->capacity,     \
                               (array)->count + (extra), sizeof *(array)->items), \
      ARRAY_HAS_ROOM(array, extra)))

#define ARRAY_PUSH(context, array, item) \
    (ARRAY_RESERVE(context, array, 1) && ((array)->items[(array)->count++] = (item), true))

#define ARRAY_FREE(context, array)                              \
    (hl_free((context), (array)->items), (array)->items = NULL, \
     (void)((array)->count = (array)->capacity = 0))

/* A growable string. `count` leaves out the terminating zero. */
typedef ARRAY(char) hl_text;

bool hl_text_append(hl_context *context, hl_text *text, const char *bytes, size_t size);

static inline const char *hl_text_string(const hl_text *text) {
    return text->count ? text->items : "";
}

#endif
