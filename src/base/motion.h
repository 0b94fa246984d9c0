/* A pattern that is back after a period, shifted by so many cells along each axis. */
#ifndef HASHLIFE_BASE_MOTION_H
#define HASHLIFE_BASE_MOTION_H

#include "base/number.h"

typedef struct hl_motion {
    mpz_t period, shift[2];
} hl_motion;

static inline void hl_motion_init(hl_motion *motion) {
    mpz_inits(motion->period, motion->shift[0], motion->shift[1], NULL);
}

static inline void hl_motion_clear(hl_motion *motion) {
    mpz_clears(motion->period, motion->shift[0], motion->shift[1], NULL);
}

static inline void hl_motion_set(hl_motion *motion, const hl_motion *other) {
    mpz_set(motion->period, other->period);
    mpz_set(motion->shift[0], other->shift[0]);
    mpz_set(motion->shift[1], other->shift[1]);
}

static inline bool hl_motion_travels(const hl_motion *motion) {
    return mpz_sgn(motion->shift[0]) || mpz_sgn(motion->shift[1]);
}

#endif
