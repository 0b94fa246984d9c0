#include "proof/search/substitution.h"

#include "engine/step/unfold.h"
#include "engine/store/collect.h"
#include "proof/search/indexing.h"
#include "proof/search/seed.h"

void hl_substitution_init(hl_substitution *map, hl_engine *engine) {
    *map = (hl_substitution){.engine = engine};
    hl_held_list *const lists[] = {&map->blocks, &map->block_images, &map->tiles,
                                   &map->tile_images};
    for (size_t index = 0; index < LENGTH_OF(lists); index++)
        hl_hold_list(&engine->store, lists[index]);
}

void hl_substitution_clear(hl_substitution *map) {
    hl_held_list *const lists[] = {&map->blocks, &map->block_images, &map->tiles,
                                   &map->tile_images};
    for (size_t index = 0; index < LENGTH_OF(lists); index++)
        hl_release_list(&map->engine->store, lists[index]);
}

/* Whether the square has no other image so far. There must be room for the pair. */
static bool add_pair(hl_indexing *numbers, hl_squares *images, hl_square square, hl_square image) {
    const uint32_t position = hl_index_of(numbers, square);
    if (position == images->count)
        images->items[images->count++] = image;
    return images->items[position] == image;
}

static bool pair_parts(hl_substitution *map, const hl_squares *parts, const hl_squares *images,
                       bool *agrees) {
    hl_context *const context = map->engine->store.context;
    hl_indexing numbers;
    const bool ok = hl_indexing_open(context, &numbers, &map->blocks.squares, parts->count) &&
                    ARRAY_RESERVE(context, &map->block_images.squares, parts->count);
    for (size_t index = 0; ok && *agrees && index < parts->count; index++)
        *agrees = add_pair(&numbers, &map->block_images.squares, parts->items[index],
                           images->items[index]);
    hl_indexing_close(context, &numbers);
    return ok;
}

static bool start_level(hl_substitution *map, const hl_tree *seed, uint32_t level) {
    hl_store *const store = &map->engine->store;
    map->level = level;
    return hl_first_blocks(store, seed, level, &map->blocks.squares) &&
           hl_first_blocks(store, seed, level + map->stride, &map->block_images.squares);
}

/* Replaces the blocks and their images by their parts. The lists of tiles serve as scratch. */
static bool step_down(hl_substitution *map, const hl_tree *seed, bool *agrees) {
    hl_squares *const parts = &map->tiles.squares;
    hl_squares *const images = &map->tile_images.squares;
    return hl_unfold_all(map->engine, &map->blocks.squares, map->level, true, parts) &&
           hl_unfold_all(map->engine, &map->block_images.squares, map->level + map->stride, true,
                         images) &&
           start_level(map, seed, map->level - 1) &&
           WITH_RECOVERY(&map->engine->store, pair_parts(map, parts, images, agrees));
}

/* Each child and result maps to the same part of the block's image. */
static bool pair_tiles(hl_substitution *map, bool *agrees) {
    hl_context *const context = map->engine->store.context;
    const hl_node *const nodes = hl_store_nodes(&map->engine->store);
    const size_t count = map->blocks.squares.count;
    hl_squares *const images = &map->tile_images.squares;
    hl_indexing numbers;
    map->tiles.squares.count = images->count = 0;
    const bool ok = hl_indexing_open(context, &numbers, &map->tiles.squares, 5 * count) &&
                    ARRAY_RESERVE(context, images, 5 * count + 1) &&
                    ARRAY_PUSH(context, images, EMPTY);
    for (size_t index = 0; ok && *agrees && index < count; index++) {
        const hl_node *const block = &nodes[map->blocks.squares.items[index]];
        const hl_node *const image = &nodes[map->block_images.squares.items[index]];
        for (uint32_t part = 0; *agrees && part < 4; part++)
            *agrees =
                add_pair(&numbers, images, block->children.part[part], image->children.part[part]);
        *agrees = *agrees && add_pair(&numbers, images, block->result, image->result);
    }
    hl_indexing_close(context, &numbers);
    return ok;
}

/* Adds the squares that a list lacks. */
static bool add_distinct(hl_context *context, hl_squares *list, const hl_squares *more) {
    hl_indexing numbers;
    const bool ok = hl_indexing_open(context, &numbers, list, more->count);
    for (size_t index = 0; ok && index < more->count; index++)
        hl_index_of(&numbers, more->items[index]);
    hl_indexing_close(context, &numbers);
    return ok;
}

/* Unfolds the images down to the level of the blocks, and sees whether any block is new. */
static bool test_closure(hl_substitution *map, bool *is_closed) {
    hl_store *const store = &map->engine->store;
    hl_held_list current;
    hl_held_list parts;
    hl_hold_list(store, &current);
    hl_hold_list(store, &parts);
    bool ok = true;
    for (uint32_t above = map->stride; ok && above > 0; above--) {
        ok = hl_unfold_all(map->engine,
                           above == map->stride ? &map->block_images.squares : &current.squares,
                           map->level + above, true, &parts.squares);
        current.squares.count = 0;
        ok = ok &&
             WITH_RECOVERY(store, add_distinct(store->context, &current.squares, &parts.squares));
    }
    ok = ok &&
         WITH_RECOVERY(store, add_distinct(store->context, &current.squares, &map->blocks.squares));
    *is_closed = ok && current.squares.count == map->blocks.squares.count;
    hl_release_list(store, &parts);
    hl_release_list(store, &current);
    return ok;
}

bool hl_find_substitution(hl_substitution *map, const hl_tree *seed, uint32_t top, uint32_t stride,
                          bool *found) {
    hl_engine *const engine = map->engine;
    map->stride = stride;
    *found = false;
    bool agrees = true;
    bool ok = start_level(map, seed, top - stride);
    while (ok && agrees && !*found && map->level > seed->level + 1) {
        const size_t before = map->blocks.squares.count;
        ok = step_down(map, seed, &agrees);
        /* While each level brings many new blocks, the set is not yet complete. */
        if (!ok || !agrees || map->blocks.squares.count > before + before / 4)
            continue;
        ok = hl_solve_all(engine, &map->blocks.squares, map->level) &&
             hl_solve_all(engine, &map->block_images.squares, map->level + stride) &&
             WITH_RECOVERY(&engine->store, pair_tiles(map, &agrees)) &&
             (!agrees || test_closure(map, found));
    }
    return ok;
}

hl_tree hl_seed_tile(const hl_substitution *map) {
    return (hl_tree){hl_children(&map->engine->store, map->blocks.squares.items[1]).part[NORTHWEST],
                     map->level - 1};
}

void hl_draft_substitution(hl_draft *draft, const hl_substitution *map) {
    const hl_node *const nodes = hl_store_nodes(&map->engine->store);
    const uint32_t level = map->level - 1;
    hl_draft_line(draft, "seed %u", hl_draft_square(draft, hl_seed_tile(map)));
    for (size_t index = 1; index < map->tiles.squares.count; index++) {
        const uint32_t tile =
            hl_draft_square(draft, (hl_tree){map->tiles.squares.items[index], level});
        const hl_tree image = {map->tile_images.squares.items[index], level + map->stride};
        hl_draft_line(draft, "tile %u image %u", tile, hl_draft_square(draft, image));
    }
    for (size_t index = 1; index < map->blocks.squares.count; index++) {
        const hl_square square = map->blocks.squares.items[index];
        const uint32_t block = hl_draft_square(draft, (hl_tree){square, level + 1});
        hl_draft_line(draft, "block %u result %u", block,
                      hl_draft_square(draft, (hl_tree){nodes[square].result, level}));
    }
}
