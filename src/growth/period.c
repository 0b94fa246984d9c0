#include "growth/period.h"

#include "engine/advance.h"
#include "engine/collect.h"
#include "engine/held.h"
#include "engine/measure.h"

bool hl_normalize(hl_engine *engine, hl_tree *tree, mpz_t *corner) {
    hl_store *const store = &engine->store;
    mpz_set_ui(corner[0], 0);
    mpz_set_ui(corner[1], 0);
    const int64_t *const sides = engine->rule.grid.size;
    if (tree->root == EMPTY || (sides[0] && sides[1]))
        return true;
    hl_box box;
    hl_box_init(&box);
    bool ok = WITH_RECOVERY(store, hl_tree_bounds(store, *tree, &box));
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (!sides[axis])
            mpz_set(corner[axis], BOX_LOW(&box, axis));
        mpz_neg(BOX_LOW(&box, axis), corner[axis]);
    }
    ok = ok && WITH_RECOVERY(store, hl_tree_shift(store, tree, box.left, box.top));
    hl_box_clear(&box);
    return ok;
}

bool hl_test_period(hl_engine *engine, const hl_tree *tree, const mpz_t generation, hl_track *track,
                    bool *holds) {
    return hl_test_period_with(hl_advance, engine, tree, generation, track, holds);
}

bool hl_test_period_with(hl_advancer advance, hl_engine *engine, const hl_tree *tree,
                         const mpz_t generation, hl_track *track, bool *holds) {
    hl_held now;
    hl_held later;
    mpz_t corner[2];
    hl_hold(&engine->store, &now, *tree);
    hl_hold(&engine->store, &later, *tree);
    mpz_inits(corner[0], corner[1], NULL);
    const bool ok = advance(engine, &later.tree, generation, track->period) &&
                    hl_normalize(engine, &later.tree, track->shift) &&
                    hl_normalize(engine, &now.tree, corner);
    *holds = ok && now.tree.root == later.tree.root &&
             (mpz_even_p(track->period) || !hl_rule_strobes(&engine->rule));
    for (size_t axis = 0; axis < 2; axis++)
        mpz_sub(track->shift[axis], track->shift[axis], corner[axis]);
    mpz_clears(corner[0], corner[1], NULL);
    hl_release(&engine->store, &later);
    hl_release(&engine->store, &now);
    return ok;
}

/* Shanks's baby steps and giant steps. Gives the distance between the first two equal shapes. */
static bool find_return(hl_engine *engine, hl_held *walker, hl_squares *shapes,
                        const mpz_t generation, uint32_t steps, mpz_t period) {
    hl_store *const store = &engine->store;
    const uint32_t unit = hl_rule_strobes(&engine->rule) ? 2 : 1;
    hl_held shape;
    mpz_t corner[2];
    mpz_t stride;
    hl_hold(store, &shape, EMPTY_TREE);
    mpz_inits(corner[0], corner[1], stride, NULL);
    bool ok = WITH_RECOVERY(store, ARRAY_RESERVE(store->context, shapes, steps));
    for (uint64_t time = 0; ok && walker->tree.root != EMPTY && time <= (uint64_t)steps * steps;
         time += time < steps ? 1 : steps) {
        shape.tree = walker->tree;
        ok = hl_normalize(engine, &shape.tree, corner) &&
             hl_add_work(store->context, shapes->count / 64);
        size_t earlier = 0;
        while (earlier < shapes->count && shapes->items[earlier] != shape.tree.root)
            earlier++;
        if (earlier < shapes->count) {
            hl_number_set(period, (int64_t)(time - earlier) * unit);
            break;
        }
        if (time < steps)
            shapes->items[shapes->count++] = shape.tree.root;
        mpz_set_ui(stride, (unsigned long)(time < steps ? 1 : steps) * unit);
        ok = ok && hl_advance(engine, &walker->tree, generation, stride);
    }
    mpz_clears(corner[0], corner[1], stride, NULL);
    hl_release(store, &shape);
    return ok;
}

bool hl_find_period(hl_engine *engine, const hl_tree *tree, const mpz_t generation, uint32_t steps,
                    hl_track *track) {
    hl_held walker;
    hl_held_list shapes;
    hl_hold(&engine->store, &walker, *tree);
    hl_hold_list(&engine->store, &shapes);
    mpz_set_ui(track->period, 0);
    bool holds = false;
    /* A return to a later shape may skip the first. */
    const bool ok =
        find_return(engine, &walker, &shapes.squares, generation, steps, track->period) &&
        (mpz_sgn(track->period) == 0 || hl_test_period(engine, tree, generation, track, &holds));
    if (!holds)
        mpz_set_ui(track->period, 0);
    hl_release_list(&engine->store, &shapes);
    hl_release(&engine->store, &walker);
    return ok;
}
