/* A *piece* is a square with its neighbours to the east and south, and their clip. It stands for
 * the nodes of the mosaic whose corners lie in that square. */
#include "engine/count/mosaic.h"

#include "base/lists.h"
#include "engine/step/step.h"

typedef struct piece {
    hl_quad children;
    hl_clip clip;
} piece;

typedef struct mosaic {
    hl_store *store;
    size_t width;
    hl_lists pieces;        /* level by level */
    ARRAY(mp_limb_t) times; /* by piece */
} mosaic;

/* The empty rim is a square wide, so no node that matters starts outside the root. */
static uint32_t top_level(hl_tree tree, uint32_t length_log) {
    return MAXIMUM(tree.level, length_log + 2) + 1;
}

size_t hl_mosaic_width(hl_tree tree, uint32_t length_log) {
    return 2 * top_level(tree, length_log) / GMP_NUMB_BITS + 1;
}

static piece piece_at(const mosaic *work, uint32_t number) {
    piece found;
    memcpy(&found, hl_list_at(&work->pieces, number), sizeof found);
    return found;
}

/* Gives NULL on failure, and else the piece's count so far. */
static mp_limb_t *add_piece(mosaic *work, piece next) {
    hl_context *const context = work->store->context;
    uint32_t words[sizeof next / sizeof(uint32_t)];
    uint32_t number = 0;
    memcpy(words, &next, sizeof next);
    if (!ARRAY_RESERVE(context, &work->times, work->width) ||
        !hl_lists_add(context, &work->pieces, words, LENGTH_OF(words), &number))
        return NULL;
    mp_limb_t *const times = work->times.items + number * work->width;
    if (number * work->width == work->times.count) {
        mpn_zero(times, (mp_size_t)work->width);
        work->times.count += work->width;
    }
    return times;
}

static bool split(mosaic *work, const hl_window *window, uint32_t number, uint32_t level) {
    const piece whole = piece_at(work, number);
    const hl_sixteen grid = hl_grandchildren(work->store, &whole.children);
    for (uint32_t corner = 0; corner < 4; corner++) {
        const piece part = {hl_quad_at(&grid, corner % 2, corner / 2),
                            hl_clip_of_part(window, whole.clip, level + 1, 0, corner)};
        if (part.clip == CLIP_OUTSIDE || hl_quad_is_empty(&part.children))
            continue;
        mp_limb_t *const times = add_piece(work, part);
        if (!times)
            return false;
        mpn_add_n(times, times, work->times.items + number * work->width, (mp_size_t)work->width);
    }
    return hl_add_work(work->store->context, 1);
}

bool hl_visit_mosaic(hl_engine *engine, hl_tree tree, uint32_t length_log, const hl_window *window,
                     hl_mosaic_visitor visit, void *data) {
    hl_store *const store = &engine->store;
    mosaic work = {.store = store, .width = hl_mosaic_width(tree, length_log)};
    uint32_t level = top_level(tree, length_log);
    const hl_clip clip = hl_clip_of_tree(window, level);
    if (tree.root == EMPTY || clip == CLIP_OUTSIDE)
        return true;
    mp_limb_t *const once = hl_tree_expand(store, &tree, level)
                                ? add_piece(&work, (piece){hl_quad_of(tree.root, 0, 0, 0), clip})
                                : NULL;
    bool ok = once != NULL;
    if (ok)
        *once = 1;
    uint32_t next = 0;
    for (; level > length_log + 1; level--)
        for (const size_t end = work.pieces.ends.count; ok && next < end; next++)
            ok = split(&work, window, next, level);
    for (; ok && next < work.pieces.ends.count && hl_store_reserve(store, 1, 0); next++) {
        const piece last = piece_at(&work, next);
        const hl_square node = hl_store_join(store, last.children);
        hl_square result = EMPTY;
        /* Solved first, the node goes through the engine in batches instead of part by part. */
        ok = hl_solve(engine, node, level + 1, &result) &&
             visit(data, node, last.clip, work.times.items + next * work.width);
    }
    ARRAY_FREE(store->context, &work.times);
    hl_lists_free(store->context, &work.pieces);
    return ok && !hl_failed(store->context);
}
