#include "engine/front/front.h"

#include "engine/geometry/places.h"
#include "engine/geometry/tree.h"
#include "engine/store/collect.h"

/* The tiles may take this fraction of the memory limit. */
enum { MEMORY_SHARE = 2 };

static size_t page_words(const hl_front *front) {
    return (size_t)2 * PAGE_TILES * front->tile_words;
}

/* ---- Pages ---- */

/* The cells of a leaf that starts here and are inside a bounded plane, along one axis. */
static uint32_t inside_cells(const hl_grid *grid, uint32_t axis, int64_t start) {
    const int64_t first = hl_grid_start(grid, axis) - (axis ? ROOT_CENTRE_Y : 0) - start;
    const int64_t low = MAXIMUM(first, 0);
    const int64_t end = MINIMUM(first + grid->size[axis], LEAF_SIDE);
    return !grid->size[axis] ? UINT32_MAX
           : low < end       ? hl_leaf_columns((uint32_t)low, (uint32_t)(end - low))
                             : 0;
}

/* As in engine/grid/walled.c, the last plane marks the inside. */
static void mark_inside(const hl_front *front, const hl_page *page) {
    const hl_grid *const grid = &front->engine->rule.grid;
    for (int64_t sheet = 0; sheet < 2; sheet++) {
        for (int64_t tile = 0; tile < PAGE_TILES; tile++) {
            const int64_t offset = sheet * LEAF_SIDE / 2;
            const uint32_t columns = inside_cells(
                grid, 0, (PAGE_SIDE * page->x + tile % PAGE_SIDE) * LEAF_SIDE + offset);
            const uint32_t rows = inside_cells(
                grid, 1, (PAGE_SIDE * page->y + tile / PAGE_SIDE) * LEAF_SIDE + offset);
            uint32_t *const plane = hl_tile_at(front, page, (size_t)sheet, (size_t)tile) +
                                    front->tile_words - LEAF_SIDE;
            for (uint32_t row = 0; row < LEAF_SIDE; row++)
                plane[row] = rows >> row & 1 ? columns : 0;
        }
    }
}

static bool find_room(hl_front *front, size_t *start) {
    hl_context *const context = front->engine->store.context;
    if (front->unused.count) {
        *start = front->unused.items[--front->unused.count];
        return true;
    }
    *start = front->used.count / front->tile_words;
    const size_t size = (front->used.count + page_words(front)) * sizeof(uint32_t);
    if (size > context->budget.memory_limit / MEMORY_SHARE)
        return hl_fail_memory_limit(context);
    if (size > front->words.size && !hl_region_resize(context, &front->words, size + size / 4))
        return false;
    front->used = (hl_squares){front->words.start, size / sizeof(uint32_t), 0};
    return true;
}

hl_page *hl_need_page(hl_front *front, int64_t x, int64_t y) {
    hl_page *page = hl_place_find(&front->pages, x, y);
    size_t start = 0;
    if (page || !find_room(front, &start) ||
        !(page = hl_place_add(&front->pages, x, y, sizeof *page)))
        return page;
    *page = (hl_page){.start = start, .x = x, .y = y};
    if (front->engine->rule.grid.surface == SURFACE_PLANE)
        mark_inside(front, page);
    return page;
}

/* The words of its states. */
static size_t state_words(const hl_front *front) {
    return hl_front_has_memo(front) ? 1 : (size_t)front->engine->program.state_planes * LEAF_SIDE;
}

static bool is_dead(const hl_front *front, const uint32_t *tile) {
    uint32_t alive = 0;
    for (size_t word = 0; word < state_words(front); word++)
        alive |= tile[word];
    return !alive;
}

static bool keep_page(void *item, void *data) {
    hl_page *const page = item;
    hl_front *const front = data;
    memset(page->sources, 0, sizeof page->sources);
    bool is_kept = page->changed || page->due[0] || !ARRAY_HAS_ROOM(&front->unused, 1);
    for (size_t tile = 0; !is_kept && tile < (size_t)2 * PAGE_TILES; tile++)
        is_kept = !is_dead(front, hl_tile_at(front, page, 0, tile));
    if (!is_kept)
        front->unused.items[front->unused.count++] = page->start;
    return is_kept;
}

void hl_front_sweep(hl_front *front) {
    hl_context *const context = front->engine->store.context;
    if (!ARRAY_RESERVE(context, &front->unused, front->pages.count))
        hl_forgive_memory_failure(context);
    hl_place_sweep(&front->pages, keep_page, front);
    front->pages_kept = front->pages.count;
}

/* ---- From a tree, and to one ---- */

static bool lay_tile(void *data, const hl_square around[9], int64_t x, int64_t y) {
    hl_front *const front = data;
    const hl_store *const store = &front->engine->store;
    hl_page *const page =
        hl_need_page(front, x >> (front->level + PAGE_LEVELS), y >> (front->level + PAGE_LEVELS));
    if (!page || (!page->changed && !ARRAY_PUSH(store->context, &front->changed, page)))
        return false;
    const size_t tile = (size_t)(y >> front->level & (PAGE_SIDE - 1)) * PAGE_SIDE +
                        (size_t)(x >> front->level & (PAGE_SIDE - 1));
    memcpy(hl_tile_at(front, page, 0, tile),
           hl_front_has_memo(front) ? &around[4] : hl_leaf_words(store, around[4]),
           state_words(front) * sizeof(uint32_t));
    /* It was not made from the other sheet, so the first step must not skip it. */
    page->due[0] = page->changed |= UINT64_C(1) << tile;
    return true;
}

bool hl_front_open(hl_front *front, hl_engine *engine, const hl_tree *tree, uint32_t level) {
    hl_store *const store = &engine->store;
    hl_context *const context = store->context;
    *front = (hl_front){.engine = engine,
                        .level = MAXIMUM(level, (uint32_t)LEAF_LEVEL),
                        .tile_words = level ? 1 : (size_t)store->planes * LEAF_SIDE};
    front->root.stack = level ? &front->used : NULL;
    hl_store_add_root(store, &front->root);
    hl_hold_list(store, &front->blocks);
    hl_hold_list(store, &front->unsolved);
    hl_tree wide = EMPTY_TREE;
    double pages = 0;
    if (level)
        front->recent = hl_allocate(context, (size_t)1 << RECENT_BITS, sizeof *front->recent);
    else
        front->seen = hl_allocate(context, SEEN_SLOTS, sizeof *front->seen);
    return !hl_failed(context) && hl_place_map_init(&front->pages, context) &&
           tree->level <= HIGHEST_PLACED_LEVEL &&
           WITH_RECOVERY(
               store,
               (wide = *tree, hl_tree_expand(store, &wide, front->level + PAGE_LEVELS + 1)) &&
                   hl_count_occupied(store, wide, front->level + PAGE_LEVELS, &pages)) &&
           pages * (double)(page_words(front) * sizeof(uint32_t)) <
               (double)context->budget.memory_limit / MEMORY_SHARE &&
           hl_visit_squares(store, wide, front->level, lay_tile, front);
}

void hl_front_close(hl_front *front) {
    hl_store *const store = &front->engine->store;
    hl_store_remove_root(store, &front->root);
    hl_release_list(store, &front->blocks);
    hl_release_list(store, &front->unsolved);
    hl_place_map_free(&front->pages);
    hl_region_resize(store->context, &front->words, 0);
    ARRAY_FREE(store->context, &front->unused);
    ARRAY_FREE(store->context, &front->changed);
    ARRAY_FREE(store->context, &front->due);
    ARRAY_FREE(store->context, &front->missed);
    hl_free(store->context, front->recent);
    hl_free(store->context, front->seen);
}

static hl_square square_of_tile(const hl_front *front, const uint32_t *tile) {
    uint32_t leaf[MAXIMUM_LEAF_WORDS];
    if (hl_front_has_memo(front))
        return *tile;
    memcpy(leaf, tile, state_words(front) * sizeof *leaf);
    memset(leaf + state_words(front), 0, (front->tile_words - state_words(front)) * sizeof *leaf);
    return hl_store_intern(&front->engine->store, leaf);
}

typedef struct writing {
    const hl_front *front;
} writing;

static bool make_page(void *data, const hl_placed *items, size_t count, hl_square *square) {
    const hl_front *const front = ((const writing *)data)->front;
    const hl_page *const page = front->pages.slots[items->value].item;
    hl_store *const store = &front->engine->store;
    hl_square squares[PAGE_TILES];
    (void)count;
    if (!hl_store_reserve(store, PAGE_TILES / 3, PAGE_TILES) ||
        !hl_add_work(store->context, PAGE_SIDE))
        return false;
    for (size_t tile = 0; tile < PAGE_TILES; tile++)
        squares[tile] = square_of_tile(front, hl_tile_at(front, page, 0, tile));
    for (size_t side = PAGE_SIDE / 2; side; side /= 2) {
        for (size_t index = 0; index < side * side; index++) {
            const hl_square *const corner = squares + index / side * 4 * side + index % side * 2;
            squares[index] = hl_store_join(
                store, hl_quad_of(corner[0], corner[1], corner[2 * side], corner[2 * side + 1]));
        }
    }
    *square = squares[0];
    return true;
}

bool hl_front_write(const hl_front *front, hl_tree *tree) {
    hl_store *const store = &front->engine->store;
    const int64_t side = (int64_t)PAGE_SIDE << front->level;
    hl_placed_list list = {0};
    bool ok = true;
    for (size_t slot = 0; ok && slot < front->pages.slot_count; slot++) {
        const hl_page *const page = front->pages.slots[slot].item;
        ok = !page ||
             ARRAY_PUSH(store->context, &list, ((hl_placed){side * page->x, side * page->y, slot}));
    }
    ok = ok &&
         hl_assemble(store, &list, front->level + PAGE_LEVELS, make_page, &(writing){front}, tree);
    ARRAY_FREE(store->context, &list);
    return ok;
}
