/* Stepping without the memo, for chaos: the pattern's box as a plain array of leaves.
 *
 * The kernel makes a leaf from the block of four around it, so two sheets of tiles, half a leaf
 * apart, make each other in turn. A tile whose four sources are as they were last time is skipped:
 * that is all ash whose period divides 32. */
#ifndef HASHLIFE_ENGINE_ADVANCE_TILES_H
#define HASHLIFE_ENGINE_ADVANCE_TILES_H

#include "engine/store/engine.h"

enum { TILE_GENERATIONS = 2 * BLOCK_GENERATIONS };

typedef struct hl_sheet {
    uint32_t *words;
    uint32_t *hashes; /* 0 for an empty tile */
    uint8_t *changed; /* in the tile's latest step */
} hl_sheet;

typedef struct hl_tiles {
    hl_engine *engine;
    hl_region memory;
    hl_sheet sheets[2];
    uint32_t *seen;    /* hashes of a sample of the blocks stepped */
    uint32_t level;    /* of a tree that holds all tiles */
    int64_t left, top; /* in leaves from that tree's corner */
    size_t width, height;
    uint64_t empty_hash;
    uint64_t steps;
    uint64_t latest_stepped;
    /* Since they were last judged. */
    uint64_t scanned, stepped, novel;
    bool is_at_edge; /* then they must not be stepped again */
} hl_tiles;

/* Lays out a tree, which must be a root and stand at an even generation if the rule strobes. If
 * they would take too much memory, or must pay and would not, `width` is 0. May collect. The tiles
 * must be closed either way. */
bool hl_tiles_open(hl_tiles *tiles, hl_engine *engine, const hl_tree *tree, bool must_pay);
void hl_tiles_close(hl_tiles *tiles);

/* Whether they would be laid out if they must pay. False on failure too. May collect. */
bool hl_tiles_would_suit(hl_engine *engine, const hl_tree *tree);

/* By TILE_GENERATIONS. */
bool hl_tiles_step(hl_tiles *tiles);

/* Whether so many blocks have lately repeated that Hashlife would be faster. */
bool hl_tiles_have_settled(hl_tiles *tiles);

/* Does not collect. */
bool hl_tiles_to_tree(const hl_tiles *tiles, hl_tree *tree);

#endif
