/* Numbers that look random and repeat: Knuth's linear congruential generator. */
#ifndef HASHLIFE_BASE_RANDOM_H
#define HASHLIFE_BASE_RANDOM_H

#include <stdint.h>

static inline uint32_t hl_random(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32);
}

#endif
