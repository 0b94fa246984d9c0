#include "proof/search/gaps.h"

#include "engine/geometry/measure.h"
#include "engine/geometry/raster.h"

static bool line_is_empty(const hl_raster *raster, const hl_patch *patch, uint32_t axis,
                          uint32_t line) {
    for (size_t along = patch->begin[!axis]; along < patch->end[!axis]; along++)
        if (raster->densities[axis ? (size_t)line * raster->width + along
                                   : along * raster->width + line] > 0)
            return false;
    return true;
}

/* Appends the strips of a patch between its gaps across an axis. */
static bool add_strips(hl_context *context, const hl_raster *raster, hl_patch patch, uint32_t axis,
                       hl_pieces *pieces) {
    const size_t first = pieces->patches.count;
    for (uint32_t line = patch.begin[axis]; line < patch.end[axis]; line++) {
        if (line_is_empty(raster, &patch, axis, line))
            continue;
        if (pieces->patches.count == first ||
            line - pieces->patches.items[pieces->patches.count - 1].end[axis] >=
                (raster->scale ? 1 : 2)) {
            if (!ARRAY_PUSH(context, &pieces->patches, patch))
                return false;
            pieces->patches.items[pieces->patches.count - 1].begin[axis] = line;
        }
        pieces->patches.items[pieces->patches.count - 1].end[axis] = line + 1;
    }
    return hl_add_work(context, (uint64_t)(patch.end[0] - patch.begin[0]) *
                                    (patch.end[1] - patch.begin[1]) / 64);
}

/* Cuts all patches across each axis in turn, until neither gives more. */
static bool cut_all(hl_context *context, const hl_raster *raster, hl_pieces *pieces) {
    bool ok = ARRAY_PUSH(context, &pieces->patches,
                         ((hl_patch){{0, 0}, {raster->width, raster->height}}));
    for (uint32_t turn = 0, idle = 0; ok && idle < 2; turn++) {
        const size_t count = pieces->patches.count;
        for (size_t index = 0; ok && index < count; index++)
            ok = add_strips(context, raster, pieces->patches.items[index], turn % 2, pieces);
        pieces->patches.count -= count;
        memmove(pieces->patches.items, pieces->patches.items + count,
                pieces->patches.count * sizeof(hl_patch));
        idle = pieces->patches.count > count ? 0 : idle + 1;
    }
    return ok;
}

bool hl_find_pieces(hl_store *store, hl_tree tree, uint32_t scale, uint32_t pixels_log,
                    hl_pieces *pieces) {
    *pieces = (hl_pieces){0};
    hl_box_init(&pieces->bounds);
    if (!hl_tree_bounds(store, tree, &pieces->bounds))
        return false;
    uint32_t sides[2] = {0};
    mpz_t side;
    mpz_init(side);
    for (bool fits = false; !fits; scale += !fits) {
        fits = true;
        for (uint32_t axis = 0; axis < 2; axis++) {
            mpz_sub(side, BOX_HIGH(&pieces->bounds, axis), BOX_LOW(&pieces->bounds, axis));
            mpz_fdiv_q_2exp(side, side, scale);
            fits = fits && mpz_cmp_ui(side, LARGEST_RASTER_SIDE) < 0;
            sides[axis] = (uint32_t)mpz_get_ui(side) + 1;
        }
        fits = fits && (uint64_t)sides[0] * sides[1] <= UINT64_C(1) << pixels_log;
    }
    mpz_clear(side);
    pieces->scale = scale;
    const hl_raster raster = {
        pieces->bounds.left,
        pieces->bounds.top,
        scale,
        sides[0],
        sides[1],
        hl_allocate_raw(store->context, (size_t)sides[0] * sides[1], sizeof(float)),
        NULL};
    const bool ok = raster.densities && hl_rasterize(store, tree, &raster) &&
                    cut_all(store->context, &raster, pieces);
    hl_free(store->context, raster.densities);
    return ok;
}

void hl_pieces_free(hl_context *context, hl_pieces *pieces) {
    hl_box_clear(&pieces->bounds);
    ARRAY_FREE(context, &pieces->patches);
}

void hl_piece_box(const hl_pieces *pieces, size_t index, hl_box *box) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_ptr edges[] = {BOX_LOW(box, axis), BOX_HIGH(box, axis)};
        mpz_set_ui(edges[0], pieces->patches.items[index].begin[axis]);
        mpz_set_ui(edges[1], pieces->patches.items[index].end[axis]);
        for (uint32_t side = 0; side < 2; side++) {
            mpz_mul_2exp(edges[side], edges[side], pieces->scale);
            mpz_add(edges[side], edges[side], BOX_LOW(&pieces->bounds, axis));
            mpz_sub_ui(edges[side], edges[side], side);
        }
    }
}
