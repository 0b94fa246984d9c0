/* Advancing for a user: by whichever algorithm is fastest, and with exact states along the way. */
#ifndef HASHLIFE_TRAVEL_TRAVEL_H
#define HASHLIFE_TRAVEL_TRAVEL_H

#include "engine/advance.h"

typedef struct hl_itinerary {
    hl_algorithm algorithm;
    hl_witness witness; /* `see` may be NULL */
    double seconds;     /* about how long the witness wants to wait; it may change this */
} hl_itinerary;

/* As hl_advance(). */
bool hl_travel(hl_engine *engine, hl_tree *tree, const mpz_t generation, const mpz_t distance,
               const hl_itinerary *plan);

#endif
