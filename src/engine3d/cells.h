/* Solids cell by cell: making them from runs, and listing those. */
#ifndef HASHLIFE_ENGINE3D_CELLS_H
#define HASHLIFE_ENGINE3D_CELLS_H

#include "base/lists.h"
#include "engine3d/space.h"

/* Of a solid that is made or listed so: its side, and the places in it that have a live brick. */
enum { LONGEST_LISTED_SIDE = 1000000000, MOST_LISTED_BRICKS = 1 << 21 };

/* Loose bricks. All zero but for the context is empty. */
typedef struct hl_sketch {
    hl_context *context;
    hl_lists places;
    ARRAY(hl_brick) bricks; /* by place */
    uint32_t latest;
} hl_sketch;

/* Coordinates are below LONGEST_LISTED_SIDE. This sets the cells from x on that have a bit in
 * `cells`, all of which lie in one brick. */
bool hl_sketch_row(hl_sketch *sketch, uint32_t x, uint32_t y, uint32_t z, uint32_t cells);
bool hl_sketch_run(hl_sketch *sketch, uint32_t x, uint32_t y, uint32_t z, uint32_t length);

/* Gives the cells to an empty solid, counted from its corner. May collect. */
bool hl_sketch_finish(const hl_sketch *sketch, hl_solid *solid);

void hl_sketch_free(hl_sketch *sketch);

/* Calls back with each maximal run, in order of z, y and x, which count from `origin`. Past the
 * limits, or 2^60 from the origin, it fails with HASHLIFE_ERROR_RANGE before the first. If the
 * callback returns false, so does this, and records nothing. May collect. */
bool hl_scan_solid(const hl_solid *solid, mpz_t origin[3], hashlife_space_run_callback callback,
                   void *data);

#endif
