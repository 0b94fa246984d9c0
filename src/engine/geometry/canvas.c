#include "engine/geometry/canvas.h"

#include "base/map.h"
#include "engine/store/collect.h"

#include <stdlib.h>

enum {
    /* The pen stays within 2^PEN_BITS of the origin, and a run from there within the patches' tree.
     */
    PEN_BITS = 60,
    PATCHES_LEVEL = PEN_BITS + 3,
    /* From this length on, a run costs less in the tree than in patches. */
    LONG_RUN = 4096,
    MOST_PATCHES = 1 << 16,
    /* Tiles may take this fraction of the memory limit. */
    PATCHES_SHARE = 16,
    /* Unions leave garbage. It is collected when it may be this much, and half of the store. */
    LEAST_GARBAGE = 8 * 1024 * 1024
};

/* In leaves, from the corner of the patches' tree. */
typedef struct place {
    uint64_t column, row;
} place;

struct hl_patch {
    place place;
    UT_hash_handle hh;
    uint32_t words[];
};

typedef struct piece {
    place place;
    hl_square square;
} piece;

void hl_canvas_open(hl_canvas *canvas, hl_store *store) {
    *canvas = (hl_canvas){.store = store, .tree = EMPTY_TREE};
    canvas->root.square = &canvas->tree.root;
    hl_store_add_root(store, &canvas->root);
    for (size_t index = 0; index < PENDING_TREES; index++)
        hl_hold(store, &canvas->pending[index], EMPTY_TREE);
    canvas->tidy_bytes = hl_store_bytes_in_use(store);
    mpz_inits(canvas->origin_x, canvas->origin_y, canvas->margin, NULL);
}

static void drop_patches(hl_canvas *canvas) {
    hl_context *const context = canvas->store->context;
    MAP_FREE(hl_patch, canvas->patches);
    canvas->latest = NULL;
}

void hl_canvas_close(hl_canvas *canvas) {
    drop_patches(canvas);
    hl_store_remove_root(canvas->store, &canvas->root);
    for (size_t index = 0; index < PENDING_TREES; index++)
        hl_release(canvas->store, &canvas->pending[index]);
    mpz_clears(canvas->origin_x, canvas->origin_y, canvas->margin, NULL);
}

/* Moves the cells of one registered tree into another. */
static bool pour(hl_store *store, hl_tree *from, hl_tree *to) {
    if (to->root == EMPTY)
        *to = *from;
    else if (from->root != EMPTY && !WITH_RECOVERY(store, hl_tree_unite(store, to, *from)))
        return false;
    *from = EMPTY_TREE;
    return true;
}

/* Counts the piece that has just been put into the first pending tree, and carries. */
static bool count_piece(hl_canvas *canvas) {
    hl_store *const store = canvas->store;
    const size_t carries = (size_t)__builtin_ctzll(++canvas->pieces);
    for (size_t index = 0; index < MINIMUM(carries + 1, PENDING_TREES - 1U); index++)
        if (!pour(store, &canvas->pending[index].tree, &canvas->pending[index + 1].tree))
            return false;
    if (hl_store_bytes_in_use(store) > 2 * canvas->tidy_bytes + LEAST_GARBAGE) {
        hl_collect(store, UINT64_MAX);
        canvas->tidy_bytes = hl_store_bytes_in_use(store);
    }
    return true;
}

/* Z order: the four children of any node are neighbours. */
static int compare_pieces(const void *first_piece, const void *second_piece) {
    const place first = ((const piece *)first_piece)->place;
    const place second = ((const piece *)second_piece)->place;
    const uint64_t across = first.column ^ second.column;
    const uint64_t down = first.row ^ second.row;
    if (down < across && down < (down ^ across))
        return first.column < second.column ? -1 : 1;
    return (first.row > second.row) - (first.row < second.row);
}

/* Replaces the pieces by their parents, and returns how many those are. */
static size_t join_pieces(hl_store *store, piece *pieces, size_t count) {
    size_t parents = 0;
    for (size_t index = 0; index < count;) {
        const place parent = {pieces[index].place.column / 2, pieces[index].place.row / 2};
        hl_quad children = {0};
        for (; index < count; index++) {
            const place child = pieces[index].place;
            if (child.column / 2 != parent.column || child.row / 2 != parent.row)
                break;
            children.part[child.row % 2 * 2 + child.column % 2] = pieces[index].square;
        }
        pieces[parents++] = (piece){parent, hl_store_join(store, children)};
    }
    return parents;
}

static bool fold_patches(hl_canvas *canvas) {
    hl_store *const store = canvas->store;
    size_t count = HASH_COUNT(canvas->patches);
    piece *const pieces = hl_allocate(store->context, count, sizeof *pieces);
    bool ok = pieces && hl_store_reserve(store, 0, count);
    if (ok) {
        piece *next = pieces;
        for (const hl_patch *patch = canvas->patches; patch; patch = patch->hh.next)
            *next++ = (piece){patch->place, hl_store_intern(store, patch->words)};
        qsort(pieces, count, sizeof *pieces, compare_pieces);
    }
    for (uint32_t level = LEAF_LEVEL; ok && level < PATCHES_LEVEL; level++) {
        ok = hl_store_reserve(store, count, 0);
        count = ok ? join_pieces(store, pieces, count) : 0;
    }
    hl_tree tree = {ok ? pieces[0].square : EMPTY, PATCHES_LEVEL};
    hl_free(store->context, pieces);
    return ok && hl_tree_shrink(store, &tree) &&
           hl_tree_shift(store, &tree, canvas->origin_x, canvas->origin_y) &&
           hl_tree_unite(store, &canvas->pending[0].tree, tree);
}

static bool put_patches_away(hl_canvas *canvas) {
    if (!canvas->patches)
        return true;
    if (!WITH_RECOVERY(canvas->store, fold_patches(canvas)))
        return false;
    drop_patches(canvas);
    return count_piece(canvas);
}

bool hl_canvas_flush(hl_canvas *canvas) {
    bool ok = put_patches_away(canvas);
    for (size_t index = 0; ok && index < PENDING_TREES; index++)
        ok = pour(canvas->store, &canvas->pending[index].tree, &canvas->tree);
    canvas->pieces = 0;
    return ok;
}

static bool add_patch(hl_canvas *canvas, place where) {
    hl_context *const context = canvas->store->context;
    hl_patch *const patch =
        hl_allocate(context, 1, sizeof *patch + canvas->store->leaves.item_size);
    if (!patch)
        return false;
    patch->place = where;
    HASH_ADD(hh, canvas->patches, place, sizeof where, patch);
    if (!MAP_ADDED(patch)) {
        hl_free(context, patch);
        return false;
    }
    canvas->latest = patch;
    return true;
}

static bool select_patch(hl_canvas *canvas, place where) {
    const hl_context *const context = canvas->store->context;
    if (canvas->latest && memcmp(&canvas->latest->place, &where, sizeof where) == 0)
        return true;
    HASH_FIND(hh, canvas->patches, &where, sizeof where, canvas->latest);
    if (canvas->latest)
        return true;
    const size_t patch_size = sizeof(hl_patch) + canvas->store->leaves.item_size;
    const size_t affordable = context->budget.memory_limit / PATCHES_SHARE / patch_size;
    if (HASH_COUNT(canvas->patches) >= MINIMUM(affordable, (size_t)MOST_PATCHES) &&
        !put_patches_away(canvas))
        return false;
    return WITH_RECOVERY(canvas->store, add_patch(canvas, where));
}

bool hl_canvas_stamp(hl_canvas *canvas, int64_t x, int64_t y, uint32_t columns, uint32_t state) {
    const uint64_t half = UINT64_C(1) << (PATCHES_LEVEL - 1);
    const uint64_t left = half + (uint64_t)x;
    const uint64_t top = half + (uint64_t)(y - ROOT_CENTRE_Y);
    place where = {left / LEAF_SIDE, top / LEAF_SIDE};
    for (uint64_t rest = (uint64_t)columns << left % LEAF_SIDE; rest; rest >>= LEAF_SIDE) {
        if (!select_patch(canvas, where))
            return false;
        hl_leaf_paint(canvas->latest->words, (uint32_t)(top % LEAF_SIDE), (uint32_t)rest, state);
        where.column++;
    }
    return true;
}

static void locate_pen(const hl_canvas *canvas, mpz_t x, mpz_t y) {
    hl_number_set(x, canvas->x);
    hl_number_set(y, canvas->y);
    mpz_add(x, x, canvas->origin_x);
    mpz_add(y, y, canvas->origin_y);
}

static bool move_pen(hl_canvas *canvas, const mpz_t x, const mpz_t y) {
    hl_context *const context = canvas->store->context;
    mpz_t across;
    mpz_t down;
    mpz_inits(across, down, NULL);
    mpz_sub(across, x, canvas->origin_x);
    mpz_sub(down, y, canvas->origin_y);
    const bool near = hl_number_fits(across, PEN_BITS) && hl_number_fits(down, PEN_BITS);
    canvas->x = near ? hl_number_get(across) : 0;
    canvas->y = near ? hl_number_get(down) : 0;
    mpz_clears(across, down, NULL);
    if (near)
        return true;
    if (!hl_number_check_size(context, x) || !hl_number_check_size(context, y) ||
        !put_patches_away(canvas))
        return false;
    mpz_set(canvas->origin_x, x);
    mpz_set(canvas->origin_y, y);
    return true;
}

bool hl_canvas_start_at(hl_canvas *canvas, const mpz_t x, const mpz_t y) {
    mpz_set(canvas->margin, x);
    return move_pen(canvas, x, y);
}

bool hl_canvas_long_run(hl_canvas *canvas, const mpz_t count, uint32_t state) {
    hl_box run;
    hl_box_init(&run);
    locate_pen(canvas, run.left, run.top);
    mpz_set(run.bottom, run.top);
    mpz_add(run.right, run.left, count);
    bool ok = move_pen(canvas, run.right, run.top);
    mpz_sub_ui(run.right, run.right, 1);
    ok = ok && (state == 0 ||
                (WITH_RECOVERY(canvas->store, hl_tree_fill(canvas->store, &canvas->pending[0].tree,
                                                           &run, state)) &&
                 count_piece(canvas)));
    hl_box_clear(&run);
    return ok;
}

bool hl_canvas_run(hl_canvas *canvas, int64_t count, uint32_t state) {
    if ((state && count >= LONG_RUN) || canvas->x + count >= INT64_C(1) << PEN_BITS) {
        mpz_t length;
        mpz_init(length);
        hl_number_set(length, count);
        const bool ok = hl_canvas_long_run(canvas, length, state);
        mpz_clear(length);
        return ok;
    }
    for (int64_t done = 0; state && done < count; done += LEAF_SIDE) {
        const uint32_t length = (uint32_t)MINIMUM(count - done, (int64_t)LEAF_SIDE);
        if (!hl_canvas_stamp(canvas, canvas->x + done, canvas->y, hl_leaf_columns(0, length),
                             state))
            return false;
    }
    canvas->x += count;
    return true;
}

bool hl_canvas_next_row(hl_canvas *canvas, const mpz_t count) {
    mpz_t x;
    mpz_t y;
    mpz_inits(x, y, NULL);
    locate_pen(canvas, x, y);
    mpz_add(y, y, count);
    const bool ok = move_pen(canvas, canvas->margin, y);
    mpz_clears(x, y, NULL);
    return ok;
}
