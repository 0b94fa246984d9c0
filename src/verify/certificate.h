/* A certificate as its file states it, and the checks on it. doc/growth.md has the format.
 *
 * A certificate that is malformed or false fails with HASHLIFE_ERROR_CERTIFICATE. */
#ifndef HASHLIFE_VERIFY_CERTIFICATE_H
#define HASHLIFE_VERIFY_CERTIFICATE_H

#include "base/source.h"
#include "verify/blocks.h"
#include "verify/squares.h"
#include "verify/track.h"

/* A tile with its image, or a block with its result. */
typedef struct square_pair {
    square *first, *second;
    uint64_t line;
} square_pair;

typedef struct periodic_part {
    square *cells;
    hl_track track;
    uint64_t line;
} periodic_part;

typedef struct hl_certificate {
    world space;
    hl_rule_file *rule_file; /* or NULL */
    mpz_t generation;
    hl_claim claim;
    hl_method method;
    square_list squares; /* by number */
    uint32_t start;
    /* Of a substitution. */
    uint32_t digit;
    square *seed;
    ARRAY(square_pair) tiles, blocks;
    /* Of a separation. */
    mpz_t after;
    ARRAY(periodic_part) parts;
    /* Where a failure is reported. */
    uint64_t line, claim_line, method_line;
} hl_certificate;

void hl_certificate_init(hl_certificate *proof, hl_context *context);
void hl_certificate_clear(hl_certificate *proof);

bool hl_certificate_read(hl_certificate *proof, hl_source *source);

/* Derives the claim anew, and fails unless that implies the stated one. */
bool hl_certificate_check(hl_certificate *proof);

/* Its steps. The first two fill in what they establish, as far as the stated claim asks for it. */
bool hl_check_substitution(hl_certificate *proof, hl_claim *derived);
bool hl_check_separation(hl_certificate *proof, hl_claim *derived);

/* Fails unless the condition holds, and blames the line. */
bool hl_require(hl_certificate *proof, bool condition, uint64_t line, const char *fault);

/* A descent (blocks.h) through the checker's squares. */
typedef struct plain_descent {
    world *space;
    square_list first, current;
} plain_descent;

/* Starts the first list with the blocks that hold the tile. */
hl_descent hl_plain_descent(plain_descent *walk, world *space, square *tile);
void hl_plain_descent_free(plain_descent *walk);

/* Appends the empty block, and the four in which the tile is alone. */
bool hl_plain_first_blocks(world *space, square *tile, square_list *list);

/* Adds the parts of the current blocks to `below`, which then becomes the current list. */
bool hl_plain_split(plain_descent *walk, bool both_halves, square_list *below, hl_layer *layer);

/* The square of this level that is empty but for `corner` at its north-west. */
square *hl_plain_in_corner(world *space, square *corner, uint32_t level);

#endif
