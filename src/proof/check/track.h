/* Where a periodic part can ever be: within a box that moves at a steady velocity. */
#ifndef HASHLIFE_PROOF_CHECK_TRACK_H
#define HASHLIFE_PROOF_CHECK_TRACK_H

#include "base/motion.h"

/* Arrays of two go by axis. The motion and stride are given; the rest follows. */
typedef struct hl_track {
    hl_motion motion;
    mpz_t stride; /* the part is looked at every so many generations of its period */
    mpq_t velocity[2], low[2], high[2];
} hl_track;

void hl_track_init(hl_track *track);
void hl_track_clear(hl_track *track);

/* Widens the box to the part's extent at a generation, and to wherever its cells can get within the
 * stride. Generation 0 starts afresh. */
void hl_track_include(hl_track *track, const mpz_t generation, uint32_t axis, const mpz_t least,
                      const mpz_t greatest);

/* Whether two dead cells will always lie between the two parts. No cell then has neighbours in
 * both, so each evolves as if it were alone. */
bool hl_tracks_stay_apart(const hl_track *first, const hl_track *second);

#endif
