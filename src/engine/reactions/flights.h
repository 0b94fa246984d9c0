/* Gliders in free flight, which cost nothing until something is in their way.
 *
 * *Territory* is the squares of 8 by 8 cells in which anything else may be. A flight is *asleep* in
 * a step only if, all through it, no cell of territory is within two of its cells, and no other
 * flight can be. Otherwise it is *awake*, and its caller steps it like any reaction. */
#ifndef HASHLIFE_ENGINE_REACTIONS_FLIGHTS_H
#define HASHLIFE_ENGINE_REACTIONS_FLIGHTS_H

#include "base/place_map.h"
#include "engine/reactions/glider.h"

enum { SQUARE_SIDE = 8 };

/* A glider at the start of a step, by the corner of its box. */
typedef struct hl_glider {
    int64_t x, y;
    uint32_t kind;
} hl_glider;

typedef struct hl_lane hl_lane;

/* Flights go by their index, and 0 is none. */
typedef struct hl_flight {
    int64_t start; /* the anchor's x in its frame, as it would have been at step 0 */
    int64_t
        meeting;   /* before this step, it meets none of the flights that there were at its test */
    int64_t alarm; /* while it is asleep, the step at which it wakes */
    hl_lane *lane; /* NULL if it is unused */
    uint32_t children[2];     /* in its lane's tree: those behind it, and those ahead */
    uint32_t next_abreast[2]; /* by axis, in its chain of those that keep pace along that */
    uint32_t next_due, previous_due;
    uint32_t claims_known; /* of its lane's, when its alarm was set */
    uint8_t phase;
    bool is_asleep;
} hl_flight;

/* All zero but for what hl_flights_init() sets. */
typedef struct hl_flights {
    hl_context *context;
    const hl_gliders *gliders;
    int64_t now; /* in steps */
    ARRAY(hl_flight) all;
    uint32_t unused;
    uint64_t asleep;
    hl_place_map diagonals; /* by direction and number */
    /* The first flights of chains: for each alarm, modulo the size, and two for each of those. */
    uint32_t *due, *abreast;
    size_t size;
    uint64_t effort; /* in flights looked at */
} hl_flights;

/* They must be freed even if this fails. */
bool hl_flights_init(hl_flights *flights, hl_context *context, const hl_gliders *gliders);
void hl_flights_free(hl_flights *flights);

/* Squares go by their coordinates over 8. Flights that a claim is in the way of now become due. */
bool hl_claim_square(hl_flights *flights, int64_t x, int64_t y);
void hl_release_square(hl_flights *flights, int64_t x, int64_t y);

/* Frees the lanes that nothing uses. Returns how many groups of them have flights. */
size_t hl_flights_tidy(hl_flights *flights);

/* The new flight is awake. 0 on failure. */
uint32_t hl_flight_add(hl_flights *flights, hl_glider glider);
/* It must be awake. */
void hl_flight_remove(hl_flights *flights, uint32_t flight);

/* Whether another flight may come within two cells of it in this step. Of any two that do, this is
 * true of at least one, which is then awake. */
bool hl_flight_meets_another(hl_flights *flights, uint32_t flight);

/* Puts it to sleep, if it can be. */
bool hl_flight_try_sleep(hl_flights *flights, uint32_t flight);

uint32_t hl_wake_next_slowly(hl_flights *flights);

/* Wakes a flight that is due in this step. 0 if there is none. */
static inline uint32_t hl_wake_next(hl_flights *flights) {
    return flights->due[(size_t)flights->now & (flights->size - 1)] ? hl_wake_next_slowly(flights)
                                                                    : 0;
}

/* Where it is so many generations into this step. */
hl_glider hl_flight_at(const hl_flights *flights, uint32_t flight, uint32_t generations);

#endif
