/* Advancing a solid in turns, so that a run that is stopped has something to show. */
#ifndef HASHLIFE_ENGINE3D_ADVANCE_H
#define HASHLIFE_ENGINE3D_ADVANCE_H

#include "engine3d/space.h"

typedef bool (*hl_solid_observer)(void *data, const hl_solid *solid, const mpz_t distance);

/* Shows the observer, unless it is NULL, a state about every `seconds`, which it may change. */
bool hl_advance_solid_via(hl_solid *solid, const mpz_t distance, const double *seconds,
                          hl_solid_observer see, void *data);

#endif
