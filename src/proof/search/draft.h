/* The text of a certificate from its squares on. doc/certificates.md has the format. A failure is
 * left in the context. Nothing here collects, and nothing else may while squares are being added.
 */
#ifndef HASHLIFE_PROOF_SEARCH_DRAFT_H
#define HASHLIFE_PROOF_SEARCH_DRAFT_H

#include "base/lists.h"
#include "base/number.h"
#include "engine/store/store.h"

/* All zero but for the store is empty. */
typedef struct hl_draft {
    const hl_store *store;
    hl_text squares, lines; /* the latter of the method */
    hl_lists written;       /* square n is list n - 1: its level and parts */
    hl_lists names;         /* in the store, */
    hl_words numbers;       /* and their numbers */
} hl_draft;

/* Writes the square and its parts unless that is done, and gives its number. Its level is at most
 * DEEPEST_LEVEL. */
uint32_t hl_draft_square(hl_draft *draft, hl_tree square);

/* Takes GMP's formats. */
void hl_draft_line(hl_draft *draft, const char *format, ...);

/* The first keeps the texts. */
void hl_draft_finish(hl_draft *draft);
void hl_draft_clear(hl_draft *draft);

#endif
