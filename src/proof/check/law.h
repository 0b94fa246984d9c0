/* Laws for every generation. These fail only for lack of memory or time. What they cannot
 * establish, they leave alone. */
#ifndef HASHLIFE_PROOF_CHECK_LAW_H
#define HASHLIFE_PROOF_CHECK_LAW_H

#include "base/lists.h"
#include "proof/check/descent.h"

/* The longest list of populations that a law is read from. */
enum { LONGEST_HORIZON = 1 << 24 };

/* Whether, from some step on, the number of blocks of each kind is a polynomial of at most this
 * order on each residue of some period. */
bool hl_test_regularity(hl_context *context, const hl_cycle *cycle, uint32_t order,
                        bool *is_regular);

/* If so, the same holds of the population. Proves a law, with the least period and start. */
bool hl_derive_law(hl_descent *walk, const hl_cycle *cycle, uint32_t order, hl_law *law);

/* Lists the first `count` populations of some cells, or else none. */
bool hl_list_populations(world *space, square *cells, uint64_t count, hl_populations *list);

/* Given its order and period, completes the law that holds at the end of a list of populations,
 * which are below 2^60 and more in number than the law spans. */
void hl_fit_law(const int64_t *populations, size_t count, hl_law *law);

/* The population of parts that evolve alone, in a time that counts from their separation. */
typedef struct hl_term {
    hl_law law;
    hl_populations values; /* to the end of the law's first order + 1 periods */
} hl_term;

typedef struct hl_sum {
    ARRAY(hl_term) terms;
    bool is_lost; /* some part has no law */
} hl_sum;

/* Adds so many copies of cells that obey a law, whose difference does not matter. */
bool hl_sum_add(world *space, hl_sum *sum, square *cells, hl_law law, uint64_t copies);
void hl_sum_free(hl_context *context, hl_sum *sum);

/* The least law of a start that, after so many generations, has become those parts. */
bool hl_derive_sum_law(world *space, const hl_sum *sum, square *start, uint64_t after,
                       uint32_t order, hl_law *law);

#endif
