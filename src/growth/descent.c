#include "growth/descent.h"

#include "growth/indexing.h"
#include "step/unfold.h"
#include "store/collect.h"

_Static_assert((int)TRACED_LEVEL == (int)BLOCK_LEVEL && (int)TRACE_LENGTH == (int)BLOCK_GENERATIONS,
               "the kernel traces blocks");

static hl_square in_quadrant(hl_store *store, hl_square square, uint32_t quadrant) {
    hl_quad children = {0};
    children.part[quadrant] = square;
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

bool hl_copy_squares(hl_store *store, hl_squares *copy, const hl_squares *original) {
    copy->count = 0;
    if (!WITH_RECOVERY(store, ARRAY_RESERVE(store->context, copy, original->count)))
        return false;
    for (; copy->count < original->count; copy->count++)
        copy->items[copy->count] = original->items[copy->count];
    return true;
}

static bool number_parts(hl_walk *walk, bool both_halves, hl_layer *layer) {
    hl_context *const context = walk->engine->store.context;
    const size_t count = walk->current.squares.count;
    hl_indexing numbers;
    const bool ok = hl_indexing_open(context, &numbers, &walk->below.squares, count * ALL_PARTS) &&
                    ARRAY_RESERVE(context, &layer->blocks, count);
    for (size_t block = 0; ok && block < count; block++) {
        const hl_square *const parts = walk->parts.squares.items + block * ALL_PARTS;
        hl_owned *const owned = &layer->blocks.items[layer->blocks.count++];
        for (uint32_t part = 0; both_halves && part < ALL_PARTS; part++)
            hl_index_of(&numbers, parts[part]);
        for (uint32_t half = 0; half < 2; half++)
            for (uint32_t corner = 0; corner < 4; corner++)
                owned->parts[half][corner] =
                    hl_index_of(&numbers, parts[hl_owned_part(half, corner)]);
    }
    hl_indexing_close(context, &numbers);
    return ok;
}

bool hl_walk_split(hl_walk *walk, bool both_halves, hl_layer *layer) {
    if (!hl_unfold_all(walk->engine, &walk->current.squares, walk->level, both_halves,
                       &walk->parts.squares) ||
        !WITH_RECOVERY(&walk->engine->store, number_parts(walk, both_halves, layer)))
        return false;
    const hl_squares spare = walk->current.squares;
    walk->current.squares = walk->below.squares;
    walk->below.squares = spare;
    walk->below.squares.count = walk->parts.squares.count = 0;
    layer->count_below = walk->current.squares.count;
    walk->level--;
    return true;
}

static bool restart(void *data) {
    hl_walk *const walk = data;
    walk->level = walk->first_level;
    walk->below.squares.count = 0;
    return hl_copy_squares(&walk->engine->store, &walk->current.squares, walk->first);
}

static bool split(void *data, bool both_halves, hl_layer *layer) {
    return hl_walk_split(data, both_halves, layer);
}

static void trace(void *data, uint32_t block, uint32_t populations[TRACE_LENGTH]) {
    const hl_walk *const walk = data;
    const hl_engine *const engine = walk->engine;
    const hl_quad leaves = hl_children(&engine->store, walk->current.squares.items[block]);
    const uint32_t *words[4];
    uint32_t unused[MAXIMUM_LEAF_WORDS];
    hl_block_words(&engine->store, &leaves, words);
    engine->settings->kernel->advance(&engine->program, words,
                                      (hl_span){TRACE_LENGTH, false, populations, 0}, unused);
}

hl_descent hl_walk_open(hl_walk *walk, hl_engine *engine, const hl_squares *first, uint32_t level) {
    *walk = (hl_walk){.engine = engine, .first = first, .first_level = level};
    hl_hold_list(&engine->store, &walk->current);
    hl_hold_list(&engine->store, &walk->below);
    hl_hold_list(&engine->store, &walk->parts);
    return (hl_descent){engine->store.context, walk, level, restart, split, trace};
}

void hl_walk_close(hl_walk *walk) {
    hl_release_list(&walk->engine->store, &walk->current);
    hl_release_list(&walk->engine->store, &walk->below);
    hl_release_list(&walk->engine->store, &walk->parts);
}
