#include "engine/grid/fit.h"

#include "engine/geometry/measure.h"
#include "engine/grid/cover.h"
#include "engine/store/collect.h"

/* Brings the box's corner inside. What then juts out comes in from the other side. */
static bool wrap(hl_store *store, const hl_grid *grid, const hl_box *box, hl_tree *tree) {
    hl_tree whole = EMPTY_TREE;
    mpz_t shift[2];
    mpz_inits(shift[0], shift[1], NULL);
    bool ok = true;
    for (uint32_t part = 0; ok && part < 4; part++) {
        for (uint32_t axis = 0; axis < 2; axis++) {
            if (!grid->size[axis])
                continue;
            mpz_add_ui(shift[axis], BOX_LOW(box, axis), (uint32_t)-hl_grid_start(grid, axis));
            mpz_fdiv_q_ui(shift[axis], shift[axis], (uint32_t)grid->size[axis]);
            mpz_add_ui(shift[axis], shift[axis], part >> axis & 1);
            mpz_mul_si(shift[axis], shift[axis], (int32_t)-grid->size[axis]);
        }
        hl_tree copy = *tree;
        ok = hl_tree_shift(store, &copy, shift[0], shift[1]) &&
             hl_crop_to_grid(store, grid, &copy) && hl_tree_unite(store, &whole, copy);
    }
    mpz_clears(shift[0], shift[1], NULL);
    if (ok)
        *tree = whole;
    return ok;
}

static bool can_wrap(const hl_grid *grid, const hl_box *box) {
    bool fits = grid->surface == SURFACE_TORUS && !grid->shift[0] && !grid->shift[1];
    mpz_t span;
    mpz_init(span);
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_sub(span, BOX_HIGH(box, axis), BOX_LOW(box, axis));
        fits &= !grid->size[axis] || mpz_cmp_ui(span, (uint32_t)grid->size[axis]) < 0;
    }
    mpz_clear(span);
    return fits;
}

static bool fit(hl_engine *engine, hl_tree *tree) {
    hl_store *const store = &engine->store;
    const hl_grid *const grid = &engine->rule.grid;
    hl_tree inside = *tree;
    if (!hl_crop_to_grid(store, grid, &inside))
        return false;
    if (inside.root == tree->root)
        return true;
    hl_box box;
    hl_box_init(&box);
    const bool ok = hl_tree_bounds(store, *tree, &box) &&
                    (can_wrap(grid, &box) ? wrap(store, grid, &box, tree)
                                          : hl_fail(store->context, HASHLIFE_ERROR_RANGE,
                                                    "some cells would lie outside the grid of %s",
                                                    engine->rule.name));
    hl_box_clear(&box);
    return ok;
}

bool hl_fit_to_grid(hl_engine *engine, hl_tree *tree) {
    return engine->rule.grid.surface == SURFACE_UNBOUNDED ||
           WITH_RECOVERY(&engine->store, fit(engine, tree));
}
