/* Where a window's edges cross a node, for analyses that follow the Hashlife recursion.
 *
 * Each node of that recursion lies on a grid as fine as a quarter of its side, and owns only cells
 * in its first three quarters (unfold.h). So an edge's place in it is the quarter that it is in,
 * and lower bits that all nodes of the level share. Nodes with the same *clip* are cut alike. */
#ifndef HASHLIFE_ENGINE_COUNT_CLIP_H
#define HASHLIFE_ENGINE_COUNT_CLIP_H

#include "engine/geometry/tree.h"

/* From the centre of a tree: the first column and row inside, and the first beyond. */
typedef struct hl_window {
    mpz_t edges[4];
} hl_window;

/* Returns the window, or NULL if the box is NULL. It must be cleared either way. */
const hl_window *hl_window_init(hl_window *window, const hl_box *box);
void hl_window_clear(hl_window *window);

/* A few bits for each edge. */
typedef uint32_t hl_clip;

enum { CLIP_INSIDE = 0, CLIP_OUTSIDE = 1 << 12 };

/* Of the node whose north-west child is a tree of this level. Without a window, all is inside. */
hl_clip hl_clip_of_tree(const hl_window *window, uint32_t level);

/* Of an owned part (unfold.h) of a node of this level. */
hl_clip hl_clip_of_part(const hl_window *window, hl_clip clip, uint32_t level, uint32_t half,
                        uint32_t corner);

/* Counts the live cells of a block's central leaf that are in the window. */
uint32_t hl_count_clipped(const hl_window *window, hl_clip clip, const uint32_t *centre,
                          uint32_t planes);

#endif
