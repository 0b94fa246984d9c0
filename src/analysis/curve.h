/* Sampling a pattern's future. */
#ifndef HASHLIFE_ANALYSIS_CURVE_H
#define HASHLIFE_ANALYSIS_CURVE_H

#include "analysis/schedule.h"
#include "analysis/summary.h"

/* Calls back at each generation of a planned schedule, none of them before the snapshot's. `wanted`
 * is a set of SUMMARY_ bits; with none, nothing is advanced. Unless the window is NULL, only the
 * cells in it count. May collect. */
bool hl_curve(const hl_snapshot *start, const hl_box *window, hl_schedule *schedule,
              uint32_t wanted, hashlife_sample_callback callback, void *data);

/* The same for the whole of a solid. */
bool hl_solid_curve(const hl_snapshot *start, hl_schedule *schedule, uint32_t wanted,
                    hashlife_sample_callback callback, void *data);

#endif
