/* The Hashlife recursion on pairs of squares (streams.h), in batches as in stepper.h. */
#ifndef HASHLIFE_STREAMLIFE_PAIRS_H
#define HASHLIFE_STREAMLIFE_PAIRS_H

#include "streamlife/lanes.h"

/* The recursion takes a few hundred bytes of stack for each level. */
enum { HIGHEST_PAIR_LEVEL = 128 };

typedef struct hl_pair {
    hl_square rest, northward;
} hl_pair;

typedef struct hl_pair_batch hl_pair_batch;
typedef struct hl_pair_scratch hl_pair_scratch;

/* With an engine and all else zero, it is empty. Nothing here collects. */
typedef struct hl_pair_stepper {
    hl_engine *engine;
    uint64_t collections; /* the store's, when the memos were last right */
    hl_traffic_memo traffic;
    hl_region slots; /* of the pairs solved */
    size_t slot_count, solved_count;
    uint32_t exponent;
    hl_pair_batch *batches; /* by level */
    hl_pair_scratch *scratch;
} hl_pair_stepper;

/* Frees all that it holds. It stays usable. */
void hl_pair_stepper_clear(hl_pair_stepper *stepper);

/* Replaces the pair by its centre, 2^exponent generations on or as many as its level allows. */
bool hl_solve_pair(hl_pair_stepper *stepper, hl_pair *pair, uint32_t level, uint32_t exponent);

/* Whether the two squares can be advanced apart. Northward traffic that is alone changes sides. */
bool hl_test_passing(hl_pair_stepper *stepper, hl_pair *pair, uint32_t level, bool *passes);

#endif
