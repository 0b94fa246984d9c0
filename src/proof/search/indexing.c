#include "proof/search/indexing.h"

static uint32_t *slot_of(const hl_indexing *numbers, hl_square square) {
    size_t slot = (size_t)((uint64_t)(square * UINT32_C(0x9e3779b1)) * numbers->slot_count >> 32);
    while (numbers->slots[slot] && numbers->list->items[numbers->slots[slot]] != square)
        slot = slot + 1 == numbers->slot_count ? 0 : slot + 1;
    return &numbers->slots[slot];
}

bool hl_indexing_open(hl_context *context, hl_indexing *numbers, hl_squares *list, size_t more) {
    *numbers = (hl_indexing){list, NULL, (list->count + more) / 2 * 3 + 3};
    if (numbers->slot_count > UINT32_MAX)
        return hl_fail_memory_limit(context);
    if (!ARRAY_RESERVE(context, list, more + 1) ||
        !(numbers->slots = hl_allocate(context, numbers->slot_count, sizeof *numbers->slots)))
        return false;
    if (list->count == 0)
        list->items[list->count++] = EMPTY;
    for (uint32_t position = 1; position < list->count; position++)
        *slot_of(numbers, list->items[position]) = position;
    return true;
}

uint32_t hl_index_of(hl_indexing *numbers, hl_square square) {
    if (square == EMPTY)
        return 0;
    uint32_t *const slot = slot_of(numbers, square);
    if (!*slot) {
        *slot = (uint32_t)numbers->list->count;
        numbers->list->items[numbers->list->count++] = square;
    }
    return *slot;
}
