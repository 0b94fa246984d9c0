/* Which results a collection should keep. */
#ifndef HASHLIFE_ENGINE_STORE_RANK_H
#define HASHLIFE_ENGINE_STORE_RANK_H

#include "engine/store/store.h"

/* The newest suit a caller that tidies up as it moves on; the costliest, a store that is full. */
typedef enum hl_preference { KEEP_NEWEST, KEEP_COSTLIEST } hl_preference;

/* The rank of a node without a result. The others are higher, the more worth keeping. */
enum { NO_RANK = 0, RANK_COUNT = 256 };

/* Writes a rank for each node of the store, and counts the nodes of each rank. Within a rank, newer
 * results are to be preferred. */
void hl_rank_results(const hl_store *store, hl_preference preference, uint8_t *ranks,
                     uint32_t counts[RANK_COUNT]);

#endif
