/* Sampling a pattern's future. */
#ifndef HASHLIFE_ENGINE_COUNT_CURVE_H
#define HASHLIFE_ENGINE_COUNT_CURVE_H

#include "engine/count/schedule.h"
#include "engine/count/summary.h"
#include "engine/universe/snapshot.h"

/* Births and deaths. It goes with the SUMMARY_ bits. */
enum { SAMPLE_CHANGES = 8 };

/* Calls back at each generation of a planned schedule, none of them before the snapshot's. `wanted`
 * is a set of SUMMARY_ bits; with none, nothing is advanced. Unless the window is NULL, only the
 * cells in it count. May collect. */
bool hl_curve(const hl_snapshot *start, const hl_box *window, hl_schedule *schedule,
              uint32_t wanted, hashlife_sample_callback callback, void *data);

/* The same for the whole of a solid. */
bool hl_solid_curve(const hl_snapshot *start, hl_schedule *schedule, uint32_t wanted,
                    hashlife_sample_callback callback, void *data);

#endif
