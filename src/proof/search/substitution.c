#include "proof/search/substitution.h"

#include "base/lists.h"
#include "engine/step/unfold.h"
#include "engine/store/collect.h"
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

/* Numbers the squares of a list, which starts with the empty one and has none twice. A collection
 * voids the numbers. They must be freed either way. */
static bool number_squares(hl_context *context, hl_squares *list, hl_lists *numbers) {
    uint32_t position = 0;
    bool ok = list->count || ARRAY_PUSH(context, list, EMPTY);
    for (size_t index = 0; ok && index < list->count; index++)
        ok = hl_lists_add(context, numbers, &list->items[index], 1, &position);
    return ok;
}

/* Appends the square if it is new. */
static bool find_square(hl_context *context, hl_squares *list, hl_lists *numbers, hl_square square,
                        uint32_t *position) {
    return hl_lists_add(context, numbers, &square, 1, position) &&
           (*position < list->count || ARRAY_PUSH(context, list, square));
}

typedef struct pairing {
    hl_context *context;
    hl_squares *squares, *images;
    hl_lists numbers;
} pairing;

/* Whether the square has no other image so far. False on failure too. */
static bool add_pair(pairing *work, hl_square square, hl_square image) {
    uint32_t position = 0;
    return ARRAY_RESERVE(work->context, work->images, 1) &&
           find_square(work->context, work->squares, &work->numbers, square, &position) &&
           (position < work->images->count || ARRAY_PUSH(work->context, work->images, image)) &&
           work->images->items[position] == image;
}

static bool pair_parts(hl_substitution *map, const hl_squares *parts, const hl_squares *images,
                       bool *agrees) {
    pairing work = {map->engine->store.context, &map->blocks.squares, &map->block_images.squares,
                    .numbers = {.slots = NULL}};
    *agrees = number_squares(work.context, work.squares, &work.numbers);
    for (size_t index = 0; *agrees && index < parts->count; index++)
        *agrees = add_pair(&work, parts->items[index], images->items[index]);
    hl_lists_free(work.context, &work.numbers);
    return !hl_failed(work.context);
}

static bool start_level(hl_substitution *map, const hl_tree *seed, uint32_t level) {
    hl_store *const store = &map->engine->store;
    map->level = level;
    return hl_first_blocks(store, seed, level, &map->blocks.squares) &&
           hl_first_blocks(store, seed, level + map->zoom, &map->block_images.squares);
}

/* Replaces the blocks and their images by their parts. The lists of tiles serve as scratch. */
static bool step_down(hl_substitution *map, const hl_tree *seed, bool *agrees) {
    hl_squares *const parts = &map->tiles.squares;
    hl_squares *const images = &map->tile_images.squares;
    return hl_unfold_all(map->engine, &map->blocks.squares, map->level, true, parts) &&
           hl_unfold_all(map->engine, &map->block_images.squares, map->level + map->zoom, true,
                         images) &&
           start_level(map, seed, map->level - 1) &&
           WITH_RECOVERY(&map->engine->store, pair_parts(map, parts, images, agrees));
}

/* Each child and result maps to the same part of the block's image. */
static bool pair_tiles(hl_substitution *map, bool *agrees) {
    pairing work = {map->engine->store.context, &map->tiles.squares, &map->tile_images.squares,
                    .numbers = {.slots = NULL}};
    const hl_node *const nodes = hl_store_nodes(&map->engine->store);
    work.squares->count = work.images->count = 0;
    *agrees = add_pair(&work, EMPTY, EMPTY);
    for (size_t index = 0; *agrees && index < map->blocks.squares.count; index++) {
        const hl_node *const block = &nodes[map->blocks.squares.items[index]];
        const hl_node *const image = &nodes[map->block_images.squares.items[index]];
        for (uint32_t part = 0; *agrees && part < 4; part++)
            *agrees = add_pair(&work, block->children.part[part], image->children.part[part]);
        *agrees = *agrees && add_pair(&work, block->result, image->result);
    }
    hl_lists_free(work.context, &work.numbers);
    return !hl_failed(work.context);
}

/* Adds the squares that a list lacks. */
static bool add_distinct(hl_context *context, hl_squares *list, const hl_squares *more) {
    hl_lists numbers = {0};
    uint32_t position = 0;
    bool ok = number_squares(context, list, &numbers);
    for (size_t index = 0; ok && index < more->count; index++)
        ok = find_square(context, list, &numbers, more->items[index], &position);
    hl_lists_free(context, &numbers);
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
    for (uint32_t above = map->zoom; ok && above > 0; above--) {
        ok = hl_unfold_all(map->engine,
                           above == map->zoom ? &map->block_images.squares : &current.squares,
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

bool hl_find_substitution(hl_substitution *map, const hl_tree *seed, uint32_t top, uint32_t zoom,
                          bool *found) {
    hl_engine *const engine = map->engine;
    map->zoom = zoom;
    *found = false;
    bool agrees = true;
    bool ok = start_level(map, seed, top - zoom);
    while (ok && agrees && !*found && map->level > seed->level + 1) {
        const size_t before = map->blocks.squares.count;
        ok = step_down(map, seed, &agrees);
        /* While each level brings many new blocks, the set is not yet complete. */
        if (!ok || !agrees || map->blocks.squares.count > before + before / 4)
            continue;
        ok = hl_solve_all(engine, &map->blocks.squares, map->level) &&
             hl_solve_all(engine, &map->block_images.squares, map->level + zoom) &&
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
        const hl_tree image = {map->tile_images.squares.items[index], level + map->zoom};
        hl_draft_line(draft, "tile %u image %u", tile, hl_draft_square(draft, image));
    }
    for (size_t index = 1; index < map->blocks.squares.count; index++) {
        const hl_square square = map->blocks.squares.items[index];
        const uint32_t block = hl_draft_square(draft, (hl_tree){square, level + 1});
        hl_draft_line(draft, "block %u result %u", block,
                      hl_draft_square(draft, (hl_tree){nodes[square].result, level}));
    }
}
