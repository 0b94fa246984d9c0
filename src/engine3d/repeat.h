/* When a solid as a whole repeats, perhaps elsewhere. */
#ifndef HASHLIFE_ENGINE3D_REPEAT_H
#define HASHLIFE_ENGINE3D_REPEAT_H

#include "engine3d/space.h"

/* Times count from the start. */
typedef struct hl_solid_fate {
    uint64_t period;   /* the least; 0 if none is found */
    uint64_t followed; /* for so long */
    uint64_t alive_at; /* the latest time with a live cell, if there is one */
    /* With a period: */
    uint64_t settles;
    mpz_t shift[3], population;
} hl_solid_fate;

/* These may collect. The first goes on until it knows or fails. */
bool hl_follow_solid(const hl_solid *start, hl_solid_fate *fate);
bool hl_solid_returns(const hl_solid *start, const mpz_t period, bool *holds);
bool hl_same_solid(const hl_solid *one, const hl_solid *other, bool *is_same);

#endif
