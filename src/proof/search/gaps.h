/* Cutting a pattern into pieces along empty rows and columns. */
#ifndef HASHLIFE_PROOF_SEARCH_GAPS_H
#define HASHLIFE_PROOF_SEARCH_GAPS_H

#include "engine/geometry/tree.h"

/* From its first pixel to just past its last, by axis. */
typedef struct hl_patch {
    uint32_t begin[2], end[2];
} hl_patch;

typedef struct hl_pieces {
    hl_box bounds;
    uint32_t scale; /* a pixel is 2^scale cells wide */
    ARRAY(hl_patch) patches;
} hl_pieces;

/* Looks at a tree that is not empty in pixels of at least this scale, and at most 2^pixels_log of
 * them. Pieces lie at least a pixel and two cells apart. Must be freed either way. Does not
 * collect. */
bool hl_find_pieces(hl_store *store, hl_tree tree, uint32_t scale, uint32_t pixels_log,
                    hl_pieces *pieces);
void hl_pieces_free(hl_context *context, hl_pieces *pieces);

void hl_piece_box(const hl_pieces *pieces, size_t index, hl_box *box);

#endif
