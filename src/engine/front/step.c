#include "engine/front/step.h"

#include "base/team.h"
#include "engine/step/step.h"
#include "engine/store/collect.h"

#include <stdatomic.h>

enum {
    /* Pages between two polls, for each member and plane. */
    PAGES_AT_ONCE = 512,
    LEAST_SHARED_EFFORT = 512,
    LEAST_SWEPT = 64
};

/* Each sheet gets its own copy of these. */
#define BY_SHEET static inline __attribute__((always_inline))

static const uint64_t first_column = UINT64_C(0x0101010101010101);

/* ---- Which tiles are due ---- */

/* The pages whose tiles make a sheet of this one. Those that it helps to make are the sources of
 * the other sheet. */
static inline hl_page *const *sources_of(hl_front *front, hl_page *page, size_t sheet) {
    hl_page **const sources = page->sources[sheet];
    const int64_t way = sheet ? 1 : -1;
    for (int64_t index = 0; !sources[3] && index < 4; index++)
        if (!(sources[index] =
                  hl_need_page(front, page->x + index % 2 * way, page->y + index / 2 * way)))
            return NULL;
    return sources;
}

/* Makes due the tiles of a sheet that have a changed source. */
BY_SHEET bool list_due(hl_front *front, size_t sheet) {
    hl_context *const context = front->engine->store.context;
    front->due.count = 0;
    for (size_t index = 0; index < front->changed.count; index++) {
        hl_page *const page = front->changed.items[index];
        hl_page *const *const targets = sources_of(front, page, !sheet);
        if (!targets || !ARRAY_RESERVE(context, &front->due, 4))
            return false;
        const uint64_t changed = page->changed;
        const uint64_t edge = changed & (sheet ? first_column : first_column << 7);
        const uint64_t across[2] = {changed |
                                        (sheet ? (changed ^ edge) >> 1 : (changed ^ edge) << 1),
                                    sheet ? edge << 7 : edge >> 7};
        page->changed = 0;
#pragma GCC unroll 4
        for (size_t target = 0; target < 4; target++) {
            const uint64_t row = across[target % 2];
            const uint64_t due = target < 2 ? row | (sheet ? row >> 8 : row << 8)
                                 : sheet    ? row << 56
                                            : row >> 56;
            hl_page *const own = targets[target];
            if (target && !due)
                continue;
            own->due[sheet] |= due;
            front->due.items[front->due.count] = own;
            front->due.count += own->due[sheet] && !own->is_listed;
            own->is_listed = own->due[sheet] != 0;
        }
    }
    front->changed.count = 0;
    bool ok = ARRAY_RESERVE(context, &front->changed, front->due.count);
    for (size_t index = 0; ok && index < front->due.count; index++)
        ok = sources_of(front, front->due.items[index], sheet) != NULL;
    return ok;
}

/* Where the four tiles that make one are, in tiles from the start of the words. */
BY_SHEET void find_block(const hl_page *page, size_t sheet, size_t tile, size_t block[4]) {
    hl_page *const *const sources = page->sources[sheet];
    /* The neighbours' column and row, from -1 to 8 in unsigned arithmetic. */
    const size_t x = tile % PAGE_SIDE + 2 * sheet - 1;
    const size_t y = tile / PAGE_SIDE + 2 * sheet - 1;
    const size_t across = x / PAGE_SIDE % 2;
    const size_t down = y / PAGE_SIDE % 2 * 2;
    const size_t first = !sheet * (size_t)PAGE_TILES;
    const size_t own = sheet ? NORTHWEST : SOUTHEAST;
    block[own] = page->start + first + tile;
    block[own ^ 1] = sources[across]->start + first + tile / PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE;
    block[own ^ 2] = sources[down]->start + first + y % PAGE_SIDE * PAGE_SIDE + tile % PAGE_SIDE;
    block[own ^ 3] =
        sources[across + down]->start + first + y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE;
}

/* ---- By the memo ---- */

static inline hl_node *recent_at(const hl_front *front, uint64_t north, uint64_t south) {
    const hl_hash_keys keys = front->engine->store.node_hash_keys;
    return &front->recent[(north * keys.north + south * keys.south) >> (64 - RECENT_BITS)];
}

static inline void set_tile(hl_page *page, hl_square *tiles, size_t tile, hl_square square) {
    page->changed |= (uint64_t)(tiles[tile] != square) << tile;
    tiles[tile] = square;
}

/* Gives each missed tile its block, and each block its result. May collect. */
static bool solve_missed(hl_front *front, size_t sheet) {
    hl_store *const store = &front->engine->store;
    hl_squares *const blocks = &front->blocks.squares;
    hl_squares *const unsolved = &front->unsolved.squares;
    const size_t missed = front->missed.count;
    blocks->count = unsolved->count = 0;
    if (!WITH_RECOVERY(store, ARRAY_RESERVE(store->context, blocks, missed) &&
                                  ARRAY_RESERVE(store->context, unsolved, missed)))
        return false;
    while (blocks->count < missed) {
        const size_t count = MINIMUM(missed - blocks->count, (size_t)JOIN_BATCH);
        hl_quad quads[JOIN_BATCH];
        if (!hl_make_room(store, count, 0))
            return false;
        const hl_square *const tiles = front->words.start;
        for (size_t index = 0; index < count; index++) {
            const hl_tile own = front->missed.items[blocks->count + index];
            size_t block[4];
            find_block(own.page, sheet, own.tile, block);
            quads[index] =
                hl_quad_of(tiles[block[0]], tiles[block[1]], tiles[block[2]], tiles[block[3]]);
        }
        hl_store_join_many(store, NULL, quads, count, blocks->items + blocks->count);
        blocks->count += count;
    }
    for (size_t index = 0; index < missed; index++) {
        unsolved->items[unsolved->count] = blocks->items[index];
        unsolved->count += hl_store_nodes(store)[blocks->items[index]].result == UNSOLVED;
    }
    return !unsolved->count || hl_solve_all(front->engine, unsolved, front->level + 1);
}

/* A collection renames the squares. */
static inline void drop_stale_results(hl_front *front) {
    if (front->collections != front->engine->store.collections)
        memset(front->recent, 0, sizeof *front->recent << RECENT_BITS);
    front->collections = front->engine->store.collections;
}

static bool make_missed(hl_front *front, size_t sheet) {
    if (!solve_missed(front, sheet))
        return false;
    drop_stale_results(front);
    for (size_t index = 0; index < front->missed.count; index++) {
        const hl_tile own = front->missed.items[index];
        const hl_node *const node =
            &hl_store_nodes(&front->engine->store)[front->blocks.squares.items[index]];
        const hl_square *const parts = node->children.part;
        *recent_at(front, parts[0] | (uint64_t)parts[1] << 32,
                   parts[2] | (uint64_t)parts[3] << 32) = *node;
        set_tile(own.page, hl_tile_at(front, own.page, sheet, 0), own.tile, node->result);
    }
    front->missed.count = front->blocks.squares.count = front->unsolved.squares.count = 0;
    return true;
}

BY_SHEET bool make_by_memo(hl_front *front, size_t sheet) {
    hl_square *const tiles = front->words.start;
    uint64_t made = 0;
    drop_stale_results(front);
    for (size_t index = 0; index < front->due.count; index++) {
        hl_page *const page = front->due.items[index];
        if (!ARRAY_RESERVE(front->engine->store.context, &front->missed, PAGE_TILES))
            return false;
        for (uint64_t due = page->due[sheet]; due; due &= due - 1, made++) {
            const size_t tile = (size_t)__builtin_ctzll(due);
            size_t block[4];
            find_block(page, sheet, tile, block);
            const uint64_t north = tiles[block[0]] | (uint64_t)tiles[block[1]] << 32;
            const uint64_t south = tiles[block[2]] | (uint64_t)tiles[block[3]] << 32;
            const hl_node *const known = recent_at(front, north, south);
            const hl_square *const parts = known->children.part;
            if (((parts[0] | (uint64_t)parts[1] << 32) ^ north) |
                ((parts[2] | (uint64_t)parts[3] << 32) ^ south))
                front->missed.items[front->missed.count++] = (hl_tile){page, tile};
            else
                set_tile(page, tiles + page->start + sheet * PAGE_TILES, tile, known->result);
        }
    }
    front->made += made;
    return !front->missed.count || make_missed(front, sheet);
}

/* ---- By the kernel ---- */

typedef struct pass {
    const hl_front *front;
    size_t sheet, end;
    _Atomic size_t next;
    _Atomic uint64_t made, novel;
} pass;

/* One thread's tiles that wait for the kernel, and its counts. */
typedef struct queue {
    hl_page *pages[LEAF_BATCH];
    size_t tiles[LEAF_BATCH];
    hl_block blocks[LEAF_BATCH];
    size_t length;
    uint32_t member;
    uint64_t made, novel;
} queue;

/* The sample goes by the cells, so that a block that comes again is in it again. */
static bool is_novel_sample(const hl_front *front, const hl_block *block) {
    const hl_store *const store = &front->engine->store;
    static const size_t order[] = {NORTHWEST, SOUTHEAST, NORTHEAST, SOUTHWEST};
    uint64_t hash = 0;
    for (size_t part = 0; part < 4; part++) {
        hash = (hash ^ hl_leaf_hash(store, block->leaves[order[part]]) >> 32) *
               store->node_hash_keys.north;
        if (part == 1 && hash >> 32 >= UINT32_MAX / NOVELTY_SAMPLING)
            return false;
    }
    uint32_t *const slot = &front->seen[(hash >> 48) % SEEN_SLOTS];
    const bool is_novel = __atomic_load_n(slot, __ATOMIC_RELAXED) != (uint32_t)(hash >> 16);
    __atomic_store_n(slot, (uint32_t)(hash >> 16), __ATOMIC_RELAXED);
    return is_novel;
}

static void empty_queue(const pass *work, queue *waiting) {
    const hl_front *const front = work->front;
    const size_t size = front->tile_words * sizeof(uint32_t);
    uint32_t centres[LEAF_BATCH * MAXIMUM_LEAF_WORDS];
    front->engine->settings->kernel->advance_many(
        &front->engine->program, waiting->blocks, waiting->length,
        (hl_span){BLOCK_GENERATIONS, false, NULL, waiting->member}, centres);
    for (size_t index = 0; index < waiting->length; index++) {
        const uint32_t *const centre = centres + index * front->tile_words;
        uint32_t *const tile =
            hl_tile_at(front, waiting->pages[index], work->sheet, waiting->tiles[index]);
        waiting->novel += is_novel_sample(front, &waiting->blocks[index]);
        if (memcmp(tile, centre, size) == 0)
            continue;
        memcpy(tile, centre, size);
        waiting->pages[index]->changed |= UINT64_C(1) << waiting->tiles[index];
    }
    waiting->made += waiting->length;
    waiting->length = 0;
}

static void make_pages(void *data, hl_member member) {
    pass *const work = data;
    queue waiting = {.member = member.index};
    for (size_t index = 0; (index = work->next++) < work->end;) {
        hl_page *const page = work->front->due.items[index];
        for (uint64_t due = page->due[work->sheet]; due; due &= due - 1) {
            const size_t tile = (size_t)__builtin_ctzll(due);
            size_t block[4];
            find_block(page, work->sheet, tile, block);
            for (size_t part = 0; part < 4; part++)
                waiting.blocks[waiting.length].leaves[part] =
                    (const uint32_t *)work->front->words.start +
                    block[part] * work->front->tile_words;
            waiting.pages[waiting.length] = page;
            waiting.tiles[waiting.length++] = tile;
            if (waiting.length == LEAF_BATCH)
                empty_queue(work, &waiting);
        }
    }
    empty_queue(work, &waiting);
    work->made += waiting.made;
    work->novel += waiting.novel;
}

static bool make_by_kernel(hl_front *front, size_t sheet) {
    hl_engine *const engine = front->engine;
    hl_context *const context = engine->store.context;
    uint64_t effort = 0;
    for (size_t index = 0; index < front->due.count && effort < LEAST_SHARED_EFFORT; index++)
        effort += hl_block_effort(&engine->program) *
                  (uint64_t)__builtin_popcountll(front->due.items[index]->due[sheet]);
    const uint32_t members = hl_program_admit(
        context, &engine->program, hl_team_size_for(context, effort, LEAST_SHARED_EFFORT));
    const size_t share = (size_t)PAGES_AT_ONCE * members / engine->store.planes;
    for (size_t first = 0; first < front->due.count; first += share) {
        pass work = {.front = front,
                     .sheet = sheet,
                     .end = MINIMUM(first + share, front->due.count),
                     .next = first};
        hl_team_run(context, members, make_pages, &work);
        front->made += work.made;
        front->novel += work.novel;
        if (work.end < front->due.count && !hl_poll(context))
            return false;
    }
    return true;
}

/* ---- A step ---- */

BY_SHEET bool make_sheet(hl_front *front, size_t sheet) {
    if (!list_due(front, sheet) ||
        !(hl_front_has_memo(front) ? make_by_memo(front, sheet) : make_by_kernel(front, sheet)))
        return false;
    for (size_t index = 0; index < front->due.count; index++) {
        hl_page *const page = front->due.items[index];
        page->due[sheet] = 0;
        page->is_listed = false;
        front->changed.items[front->changed.count] = page;
        /* One that was just laid out is due in any case. */
        front->changed.count += (page->changed | page->due[!sheet]) != 0;
    }
    return true;
}

bool hl_front_step(hl_front *front) {
    if (front->pages.count > 2 * front->pages_kept + LEAST_SWEPT)
        hl_front_sweep(front);
    front->steps++;
    return make_sheet(front, 1) && make_sheet(front, 0);
}
