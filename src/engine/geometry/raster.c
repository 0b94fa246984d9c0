#include "engine/geometry/raster.h"

#include <float.h>

#include "engine/store/collect.h"

typedef struct painter {
    const hl_store *store;
    const hl_raster *raster;
    hl_outline outline;
    hl_shade *shades; /* by entry, up to the pixels' level */
} painter;

hl_shade hl_shade_cells(const uint32_t *leaf, uint32_t planes, uint32_t x, uint32_t y,
                        uint32_t side) {
    uint32_t count = 0;
    uint32_t state = 0;
    for (uint32_t row = y; row < y + side; row++) {
        const uint32_t live = hl_leaf_live(leaf, planes, row) & hl_leaf_columns(x, side);
        if (!live)
            continue;
        count += (uint32_t)__builtin_popcount(live);
        state = state ? state : hl_leaf_state(leaf, planes, (uint32_t)__builtin_ctz(live), row);
    }
    return (hl_shade){(float)count / (float)(side * side), (uint8_t)state};
}

hl_shade hl_blend(const hl_shade parts[4]) {
    hl_shade densest = {0};
    float sum = 0;
    for (uint32_t part = 0; part < 4; part++) {
        sum += parts[part].density;
        densest = parts[part].density > densest.density ? parts[part] : densest;
    }
    return (hl_shade){sum > 0 ? MAXIMUM(sum / 4, FLT_MIN) : 0, densest.state};
}

static void shade_entries(const painter *work) {
    const hl_outline *const outline = &work->outline;
    const uint32_t first_leaf = hl_outline_begin(outline, LEAF_LEVEL);
    for (uint32_t entry = (uint32_t)outline->entries.count - 1;
         entry >= hl_outline_begin(outline, work->raster->scale); entry--) {
        if (entry >= first_leaf) {
            work->shades[entry] = hl_shade_cells(hl_outline_leaf(work->store, outline, entry),
                                                 work->store->planes, 0, 0, LEAF_SIDE);
            continue;
        }
        const hl_square *const parts = outline->entries.items[entry].parts.part;
        work->shades[entry] =
            hl_blend((hl_shade[]){work->shades[parts[0]], work->shades[parts[1]],
                                  work->shades[parts[2]], work->shades[parts[3]]});
    }
}

static void put_pixel(const hl_raster *raster, uint32_t x, uint32_t y, hl_shade value) {
    if (x >= raster->width || y >= raster->height)
        return;
    raster->densities[(size_t)y * raster->width + x] = value.density;
    if (raster->states)
        raster->states[(size_t)y * raster->width + x] = value.state;
}

/* From the window's level to a pixel's, the recursion is about 20 deep. */
static void paint(const painter *work, uint32_t entry, uint32_t level, uint32_t x, uint32_t y) {
    const uint32_t scale = work->raster->scale;
    const uint32_t pixels = 1U << (level - scale);
    if (entry == 0)
        return;
    if (level == scale) {
        put_pixel(work->raster, x, y, work->shades[entry]);
    } else if (level == LEAF_LEVEL) {
        const uint32_t *const leaf = hl_outline_leaf(work->store, &work->outline, entry);
        for (uint32_t row = 0; row < pixels; row++)
            for (uint32_t column = 0; column < pixels; column++)
                put_pixel(work->raster, x + column, y + row,
                          hl_shade_cells(leaf, work->store->planes, column << scale, row << scale,
                                         1U << scale));
    } else {
        for (uint32_t part = 0; part < 4; part++)
            paint(work, work->outline.entries.items[entry].parts.part[part], level - 1,
                  x + part % 2 * pixels / 2, y + part / 2 * pixels / 2);
    }
}

/* Leaves just the window's cells, with its corner at the centre of the root. */
static bool isolate_window(hl_store *store, hl_tree *tree, const hl_raster *raster) {
    hl_box window;
    hl_box_init(&window);
    mpz_set(window.left, raster->x);
    mpz_set(window.top, raster->y);
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_ptr high = BOX_HIGH(&window, axis);
        mpz_set_ui(high, axis ? raster->height : raster->width);
        mpz_mul_2exp(high, high, raster->scale);
        mpz_add(high, high, BOX_LOW(&window, axis));
        mpz_sub_ui(high, high, 1);
    }
    bool ok = hl_tree_crop(store, tree, &window);
    mpz_neg(window.left, window.left);
    mpz_ui_sub(window.top, ROOT_CENTRE_Y, window.top);
    ok = ok && hl_tree_shift(store, tree, window.left, window.top) &&
         hl_tree_expand(store, tree, raster->scale + 1);
    hl_box_clear(&window);
    return ok;
}

bool hl_rasterize(hl_store *store, hl_tree tree, const hl_raster *raster) {
    painter work = {.store = store, .raster = raster};
    if (isolate_window(store, &tree, raster) && hl_outline_tree(store, tree, &work.outline))
        work.shades = hl_allocate(store->context, work.outline.entries.count, sizeof *work.shades);
    const bool ok = work.shades != NULL;
    if (ok) {
        const size_t pixels = (size_t)raster->width * raster->height;
        memset(raster->densities, 0, pixels * sizeof *raster->densities);
        if (raster->states)
            memset(raster->states, 0, pixels);
        if (raster->scale >= LEAF_LEVEL)
            shade_entries(&work);
        if (tree.root != EMPTY)
            paint(&work, work.outline.entries.items[1].parts.part[SOUTHEAST], tree.level - 1, 0, 0);
    }
    hl_free(store->context, work.shades);
    hl_outline_free(store->context, &work.outline);
    return ok;
}

bool hl_rasterize_in_bands(hl_store *store, const hl_tree *tree, const hl_raster *raster) {
    enum { BAND_PIXELS = 1 << 22 };
    const uint32_t rows = BAND_PIXELS / raster->width;
    mpz_t top;
    mpz_init(top);
    bool ok = true;
    for (uint32_t row = 0; ok && row < raster->height; row += rows) {
        const size_t first = (size_t)row * raster->width;
        mpz_set_ui(top, row);
        mpz_mul_2exp(top, top, raster->scale);
        mpz_add(top, top, raster->y);
        hl_raster band = *raster;
        band.y = top;
        band.height = MINIMUM(rows, raster->height - row);
        band.densities += first;
        band.states = raster->states ? raster->states + first : NULL;
        ok = (!row || hl_poll(store->context)) &&
             WITH_RECOVERY(store, hl_rasterize(store, *tree, &band));
    }
    mpz_clear(top);
    return ok;
}

hashlife_view hl_fit_view(hl_box *box, bool adds_margin, uint32_t width, uint32_t height,
                          uint32_t largest_zoom) {
    enum { MARGIN_SHARE = 50 };
    const uint32_t pixels[] = {width, height};
    uint32_t samples[2];
    hashlife_view view = {0};
    mpz_t sides[2];
    mpz_t number;
    mpz_inits(sides[0], sides[1], number, NULL);
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_sub(sides[axis], BOX_HIGH(box, axis), BOX_LOW(box, axis));
        mpz_add_ui(sides[axis], sides[axis], 1);
    }
    if (adds_margin) {
        mpz_fdiv_q_ui(number, sides[mpz_cmp(sides[0], sides[1]) < 0], MARGIN_SHARE);
        mpz_add_ui(number, number, 1);
        hl_box_widen(box, number);
        mpz_addmul_ui(sides[0], number, 2);
        mpz_addmul_ui(sides[1], number, 2);
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_cdiv_q_ui(number, sides[axis], pixels[axis]);
        mpz_sub_ui(number, number, 1);
        view.scale = MAXIMUM(view.scale, mpz_sgn(number) ? hl_number_top_bit(number) + 1 : 0);
    }
    view.zoom = view.scale ? 1 : largest_zoom;
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_cdiv_q_2exp(number, sides[axis], view.scale);
        samples[axis] = (uint32_t)mpz_get_ui(number);
        view.zoom = MINIMUM(view.zoom, MAXIMUM((pixels[axis] - 1) / samples[axis], 1U));
    }
    view.width = samples[0];
    view.height = samples[1];
    mpz_clears(sides[0], sides[1], number, NULL);
    return view;
}
