#include "engine3d/collect.h"

#include <string.h>

/* At the limit, this fraction of the nodes, the newest, keep their futures. */
enum { KEPT_SHARE = 4 };

/* The tables' memory holds a mark for each item, and then its new name. */
static hl_cube *mark_of(const hl_space *space, hl_cube cube) {
    const hl_pool *const pool = cube & FIRST_BRICK ? &space->bricks : &space->nodes;
    return (hl_cube *)pool->buckets.start + (cube & ~FIRST_BRICK);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): visitors share one type. */
static void mark(const hl_space *space, hl_cube *cube) {
    if (*cube && *cube != NO_CUBE)
        *mark_of(space, *cube) = NO_CUBE;
}

static void rename_cube(const hl_space *space, hl_cube *cube) {
    if (*cube && *cube != NO_CUBE)
        *cube = *mark_of(space, *cube) ? *mark_of(space, *cube) : NO_CUBE;
}

static void visit_roots(const hl_space *space, void (*visit)(const hl_space *, hl_cube *)) {
    for (hl_solid *solid = space->solids; solid; solid = solid->next)
        visit(space, &solid->root);
    for (size_t depth = 0; depth < space->frames.count; depth++)
        for (size_t index = 0; index <= space->frames.items[depth].done; index++)
            visit(space, &space->frames.items[depth].cubes[index]);
}

/* Children are older than their node, so one pass from the newest marks all. */
static void mark_all(const hl_space *space, uint32_t newest) {
    memset(mark_of(space, 0), 0, space->nodes.count * sizeof(hl_cube));
    memset(mark_of(space, FIRST_BRICK), 0, space->bricks.count * sizeof(hl_cube));
    visit_roots(space, mark);
    for (hl_cube name = space->nodes.count - 1; name > 0; name--) {
        hl_space_node *const node = hl_space_node_at(space, name);
        if (name >= space->nodes.count - newest) {
            mark(space, &name);
            mark(space, &node->futures[0]);
            mark(space, &node->futures[1]);
        }
        for (size_t part = 0; *mark_of(space, name) && part < 8; part++)
            mark(space, &node->children.part[part]);
    }
}

static void slide(const hl_space *space, hl_pool *pool, hl_cube first_name) {
    char *const items = pool->items.start;
    uint32_t kept = 1;
    for (uint32_t index = 1; index < pool->count; index++) {
        if (*mark_of(space, first_name + index)) {
            memmove(items + kept * pool->item_size, items + index * pool->item_size,
                    pool->item_size);
            *mark_of(space, first_name + index) = first_name + kept++;
        }
    }
    pool->count = kept;
    pool->table.bucket_count = 0;
}

static void collect(hl_space *space, uint32_t newest) {
    mark_all(space, newest);
    slide(space, &space->nodes, 0);
    slide(space, &space->bricks, FIRST_BRICK);
    visit_roots(space, rename_cube);
    for (hl_cube name = 1; name < space->nodes.count; name++) {
        hl_space_node *const node = hl_space_node_at(space, name);
        for (size_t part = 0; part < 8; part++)
            rename_cube(space, &node->children.part[part]);
        rename_cube(space, &node->futures[0]);
        rename_cube(space, &node->futures[1]);
    }
    hl_space_rebuild_tables(space);
    space->context->progress.statistics.collections++;
}

void hl_space_release(hl_space *space) {
    collect(space, 0);
    hl_space_trim(space);
}

bool hl_space_recover(hl_space *space) {
    if (!hl_forgive_memory_failure(space->context))
        return false;
    hl_space_release(space);
    return true;
}

static bool is_fuller_than(const hl_space *space, uint32_t eighths) {
    return hl_pool_bytes(&space->nodes, space->nodes.count) +
               hl_pool_bytes(&space->bricks, space->bricks.count) >
           hl_pools_allowance(space->context, &space->nodes, &space->bricks) / 8 * eighths;
}

bool hl_space_make_room(hl_space *space, size_t nodes, size_t bricks) {
    if (space->collect_always)
        collect(space, MINIMUM(space->nodes.count - 1, 256U));
    if (hl_space_reserve(space, nodes, bricks))
        return true;
    if (!hl_forgive_memory_failure(space->context))
        return false;
    collect(space, space->nodes.count / KEPT_SHARE);
    if (is_fuller_than(space, 6))
        collect(space, 0);
    /* Else it would be collecting all the time. */
    return is_fuller_than(space, 7) ? hl_fail_memory_limit(space->context)
                                    : hl_space_reserve(space, nodes, bricks);
}
