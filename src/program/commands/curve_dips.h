/* The narrow dips of a sawtooth. Samples miss their bottoms, by any factor on a logarithmic axis.
 */
#ifndef HASHLIFE_PROGRAM_COMMANDS_CURVE_DIPS_H
#define HASHLIFE_PROGRAM_COMMANDS_CURVE_DIPS_H

#include "program/chart.h"

/* A dip falls for so many samples, and then rises for as many. */
enum { DIP_FLANK = 3, DIP_SAMPLES = 2 * DIP_FLANK + 1, MOST_DIPS = 128 };

typedef struct dips {
    chart *sheet;
    size_t seen, count;
    /* The latest samples, in a ring. */
    mpz_t generations[DIP_SAMPLES];
    double heights[DIP_SAMPLES];
    mpz_t brackets[MOST_DIPS][3]; /* the lowest sample of each, between its neighbours */
} dips;

void dips_open(dips *found, chart *sheet);
void dips_close(dips *found);

/* As chart_add_sample(). */
bool dips_add_sample(const hashlife_sample *sample, void *data);

/* Seeks each one's bottom, and adds it to the curve. Too many are noise, and are left alone. */
hashlife_status dips_deepen(dips *found, hashlife_pattern *pattern, series *curve);

#endif
