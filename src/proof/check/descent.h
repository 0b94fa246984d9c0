/* The population at every generation, as a sum over blocks. doc/growth.md has the proofs.
 *
 * A *block* of level n spans 2^(n-2) generations and *owns* a square of half its side at each. In
 * each half of its span, that square is made of those that four of its parts own. Blocks half a
 * side apart thus own every cell of the plane once. */
#ifndef HASHLIFE_PROOF_CHECK_DESCENT_H
#define HASHLIFE_PROOF_CHECK_DESCENT_H

#include "proof/check/digits.h"
#include "proof/check/shapes.h"

enum {
    /* In the first list and each of a cycle, blocks 1 to 4 are those that hold the start. */
    FIRST_BLOCKS = 5,
    TRACED_LEVEL = 6,
    TRACE_LENGTH = 16,
    /* Sets of parts, with a bit for each. */
    EARLY_PARTS = 0x1b,
    LATE_PARTS = 0x1e00,
    OWNED_PARTS = EARLY_PARTS | LATE_PARTS,
    EVERY_PART = 0x1fff
};

/* Indices into the list one level down, where 0 is empty. */
typedef struct hl_parts {
    uint32_t at[13];
} hl_parts;

typedef struct hl_layer {
    ARRAY(hl_parts) blocks;
    size_t count_below;
} hl_layer;

/* The layers from the images of the certificate's blocks down to those blocks. They repeat upward
 * without end. */
typedef ARRAY(hl_layer) hl_cycle;

void hl_cycle_free(hl_context *context, hl_cycle *cycle);

/* Walks down from a first list of blocks, one level at a time. */
typedef struct hl_descent {
    world *space;
    uint32_t level; /* of the first list */
    square_list first, current;
} hl_descent;

/* Starts the first list with the blocks that hold a tile. Must be closed either way. */
bool hl_descent_open(hl_descent *walk, world *space, square *tile);
void hl_descent_close(hl_descent *walk);

bool hl_descent_restart(hl_descent *walk);

/* Appends the empty block, and the four in which the tile is alone. */
bool hl_list_first_blocks(world *space, square *tile, square_list *list);

/* Fills a fresh layer with these parts of the current blocks. They are added to `below`, which is
 * handed over and becomes the current list. */
bool hl_descent_split(hl_descent *walk, uint32_t wanted, square_list below, hl_layer *layer);

/* Fills a fresh matrix with what a layer's blocks own in one half of their span. */
bool hl_owned_matrix(hl_context *context, const hl_layer *layer, uint32_t half, hl_matrix *matrix);

/* The digits of a cycle. They must be freed either way. */
bool hl_digits_of_cycle(hl_context *context, const hl_cycle *cycle, hl_digits *digits);

/* The cycle with blocks merged whose parts are empty in the same places, at every depth. All phases
 * of a stream are then one, and the number of blocks that are not empty is as before. */
bool hl_outline_cycle(hl_context *context, const hl_cycle *cycle, hl_cycle *outline);

/* The rest fail only for lack of memory or time. What they cannot establish, they leave alone. */

/* The sequences of generations that a class may be about. H is the span of a block. */
typedef enum hl_powers { AT_POWERS, ONE_BEFORE_POWERS, SPAN_BEFORE_POWERS } hl_powers;

enum { MOST_LEADS = 64 };

/* Gives the claim the class along them, if that is unbounded and the faster. With more leads than
 * 1, it looks along their multiples instead: behind the binary digits of 2 to `leads`. */
bool hl_derive_along_powers(hl_descent *walk, const hl_cycle *cycle, hl_powers powers,
                            uint32_t leads, hl_claim *claim);

#endif
