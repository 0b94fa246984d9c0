#include "proof/check/descent.h"

void hl_cycle_free(hl_context *context, hl_cycle *cycle) {
    for (size_t index = 0; index < cycle->count; index++)
        ARRAY_FREE(context, &cycle->items[index].blocks);
    ARRAY_FREE(context, cycle);
}

bool hl_list_first_blocks(world *space, square *tile, square_list *list) {
    for (uint32_t block = 0; block < FIRST_BLOCKS; block++) {
        square *parts[FIRST_BLOCKS] = {NULL};
        parts[block] = tile;
        if (!ARRAY_PUSH(space->context, list,
                        hl_plain_join(space, parts[1], parts[2], parts[3], parts[4])))
            return false;
    }
    return !hl_failed(space->context);
}

bool hl_descent_open(hl_descent *walk, world *space, square *tile) {
    *walk = (hl_descent){.space = space, .level = hl_plain_level(tile) + 1};
    return hl_list_first_blocks(space, tile, &walk->first);
}

void hl_descent_close(hl_descent *walk) {
    ARRAY_FREE(walk->space->context, &walk->first);
    ARRAY_FREE(walk->space->context, &walk->current);
}

bool hl_descent_restart(hl_descent *walk) {
    walk->current.count = 0;
    for (size_t index = 0; index < walk->first.count; index++)
        if (!ARRAY_PUSH(walk->space->context, &walk->current, walk->first.items[index]))
            return false;
    return true;
}

static uint32_t index_in(world *space, square_list *list, square *block) {
    if (block && block->stamp != space->stamp && ARRAY_PUSH(space->context, list, block)) {
        block->stamp = space->stamp;
        block->index = (uint32_t)list->count - 1;
    }
    return block ? block->index : 0;
}

bool hl_descent_split(hl_descent *walk, uint32_t wanted, square_list below, hl_layer *layer) {
    world *const space = walk->space;
    space->stamp++;
    for (uint32_t index = 1; index < below.count && !hl_failed(space->context); index++) {
        below.items[index]->stamp = space->stamp;
        below.items[index]->index = index;
    }
    bool ok = !hl_failed(space->context) &&
              (below.count || ARRAY_PUSH(space->context, &below, NULL)) &&
              ARRAY_RESERVE(space->context, &layer->blocks, walk->current.count);
    for (size_t block = 0; ok && block < walk->current.count; block++) {
        square *parts[13];
        hl_parts *const found = &layer->blocks.items[layer->blocks.count++];
        hl_plain_unfold(space, walk->current.items[block], parts);
        for (size_t part = 0; part < 13; part++)
            found->at[part] = wanted >> part & 1 ? index_in(space, &below, parts[part]) : 0;
        ok = !hl_failed(space->context) && hl_add_work(space->context, 1);
    }
    layer->count_below = below.count;
    ARRAY_FREE(space->context, &walk->current);
    walk->current = below;
    return ok;
}
