/* The part of hashlife_identify() for three dimensions. */
#ifndef HASHLIFE_API_IDENTIFY_SOLID_H
#define HASHLIFE_API_IDENTIFY_SOLID_H

#include "api/handles.h"

/* `claimed_period` may be NULL. */
void hl_identify_solid(hashlife_pattern *pattern, mpz_srcptr claimed_period,
                       const hashlife_identity **identity);

#endif
