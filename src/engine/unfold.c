#include "engine/unfold.h"

#include "engine/tree.h"

bool hl_unfold(hl_engine *engine, hl_square node, uint32_t level, hl_square parts[ALL_PARTS]) {
    hl_store *const store = &engine->store;
    const hl_quad children = hl_children(store, node);
    const hl_sixteen below = hl_grandchildren(store, &children);
    hl_quad quads[FIRST_HALF_PARTS];
    for (uint32_t part = 0; part < FIRST_HALF_PARTS; part++)
        quads[part] = hl_quad_at(&below, part % 3, part / 3);
    if (!hl_store_reserve(store, FIRST_HALF_PARTS, 0))
        return false;
    hl_store_join_many(store, quads, FIRST_HALF_PARTS, parts);
    hl_sixteen results;
    for (uint32_t part = 0; part < FIRST_HALF_PARTS; part++)
        if (!hl_solve(engine, parts[part], level - 1, &results.at[part / 3][part % 3]))
            return false;
    for (uint32_t corner = 0; corner < 4; corner++)
        quads[corner] = hl_quad_at(&results, corner % 2, corner / 2);
    if (!hl_store_reserve(store, 4, 0))
        return false;
    hl_store_join_many(store, quads, 4, parts + FIRST_HALF_PARTS);
    return true;
}
