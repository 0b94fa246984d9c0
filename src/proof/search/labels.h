/* The search for a flat certificate, given its factor and its tiles. doc/growth.md has the terms.
 */
#ifndef HASHLIFE_PROOF_SEARCH_LABELS_H
#define HASHLIFE_PROOF_SEARCH_LABELS_H

#include "proof/check/cycle.h"
#include "proof/search/tile_rule.h"

/* All zero but for the factor is empty. */
typedef struct hl_labelling {
    hl_labels labels;
    hl_words tiles; /* by label */
} hl_labelling;

void hl_labelling_free(hl_context *context, hl_labelling *found);

/* Goes on until the blocks are closed, or a label has two images, so the caller should limit the
 * work. May collect. */
bool hl_find_labels(hl_tile_rule *rule, uint32_t seed, hl_labelling *found, bool *is_closed);

/* Merges the labels that have the same tiles in all their images. Label 1 keeps its number. */
bool hl_merge_labels(hl_context *context, const hl_labelling *found, hl_labelling *merged);

#endif
