/* Gliders in free flight, which cost nothing until something is in their way.
 *
 * *Territory* is the squares of 8 by 8 cells in which anything else may be. A flight is *asleep* in
 * a step only if, all through it, no cell of territory is within two of its cells, and no other
 * flight can be. Otherwise it is *awake*, and its caller steps it like any reaction. */
#ifndef HASHLIFE_ENGINE_REACTIONS_FLIGHTS_H
#define HASHLIFE_ENGINE_REACTIONS_FLIGHTS_H

#include "engine/reactions/lanes.h"

/* A glider at the start of a step, by the corner of its box. */
typedef struct hl_glider {
    int64_t x, y;
    uint32_t kind;
} hl_glider;

/* Where a glider at one place is going. It holds until the flights are tidied. */
typedef struct hl_course {
    hl_lane *lane;
    int64_t x; /* the anchor's, in its frame */
    /* As they were after so many changes near the lane: the next obstacle, and whether there is one
     * a short way ahead. */
    int64_t obstacle;
    bool is_short;
    uint64_t changes;
    uint32_t phase;
} hl_course;

/* They must be freed even if this fails. */
bool hl_flights_init(hl_flights *flights, hl_context *context, const hl_gliders *gliders);
void hl_flights_free(hl_flights *flights);

/* Squares go by their coordinates over 8. Flights that a claim is in the way of now become due. */
bool hl_claim_square(hl_flights *flights, int64_t x, int64_t y);
void hl_release_square(hl_flights *flights, int64_t x, int64_t y);

/* Frees the lanes that nothing uses. */
void hl_flights_tidy(hl_flights *flights);

bool hl_find_course(hl_flights *flights, hl_glider glider, hl_course *course);

/* Whether it would land again so soon that a flight would not pay. */
bool hl_course_is_short(const hl_flights *flights, hl_course *course);

/* The new flight is awake. 0 on failure. */
uint32_t hl_flight_add(hl_flights *flights, const hl_course *course);
/* It must be awake. */
void hl_flight_remove(hl_flights *flights, uint32_t flight);

/* Whether another flight may come within two cells of it in this step. Of any two that do, this is
 * true of at least one, which is then awake. */
bool hl_flight_meets_another(hl_flights *flights, uint32_t flight);

/* Puts it to sleep, if it can be. */
bool hl_flight_try_sleep(hl_flights *flights, uint32_t flight, hl_course *course);

uint32_t hl_wake_next_slowly(hl_flights *flights);

/* Wakes a flight that is due in this step. 0 if there is none. */
static inline uint32_t hl_wake_next(hl_flights *flights) {
    const hl_due *const due = &flights->wheel[(size_t)flights->now & (flights->size - 1)];
    return due->first && due->soonest == (uint32_t)flights->now ? hl_wake_next_slowly(flights) : 0;
}

/* Where it is so many generations into this step. */
hl_glider hl_flight_at(const hl_flights *flights, uint32_t flight, uint32_t generations);

#endif
