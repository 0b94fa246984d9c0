/* Stepping without the memo, for chaos: the pattern's box as a plain array of leaves.
 *
 * The kernel makes a leaf from the block of four around it, so two sheets of tiles, half a leaf
 * apart, make each other in turn. A tile whose four sources are as they were last time is skipped:
 * that is all ash whose period divides 32. */
#include "base/team.h"
#include "engine/algorithms/algorithm.h"
#include "engine/geometry/measure.h"
#include "engine/store/collect.h"

#include <stdatomic.h>

enum {
    /* Coordinates fit in 64 bits, and the recursions on the stack. */
    HIGHEST_LEVEL = 60,
    /* Room to grow, on each side: this many tiles, and this fraction of the pattern's side. */
    LEAST_MARGIN = 6,
    MARGIN_SHARE = 8,
    /* A sparse box costs more to lay out than tiles could gain. */
    TILES_PER_LEAF = 12,
    FREE_TILES = 1024,
    /* The tiles may take this fraction of the memory limit. */
    MEMORY_SHARE = 2,
    /* One block in this many is by its hash, so that a repeat is sampled too. */
    SAMPLING = 16,
    SEEN_SLOTS = 1 << 15,
    /* Tiles between two polls. */
    BAND = 1 << 15,
    LEAST_SHARED_EFFORT = 256,
    SKIPS_PER_EFFORT = 128,
    LEAST_JUDGED = 1 << 12,
    /* Without repeats, each level has an eighth of the nodes of the one below, so nearly nine in
     * ten are blocks. Below this many, the repeats are more than tiles could make up for. */
    CHAOTIC_TENTHS = 6
};

enum { TILE_GENERATIONS = 2 * BLOCK_GENERATIONS };

typedef struct hl_sheet {
    uint32_t *words;
    uint32_t *hashes; /* 0 for an empty tile */
    uint8_t *changed; /* in the tile's latest step */
} hl_sheet;

typedef struct hl_tiles {
    hl_engine *engine;
    hl_region memory;
    hl_sheet sheets[2];
    uint32_t *seen;    /* hashes of a sample of the blocks stepped */
    uint32_t level;    /* of a tree that holds all tiles */
    int64_t left, top; /* in leaves from that tree's corner */
    size_t width, height;
    uint64_t empty_hash;
    uint64_t steps;
    uint64_t latest_stepped;
    /* Since they were last judged. */
    uint64_t scanned, stepped, novel;
    bool is_at_edge; /* then they must not be stepped again */
} hl_tiles;

static size_t tile_words(const hl_tiles *tiles) {
    return (size_t)tiles->engine->store.planes * LEAF_SIDE;
}

/* Whether a square, at (x, y) in leaves from the tree's corner, holds no tile. */
static bool is_outside(const hl_tiles *tiles, int64_t x, int64_t y, uint32_t level) {
    const int64_t side = INT64_C(1) << (level - LEAF_LEVEL);
    return x + side <= tiles->left || x >= tiles->left + (int64_t)tiles->width ||
           y + side <= tiles->top || y >= tiles->top + (int64_t)tiles->height;
}

static size_t tile_at(const hl_tiles *tiles, int64_t x, int64_t y) {
    return (size_t)(y - tiles->top) * tiles->width + (size_t)(x - tiles->left);
}

static uint32_t short_hash(const hl_tiles *tiles, const uint32_t *words) {
    return (uint32_t)((hl_leaf_hash(&tiles->engine->store, words) ^ tiles->empty_hash) >> 32);
}

static void spread(hl_tiles *tiles, hl_square square, int64_t x, int64_t y, uint32_t level) {
    const hl_store *const store = &tiles->engine->store;
    if (square == EMPTY)
        return;
    if (level == LEAF_LEVEL) {
        const size_t tile = tile_at(tiles, x, y);
        const hl_sheet *const sheet = &tiles->sheets[0];
        memcpy(sheet->words + tile * tile_words(tiles), hl_leaf_words(store, square),
               store->leaves.item_size);
        sheet->hashes[tile] = short_hash(tiles, hl_leaf_words(store, square));
        sheet->changed[tile] = true;
        return;
    }
    const int64_t half = INT64_C(1) << (level - 1 - LEAF_LEVEL);
    for (uint32_t part = 0; part < 4; part++)
        spread(tiles, hl_children(store, square).part[part], x + part % 2 * half,
               y + part / 2 * half, level - 1);
}

static bool gather(const hl_tiles *tiles, int64_t x, int64_t y, uint32_t level, hl_square *square) {
    hl_store *const store = &tiles->engine->store;
    *square = EMPTY;
    if (is_outside(tiles, x, y, level))
        return true;
    if (level == LEAF_LEVEL) {
        if (!hl_store_reserve(store, 0, 1))
            return false;
        uint32_t leaf[MAXIMUM_LEAF_WORDS];
        const size_t own = (size_t)tiles->engine->program.state_planes * LEAF_SIDE;
        memcpy(leaf, tiles->sheets[0].words + tile_at(tiles, x, y) * tile_words(tiles),
               own * sizeof *leaf);
        memset(leaf + own, 0, (tile_words(tiles) - own) * sizeof *leaf);
        *square = hl_store_intern(store, leaf);
        return hl_add_work(store->context, *square != EMPTY);
    }
    const int64_t half = INT64_C(1) << (level - 1 - LEAF_LEVEL);
    hl_quad children;
    for (uint32_t part = 0; part < 4; part++)
        if (!gather(tiles, x + part % 2 * half, y + part / 2 * half, level - 1,
                    &children.part[part]))
            return false;
    if (!hl_store_reserve(store, 1, 0))
        return false;
    *square = hl_store_join(store, children);
    return true;
}

static bool hl_tiles_to_tree(const hl_tiles *tiles, hl_tree *tree) {
    hl_tree built = {.level = tiles->level};
    if (!gather(tiles, 0, 0, built.level, &built.root) ||
        !hl_tree_shrink(&tiles->engine->store, &built))
        return false;
    *tree = built;
    return true;
}

static uint32_t count_one(const uint32_t *leaf, uint32_t planes, uint32_t argument) {
    (void)leaf, (void)planes, (void)argument;
    return 1;
}

/* Lowers `most_tiles` to what the tree's variety justifies: none if its leaves mostly repeat. */
static bool survey_tree(hl_store *store, hl_tree tree, bool must_pay, hl_box *box,
                        uint64_t *most_tiles) {
    hl_outline outline;
    mpz_t occupied;
    mpz_init(occupied);
    bool ok = hl_outline_tree(store, tree, &outline) &&
              hl_measure_sum(store, &outline, count_one, 0, occupied);
    if (ok && must_pay) {
        const uint32_t distinct =
            hl_outline_end(&outline, LEAF_LEVEL) - hl_outline_begin(&outline, LEAF_LEVEL);
        const uint64_t justified = (uint64_t)distinct * TILES_PER_LEAF + FREE_TILES;
        *most_tiles =
            mpz_cmp_ui(occupied, 2UL * distinct) > 0 ? 0 : MINIMUM(*most_tiles, justified);
    }
    ok = ok && (*most_tiles == 0 || hl_measure_bounds(store, &outline, box));
    mpz_clear(occupied);
    hl_outline_free(store->context, &outline);
    return ok;
}

static size_t tile_size(const hl_tiles *tiles) {
    return 2 * (tiles->engine->store.leaves.item_size + sizeof(uint32_t) + 1);
}

static bool choose_box(hl_tiles *tiles, const hl_tree *tree, bool must_pay) {
    hl_store *const store = &tiles->engine->store;
    uint64_t most_tiles = store->context->budget.memory_limit / MEMORY_SHARE / tile_size(tiles);
    if (tree->level > HIGHEST_LEVEL)
        return true;
    hl_box box;
    hl_box_init(&box);
    const bool ok = WITH_RECOVERY(store, survey_tree(store, *tree, must_pay, &box, &most_tiles));
    tiles->level = MAXIMUM(tree->level, LEAF_LEVEL + 4U) + 2;
    int64_t start[2];
    uint64_t size[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const int64_t corner = (axis ? ROOT_CENTRE_Y : 0) - (INT64_C(1) << (tiles->level - 1));
        const int64_t low = (hl_number_get(BOX_LOW(&box, axis)) - corner) / LEAF_SIDE;
        const int64_t high = (hl_number_get(BOX_HIGH(&box, axis)) - corner) / LEAF_SIDE;
        const int64_t margin = LEAST_MARGIN + (high - low) / MARGIN_SHARE;
        start[axis] = low - margin;
        size[axis] = (uint64_t)(high - low + 1 + 2 * margin);
    }
    hl_box_clear(&box);
    if (ok && size[0] <= most_tiles / size[1]) {
        tiles->left = start[0];
        tiles->top = start[1];
        tiles->width = (size_t)size[0];
        tiles->height = (size_t)size[1];
    }
    return ok;
}

/* The cells of a leaf that starts here and are inside a bounded plane, along one axis. */
static uint32_t inside_cells(const hl_tiles *tiles, uint32_t axis, int64_t leaf) {
    const hl_grid *const grid = &tiles->engine->rule.grid;
    const int64_t start =
        (axis ? ROOT_CENTRE_Y : 0) - (INT64_C(1) << (tiles->level - 1)) + leaf * LEAF_SIDE;
    const int64_t low = MAXIMUM(hl_grid_start(grid, axis) - start, 0);
    const int64_t end = MINIMUM(hl_grid_start(grid, axis) + grid->size[axis] - start, LEAF_SIDE);
    return !grid->size[axis] ? UINT32_MAX
           : low < end       ? hl_leaf_columns((uint32_t)low, (uint32_t)(end - low))
                             : 0;
}

/* As in engine/grid/walled.c, the last plane marks the inside. */
static void mark_inside(hl_tiles *tiles) {
    uint32_t *plane = tiles->sheets[0].words + tile_words(tiles) - LEAF_SIDE;
    for (size_t tile = 0; tile < tiles->width * tiles->height; tile++, plane += tile_words(tiles)) {
        const uint32_t columns =
            inside_cells(tiles, 0, tiles->left + (int64_t)(tile % tiles->width));
        const uint32_t rows = inside_cells(tiles, 1, tiles->top + (int64_t)(tile / tiles->width));
        for (uint32_t row = 0; row < LEAF_SIDE; row++)
            plane[row] = rows >> row & 1 ? columns : 0;
        tiles->sheets[0].changed[tile] |= columns && rows;
    }
}

static bool hl_tiles_open(hl_tiles *tiles, hl_engine *engine, const hl_tree *tree, bool must_pay) {
    hl_store *const store = &engine->store;
    hl_context *const context = store->context;
    *tiles = (hl_tiles){.engine = engine,
                        .empty_hash = hl_leaf_hash(store, hl_leaf_words(store, EMPTY))};
    if (!choose_box(tiles, tree, must_pay))
        return false;
    const size_t count = tiles->width * tiles->height;
    if (count == 0)
        return true;
    if (!WITH_RECOVERY(store,
                       hl_region_resize(context, &tiles->memory,
                                        count * tile_size(tiles) + SEEN_SLOTS * sizeof(uint32_t))))
        return false;
    tiles->seen = tiles->memory.start;
    for (size_t index = 0; index < 2; index++) {
        uint32_t *const words = tiles->seen + SEEN_SLOTS;
        uint32_t *const hashes = words + 2 * count * tile_words(tiles);
        uint8_t *const changed = (uint8_t *)(hashes + 2 * count);
        tiles->sheets[index] = (hl_sheet){words + index * count * tile_words(tiles),
                                          hashes + index * count, changed + index * count};
    }
    const hl_quad children = hl_children(store, tree->root);
    const int64_t centre = INT64_C(1) << (tiles->level - 1 - LEAF_LEVEL);
    const int64_t half = INT64_C(1) << (tree->level - 1 - LEAF_LEVEL);
    for (uint32_t part = 0; part < 4; part++)
        spread(tiles, children.part[part], centre - half + part % 2 * half,
               centre - half + part / 2 * half, tree->level - 1);
    if (engine->rule.grid.surface == SURFACE_PLANE)
        mark_inside(tiles);
    tiles->latest_stepped = count;
    return true;
}

static void hl_tiles_close(hl_tiles *tiles) {
    hl_region_resize(tiles->engine->store.context, &tiles->memory, 0);
}

/* Makes some rows of one sheet from the other. */
typedef struct pass {
    const hl_tiles *tiles;
    uint32_t target; /* the sheet; the second lies half a leaf to the south-east of the first */
    size_t end_row;
    _Atomic size_t next_row;
    _Atomic uint64_t stepped, novel;
} pass;

/* One thread's tiles that wait for the kernel, and its counts. */
typedef struct queue {
    size_t tiles[LEAF_BATCH];
    hl_block blocks[LEAF_BATCH];
    size_t length;
    uint32_t member;
    uint64_t stepped, novel;
} queue;

static void sample_block(const hl_tiles *tiles, const uint32_t *hashes, queue *due) {
    const hl_quad block =
        hl_quad_of(hashes[0], hashes[1], hashes[tiles->width], hashes[tiles->width + 1]);
    const uint64_t hash = hl_quad_hash(tiles->engine->store.node_hash_keys, &block);
    if ((hash >> 48) % SAMPLING || hl_quad_is_empty(&block))
        return;
    uint32_t *const slot = &tiles->seen[(hash >> 32) % SEEN_SLOTS];
    due->novel += __atomic_load_n(slot, __ATOMIC_RELAXED) != (uint32_t)(hash >> 24);
    __atomic_store_n(slot, (uint32_t)(hash >> 24), __ATOMIC_RELAXED);
}

static void step_queue(const pass *work, queue *due) {
    const hl_tiles *const tiles = work->tiles;
    const hl_engine *const engine = tiles->engine;
    const hl_sheet *const to = &tiles->sheets[work->target];
    const size_t words = tile_words(tiles);
    uint32_t centres[LEAF_BATCH * MAXIMUM_LEAF_WORDS];
    engine->settings->kernel->advance_many(&engine->program, due->blocks, due->length,
                                           (hl_span){BLOCK_GENERATIONS, false, NULL, due->member},
                                           centres);
    for (size_t index = 0; index < due->length; index++) {
        const size_t tile = due->tiles[index];
        const uint32_t *const centre = centres + index * words;
        to->changed[tile] = memcmp(to->words + tile * words, centre, words * sizeof *centre) != 0;
        if (to->changed[tile]) {
            memcpy(to->words + tile * words, centre, words * sizeof *centre);
            to->hashes[tile] = short_hash(tiles, centre);
        }
    }
    due->stepped += due->length;
    due->length = 0;
}

/* `source` is the north-west tile of the block that makes `tile`. */
static void enqueue(const pass *work, size_t source, size_t tile, queue *due) {
    const hl_tiles *const tiles = work->tiles;
    const hl_sheet *const from = &tiles->sheets[!work->target];
    const size_t words = tile_words(tiles);
    const uint32_t *const north = from->words + source * words;
    const uint32_t *const south = north + tiles->width * words;
    sample_block(tiles, from->hashes + source, due);
    due->tiles[due->length] = tile;
    due->blocks[due->length++] = (hl_block){{north, north + words, south, south + words}};
    if (due->length == LEAF_BATCH)
        step_queue(work, due);
}

static void step_rows(void *data, hl_member member) {
    enum { ROWS_AT_ONCE = 4 };
    pass *const work = data;
    const hl_tiles *const tiles = work->tiles;
    const size_t width = tiles->width;
    const uint8_t *const stirred = tiles->sheets[!work->target].changed;
    uint8_t *const changed = tiles->sheets[work->target].changed;
    const size_t lag = work->target ? 0 : width + 1;
    /* What was laid out was not made from the other sheet, so it cannot be skipped. */
    const bool is_first = tiles->steps == 0 && !work->target;
    queue due = {.member = member.index};
    for (size_t row = 0; (row = atomic_fetch_add(&work->next_row, ROWS_AT_ONCE)) < work->end_row;) {
        for (size_t y = row; y < MINIMUM(row + ROWS_AT_ONCE, work->end_row); y++) {
            for (size_t source = y * width; source + 1 < (y + 1) * width; source++) {
                const size_t tile = source + lag;
                const bool is_due =
                    (stirred[source] | stirred[source + 1] | stirred[source + width] |
                     stirred[source + width + 1] | (changed[tile] & is_first)) != 0;
                changed[tile] = false;
                if (is_due)
                    enqueue(work, source, tile, &due);
            }
        }
    }
    step_queue(work, &due);
    work->stepped += due.stepped;
    work->novel += due.novel;
}

/* A step needs the two outer rings empty: cells may then reach the inner one, but not the outer. */
static bool has_reached_edge(const hl_tiles *tiles) {
    const uint8_t *const changed = tiles->sheets[0].changed;
    const size_t width = tiles->width;
    bool reached = false;
    for (size_t x = 0; x < width; x++)
        reached |= changed[width + x] | changed[(tiles->height - 2) * width + x];
    for (size_t y = 0; y < tiles->height; y++)
        reached |= changed[y * width + 1] | changed[y * width + width - 2];
    return reached;
}

static bool hl_tiles_step(hl_tiles *tiles) {
    hl_context *const context = tiles->engine->store.context;
    const uint32_t members = hl_program_admit(
        context, &tiles->engine->program,
        hl_team_size_for(context, tiles->latest_stepped * hl_block_effort(&tiles->engine->program),
                         2 * (uint64_t)LEAST_SHARED_EFFORT));
    const size_t band = (size_t)BAND * members / tiles->engine->store.planes / tiles->width + 1;
    tiles->latest_stepped = 0;
    for (uint32_t turn = 0; turn < 2; turn++) {
        for (size_t row = 0; row + 1 < tiles->height; row += band) {
            pass work = {.tiles = tiles,
                         .target = !turn,
                         .end_row = MINIMUM(row + band, tiles->height - 1),
                         .next_row = row};
            hl_team_run(context, members, step_rows, &work);
            tiles->latest_stepped += work.stepped;
            tiles->novel += work.novel;
            context->progress.work += work.stepped;
            if (!hl_poll(context))
                return false;
        }
    }
    tiles->steps++;
    tiles->scanned += 2 * tiles->width * tiles->height;
    tiles->stepped += tiles->latest_stepped;
    context->progress.statistics.tiles_stepped += tiles->latest_stepped;
    tiles->is_at_edge = has_reached_edge(tiles);
    return true;
}

static bool hl_tiles_have_settled(hl_tiles *tiles) {
    const uint64_t kernel = hl_block_effort(&tiles->engine->program);
    const uint64_t own_effort = tiles->stepped * kernel + tiles->scanned / SKIPS_PER_EFFORT;
    if (own_effort < LEAST_JUDGED * kernel && tiles->latest_stepped)
        return false;
    /* What Hashlife spends on a new block, less a little for what its memo may save later. */
    const uint64_t by_hashlife = kernel + kernel / 3 + 1;
    const bool settled = tiles->novel * SAMPLING * by_hashlife <= own_effort;
    tiles->scanned = tiles->stepped = tiles->novel = 0;
    return settled;
}

static hl_promise sample(hl_runner *runner, hl_cost recent) {
    (void)runner;
    return !recent.fine_solved && 10 * recent.blocks_solved > CHAOTIC_TENTHS * recent.work
               ? CLEARLY_BEST
               : UNPROMISING;
}

static bool open_tiles(hl_runner *runner) {
    runner->unit = TILE_GENERATIONS;
    runner->state = hl_allocate(runner->engine->store.context, 1, sizeof(hl_tiles));
    return runner->state &&
           hl_tiles_open(runner->state, runner->engine, &runner->cells.tree, runner->must_pay) &&
           ((hl_tiles *)runner->state)->width;
}

static void close_tiles(hl_runner *runner) {
    if (runner->state)
        hl_tiles_close(runner->state);
    hl_free(runner->engine->store.context, runner->state);
}

static bool write_tiles(hl_runner *runner) {
    return WITH_RECOVERY(&runner->engine->store,
                         hl_tiles_to_tree(runner->state, &runner->cells.tree));
}

static bool lay_out_anew(hl_runner *runner) {
    hl_store *const store = &runner->engine->store;
    hl_held now;
    hl_hold(store, &now, EMPTY_TREE);
    bool ok = WITH_RECOVERY(store, hl_tiles_to_tree(runner->state, &now.tree));
    hl_tiles wider;
    ok = ok && hl_tiles_open(&wider, runner->engine, &now.tree, runner->must_pay);
    if (ok && wider.width) {
        hl_tiles_close(runner->state);
        *(hl_tiles *)runner->state = wider;
    }
    hl_release(store, &now);
    return ok;
}

static bool step_tiles(hl_runner *runner, uint64_t most, uint64_t *taken) {
    hl_tiles *const tiles = runner->state;
    (void)most;
    if (tiles->is_at_edge && !lay_out_anew(runner))
        return false;
    *taken = !tiles->is_at_edge && tiles->latest_stepped;
    return !*taken || hl_tiles_step(tiles);
}

static bool have_settled(hl_runner *runner, hl_cost spent) {
    (void)spent;
    return hl_tiles_have_settled(runner->state);
}

const hl_algorithm hl_tiles_algorithm = {.name = "tiles",
                                         .warm_up_seconds = 0.01,
                                         .sample = sample,
                                         .open = open_tiles,
                                         .close = close_tiles,
                                         .step = step_tiles,
                                         .write = write_tiles,
                                         .has_stopped_paying = have_settled};
