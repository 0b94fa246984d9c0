/* The tables of blocks.h, from the checker's squares. */
#include "verify/certificate.h"

square *hl_plain_in_corner(world *space, square *corner, uint32_t level) {
    while (corner && corner->level < level)
        corner = hl_plain_join(space, corner, NULL, NULL, NULL);
    return corner;
}

bool hl_plain_first_blocks(world *space, square *tile, square_list *list) {
    for (uint32_t block = 0; block < FIRST_BLOCKS; block++) {
        square *parts[FIRST_BLOCKS] = {NULL};
        parts[block] = tile;
        if (!ARRAY_PUSH(space->context, list,
                        hl_plain_join(space, parts[1], parts[2], parts[3], parts[4])))
            return false;
    }
    return !hl_failed(space->context);
}

static uint32_t index_in(world *space, square_list *list, square *block) {
    if (block && block->stamp != space->stamp && ARRAY_PUSH(space->context, list, block)) {
        block->stamp = space->stamp;
        block->index = (uint32_t)list->count - 1;
    }
    return block ? block->index : 0;
}

bool hl_plain_split(plain_descent *walk, bool both_halves, square_list *below, hl_layer *layer) {
    world *const space = walk->space;
    space->stamp++;
    for (uint32_t index = 1; index < below->count; index++) {
        below->items[index]->stamp = space->stamp;
        below->items[index]->index = index;
    }
    bool ok = ARRAY_RESERVE(space->context, &layer->blocks, walk->current.count);
    for (size_t block = 0; ok && block < walk->current.count; block++) {
        square *parts[13];
        uint32_t at[13] = {0};
        hl_plain_unfold(space, walk->current.items[block], parts);
        for (size_t part = 0; part < 13; part++)
            if (both_halves || (part < 5 && part != 2))
                at[part] = index_in(space, below, parts[part]);
        layer->blocks.items[layer->blocks.count++] =
            (hl_owned){{{at[0], at[1], at[3], at[4]}, {at[9], at[10], at[11], at[12]}}};
        ok = !hl_failed(space->context) && hl_add_work(space->context, 1);
    }
    layer->count_below = below->count;
    ARRAY_FREE(space->context, &walk->current);
    walk->current = *below;
    return ok;
}

static bool restart(void *data) {
    plain_descent *const walk = data;
    walk->current.count = 0;
    for (size_t index = 0; index < walk->first.count; index++)
        if (!ARRAY_PUSH(walk->space->context, &walk->current, walk->first.items[index]))
            return false;
    return true;
}

static bool split(void *data, bool both_halves, hl_layer *layer) {
    plain_descent *const walk = data;
    square_list below = {0};
    return ARRAY_PUSH(walk->space->context, &below, NULL) &&
           hl_plain_split(walk, both_halves, &below, layer);
}

static void trace(void *data, uint32_t block, uint32_t populations[TRACE_LENGTH]) {
    const plain_descent *const walk = data;
    hl_plain_trace(walk->space, walk->current.items[block], populations);
}

hl_descent hl_plain_descent(plain_descent *walk, world *space, square *tile) {
    *walk = (plain_descent){.space = space};
    hl_plain_first_blocks(space, tile, &walk->first);
    return (hl_descent){space->context, walk, tile ? tile->level + 1U : 0, restart, split, trace};
}

void hl_plain_descent_free(plain_descent *walk) {
    ARRAY_FREE(walk->space->context, &walk->first);
    ARRAY_FREE(walk->space->context, &walk->current);
}
