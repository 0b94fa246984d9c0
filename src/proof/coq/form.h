/* A tiling as src/proof/coq/Growth.v checks it, with its tiles in layers too. Its
 * labels count from SEED_LABEL. */
#ifndef HASHLIFE_PROOF_COQ_FORM_H
#define HASHLIFE_PROOF_COQ_FORM_H

#include "proof/check/certificate.h"

enum { EMPTY_LABEL = 1, UNKNOWN_LABEL, SEED_LABEL };

/* The images of a layer's labels: each its labels in reading order, where -n is n empty ones. */
typedef struct hl_listing {
    uint32_t factor;
    ARRAY(int32_t) packed;
    hl_words ends;
    hl_lists names; /* the images unpacked, where they are kept once each */
} hl_listing;

typedef ARRAY(hl_listing) hl_listings;

typedef struct hl_form_block {
    uint32_t labels[4], result;
    uint64_t population;    /* of its north-west tile, or less */
    uint32_t live_quarters; /* a bit for each that has a live cell */
} hl_form_block;

/* Not to be moved. */
typedef struct hl_form {
    hl_context *context;
    hl_listings tiles, cycle; /* each from the lowest */
    hl_listing labels;
    ARRAY(hl_form_block) blocks; /* by the certificate's numbers */
    mpz_t corner[2];             /* of the seed, from the start's centre */
} hl_form;

/* For a tiling that has been checked. Must be cleared either way. */
bool hl_form_of(world *space, const hl_tiling *tiling, hl_form *form);
void hl_form_clear(hl_form *form);

/* A cell, from the north-west corner of a square of at most level 62. */
typedef struct hl_dot {
    int64_t x, y;
} hl_dot;

typedef ARRAY(hl_dot) hl_dots;

/* Appends a square's live cells, with its corner at (x, y). */
bool hl_list_dots(hl_context *context, const square *whole, int64_t x, int64_t y, hl_dots *dots);

/* Only the tiles and the corner, for a seed whose span is at least 2^span_log generations. The
 * corner is in the cells' own coordinates. Spoils them. Must be cleared either way. */
bool hl_form_of_cells(hl_context *context, hl_dots *dots, size_t span_log, hl_form *form);

#endif
