#include "engine/step/unfold.h"

#include "engine/geometry/tree.h"
#include "engine/store/collect.h"

static void join_first_half(hl_store *store, hl_square node, hl_square parts[ALL_PARTS]) {
    const hl_quad children = hl_children(store, node);
    const hl_sixteen below = hl_grandchildren(store, &children);
    hl_quad quads[FIRST_HALF_PARTS];
    for (uint32_t part = 0; part < FIRST_HALF_PARTS; part++)
        quads[part] = hl_quad_at(&below, part % 3, part / 3);
    hl_store_join_many(store, NULL, quads, FIRST_HALF_PARTS, parts);
}

/* The parts of the first half must be solved. */
static void join_second_half(hl_store *store, hl_square parts[ALL_PARTS]) {
    hl_sixteen results;
    hl_quad quads[4];
    for (uint32_t part = 0; part < FIRST_HALF_PARTS; part++)
        results.at[part / 3][part % 3] = hl_store_nodes(store)[parts[part]].result;
    for (uint32_t corner = 0; corner < 4; corner++)
        quads[corner] = hl_quad_at(&results, corner % 2, corner / 2);
    hl_store_join_many(store, NULL, quads, 4, parts + FIRST_HALF_PARTS);
}

bool hl_unfold(hl_engine *engine, hl_square node, uint32_t level, hl_square parts[ALL_PARTS]) {
    hl_store *const store = &engine->store;
    hl_square result = EMPTY;
    if (!hl_store_reserve(store, FIRST_HALF_PARTS, 0))
        return false;
    join_first_half(store, node, parts);
    for (uint32_t part = 0; part < FIRST_HALF_PARTS; part++)
        if (!hl_solve(engine, parts[part], level - 1, &result))
            return false;
    if (!hl_store_reserve(store, 4, 0))
        return false;
    join_second_half(store, parts);
    return true;
}

bool hl_unfold_all(hl_engine *engine, const hl_squares *nodes, uint32_t level, bool both_halves,
                   hl_squares *parts) {
    hl_store *const store = &engine->store;
    const size_t count = nodes->count;
    parts->count = 0;
    if (!WITH_RECOVERY(store, ARRAY_RESERVE(store->context, parts, count * ALL_PARTS + 1)) ||
        !hl_make_room(store, count * FIRST_HALF_PARTS, 0))
        return false;
    parts->count = count * ALL_PARTS;
    memset(parts->items, 0, parts->count * sizeof *parts->items);
    for (size_t index = 0; index < count; index++)
        join_first_half(store, nodes->items[index], parts->items + index * ALL_PARTS);
    if (both_halves &&
        (!hl_solve_all(engine, parts, level - 1) || !hl_make_room(store, count * 4, 0)))
        return false;
    for (size_t index = 0; both_halves && index < count; index++)
        join_second_half(store, parts->items + index * ALL_PARTS);
    return hl_add_work(store->context, count);
}
