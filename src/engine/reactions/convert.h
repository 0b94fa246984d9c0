/* Between a machine and a tree. None of these collects. */
#ifndef HASHLIFE_ENGINE_REACTIONS_CONVERT_H
#define HASHLIFE_ENGINE_REACTIONS_CONVERT_H

#include "engine/reactions/machine.h"
#include "engine/store/store.h"

/* Fills a new machine. */
bool hl_machine_read(hl_machine *machine, const hl_store *store, hl_tree tree);

/* These look so many generations into the step. Unless that is 0, the step has been planned and the
 * machine is not stuck. */
bool hl_machine_write(hl_machine *machine, uint32_t generations, hl_store *store, hl_tree *tree);
bool hl_machine_count(hl_machine *machine, uint32_t generations, int64_t *population);

/* The central 64 by 64 cells of nine leaves, which count from the middle one's corner. */
hl_bitmap hl_window_around(const hl_store *store, const hl_square around[9],
                           uint64_t rows[PLOT_SIDE]);

#endif
