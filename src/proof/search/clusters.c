/* Cells with a common neighbour are at most two apart. So the clusters are the parts of the
 * envelope that such steps connect. */
#include "proof/search/clusters.h"

#include "engine/advance/advance.h"
#include "engine/geometry/canvas.h"
#include "engine/geometry/scan.h"
#include "engine/store/collect.h"

#include <stdlib.h>

enum { MOST_RUNS = 1 << 21, HIGHEST_LEVEL = 56, REACH = 2 };

bool hl_find_envelope(hl_engine *engine, hl_tree *tree, uint32_t generations) {
    hl_store *const store = &engine->store;
    hl_held walker;
    mpz_t time;
    mpz_t one;
    hl_hold(store, &walker, *tree);
    mpz_init(time);
    mpz_init_set_ui(one, 1);
    bool ok = true;
    for (; ok && mpz_cmp_ui(time, generations) < 0; mpz_add_ui(time, time, 1))
        ok = hl_advance(engine, &walker.tree, time, one) &&
             WITH_RECOVERY(store, hl_tree_unite(store, tree, walker.tree));
    mpz_clears(time, one, NULL);
    hl_release(store, &walker);
    return ok;
}

typedef struct run {
    int64_t x, y, length;
    uint32_t state;
    uint32_t leader; /* an earlier run of the envelope in the same cluster, or itself */
} run;

typedef struct runs {
    hl_context *context;
    ARRAY(run) list;
} runs;

static bool add_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *data) {
    runs *const found = data;
    const run fresh = {x, y, length, state, (uint32_t)found->list.count};
    return found->list.count < MOST_RUNS && ARRAY_PUSH(found->context, &found->list, fresh);
}

static uint32_t leader_of(run *all, uint32_t index) {
    while (all[index].leader != index)
        index = all[index].leader = all[all[index].leader].leader;
    return index;
}

/* Moves a cursor to the first run that reaches (x, y) or lies after it. */
static void seek(const runs *within, size_t *cursor, int64_t x, int64_t y) {
    for (; *cursor < within->list.count; ++*cursor) {
        const run *const next = &within->list.items[*cursor];
        if (next->y > y || (next->y == y && next->x + next->length > x))
            return;
    }
}

static void connect_runs(runs *envelope) {
    run *const all = envelope->list.items;
    size_t cursors[REACH + 1] = {0};
    for (uint32_t index = 0; index < envelope->list.count; index++) {
        for (int64_t up = 0; up <= REACH; up++) {
            seek(envelope, &cursors[up], all[index].x - REACH, all[index].y - up);
            for (size_t other = cursors[up];
                 other < index && all[other].y == all[index].y - up &&
                 all[other].x < all[index].x + all[index].length + REACH;
                 other++) {
                const uint32_t first = leader_of(all, (uint32_t)other);
                const uint32_t second = leader_of(all, index);
                all[MAXIMUM(first, second)].leader = MINIMUM(first, second);
            }
        }
    }
}

static int compare_runs(const void *first, const void *second) {
    const run *const one = first;
    const run *const other = second;
    return (one->leader > other->leader) - (one->leader < other->leader);
}

/* Sorts the pattern's runs by cluster, and returns the number of those. */
static size_t assign_runs(runs *envelope, runs *own) {
    size_t cursor = 0;
    size_t count = 0;
    for (size_t index = 0; index < own->list.count; index++) {
        seek(envelope, &cursor, own->list.items[index].x, own->list.items[index].y);
        own->list.items[index].leader = leader_of(envelope->list.items, (uint32_t)cursor);
    }
    qsort(own->list.items, own->list.count, sizeof(run), compare_runs);
    for (size_t index = 0; index < own->list.count; index++)
        count += !index || own->list.items[index].leader != own->list.items[index - 1].leader;
    return count;
}

/* Takes the runs of one cluster from `*next` on. */
static bool add_cluster(hl_store *store, const runs *own, size_t *next, uint32_t level,
                        hl_squares *clusters) {
    const uint32_t leader = own->list.items[*next].leader;
    hl_canvas canvas;
    hl_canvas_open(&canvas, store);
    bool ok = true;
    for (; ok && *next < own->list.count && own->list.items[*next].leader == leader; ++*next) {
        const run *const cells = &own->list.items[*next];
        for (int64_t index = 0; ok && index < cells->length; index++)
            ok = hl_canvas_stamp(&canvas, cells->x + index, cells->y, 1, cells->state) &&
                 hl_add_work(store->context, 1);
    }
    ok = ok && hl_canvas_flush(&canvas) &&
         WITH_RECOVERY(store, hl_tree_shrink(store, &canvas.tree) &&
                                  hl_tree_expand(store, &canvas.tree, level)) &&
         ARRAY_PUSH(store->context, clusters, canvas.tree.root);
    hl_canvas_close(&canvas);
    return ok;
}

bool hl_find_clusters(hl_engine *engine, const hl_tree *tree, uint32_t generations, size_t most,
                      hl_squares *clusters) {
    hl_store *const store = &engine->store;
    runs around = {.context = store->context};
    runs own = {.context = store->context};
    hl_held envelope;
    hl_hold(store, &envelope, *tree);
    if (tree->level <= HIGHEST_LEVEL && tree->root != EMPTY &&
        hl_scan(store, *tree, add_run, &own) &&
        hl_find_envelope(engine, &envelope.tree, generations) &&
        hl_scan(store, envelope.tree, add_run, &around)) {
        connect_runs(&around);
        bool ok = assign_runs(&around, &own) <= most;
        for (size_t next = 0; ok && next < own.list.count;)
            ok = add_cluster(store, &own, &next, tree->level, clusters);
    }
    hl_release(store, &envelope);
    ARRAY_FREE(store->context, &around.list);
    ARRAY_FREE(store->context, &own.list);
    return !hl_failed(store->context);
}
