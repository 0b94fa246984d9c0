#include "base/place_map.h"

enum { FIRST_SLOTS = 64, SLOTS_PER_ITEM = 4, CACHE_LINE = 64 };

/* The block that holds an item is noted just before it. */
static void free_item(hl_context *context, void *item) {
    if (item)
        hl_free(context, ((void **)item)[-1]);
}

bool hl_place_map_init(hl_place_map *map, hl_context *context) {
    *map = (hl_place_map){context, context->hash_keys,
                          hl_allocate(context, FIRST_SLOTS, sizeof *map->slots), 0, 0};
    map->slot_count = map->slots ? FIRST_SLOTS : 0;
    return map->slots != NULL;
}

void hl_place_map_free(hl_place_map *map) {
    for (size_t index = 0; index < map->slot_count; index++)
        free_item(map->context, map->slots[index].item);
    hl_free(map->context, map->slots);
}

static bool double_slots(hl_place_map *map) {
    const hl_place_map old = *map;
    hl_place_slot *const slots = hl_allocate(map->context, 2 * old.slot_count, sizeof *slots);
    if (!slots)
        return false;
    map->slots = slots;
    map->slot_count *= 2;
    for (const hl_place_slot *slot = old.slots; slot < old.slots + old.slot_count; slot++)
        if (slot->item)
            *hl_place_slot_for(map, slot->x, slot->y) = *slot;
    hl_free(map->context, old.slots);
    return true;
}

void *hl_place_add(hl_place_map *map, int64_t x, int64_t y, size_t size) {
    if (SLOTS_PER_ITEM * map->count >= map->slot_count && !double_slots(map))
        return NULL;
    char *const block = hl_allocate(map->context, 1, size + CACHE_LINE);
    if (!block)
        return NULL;
    void **const item = (void **)(block + CACHE_LINE - (uintptr_t)block % CACHE_LINE);
    item[-1] = block;
    *hl_place_slot_for(map, x, y) = (hl_place_slot){x, y, item};
    map->count++;
    return item;
}

/* No run of full slots crosses a free one. So from there on, each item can be entered anew. */
void hl_place_sweep(hl_place_map *map, bool (*keeps)(void *item, void *data), void *data) {
    size_t start = 0;
    while (start < map->slot_count && map->slots[start].item)
        start++;
    for (size_t index = start; index < start + map->slot_count; index++) {
        hl_place_slot *const slot = &map->slots[index & (map->slot_count - 1)];
        const hl_place_slot old = *slot;
        if (!old.item)
            continue;
        slot->item = NULL;
        if (keeps(old.item, data)) {
            *hl_place_slot_for(map, old.x, old.y) = old;
        } else {
            free_item(map->context, old.item);
            map->count--;
        }
    }
}
