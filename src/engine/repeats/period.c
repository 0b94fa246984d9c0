#include "engine/repeats/period.h"

#include "engine/geometry/measure.h"
#include "engine/repeats/repeat.h"
#include "engine/store/collect.h"
#include "engine/store/held.h"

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

bool hl_test_period(hl_advancer advance, hl_engine *engine, const hl_tree *tree,
                    const mpz_t generation, hl_motion *motion, bool *holds) {
    hl_held now;
    hl_held later;
    mpz_t corner[2];
    hl_hold(&engine->store, &now, *tree);
    hl_hold(&engine->store, &later, *tree);
    mpz_inits(corner[0], corner[1], NULL);
    const bool ok = advance(engine, &later.tree, generation, motion->period) &&
                    hl_normalize(engine, &later.tree, motion->shift) &&
                    hl_normalize(engine, &now.tree, corner);
    *holds = ok && now.tree.root == later.tree.root &&
             (mpz_even_p(motion->period) || !hl_rule_strobes(&engine->rule));
    for (size_t axis = 0; axis < 2; axis++)
        mpz_sub(motion->shift[axis], motion->shift[axis], corner[axis]);
    mpz_clears(corner[0], corner[1], NULL);
    hl_release(&engine->store, &later);
    hl_release(&engine->store, &now);
    return ok;
}

typedef struct shape_walk {
    hl_advancer advance;
    hl_engine *engine;
    mpz_srcptr generation;
    uint32_t unit; /* generations in a baby step */
    hl_held walker, shape;
    mpz_t length, corner[2];
} shape_walk;

static bool advance_walker(void *data, uint64_t baby_steps) {
    shape_walk *const work = data;
    hl_number_set(work->length, (int64_t)(baby_steps * work->unit));
    return work->advance(work->engine, &work->walker.tree, work->generation, work->length);
}

static bool look_at_shape(void *data, hl_square *view) {
    shape_walk *const work = data;
    work->shape.tree = work->walker.tree;
    const bool ok = hl_normalize(work->engine, &work->shape.tree, work->corner);
    *view = work->shape.tree.root == EMPTY ? UNSOLVED : work->shape.tree.root;
    return ok;
}

bool hl_find_period(hl_advancer advance, hl_engine *engine, const hl_tree *tree,
                    const mpz_t generation, uint32_t steps, hl_motion *motion) {
    hl_store *const store = &engine->store;
    shape_walk work = {.advance = advance,
                       .engine = engine,
                       .generation = generation,
                       .unit = hl_rule_strobes(&engine->rule) ? 2 : 1};
    hl_hold(store, &work.walker, *tree);
    hl_hold(store, &work.shape, EMPTY_TREE);
    mpz_inits(work.length, work.corner[0], work.corner[1], NULL);
    uint64_t period = 0;
    bool holds = false;
    bool ok = hl_seek_repeat(
        store, (hl_walker){advance_walker, look_at_shape, &work, steps, steps - 1, false}, &period);
    hl_number_set(motion->period, (int64_t)(period * work.unit));
    /* A return to a later shape may skip the first. */
    ok = ok && (!period || hl_test_period(advance, engine, tree, generation, motion, &holds));
    if (!holds)
        mpz_set_ui(motion->period, 0);
    mpz_clears(work.length, work.corner[0], work.corner[1], NULL);
    hl_release(store, &work.shape);
    hl_release(store, &work.walker);
    return ok;
}
