/* The rule as it acts on tiles of any even side, each kept once as a list of cells. */
#ifndef HASHLIFE_PROOF_SEARCH_TILE_RULE_H
#define HASHLIFE_PROOF_SEARCH_TILE_RULE_H

#include "base/lists.h"
#include "engine/geometry/cells.h"

enum { LONGEST_TILE_SIDE = 1 << 15 };

/* All zero but for the engine and the side knows only tile 0, the empty one. */
typedef struct hl_tile_rule {
    hl_engine *engine;
    int32_t side;
    hl_lists tiles; /* tile n is list n - 1: for each cell its place and its state */
    hl_lists blocks;
    hl_words results;
    hl_cells cells;
    hl_words words;
} hl_tile_rule;

void hl_tile_rule_clear(hl_tile_rule *rule);

/* These may collect. A tile's cells start at (0, 0). */

/* The tile that a registered tree has from (x, y) on. */
bool hl_tile_of_tree(hl_tile_rule *rule, const hl_tree *tree, int32_t x, int32_t y, uint32_t *tile);

/* The centre of four tiles, half a side of generations on. */
bool hl_tile_result(hl_tile_rule *rule, const uint32_t block[4], uint32_t *result);

/* Makes a registered tree the square that has the tile in its north-west corner. */
bool hl_square_of_tile(hl_tile_rule *rule, uint32_t tile, hl_tree *square);

#endif
