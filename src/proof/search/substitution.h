/* The search for a substitution: a map under which Hashlife's tables at one level are a copy of
 * those some levels down. doc/growth.md has the theorem. */
#ifndef HASHLIFE_PROOF_SEARCH_SUBSTITUTION_H
#define HASHLIFE_PROOF_SEARCH_SUBSTITUTION_H

#include "engine/store/engine.h"
#include "engine/store/held.h"
#include "proof/search/draft.h"

typedef struct hl_substitution {
    hl_engine *engine;
    uint32_t level; /* of the blocks */
    uint32_t zoom;
    hl_held_list blocks, block_images; /* in step; the blocks are solved */
    hl_held_list tiles, tile_images;
} hl_substitution;

void hl_substitution_init(hl_substitution *map, hl_engine *engine);
void hl_substitution_clear(hl_substitution *map);

/* Walks down from the blocks that hold the registered seed at level `top`, beside those `zoom`
 * levels lower. Sets `found` if they come to match. May collect. */
bool hl_find_substitution(hl_substitution *map, const hl_tree *seed, uint32_t top, uint32_t zoom,
                          bool *found);

/* The square of one level below the blocks that has the seed in its corner. */
hl_tree hl_seed_tile(const hl_substitution *map);

void hl_draft_substitution(hl_draft *draft, const hl_substitution *map);

#endif
