/* A pattern as a sparse map of *tiles*, squares of one level, of which only a changing front is
 * stepped.
 *
 * A block of four tiles decides the tile at its centre, half a side's generations later. So two
 * *sheets* of tiles, half a tile apart, make each other in turn. A tile whose four sources are as
 * they were last time is as it was too. So all that has a period that divides the side costs
 * nothing.
 *
 * A tile is either a square of the store, whose future the memo has; or, for chaos, the plain words
 * of a leaf, which go straight to the kernel. */
#ifndef HASHLIFE_ENGINE_FRONT_FRONT_H
#define HASHLIFE_ENGINE_FRONT_FRONT_H

#include "base/place_map.h"
#include "engine/store/engine.h"
#include "engine/store/held.h"

enum { PAGE_LEVELS = 3, PAGE_SIDE = 1 << PAGE_LEVELS, PAGE_TILES = PAGE_SIDE * PAGE_SIDE };

/* 8 by 8 tiles of both sheets. The second lies to the south-east. A mask has a bit for each tile,
 * in reading order. */
typedef struct hl_page {
    uint64_t due[2];  /* by sheet */
    uint64_t changed; /* in the latest half step */
    /* By the sheet to be made: the page itself, and the next along x, along y and along both. They
     * go south-east for the second sheet, and north-west for the first. All NULL until needed. */
    struct hl_page *sources[2][4];
    size_t start; /* of its tiles among all */
    int64_t x, y; /* its corner, over its side */
    bool is_listed;
} hl_page;

typedef ARRAY(hl_page *) hl_pages;

typedef struct hl_tile {
    hl_page *page;
    size_t tile;
} hl_tile;

enum { RECENT_BITS = 16, SEEN_SLOTS = 1 << 15 };

/* Not to be moved. */
typedef struct hl_front {
    hl_engine *engine;
    uint32_t level;    /* of a tile */
    size_t tile_words; /* 1 for a square */
    hl_place_map pages;
    hl_region words;
    hl_squares used; /* the part of those that pages have had, as a list for the collector */
    hl_root root;
    ARRAY(size_t) unused; /* the starts of pages that have been freed */
    hl_pages changed, due;
    /* Copies of the blocks last used, by a hash. They are quicker to find than in the store. */
    hl_node *recent;
    uint64_t collections; /* the store's, since which they are valid */
    ARRAY(hl_tile) missed;
    hl_held_list blocks, unsolved; /* of those */
    size_t pages_kept;             /* by the latest sweep */
    uint64_t steps;
    uint64_t made; /* tiles, so far */
    uint64_t
        novel; /* of a sample of those made by the kernel: how many had blocks not seen lately */
    uint32_t *seen; /* hashes of those */
} hl_front;

/* One in so many blocks is in the sample. */
enum { NOVELTY_SAMPLING = 16 };

static inline bool hl_front_has_memo(const hl_front *front) {
    return front->tile_words == 1;
}

static inline uint32_t *hl_tile_at(const hl_front *front, const hl_page *page, size_t sheet,
                                   size_t tile) {
    return (uint32_t *)front->words.start +
           (page->start + sheet * PAGE_TILES + tile) * front->tile_words;
}

/* Lays out a registered tree, at an even generation if the rule strobes. Level 0 means leaves with
 * no memo, which alone can run on a bounded plane. It may refuse, with no failure, if the tiles
 * would not fit. It must be closed in any case. May collect. */
bool hl_front_open(hl_front *front, hl_engine *engine, const hl_tree *tree, uint32_t level);
void hl_front_close(hl_front *front);

/* Finds or makes it. NULL on failure. */
hl_page *hl_need_page(hl_front *front, int64_t x, int64_t y);

/* Frees the pages that are empty and at rest. */
void hl_front_sweep(hl_front *front);

/* Does not collect. */
bool hl_front_write(const hl_front *front, hl_tree *tree);

#endif
