/* A part that is its own image, and what witnesses show of it. The functions that do not take lines
 * serve those who seek witnesses too. */
#ifndef HASHLIFE_PROOF_CHECK_TILING_H
#define HASHLIFE_PROOF_CHECK_TILING_H

#include "proof/check/claim.h"
#include "proof/check/cycle.h"
#include "proof/check/lines.h"

typedef struct hl_tiling {
    mpz_t span;     /* the generations in a step: half the side of a tile */
    uint32_t level; /* of the tiles as squares */
    bool is_dyadic; /* they fill those squares, which are of TRACED_LEVEL or more */
    ARRAY(hl_labels) layers;
    square_list tiles;  /* by label of layer 0 */
    square_list blocks; /* of layer 0, if it is dyadic */
    hl_cycle cycle;
    hl_claim claim, cover; /* the second has a class along other generations, or none */
    uint32_t copies;
    mpz_t place[2]; /* of the last one's north-west corner */
} hl_tiling;

void hl_tiling_clear(hl_context *context, hl_tiling *tiling);

/* Its conditions, from its first line to that which announces the witnesses. */
bool hl_check_tiling(hl_lines *file, world *space, hl_tiling *tiling);

/* ---- The class ---- */

enum { MOST_TERMS = 8192, LEAST_PRECISION = 30, MOST_PRECISION = 1024, LONGEST_TERM = 3000 };

/* Populations at the steps that have a lead and then n times one digit. The *weights* are what each
 * block of a layer comes to after n digits, so they climb a layer with each term. */
typedef struct hl_ladder {
    hl_context *context;
    const hl_cycle *cycle;
    uint32_t digit;
    const hl_numbers *first;     /* the weights of layer 0, from the empty block on */
    const hl_inventories *leads; /* ends in the lead's, by layer */
    bool *matters;               /* by block: whether its weight is ever part of a term */
    hl_numbers weights, spare, terms;
} hl_ladder;

/* What the blocks of layer 0 own at the first generation of a step, or at the last. */
bool hl_weigh_blocks(world *space, const hl_tiling *tiling, bool is_last, hl_numbers *weights);

/* The first is for a ladder with its first five fields, and the last follows it either way. The
 * second climbs once round the cycle. */
bool hl_ladder_restart(hl_ladder *ladder);
bool hl_climb_cycle(hl_ladder *ladder);
void hl_ladder_clear(hl_ladder *ladder);

/* Polynomials go from their constant up. All weights, a cycle apart, obey `recurrence`. The terms
 * obey factor^repeats * rest, whose largest root is a simple one of the factor alone. That root is
 * `root` / 2^precision, or less than one unit above. */
typedef struct hl_class_witness {
    uint32_t lead, digit, repeats, precision;
    bool is_last;
    mpz_t root;
    hl_numbers recurrence, factor, rest;
} hl_class_witness;

void hl_class_witness_clear(hl_context *context, hl_class_witness *witness);

/* Whether the weights obey a recurrence. Leaves as many terms as decide all later ones. */
bool hl_obeys(hl_ladder *ladder, const hl_numbers *recurrence);

/* Given those terms, whether the rest of a witness holds. If so, fills in a fresh claim. */
bool hl_classify(hl_context *context, const hl_tiling *tiling, const hl_numbers *terms,
                 const hl_class_witness *witness, hl_claim *claim);

bool hl_check_class(hl_lines *file, world *space, const hl_tiling *tiling, hl_claim *claim);

/* ---- All generations ---- */

/* Rates go in these parts of 1. The limit on the entries of vectors keeps sums within 63 bits. */
enum { RATE_UNIT = 1 << 10, LARGEST_ENTRY_LOG = 36 };

/* Opens the *outline*, in which like blocks are one. Classes are numbered in order of appearance.
 * Tells whether each block leads to the same classes as the first of its own. */
bool hl_merge_blocks(hl_context *context, const hl_cycle *cycle, const uint32_t *classes,
                     hl_cycle *outline);

/* Bounds count the *quarters* of the centres of blocks, which stand still and cover the plane once.
 * Those of block n are of the kinds 4n to 4n + 3. Lists the kinds that one turns into. */
bool hl_list_children(hl_context *context, const hl_cycle *cycle, uint32_t kind, uint32_t digit,
                      hl_words *children);

/* Given kinds, each twice as a pair: whether none ever turns into two of one kind of its own rank.
 * Gives up at so many pairs. */
bool hl_never_doubles(hl_context *context, const hl_cycle *cycle, const uint32_t *ranks,
                      size_t most, hl_lists *pairs);

/* Whether each digit leads from a block to a marked one. */
bool hl_leads_to(const hl_cycle *cycle, size_t block, const bool *marks);

/* Whether every step from 1 on leads, within a few digits, to a marked block. Spoils the marks. */
bool hl_is_always_reached(hl_context *context, const hl_cycle *cycle, bool *marks);

double hl_exponent_of(uint32_t rate, uint32_t base, bool is_upper);

bool hl_check_outline(hl_lines *file, const hl_cycle *cycle, hl_cycle *outline);
bool hl_check_regular(hl_lines *file, const hl_cycle *cycle, hl_claim *claim);
bool hl_check_bound(hl_lines *file, const hl_cycle *cycle, bool is_upper, double *exponent);
bool hl_check_rising(hl_lines *file, const hl_cycle *cycle, hl_claim *claim);

/* ---- Laws. What these cannot establish within their caps, they leave alone. ---- */

/* The longest list of populations that a law is read from, and of steps that show one. */
enum { LONGEST_HORIZON = 1 << 24, MOST_STEPS_LISTED = 1 << 17 };

#define REGULAR_LINE "regular from STEP period STEPS"

/* Inventories are *regular* if from `start` on they are a polynomial of at most degree `order` on
 * each residue of `period`. Then order + 1 periods of them decide all later ones. */
typedef struct hl_series {
    uint32_t order;
    size_t start, period;
    hl_inventories list; /* by step and then layer */
    size_t layers;
} hl_series;

/* The least start from which the list, as far as it goes, is regular with this period. */
size_t hl_regular_from(hl_series *series, size_t period);

/* Takes such a line, for a series that has only its order. The list must be freed either way. */
bool hl_check_series(hl_lines *file, const hl_cycle *cycle, hl_series *series);

/* The population of parts that evolve alone is regular too. Time counts from their separation. */
typedef struct hl_term {
    hl_law law;            /* without a difference */
    hl_populations values; /* to the end of its first order + 1 periods; or none */
} hl_term;

/* Given a tiling's series, which it spoils. Lists the values only if the tiling is dyadic. */
bool hl_term_of(world *space, const hl_tiling *tiling, hl_series *series, hl_term *term);

/* Lists the first `count` populations of some cells, or else none. */
bool hl_list_populations(world *space, square *cells, uint64_t count, hl_populations *list);

#endif
