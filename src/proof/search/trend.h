/* What populations at scattered generations suggest, where nothing is proved. */
#ifndef HASHLIFE_PROOF_SEARCH_TREND_H
#define HASHLIFE_PROOF_SEARCH_TREND_H

#include "proof/check/claim.h"

enum { SAMPLES_PER_DOUBLING = 4, MOST_DOUBLINGS = DEEPEST_LEVEL - 100 };

/* Logarithms to base 2, of a time and of one more than the population then. */
typedef struct hl_point {
    double time, population;
} hl_point;

/* Those of doubling n lie after 2^(n-1), and the last is at 2^n. Where the others have not been
 * taken, they are copies of that. */
typedef struct hl_trend {
    hl_point points[MOST_DOUBLINGS][SAMPLES_PER_DOUBLING];
    uint32_t doublings;
} hl_trend;

hl_point hl_point_of(const mpz_t time, const mpz_t population);

/* The time of a sample. All but the last of a doubling are irregular. */
void hl_trend_time(uint32_t doubling, uint32_t sample, mpz_t time);

/* Whether the latest population is not much above those at the few powers of two before it. */
bool hl_has_levelled_off(const hl_trend *trend);

/* Whether the latest samples all lie close to one multiple of t or of t^2. */
bool hl_is_plainly_polynomial(const hl_trend *trend);

/* The point of these doublings that lies furthest above a line of this slope, or with a sign of -1
 * below it. */
hl_point hl_extreme_of(const hl_trend *trend, uint32_t first, uint32_t count, double slope,
                       double sign);

#endif
