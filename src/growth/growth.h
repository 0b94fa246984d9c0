/* The search for a proof of growth. */
#ifndef HASHLIFE_GROWTH_GROWTH_H
#define HASHLIFE_GROWTH_GROWTH_H

#include "growth/findings.h"

/* Leaves no failure in the context: a limit is one of the findings. */
void hl_find_growth(hl_findings *found);

#endif
