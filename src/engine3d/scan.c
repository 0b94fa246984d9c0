#include "engine3d/cells.h"
#include "engine3d/collect.h"

#include <stdlib.h>

enum { HIGHEST_SCANNED_LEVEL = 33, FARTHEST_LOG = 60 };

typedef struct placed_brick {
    uint32_t at[3]; /* in bricks, from the solid's corner */
    hl_cube brick;
} placed_brick;

typedef struct scan {
    const hl_space *space;
    ARRAY(placed_brick) placed;
    int64_t offsets[3];
    hashlife_space_run_callback callback;
    void *data;
} scan;

static bool place(scan *work, placed_brick whole, uint32_t level) {
    hl_context *const context = work->space->context;
    if (!whole.brick)
        return true;
    if (level == BRICK_LEVEL)
        return (work->placed.count < MOST_LISTED_BRICKS ||
                hl_fail(context, HASHLIFE_ERROR_RANGE,
                        "the cells lie in more than %d cubes of side %d, too many to list",
                        MOST_LISTED_BRICKS, BRICK_SIDE)) &&
               ARRAY_PUSH(context, &work->placed, whole) && hl_add_work(context, 1);
    for (uint32_t part = 0; part < 8; part++) {
        placed_brick inner = {.brick = hl_cube_part(work->space, whole.brick, part)};
        for (uint32_t axis = 0; axis < 3; axis++)
            inner.at[axis] = 2 * whole.at[axis] + (part >> axis & 1);
        if (!place(work, inner, level - 1))
            return false;
    }
    return true;
}

static bool place_all(scan *work, const hl_solid *solid) {
    work->placed.count = 0;
    return place(work, (placed_brick){.brick = solid->root}, solid->level);
}

static int compare_places(const void *first, const void *second) {
    const uint32_t *const one = ((const placed_brick *)first)->at;
    const uint32_t *const other = ((const placed_brick *)second)->at;
    const size_t axis = one[2] != other[2] ? 2 : one[1] != other[1];
    return (one[axis] > other[axis]) - (one[axis] < other[axis]);
}

static int64_t coordinate(const scan *work, const placed_brick *own, size_t axis, uint32_t within) {
    return work->offsets[axis] + (int64_t)own->at[axis] * BRICK_SIDE + within;
}

static bool scan_row(const scan *work, const placed_brick *first, const placed_brick *end,
                     uint32_t y, uint32_t z) {
    const int64_t down = coordinate(work, first, 1, y);
    const int64_t deep = coordinate(work, first, 2, z);
    int64_t start = 0;
    int64_t length = 0;
    for (const placed_brick *own = first; own < end; own++) {
        for (uint32_t row = hl_brick_at(work->space, own->brick)->rows[z][y]; row; row &= row - 1) {
            const int64_t x = coordinate(work, own, 0, (uint32_t)__builtin_ctz(row));
            if (length && x != start + length) {
                if (!work->callback(start, down, deep, length, work->data))
                    return false;
                length = 0;
            }
            start = x - length++;
        }
    }
    return (!length || work->callback(start, down, deep, length, work->data)) &&
           hl_add_work(work->space->context, (uint64_t)(end - first));
}

/* The first that lies elsewhere along the axis. */
static const placed_brick *end_of_group(const placed_brick *first, const placed_brick *end,
                                        size_t axis) {
    const placed_brick *next = first;
    while (next < end && next->at[axis] == first->at[axis])
        next++;
    return next;
}

static bool scan_slab(const scan *work, const placed_brick *first, const placed_brick *end) {
    for (uint32_t z = 0; z < BRICK_SIDE; z++) {
        for (const placed_brick *row = first, *next = NULL; row < end; row = next) {
            next = end_of_group(row, end, 1);
            for (uint32_t y = 0; y < BRICK_SIDE; y++)
                if (!scan_row(work, row, next, y, z))
                    return false;
        }
    }
    return true;
}

bool hl_scan_solid(const hl_solid *solid, mpz_t origin[3], hashlife_space_run_callback callback,
                   void *data) {
    hl_context *const context = solid->space->context;
    scan work = {.space = solid->space, .callback = callback, .data = data};
    if (!solid->root)
        return true;
    bool ok = solid->level <= HIGHEST_SCANNED_LEVEL;
    mpz_t offset;
    mpz_init(offset);
    for (size_t axis = 0; axis < 3; axis++) {
        mpz_sub(offset, solid->corner[axis], origin[axis]);
        ok = ok && hl_number_fits(offset, FARTHEST_LOG);
        work.offsets[axis] = ok ? hl_number_get(offset) : 0;
    }
    mpz_clear(offset);
    if (!ok)
        return hl_fail(context, HASHLIFE_ERROR_RANGE, "the cells lie too far out to be listed");
    ok = WITH_SPACE_RECOVERY(solid->space, place_all(&work, solid));
    if (ok) {
        const placed_brick *const end = work.placed.items + work.placed.count;
        qsort(work.placed.items, work.placed.count, sizeof(placed_brick), compare_places);
        for (const placed_brick *slab = work.placed.items, *next = NULL; ok && slab < end;
             slab = next) {
            next = end_of_group(slab, end, 2);
            ok = scan_slab(&work, slab, next);
        }
    }
    ARRAY_FREE(context, &work.placed);
    return ok;
}
