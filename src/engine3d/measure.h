/* A solid's population and bounds, at a cost that goes by its distinct cubes. */
#ifndef HASHLIFE_ENGINE3D_MEASURE_H
#define HASHLIFE_ENGINE3D_MEASURE_H

#include "engine3d/space.h"

typedef struct hl_measures {
    mpz_t population;
    mpz_t low[3], size[3]; /* all 0 without cells */
} hl_measures;

void hl_measures_init(hl_measures *measures);
void hl_measures_clear(hl_measures *measures);

/* May collect. */
bool hl_measure_solid(const hl_solid *solid, hl_measures *measures);

#endif
