/* The plot of a population, with what is known of its growth. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_GROWTH_PLOT_H
#define HASHLIFE_PROGRAM_COMMANDS_GROWTH_PLOT_H

#include "program/chart.h"

/* The rate, the formula, a sawtooth's floor, and the generations of the proof. */
enum { GROWTH_CURVES = 4 };

/* Sampling gets the time limit anew. At a limit, what has been sampled is drawn. Returns 0 or an
 * exit status. */
int plot_growth(chart *sheet, const char *operand, hashlife_pattern *pattern,
                const hashlife_growth *growth);

#endif
