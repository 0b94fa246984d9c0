/* The population at every generation, as a sum over blocks. doc/growth.md has the proofs.
 *
 * A *block* of level n spans 2^(n-2) generations and *owns* a square of half its side at each. In
 * each half of its span, that square is made of those that four of its parts own. Blocks half a
 * side apart thus own every cell of the plane once.
 *
 * Everything here is arithmetic on tables of such parts. The checker fills the tables from its own
 * squares; the search fills them from the engine's, and so finds the claim that the checker will.
 */
#ifndef HASHLIFE_VERIFY_BLOCKS_H
#define HASHLIFE_VERIFY_BLOCKS_H

#include "base/memory.h"
#include "verify/claim.h"

enum {
    /* In the first list and each of the cycle, blocks 1 to 4 are those that hold the start. */
    FIRST_BLOCKS = 5,
    TRACED_LEVEL = 6,
    TRACE_LENGTH = 16
};

typedef struct hl_owned {
    uint32_t parts[2][4]; /* by half; indices into the list one level down, where 0 is empty */
} hl_owned;

typedef struct hl_layer {
    ARRAY(hl_owned) blocks;
    size_t count_below;
} hl_layer;

/* Walks down from a first list of blocks, one level at a time. */
typedef struct hl_descent {
    hl_context *context;
    void *data;
    uint32_t level; /* of the first list */
    bool (*restart)(void *data);
    /* Fills a fresh layer for the current list, and makes their parts the current list. */
    bool (*split)(void *data, bool both_halves, hl_layer *layer);
    /* Adds what a block of the current list, at TRACED_LEVEL, owns at each generation. */
    void (*trace)(void *data, uint32_t block, uint32_t populations[TRACE_LENGTH]);
} hl_descent;

/* The layers from the images of the certificate's blocks down to those blocks. They repeat upward
 * without end. */
typedef ARRAY(hl_layer) hl_cycle;

static inline void hl_cycle_free(hl_context *context, hl_cycle *cycle) {
    for (size_t index = 0; index < cycle->count; index++)
        ARRAY_FREE(context, &cycle->items[index].blocks);
    ARRAY_FREE(context, cycle);
}

/* These fail only for lack of memory or time. What they cannot establish, they leave as it is. */

/* Sets the class, exponent and coefficient along the generations 2^n (digit 0), or along
 * 2^n - 1 (digit 1). If the population stays bounded along them, it sets nothing. */
bool hl_derive_class(const hl_descent *descent, const hl_cycle *cycle, uint32_t digit,
                     hl_claim *claim);

/* Sets `is_regular` if, from some generation on, the population is a polynomial of at most this
 * order on each residue of some period. Then proves a law, with the least period and start. */
bool hl_derive_law(const hl_descent *descent, const hl_cycle *cycle, uint32_t order,
                   bool *is_regular, hl_law *law);

/* The same for a population that is known to repeat with some period from some start. Those two
 * together must lie within the span of the first blocks. */
bool hl_derive_repeat(const hl_descent *descent, uint64_t start, uint64_t period, hl_law *law);

/* A level of tiles whose blocks are above TRACED_LEVEL and span more than so many generations. */
static inline uint32_t hl_level_spanning(uint64_t generations) {
    uint32_t level = TRACED_LEVEL;
    while (generations >> (level - 1))
        level++;
    return level;
}

/* The longest list of populations that a law is read from. */
enum { LONGEST_HORIZON = 1 << 24 };

/* Given its order and period, completes the law that holds at the end of a list of populations,
 * which are below 2^60 and more in number than the law spans. */
void hl_fit_law(const int64_t *populations, size_t count, hl_law *law);

#endif
