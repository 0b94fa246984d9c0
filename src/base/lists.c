#include "base/lists.h"

#include "base/map.h"

enum { FIRST_SLOTS = 64 };

static size_t length_of(const hl_lists *lists, uint32_t number) {
    return (size_t)(lists->words.items + lists->ends.items[number] - hl_list_at(lists, number));
}

static uint32_t *slot_for(const hl_context *context, const hl_lists *lists, const uint32_t *words,
                          size_t count) {
    const size_t size = count * sizeof *words;
    for (size_t place = hl_hash_bytes(context->hash_keys, words, size);; place++) {
        uint32_t *const slot = &lists->slots[place & (lists->slot_count - 1)];
        if (!*slot || (length_of(lists, *slot - 1) == count &&
                       memcmp(hl_list_at(lists, *slot - 1), words, size) == 0))
            return slot;
    }
}

static bool double_slots(hl_context *context, hl_lists *lists) {
    const size_t count = MAXIMUM(2 * lists->slot_count, (size_t)FIRST_SLOTS);
    uint32_t *const slots = hl_allocate(context, count, sizeof *slots);
    if (!slots)
        return false;
    hl_free(context, lists->slots);
    lists->slots = slots;
    lists->slot_count = count;
    for (uint32_t number = 0; number < lists->ends.count; number++)
        *slot_for(context, lists, hl_list_at(lists, number), length_of(lists, number)) = number + 1;
    return true;
}

bool hl_lists_add(hl_context *context, hl_lists *lists, const uint32_t *words, size_t count,
                  uint32_t *number) {
    CHECK(count > 0 && lists->words.count + count < UINT32_MAX);
    if (2 * lists->ends.count >= lists->slot_count && !double_slots(context, lists))
        return false;
    uint32_t *const slot = slot_for(context, lists, words, count);
    if (!*slot) {
        if (!ARRAY_RESERVE(context, &lists->words, count) ||
            !ARRAY_PUSH(context, &lists->ends, (uint32_t)(lists->words.count + count)))
            return false;
        memcpy(lists->words.items + lists->words.count, words, count * sizeof *words);
        lists->words.count += count;
        *slot = (uint32_t)lists->ends.count;
    }
    *number = *slot - 1;
    return true;
}

void hl_lists_free(hl_context *context, hl_lists *lists) {
    ARRAY_FREE(context, &lists->words);
    ARRAY_FREE(context, &lists->ends);
    hl_free(context, lists->slots);
    *lists = (hl_lists){0};
}
