/* Numbers squares in order of first appearance, in a list that starts with the empty one. A
 * collection voids the numbering, but not the list. */
#ifndef HASHLIFE_GROWTH_NUMBERING_H
#define HASHLIFE_GROWTH_NUMBERING_H

#include "engine/store.h"

typedef struct hl_numbering {
    hl_squares *list;
    uint32_t *slots; /* by hash: a position in the list, or 0 */
    size_t slot_count;
} hl_numbering;

/* Makes room for `more` squares beyond the distinct ones listed. Must be closed either way. */
bool hl_numbering_open(hl_context *context, hl_numbering *numbers, hl_squares *list, size_t more);

static inline void hl_numbering_close(hl_context *context, hl_numbering *numbers) {
    hl_free(context, numbers->slots);
}

/* The square's position, after appending it if it is new. */
uint32_t hl_number_of(hl_numbering *numbers, hl_square square);

#endif
