/* Guessing from the population by what factor a pattern repeats its growth, and with what period
 * its machinery runs. These may collect. */
#ifndef HASHLIFE_PROOF_SEARCH_RHYTHM_H
#define HASHLIFE_PROOF_SEARCH_RHYTHM_H

#include "engine/universe/snapshot.h"

typedef struct hl_rhythm {
    uint32_t factor; /* 0 if none stands out */
    uint32_t period; /* 1 if none is found */
    bool is_smooth;  /* a plain power of time, which every factor fits */
} hl_rhythm;

/* Looks at the generations before 2^last, which must be 2^32 or more. */
bool hl_find_rhythm(const hl_snapshot *start, uint32_t last, hl_rhythm *rhythm);

#endif
