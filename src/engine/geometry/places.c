#include "engine/geometry/places.h"

#include "base/random.h"
#include "engine/geometry/tree.h"

static bool split_above(const hl_store *store, const void *lowest, uint32_t level,
                        const hl_quad *task, hl_quad parts[4]) {
    return level > *(const uint32_t *)lowest && hl_split_children(store, NULL, level, task, parts);
}

/* The product of the choices along a random way down is right on average. */
static double guess_occupied(const hl_store *store, hl_tree tree, uint32_t level,
                             uint64_t *random) {
    double product = 1;
    for (; tree.level > level; tree.level--) {
        hl_quad live = {{EMPTY}};
        uint64_t count = 0;
        for (size_t index = 0; index < 4; index++) {
            live.part[count] = hl_children(store, tree.root).part[index];
            count += live.part[count] != EMPTY;
        }
        tree.root = live.part[hl_random(random) * count >> 32];
        product *= (double)count;
    }
    return product;
}

bool hl_count_occupied(hl_store *store, hl_tree tree, uint32_t level, double *count) {
    enum { GUESSED_LEVELS = 4 };
    const uint32_t lowest = MINIMUM(level + GUESSED_LEVELS, tree.level);
    uint64_t random = 1;
    hl_outline outline;
    double *const counts =
        hl_outline_tasks(store, hl_quad_of(tree.root, 0, 0, 0), tree.level, split_above, &lowest,
                         &outline)
            ? hl_allocate(store->context, outline.entries.count + 1, sizeof *counts)
            : NULL;
    for (size_t entry = outline.entries.count - 1; counts && entry > 0; entry--) {
        const hl_entry *const own = &outline.entries.items[entry];
        const uint32_t *const parts = own->parts.part;
        counts[entry] =
            parts[0] == UNSOLVED
                ? guess_occupied(store, (hl_tree){own->task.part[0], lowest}, level, &random)
                : counts[parts[0]] + counts[parts[1]] + counts[parts[2]] + counts[parts[3]];
    }
    *count = counts ? counts[1] : 0;
    hl_free(store->context, counts);
    hl_outline_free(store->context, &outline);
    return counts != NULL;
}

typedef struct visiting {
    const hl_store *store;
    uint32_t level;
    hl_square_visitor visit;
    void *data;
} visiting;

static bool visit_within(const visiting *work, const hl_square around[9], uint32_t level, int64_t x,
                         int64_t y) {
    if (level == work->level)
        return work->visit(work->data, around, x, y) && hl_add_work(work->store->context, 1);
    /* The children of the middle one, and those next to them. */
    const hl_node *const nodes = hl_store_nodes(work->store);
    hl_square below[4][4];
    for (size_t row = 0; row < 4; row++)
        for (size_t column = 0; column < 4; column++)
            below[row][column] = nodes[around[(row + 1) / 2 * 3 + (column + 1) / 2]]
                                     .children.part[(row + 1) % 2 * 2 + (column + 1) % 2];
    const int64_t half = INT64_C(1) << (level - 1);
    for (uint32_t part = 0; part < 4; part++) {
        if (below[1 + part / 2][1 + part % 2] == EMPTY)
            continue;
        hl_square next[9];
        for (size_t row = 0; row < 3; row++)
            memcpy(next + 3 * row, &below[row + part / 2][part % 2], 3 * sizeof *next);
        if (!visit_within(work, next, level - 1, x + part % 2 * half, y + part / 2 * half))
            return false;
    }
    return true;
}

bool hl_visit_squares(const hl_store *store, hl_tree tree, uint32_t level, hl_square_visitor visit,
                      void *data) {
    const int64_t corner = -(INT64_C(1) << (tree.level - 1));
    return visit_within(&(visiting){store, level, visit, data}, (hl_square[9]){[4] = tree.root},
                        tree.level, corner, corner);
}

typedef struct assembling {
    hl_store *store;
    uint32_t level;
    hl_square_maker make;
    void *data;
} assembling;

/* Puts first the items that lie before a line. Returns how many they are. */
static size_t partition(hl_placed *items, size_t count, uint32_t axis, int64_t line) {
    size_t before = 0;
    for (size_t index = 0; index < count; index++) {
        const hl_placed item = items[index];
        items[index] = items[before];
        items[before] = item;
        before += (axis ? item.y : item.x) < line;
    }
    return before;
}

static bool assemble_within(const assembling *work, hl_placed *items, size_t count, uint32_t level,
                            int64_t x, int64_t y, hl_square *square) {
    if (level == work->level)
        return work->make(work->data, items, count, square);
    const int64_t half = INT64_C(1) << (level - 1);
    const size_t north = partition(items, count, 1, y + half);
    const size_t starts[] = {0, partition(items, north, 0, x + half), north,
                             north + partition(items + north, count - north, 0, x + half), count};
    hl_quad children = {{EMPTY}};
    for (uint32_t part = 0; part < 4; part++)
        if (starts[part] < starts[part + 1] &&
            !assemble_within(work, items + starts[part], starts[part + 1] - starts[part], level - 1,
                             x + part % 2 * half, y + part / 2 * half, &children.part[part]))
            return false;
    if (!hl_store_reserve(work->store, 1, 0) || !hl_add_work(work->store->context, 1))
        return false;
    *square = hl_store_join(work->store, children);
    return true;
}

bool hl_assemble(hl_store *store, const hl_placed_list *list, uint32_t level, hl_square_maker make,
                 void *data, hl_tree *tree) {
    uint64_t bits = UINT64_C(1) << level;
    for (const hl_placed *item = list->items; item && item < list->items + list->count; item++)
        bits |= (uint64_t)((item->x < 0 ? ~item->x : item->x) | (item->y < 0 ? ~item->y : item->y));
    hl_tree built = {EMPTY, 65 - (uint32_t)__builtin_clzll(bits)};
    const int64_t corner = -(INT64_C(1) << (built.level - 1));
    if ((list->items && list->count &&
         !assemble_within(&(assembling){store, level, make, data}, list->items, list->count,
                          built.level, corner, corner, &built.root)) ||
        !hl_tree_shrink(store, &built))
        return false;
    *tree = built;
    return true;
}
