/* Sets of lanes, covered by a few bands. */
#ifndef HASHLIFE_ENGINE_STREAMLIFE_BANDS_H
#define HASHLIFE_ENGINE_STREAMLIFE_BANDS_H

#include "engine/streamlife/marks.h"

enum {
    /* The cells of one neighbourhood lie at most this many lanes apart. */
    LANE_REACH = 4,
    /* Beyond this many, the closest bands are merged. */
    MOST_BANDS = 16,
    /* Lanes lie within this of 0, so that they fit in literals. */
    LANE_BIAS = 1 << 29
};

/* The lanes from `low` to `high`. */
typedef struct hl_band {
    int32_t low, high;
} hl_band;

/* In rising order. */
typedef struct hl_bands {
    hl_band at[MOST_BANDS + 1];
    uint32_t count;
} hl_bands;

void hl_bands_add(hl_bands *list, hl_band band);

/* As a list of nodes, one for each band. There must be room. */
hl_square hl_bands_store(hl_store *store, hl_reservation *reservation, const hl_bands *list);

/* Adds those of a stored list, moved by so many lanes. */
void hl_bands_add_stored(hl_bands *list, const hl_store *store, hl_square stored, int32_t offset);

/* Whether no cell can neighbour lanes of both stored lists. */
bool hl_bands_keep_apart(const hl_store *store, hl_square first, hl_square second);

#endif
