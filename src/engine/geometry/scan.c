#include "engine/geometry/scan.h"

enum { POLL_INTERVAL = 1 << 14 };

/* `repeats` equal squares side by side. */
typedef struct span {
    int64_t x, repeats;
    hl_square square;
} span;

/* The live squares of one level in one horizontal strip, from left to right. */
typedef ARRAY(span) strip;

typedef struct scanner {
    hl_store *store;
    hashlife_run_callback callback;
    void *data;
    strip strips[MAXIMUM_SCAN_LEVEL + 1];
    int64_t x, y, length; /* the run that may yet grow */
    uint32_t state;
    uint64_t runs;
} scanner;

static bool flush_run(scanner *scan) {
    return scan->length == 0 ||
           (scan->callback(scan->x, scan->y, scan->length, scan->state, scan->data) &&
            (++scan->runs % POLL_INTERVAL || hl_poll(scan->store->context)));
}

static bool add_run(scanner *scan, int64_t x, int64_t y, int64_t length, uint32_t state) {
    if (y != scan->y || x != scan->x + scan->length || state != scan->state) {
        if (!flush_run(scan))
            return false;
        scan->x = x;
        scan->y = y;
        scan->length = 0;
        scan->state = state;
    }
    scan->length += length;
    return true;
}

static bool scan_leaf_row(scanner *scan, const span *leaves, uint32_t row, int64_t y) {
    const uint32_t planes = scan->store->planes;
    const uint32_t *const leaf = hl_leaf_words(scan->store, leaves->square);
    const uint32_t live = hl_leaf_live(leaf, planes, row);
    for (int64_t repeat = 0; live && repeat < leaves->repeats; repeat++) {
        for (uint32_t rest = live; rest;) {
            const uint32_t first = (uint32_t)__builtin_ctz(rest);
            const uint32_t state = hl_leaf_state(leaf, planes, first, row);
            const uint64_t same = hl_leaf_matching(leaf, planes, row, state);
            const uint32_t length = (uint32_t)__builtin_ctzll(~(same >> first));
            if (length == LEAF_SIDE)
                return add_run(scan, leaves->x, y, leaves->repeats * LEAF_SIDE, state);
            if (!add_run(scan, leaves->x + repeat * LEAF_SIDE + first, y, length, state))
                return false;
            rest &= ~hl_leaf_columns(first, length);
        }
    }
    return true;
}

static bool append_span(scanner *scan, uint32_t level, span added) {
    strip *const spans = &scan->strips[level];
    if (added.square == EMPTY)
        return true;
    if (spans->count) {
        span *const last = &spans->items[spans->count - 1];
        const uint64_t distance = (uint64_t)added.x - (uint64_t)last->x;
        if (last->square == added.square && distance >> level == (uint64_t)last->repeats) {
            last->repeats += added.repeats;
            return true;
        }
    }
    return ARRAY_PUSH(scan->store->context, spans, added);
}

/* Fills the strip one level down with the upper or lower half of this level's. */
static bool halve_strip(scanner *scan, uint32_t level, uint32_t west_part) {
    const int64_t side = INT64_C(1) << (level - 1);
    scan->strips[level - 1].count = 0;
    for (size_t index = 0; index < scan->strips[level].count; index++) {
        const span whole = scan->strips[level].items[index];
        const hl_quad children = hl_children(scan->store, whole.square);
        const hl_square *const pair = children.part + west_part;
        const int64_t pieces = pair[0] == pair[1] ? 1 : 2 * whole.repeats;
        for (int64_t piece = 0; piece < pieces; piece++)
            if (!append_span(scan, level - 1,
                             (span){whole.x + piece * side, pieces == 1 ? 2 * whole.repeats : 1,
                                    pair[piece % 2]}))
                return false;
    }
    return true;
}

/* Recurses at most MAXIMUM_SCAN_LEVEL deep. */
static bool scan_strip(scanner *scan, uint32_t level, int64_t top) {
    const strip *const spans = &scan->strips[level];
    if (spans->count == 0)
        return true;
    if (level > LEAF_LEVEL)
        return halve_strip(scan, level, NORTHWEST) && scan_strip(scan, level - 1, top) &&
               halve_strip(scan, level, SOUTHWEST) &&
               scan_strip(scan, level - 1, top + (INT64_C(1) << (level - 1)));
    for (uint32_t row = 0; row < LEAF_SIDE; row++)
        for (size_t index = 0; index < spans->count; index++)
            if (!scan_leaf_row(scan, &spans->items[index], row, top + row))
                return false;
    return true;
}

bool hl_scan(hl_store *store, hl_tree tree, hashlife_run_callback callback, void *data) {
    scanner scan = {.store = store, .callback = callback, .data = data};
    const int64_t corner = -(INT64_C(1) << (tree.level - 1));
    const bool ok = append_span(&scan, tree.level, (span){corner, 1, tree.root}) &&
                    scan_strip(&scan, tree.level, corner + ROOT_CENTRE_Y) && flush_run(&scan);
    for (uint32_t level = 0; level <= MAXIMUM_SCAN_LEVEL; level++)
        ARRAY_FREE(store->context, &scan.strips[level]);
    return ok;
}
