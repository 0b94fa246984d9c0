/* The overlapping nodes that between them own all of a pattern for a span of time (unfold.h). */
#ifndef HASHLIFE_ENGINE_COUNT_MOSAIC_H
#define HASHLIFE_ENGINE_COUNT_MOSAIC_H

#include "engine/count/clip.h"
#include "engine/store/engine.h"

/* `times` is the number of its occurrences, in hl_mosaic_width() limbs. Must not collect. */
typedef bool (*hl_mosaic_visitor)(void *data, hl_square node, hl_clip clip, const mp_limb_t *times);

/* Enough limbs for any population within 2^length_log generations. */
size_t hl_mosaic_width(hl_tree tree, uint32_t length_log);

/* Visits each distinct node of level length_log + 2 that may own cells in the window, which may be
 * NULL. The node has been solved. Does not collect. */
bool hl_visit_mosaic(hl_engine *engine, hl_tree tree, uint32_t length_log, const hl_window *window,
                     hl_mosaic_visitor visit, void *data);

#endif
