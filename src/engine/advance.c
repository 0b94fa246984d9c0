#include "engine/advance.h"

#include "engine/collect.h"
#include "engine/cover.h"

/* For the length of a jump, an extra bit plane marks the inside of the grid. The kernel kills what
 * is outside, so the walls are just cells and Hashlife applies as it is. */
static bool advance_walled(hl_engine *engine, hl_tree *tree, hl_jump jump) {
    hl_store *const store = &engine->store;
    const hl_grid *const grid = &engine->rule.grid;
    const uint32_t planes = engine->program.state_planes;
    hl_box inside;
    hl_box_init(&inside);
    const uint32_t reach = (uint32_t)mpz_sizeinbase(jump.generations, 2) + 1;
    hl_grid_box(grid, MAXIMUM(tree->level, reach) + 1, &inside);
    const bool ok = WITH_RECOVERY(store, hl_tree_fill(store, tree, &inside, 1U << planes)) &&
                    hl_step(engine, tree, jump) &&
                    WITH_RECOVERY(store, hl_tree_keep_planes(store, tree, planes));
    hl_box_clear(&inside);
    return ok;
}

bool hl_advance(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance) {
    const hl_jump jump = {distance, mpz_odd_p(generation), 0, 1};
    const hl_surface surface = engine->rule.grid.surface;
    if (surface == SURFACE_UNBOUNDED || tree->root == EMPTY || mpz_sgn(distance) == 0)
        return hl_step(engine, tree, jump);
    return surface == SURFACE_PLANE
               ? advance_walled(engine, tree, jump)
               : hl_advance_wrapped(engine, tree, jump.from_odd, distance, (hl_witness){0});
}
