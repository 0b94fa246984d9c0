/* Items by their place on a sparse grid, for inner loops. Items never move, and each starts a line
 * of the cache. */
#ifndef HASHLIFE_BASE_PLACE_MAP_H
#define HASHLIFE_BASE_PLACE_MAP_H

#include "base/memory.h"

typedef struct hl_place_slot {
    int64_t x, y;
    void *item; /* NULL in a free slot */
} hl_place_slot;

typedef struct hl_place_map {
    hl_context *context;
    hl_hash_keys keys;
    hl_place_slot *slots;
    size_t slot_count, count; /* the first is a power of two */
} hl_place_map;

/* It must be freed even if this fails. */
bool hl_place_map_init(hl_place_map *map, hl_context *context);
/* With its items. */
void hl_place_map_free(hl_place_map *map);

/* The slot that has the place, or the free one where it belongs. */
static inline hl_place_slot *hl_place_slot_for(const hl_place_map *map, int64_t x, int64_t y) {
    const uint64_t sum = (uint64_t)x * map->keys.north + (uint64_t)y * map->keys.south;
    for (size_t index = (size_t)((sum ^ sum >> 32) * map->keys.north >> 32);; index++) {
        hl_place_slot *const slot = &map->slots[index & (map->slot_count - 1)];
        if (!slot->item || ((slot->x ^ x) | (slot->y ^ y)) == 0)
            return slot;
    }
}

/* NULL if there is none. */
static inline void *hl_place_find(const hl_place_map *map, int64_t x, int64_t y) {
    return hl_place_slot_for(map, x, y)->item;
}

/* Adds an item of zeros at a place that has none. NULL on failure. */
void *hl_place_add(hl_place_map *map, int64_t x, int64_t y, size_t size);

/* Frees the items that are not kept. The function must not use the map. */
void hl_place_sweep(hl_place_map *map, bool (*keeps)(void *item, void *data), void *data);

#endif
