/* An edge that light cannot reach is safe. For another, the range of the population beyond it
 * tells: loose as ranges are, they are 0 exactly if no cell ever comes. */
#include "analysis/events/fence.h"

#include "engine/geometry/measure.h"

void hl_fence_init(hl_fence *fence, hl_engine *engine, const hl_box *window) {
    *fence = (hl_fence){.engine = engine, .window = window};
    hl_box beyond;
    hl_box_init(&beyond);
    for (uint32_t side = 0; window && side < 4; side++) {
        const uint32_t axis = side % 2;
        hl_outside *const own = &fence->sides[side];
        for (uint32_t each = 0; each < 2; each++) {
            mpz_ui_pow_ui(BOX_HIGH(&beyond, each), 2, MAXIMUM_LEVEL + 2);
            mpz_neg(BOX_LOW(&beyond, each), BOX_HIGH(&beyond, each));
        }
        if (side < 2)
            mpz_sub_ui(BOX_HIGH(&beyond, axis), BOX_LOW(window, axis), 1);
        else
            mpz_add_ui(BOX_LOW(&beyond, axis), BOX_HIGH(window, axis), 1);
        own->histories =
            (hl_histories){.engine = engine, .window = hl_window_init(&own->edges, &beyond)};
        own->ranges.histories = &own->histories;
    }
    hl_box_clear(&beyond);
}

void hl_fence_forget(hl_fence *fence) {
    for (uint32_t side = 0; fence->window && side < 4; side++) {
        hl_ranges_forget(&fence->sides[side].ranges);
        hl_histories_forget(&fence->sides[side].histories);
    }
}

void hl_fence_clear(hl_fence *fence) {
    hl_fence_forget(fence);
    for (uint32_t side = 0; fence->window && side < 4; side++)
        hl_window_clear(&fence->sides[side].edges);
}

bool hl_fence_holds(hl_fence *fence, hl_tree tree, uint32_t length_log, bool *holds) {
    *holds = true;
    if (!fence->window || tree.root == EMPTY)
        return true;
    hl_box box;
    hl_box_init(&box);
    bool ok = hl_tree_bounds(&fence->engine->store, tree, &box);
    mpz_ptr margins[] = {box.left, box.top, box.right, box.bottom};
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_sub(margins[axis], margins[axis], BOX_LOW(fence->window, axis));
        mpz_sub(margins[2 + axis], BOX_HIGH(fence->window, axis), margins[2 + axis]);
        *holds &= mpz_sgn(margins[axis]) >= 0 && mpz_sgn(margins[2 + axis]) >= 0;
    }
    for (uint32_t side = 0; ok && *holds && length_log && side < 4; side++) {
        hl_extent range = {0, !mpz_sgn(margins[side]) || hl_number_fits(margins[side], length_log)};
        if (range.most && length_log > LONGEST_HISTORY && length_log <= LONGEST_RANGE)
            ok = hl_range_of(&fence->sides[side].ranges, tree, length_log, &range);
        *holds = range.most == 0;
    }
    hl_box_clear(&box);
    return ok;
}
