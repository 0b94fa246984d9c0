#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

typedef struct block_header {
    alignas(max_align_t) size_t charge;
} block_header;

enum {
    /* Our header, and an estimate of the allocator's own bookkeeping and rounding. */
    BLOCK_OVERHEAD = 48,
    FIRST_CAPACITY = 16
};

bool hl_fail_memory_limit(hl_context *context) {
    return hl_fail(context, HASHLIFE_ERROR_MEMORY,
                   "out of memory: what is in use does not fit within the memory limit");
}

bool hl_fail_system_memory(hl_context *context) {
    return hl_fail(context, HASHLIFE_ERROR_MEMORY, "out of memory: the system has no more to give");
}

/* The old block stays charged meanwhile, since realloc may hold both. */
static void *reallocate(hl_context *context, void *block, size_t count, size_t size) {
    size_t charge = 0;
    if (__builtin_mul_overflow(count, size, &charge) ||
        __builtin_add_overflow(charge, BLOCK_OVERHEAD, &charge) ||
        charge > hl_memory_left(context)) {
        hl_fail_memory_limit(context);
        return NULL;
    }
    block_header *const old = block ? (block_header *)block - 1 : NULL;
    const size_t old_charge = old ? old->charge : 0;
    block_header *const header = realloc(old, sizeof *header + count * size);
    if (!header) {
        hl_fail_system_memory(context);
        return NULL;
    }
    header->charge = charge;
    context->budget.memory_used += charge - old_charge;
    return header + 1;
}

void *hl_allocate(hl_context *context, size_t count, size_t size) {
    void *const block = reallocate(context, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *hl_allocate_raw(hl_context *context, size_t count, size_t size) {
    return reallocate(context, NULL, count, size);
}

void hl_free(hl_context *context, void *block) {
    if (!block)
        return;
    block_header *const header = (block_header *)block - 1;
    CHECK(context->budget.memory_used >= header->charge);
    context->budget.memory_used -= header->charge;
    free(header);
}

void *hl_zlib_allocate(void *context, unsigned count, unsigned size) {
    return reallocate(context, NULL, count, size);
}

void hl_zlib_free(void *context, void *block) {
    hl_free(context, block);
}

void *hl_grow(hl_context *context, void *items, size_t *capacity, size_t needed, size_t size) {
    needed = MAXIMUM(needed, (size_t)FIRST_CAPACITY);
    size_t wanted = MAXIMUM(needed, 2 * *capacity);
    if (wanted > hl_memory_left(context) / size / 2)
        wanted = MAXIMUM(needed, *capacity + *capacity / 4);
    void *const grown = reallocate(context, items, wanted, size);
    if (!grown)
        return items;
    *capacity = wanted;
    return grown;
}

bool hl_text_append(hl_context *context, hl_text *text, const char *bytes, size_t size) {
    if (!ARRAY_RESERVE(context, text, size + 1))
        return false;
    memcpy(text->items + text->count, bytes, size);
    text->count += size;
    text->items[text->count] = '\0';
    return true;
}
