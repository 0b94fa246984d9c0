#include "proof/search/seed.h"

#include "engine/store/collect.h"
#include "proof/check/cycle.h"

static hl_square in_quadrant(hl_store *store, hl_square inner, uint32_t quadrant) {
    hl_quad children = {0};
    children.part[quadrant] = inner;
    return hl_store_join(store, children);
}

bool hl_nest(hl_store *store, hl_tree *tile, uint32_t quadrant, uint32_t times) {
    if (!hl_make_room(store, times, 0))
        return false;
    for (; times > 0; times--)
        *tile = (hl_tree){in_quadrant(store, tile->root, quadrant), tile->level + 1};
    return true;
}

bool hl_first_blocks(hl_store *store, const hl_tree *seed, uint32_t level, hl_squares *list) {
    list->count = 0;
    if (!WITH_RECOVERY(store, ARRAY_RESERVE(store->context, list, FIRST_BLOCKS)) ||
        !hl_make_room(store, level + 4, 0))
        return false;
    hl_square tile = seed->root;
    for (uint32_t below = seed->level + 1; below < level; below++)
        tile = in_quadrant(store, tile, NORTHWEST);
    list->items[list->count++] = EMPTY;
    for (uint32_t quadrant = 0; quadrant < 4; quadrant++)
        list->items[list->count++] = in_quadrant(store, tile, quadrant);
    return true;
}

/* Streams that leave the very corner of a tile graze its neighbours in some phases and miss them in
 * others, and then only a zoom that restores every phase will do. From a place well off the
 * corner, in no simple direction, a zoom of 1 mostly does. */
bool hl_move_seed(hl_store *store, hl_tree *seed, uint32_t level) {
    static const uint8_t path[] = {NORTHEAST, NORTHEAST, SOUTHWEST, NORTHEAST};
    if (level < seed->level)
        return true;
    bool ok = hl_nest(store, seed, NORTHWEST, level - seed->level);
    for (size_t step = 0; ok && step < LENGTH_OF(path); step++)
        ok = hl_nest(store, seed, path[step], 1);
    return ok;
}
