#include "geometry/array.h"

#include "geometry/canvas.h"
#include "geometry/scan.h"
#include "store/collect.h"

static bool stamp_word(hl_canvas *canvas, int64_t x, int64_t y, const uint8_t *states,
                       uint32_t count) {
    for (uint32_t bit = 0; bit < canvas->store->planes; bit++) {
        uint32_t columns = 0;
        for (uint32_t column = 0; column < count; column++)
            columns |= (states[column] >> bit & 1U) << column;
        if (!hl_canvas_stamp(canvas, x, y, columns, 1U << bit))
            return false;
    }
    return true;
}

/* Leaf by leaf, so that each is whole before the canvas folds it in. */
static bool stamp_all(hl_canvas *canvas, const hl_frame *frame, const uint8_t *states) {
    const int64_t left = hl_number_fits(frame->x, 32) ? hl_number_get(frame->x) : 0;
    const int64_t top = hl_number_fits(frame->y, 32) ? hl_number_get(frame->y) : 0;
    for (int64_t y = 0, rows = 0; y < frame->height; y += rows) {
        rows =
            MINIMUM(LEAF_SIDE - ((top + y - ROOT_CENTRE_Y) & (LEAF_SIDE - 1)), frame->height - y);
        for (int64_t x = 0, columns = 0; x < frame->width; x += columns) {
            columns = MINIMUM(LEAF_SIDE - ((left + x) & (LEAF_SIDE - 1)), frame->width - x);
            for (int64_t row = y; row < y + rows; row++)
                if (!stamp_word(canvas, left + x, top + row,
                                states + (size_t)row * frame->width + x, (uint32_t)columns))
                    return false;
        }
        if (!hl_add_work(canvas->store->context, frame->width))
            return false;
    }
    return hl_canvas_flush(canvas);
}

bool hl_tree_of_array(hl_store *store, const hl_frame *frame, const uint8_t *states,
                      hl_tree *tree) {
    hl_canvas canvas;
    mpz_t zero;
    mpz_init(zero);
    hl_canvas_open(&canvas, store);
    const bool ok =
        stamp_all(&canvas, frame, states) &&
        WITH_RECOVERY(store, hl_tree_shift(store, &canvas.tree,
                                           hl_number_fits(frame->x, 32) ? zero : frame->x,
                                           hl_number_fits(frame->y, 32) ? zero : frame->y)) &&
        WITH_RECOVERY(store, hl_tree_shrink(store, &canvas.tree));
    if (ok)
        *tree = canvas.tree;
    hl_canvas_close(&canvas);
    mpz_clear(zero);
    return ok;
}

typedef struct filling {
    uint8_t *states;
    size_t width;
    int64_t x, y;
} filling;

static bool fill_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *data) {
    const filling *const work = data;
    memset(work->states + (size_t)(y - work->y) * work->width + (x - work->x), (int)state,
           (size_t)length);
    return true;
}

static bool fill(hl_store *store, hl_tree tree, const hl_frame *frame, uint8_t *states) {
    filling work = {.width = frame->width};
    work.states = states;
    hl_box box;
    hl_box_init(&box);
    mpz_set(box.left, frame->x);
    mpz_set(box.top, frame->y);
    mpz_add_ui(box.right, frame->x, frame->width - 1);
    mpz_add_ui(box.bottom, frame->y, frame->height - 1);
    bool ok = hl_tree_crop(store, &tree, &box);
    if (hl_number_fits(frame->x, 32) && hl_number_fits(frame->y, 32)) {
        work.x = hl_number_get(frame->x);
        work.y = hl_number_get(frame->y);
    } else {
        mpz_neg(box.left, box.left);
        mpz_neg(box.top, box.top);
        ok = ok && hl_tree_shift(store, &tree, box.left, box.top);
    }
    hl_box_clear(&box);
    return ok && hl_tree_shrink(store, &tree) && hl_scan(store, tree, fill_run, &work);
}

bool hl_array_of_tree(hl_store *store, const hl_tree *tree, const hl_frame *frame,
                      uint8_t *states) {
    if (!frame->width || !frame->height)
        return true;
    memset(states, 0, (size_t)frame->width * frame->height);
    return WITH_RECOVERY(store, fill(store, *tree, frame, states));
}
