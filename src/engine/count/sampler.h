/* Populations from the engine. Times count from a start. All of these may collect. */
#ifndef HASHLIFE_ENGINE_COUNT_SAMPLER_H
#define HASHLIFE_ENGINE_COUNT_SAMPLER_H

#include "base/lists.h"
#include "engine/count/summary.h"
#include "engine/store/held.h"
#include "engine/universe/snapshot.h"

/* Not to be moved. */
typedef struct hl_sampler {
    const hl_snapshot *start;
    hl_held state;
    mpz_t time, population;
} hl_sampler;

void hl_sampler_open(hl_sampler *sampler, const hl_snapshot *start);
void hl_sampler_close(hl_sampler *sampler);

/* Goes on from the latest time if it can. After a failure the sampler can only be closed. */
bool hl_sample_at(hl_sampler *sampler, const mpz_t time);

/* Extends a list of the populations from `first` on to this length. One of 10^18 or more is -1. */
bool hl_extend_populations(const hl_snapshot *start, const mpz_t first, size_t count,
                           hl_populations *list);

#endif
