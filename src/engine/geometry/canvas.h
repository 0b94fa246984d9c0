/* Building a tree from runs of cells, given in any order and at any distance.
 *
 * The pen writes into loose leaves, which are folded into the tree from time to time. Long runs go
 * into trees of their own, so the time never depends on their length. Trees are united as in a
 * merge sort: adding each to the whole would cost the whole's size each time. All of these may
 * collect. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_CANVAS_H
#define HASHLIFE_ENGINE_GEOMETRY_CANVAS_H

#include "engine/geometry/tree.h"
#include "engine/store/held.h"

/* The longest move that the functions with a plain count take. */
#define CANVAS_STRIDE (INT64_C(1) << 59)

enum { PENDING_TREES = 40 };

typedef struct hl_patch hl_patch;

/* Not to be moved once opened. */
typedef struct hl_canvas {
    hl_store *store;
    hl_tree tree;
    hl_root root;
    mpz_t origin_x,
        origin_y; /* of the patches and the pen; zero unless the pen has gone very far */
    mpz_t margin; /* the x at which rows start */
    int64_t x, y; /* the pen */
    hl_patch *patches, *latest;
    /* The first takes each new piece. Tree i + 1 holds 2^i pieces if bit i of their number is set.
     */
    hl_held pending[PENDING_TREES];
    uint64_t pieces;
    uint64_t tidy_bytes; /* what the store held after the last tidying */
} hl_canvas;

void hl_canvas_open(hl_canvas *canvas, hl_store *store);

/* Leaves canvas->tree as it is, but no longer a root. */
void hl_canvas_close(hl_canvas *canvas);

/* Moves the pen, and makes its column the margin. */
bool hl_canvas_start_at(hl_canvas *canvas, const mpz_t x, const mpz_t y);

/* Moves the pen to the right, over `count` cells that take `state` unless it is 0. */
bool hl_canvas_run(hl_canvas *canvas, int64_t count, uint32_t state);
bool hl_canvas_long_run(hl_canvas *canvas, const mpz_t count, uint32_t state);

/* Gives `state` to some of the 32 cells that start at (x, y) from the origin. The pen stays. */
bool hl_canvas_stamp(hl_canvas *canvas, int64_t x, int64_t y, uint32_t columns, uint32_t state);

/* Moves the pen down and back to the margin. */
bool hl_canvas_next_row(hl_canvas *canvas, const mpz_t count);

/* Brings canvas->tree up to date. */
bool hl_canvas_flush(hl_canvas *canvas);

#endif
