/* Where a part can ever be: within an octagon whose sides each move at a steady speed. */
#ifndef HASHLIFE_PROOF_CHECK_CONE_H
#define HASHLIFE_PROOF_CHECK_CONE_H

#include "proof/check/descent.h"
#include "proof/check/track.h"

enum { DIRECTIONS = 8 };

/* For each direction n, a live cell at x has n·x <= speed * t + offset. */
typedef struct hl_cone {
    mpq_t speed[DIRECTIONS], offset[DIRECTIONS];
} hl_cone;

void hl_cone_init(hl_cone *cone);
void hl_cone_clear(hl_cone *cone);

void hl_cone_of_track(hl_cone *cone, const hl_track *track);

/* The other cone, moved. */
void hl_cone_move(hl_cone *cone, const hl_cone *other, const int64_t place[2]);

/* Whether two dead cells will always lie between the two parts, as for tracks. */
bool hl_cones_stay_apart(const hl_cone *first, const hl_cone *second);

/* Of a substitution, from the north-west corner of its seed. Fails only for lack of memory or time.
 */
bool hl_derive_cone(hl_descent *walk, const hl_cycle *cycle, hl_cone *cone, bool *is_found);

#endif
