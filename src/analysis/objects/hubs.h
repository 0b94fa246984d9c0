/* The places in a very old, regularly growing pattern where something happens.
 *
 * Along a stream or a trail, every square occurs billions of times. The few rare ones lie at the
 * ends: at an engine, at the head of a stream, or where streams meet. Those that have come equally
 * fast from the origin form one *hub*. */
#ifndef HASHLIFE_ANALYSIS_OBJECTS_HUBS_H
#define HASHLIFE_ANALYSIS_OBJECTS_HUBS_H

#include "engine/store/engine.h"

/* The pattern is looked at after 2^HUB_AGE_LOG generations. */
enum { HUB_AGE_LOG = 56 };

/* Arrays of two go by axis. */
typedef struct hl_hub {
    int64_t low[2], high[2]; /* its box, both included */
    int64_t shift[2], time;  /* its velocity, in lowest terms */
} hl_hub;

typedef ARRAY(hl_hub) hl_hubs;

/* Gives none if the pattern is not of this kind. Does not collect. */
bool hl_find_hubs(hl_store *store, hl_tree tree, hl_hubs *hubs);

#endif
