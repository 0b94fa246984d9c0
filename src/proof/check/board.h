/* Running the image of a block of labels, for a flat certificate. doc/growth.md has the terms. */
#ifndef HASHLIFE_PROOF_CHECK_BOARD_H
#define HASHLIFE_PROOF_CHECK_BOARD_H

#include "proof/check/digits.h"

enum { LARGEST_FACTOR = 256, LARGEST_TILE_SIDE = 1 << 20 };

/* A substitution, and the rule as it acts on labels. Label 0 and block 0 are the empty ones, and
 * are not listed. All zero but for the factor has no others. */
typedef struct hl_labels {
    uint32_t factor;
    hl_spots places;  /* of all images, end to end */
    hl_words ends;    /* of the image of label n, at n - 1 */
    hl_lists blocks;  /* block n is list n - 1, of four labels */
    hl_words results; /* of block n, at n - 1 */
} hl_labels;

void hl_labels_free(hl_context *context, hl_labels *labels);

static inline const hl_spot *hl_image_begin(const hl_labels *labels, uint32_t label) {
    return labels->places.items + (label > 1 ? labels->ends.items[label - 2] : 0);
}

static inline const hl_spot *hl_image_end(const hl_labels *labels, uint32_t label) {
    return labels->places.items + (label ? labels->ends.items[label - 1] : 0);
}

enum { RECENT_BLOCKS = 1 << 10 };

typedef struct hl_recent_block {
    uint32_t labels[4], number;
} hl_recent_block;

typedef struct hl_board {
    hl_context *context;
    hl_labels *labels;
    uint32_t side;           /* of the square that is still known */
    uint32_t *grid;          /* in rows of twice the factor */
    hl_spots live;           /* its labels */
    hl_spots met;            /* its blocks */
    hl_recent_block *recent; /* by hash, since a stream meets the same few again and again */
} hl_board;

/* Must be closed either way. */
bool hl_board_open(hl_board *board, hl_context *context, hl_labels *labels);
void hl_board_close(hl_board *board);

/* Starts with the images of four labels. */
bool hl_board_lay(hl_board *board, const uint32_t block[4]);

/* Finds the blocks on the board. New ones are added to the list, so far without a result. */
bool hl_board_meet(hl_board *board);

/* Replaces each of those by its result. */
bool hl_board_step(hl_board *board);

/* Whether the board, after all its steps, is the image of this label. */
bool hl_board_shows(const hl_board *board, uint32_t label);

#endif
