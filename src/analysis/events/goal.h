/* What a population is to reach. */
#ifndef HASHLIFE_ANALYSIS_EVENTS_GOAL_H
#define HASHLIFE_ANALYSIS_EVENTS_GOAL_H

#include "base/number.h"

typedef struct hl_goal {
    hashlife_relation relation;
    mpz_srcptr count;
} hl_goal;

static inline bool hl_meets(hl_goal goal, const mpz_t population) {
    const int order = mpz_cmp(population, goal.count);
    return goal.relation == HASHLIFE_AT_LEAST ? order >= 0 : order <= 0;
}

#endif
