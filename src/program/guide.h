/* The dashed line of a proved or measured rate. */
#ifndef HASHLIFE_PROGRAM_GUIDE_H
#define HASHLIFE_PROGRAM_GUIDE_H

#include "program/chart.h"

/* Adds it beside the latest pattern's population, if that is shown and has a rate. A line that is
 * one of many takes that curve's colour, and adds to its name. */
void add_guide(chart *sheet, const hashlife_growth *growth, bool is_one_of_many);

/* A line at the logarithm of a count, as wide as that curve. */
void add_level(chart *sheet, const char *name, double level);

/* Whether the latest pattern's first curve is its whole population, against the generation. */
bool can_guide(const chart *sheet);

#endif
