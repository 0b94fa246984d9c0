/* The class that a trend suggests, where nothing is proved. doc/growth.md has the method. */
#ifndef HASHLIFE_PROOF_SEARCH_MEASURE_H
#define HASHLIFE_PROOF_SEARCH_MEASURE_H

#include "proof/search/trend.h"

typedef struct hl_measurement {
    hashlife_growth_class class;
    double exponent, error; /* negative if there are too few samples */
    uint32_t log_power;
    uint32_t first, last; /* doublings that it is from */
} hl_measurement;

/* `law` is one that has held so far, if its period is not 0. */
hl_measurement hl_measure_trend(const hl_trend *trend, const hl_law *law);

#endif
