/* Numbers squares in order of first appearance, in a list that starts with the empty one. A
 * collection voids the numbering, but not the list. */
#ifndef HASHLIFE_PROOF_SEARCH_INDEXING_H
#define HASHLIFE_PROOF_SEARCH_INDEXING_H

#include "engine/store/store.h"

typedef struct hl_indexing {
    hl_squares *list;
    uint32_t *slots; /* by hash: a position in the list, or 0 */
    size_t slot_count;
} hl_indexing;

/* Makes room for `more` squares beyond the distinct ones listed. Must be closed either way. */
bool hl_indexing_open(hl_context *context, hl_indexing *numbers, hl_squares *list, size_t more);

static inline void hl_indexing_close(hl_context *context, hl_indexing *numbers) {
    hl_free(context, numbers->slots);
}

/* The square's position, after appending it if it is new. */
uint32_t hl_index_of(hl_indexing *numbers, hl_square square);

#endif
