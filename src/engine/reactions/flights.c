/* Each sleeping flight has an alarm. It is early enough for every obstacle, except perhaps for
 * those that were claimed since it was set. Of such an obstacle, only the first sleeping flight
 * behind it is told. Those further back cannot arrive sooner, and each is told when the one ahead
 * wakes. */
#include "engine/reactions/flights.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SIZE = 1 << 10,
    /* Two gliders that go the same way along an axis have cells within two of each other on it only
     * if their anchors are 5 apart or less. Those move at different moments, which adds one. */
    ABREAST = GLIDER_SIDE - 1 + READ_MARGIN + 1,
    CHAIN_WIDTH_BITS = 4,
    SHORTEST_FLIGHT = 64, /* in cells */
    /* No square that a glider's own reach overlaps is an obstacle this far ahead. */
    PAST_OWN_CLAIMS = CELLS_PER_STEP + GLIDER_SIDE + PAST_SQUARE + 1,
    /* If they go opposite ways, only while the sum of their anchors, each in its own frame, is from
     * -1 - 2 * 3 - 2 to -1 + 2. It grows by 8 in a step. */
    FIRST_NEAR_SUM = -9,
    LAST_NEAR_SUM = 1,
    /* The x - y of a glider's cells is from 2 below its lane to 1 above, and that of cells within
     * two of each other differs by at most 4. So those that meet head-on have lanes with such a
     * sum. */
    LEAST_LANE_SUM = -6,
    GREATEST_LANE_SUM = 8
};

/* ---- Chains ---- */

static uint32_t axis_bit(const hl_flight *flight, uint32_t axis) {
    return flight->lane->direction >> axis & 1;
}

/* The anchor's coordinate at step 0. */
static int64_t start_along(const hl_flight *flight, uint32_t axis) {
    return axis ? flight->start - flight->lane->number : flight->start;
}

/* Neighbouring chains share a line of the cache. */
static uint32_t *chain_at(const hl_flights *flights, uint32_t axis, uint32_t bit, int64_t number) {
    const uint64_t turn = ((uint64_t)number >> __builtin_ctzll(flights->size) << 1 | bit) *
                          flights->diagonals.keys.north;
    return &flights->abreast[axis * flights->size +
                             (((uint64_t)number + (turn >> 32)) & (flights->size - 1))];
}

static uint32_t *chain_of(const hl_flights *flights, const hl_flight *flight, uint32_t axis) {
    return chain_at(flights, axis, axis_bit(flight, axis),
                    start_along(flight, axis) >> CHAIN_WIDTH_BITS);
}

static void link_abreast(hl_flights *flights, uint32_t flight) {
    hl_flight *const own = &flights->all.items[flight];
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t *const first = chain_of(flights, own, axis);
        own->next_abreast[axis] = *first;
        *first = flight;
    }
}

static hl_due *due_at(const hl_flights *flights, int64_t step) {
    return &flights->wheel[(size_t)step & (flights->size - 1)];
}

static void link_due(hl_flights *flights, uint32_t flight) {
    hl_flight *const own = &flights->all.items[flight];
    hl_due *const due = due_at(flights, own->alarm);
    if (own->alarm == NEVER)
        return;
    own->previous_due = 0;
    own->next_due = due->first;
    flights->all.items[due->first].previous_due = flight;
    /* An alarm that is 2^32 steps further off only causes a look in vain. */
    const uint32_t now = (uint32_t)flights->now;
    if (!due->first || (uint32_t)own->alarm - now < due->soonest - now)
        due->soonest = (uint32_t)own->alarm;
    due->first = flight;
}

static void unlink_due(hl_flights *flights, const hl_flight *own) {
    hl_flight *const all = flights->all.items;
    if (own->alarm == NEVER)
        return;
    *(own->previous_due ? &all[own->previous_due].next_due : &due_at(flights, own->alarm)->first) =
        own->next_due;
    all[own->next_due].previous_due = own->previous_due;
}

static bool resize_chains(hl_flights *flights, size_t size) {
    hl_due *const wheel =
        hl_allocate(flights->context, size, sizeof *wheel + 2 * sizeof *flights->abreast);
    if (!wheel)
        return false;
    hl_free(flights->context, flights->wheel);
    flights->wheel = wheel;
    flights->abreast = (uint32_t *)(wheel + size);
    flights->size = size;
    for (uint32_t flight = 1; flight < flights->all.count; flight++) {
        if (flights->all.items[flight].lane)
            link_abreast(flights, flight);
        if (flights->all.items[flight].is_asleep)
            link_due(flights, flight);
    }
    return true;
}

bool hl_flights_init(hl_flights *flights, hl_context *context, const hl_gliders *gliders) {
    flights->context = context;
    flights->gliders = gliders;
    return hl_place_map_init(&flights->diagonals, context) &&
           ARRAY_PUSH(context, &flights->all, (hl_flight){0}) && resize_chains(flights, FIRST_SIZE);
}

static bool drop_diagonal(void *item, void *context) {
    ARRAY_FREE(context, &((hl_diagonal *)item)->squares);
    return false;
}

void hl_flights_free(hl_flights *flights) {
    hl_place_sweep(&flights->diagonals, drop_diagonal, flights->context);
    hl_place_map_free(&flights->diagonals);
    ARRAY_FREE(flights->context, &flights->all);
    hl_free(flights->context, flights->wheel);
}

static bool keep_diagonal(void *item, void *context) {
    const hl_diagonal *const diagonal = item;
    return diagonal->used || diagonal->squares.count || drop_diagonal(item, context);
}

void hl_flights_tidy(hl_flights *flights) {
    hl_place_sweep(&flights->diagonals, keep_diagonal, flights->context);
}

/* ---- Flights ---- */

bool hl_find_course(hl_flights *flights, hl_glider glider, hl_course *course) {
    const hl_glider_kind *const kind = &flights->gliders->kinds[glider.kind];
    const uint32_t direction = glider.kind / GLIDER_PHASES;
    const int64_t x = hl_mirrored(glider.x - kind->x, direction & WESTWARD);
    const int64_t lane = x - hl_mirrored(glider.y - kind->y, direction & NORTHWARD);
    hl_diagonal *const diagonal = hl_need_diagonal(flights, direction, hl_square_of(lane));
    if (!diagonal)
        return false;
    hl_lane *const own = &diagonal->lanes[lane & (SQUARE_SIDE - 1)];
    *course = (hl_course){
        .lane = own, .x = x, .changes = own->changes - 1, .phase = glider.kind % GLIDER_PHASES};
    return true;
}

static void update_course(const hl_flights *flights, hl_course *course) {
    if (course->changes != course->lane->changes)
        course->obstacle = hl_next_obstacle(flights, course->lane, course->x);
    course->changes = course->lane->changes;
}

bool hl_course_is_short(const hl_flights *flights, hl_course *course) {
    if (course->changes != course->lane->changes) {
        update_course(flights, course);
        const int64_t beyond = course->x + PAST_OWN_CLAIMS;
        course->is_short =
            (course->obstacle >= beyond
                 ? course->obstacle
                 : hl_next_obstacle(flights, course->lane, beyond)) < course->x + SHORTEST_FLIGHT;
    }
    return course->is_short;
}

uint32_t hl_flight_add(hl_flights *flights, const hl_course *course) {
    if ((flights->all.count >= UINT32_MAX / 4 && !hl_fail_memory_limit(flights->context)) ||
        (2 * flights->all.count > flights->size && !resize_chains(flights, 4 * flights->size)) ||
        (!flights->unused && !ARRAY_PUSH(flights->context, &flights->all, (hl_flight){0})))
        return 0;
    const uint32_t flight = flights->unused ? flights->unused : (uint32_t)flights->all.count - 1;
    flights->unused = flights->all.items[flight].next_due;
    flights->all.items[flight] = (hl_flight){.start = course->x - CELLS_PER_STEP * flights->now,
                                             .lane = course->lane,
                                             .phase = (uint8_t)course->phase};
    hl_lane_insert(flights, flight);
    link_abreast(flights, flight);
    flights->effort++;
    return flight;
}

void hl_flight_remove(hl_flights *flights, uint32_t flight) {
    hl_flight *const own = &flights->all.items[flight];
    CHECK(!own->is_asleep);
    hl_lane_remove(flights, flight);
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t *link = chain_of(flights, own, axis);
        while (*link != flight)
            link = &flights->all.items[*link].next_abreast[axis];
        *link = own->next_abreast[axis];
    }
    own->lane = NULL;
    own->next_due = flights->unused;
    flights->unused = flight;
}

hl_glider hl_flight_at(const hl_flights *flights, uint32_t flight, uint32_t generations) {
    const hl_flight *const own = &flights->all.items[flight];
    const uint32_t direction = own->lane->direction;
    const uint32_t phase = own->phase + generations;
    const uint32_t kind = GLIDER_PHASES * direction + phase % GLIDER_PHASES;
    const int64_t x = own->start + CELLS_PER_STEP * flights->now + phase / GLIDER_PHASES;
    return (hl_glider){hl_mirrored(x, direction & WESTWARD) + flights->gliders->kinds[kind].x,
                       hl_mirrored(x - own->lane->number, direction & NORTHWARD) +
                           flights->gliders->kinds[kind].y,
                       kind};
}

/* ---- Meetings ---- */

/* The first step, from this one on, in which two that go opposite ways along an axis are near on
 * it. */
static int64_t step_of_passing(const hl_flights *flights, int64_t sum_of_starts) {
    enum { CLOSING = 2 * CELLS_PER_STEP };
    if (sum_of_starts + CLOSING * flights->now > LAST_NEAR_SUM)
        return NEVER;
    return MAXIMUM(flights->now, (FIRST_NEAR_SUM - 1 - sum_of_starts) / CLOSING);
}

/* The other goes the same way along the axis, or else is in the chain by chance. */
static int64_t meeting_abreast(const hl_flights *flights, const hl_flight *own,
                               const hl_flight *other, uint32_t axis) {
    const int64_t apart = start_along(other, axis) - start_along(own, axis);
    if (other == own || apart < -ABREAST || apart > ABREAST ||
        axis_bit(other, axis) != axis_bit(own, axis))
        return NEVER;
    if (other->lane->direction != own->lane->direction)
        return step_of_passing(flights, start_along(own, !axis) + start_along(other, !axis));
    const int64_t down = start_along(other, 1) - start_along(own, 1);
    return axis == 0 && down >= -ABREAST && down <= ABREAST &&
                   hl_gliders_touch(own->phase, other->phase, (int32_t)apart, (int32_t)down)
               ? flights->now
               : NEVER;
}

static int64_t first_meeting_head_on(hl_flights *flights, const hl_flight *own) {
    const int64_t least = LEAST_LANE_SUM - own->lane->number;
    const int64_t greatest = GREATEST_LANE_SUM - own->lane->number;
    int64_t first = NEVER;
    for (int64_t number = hl_square_of(least); number <= hl_square_of(greatest); number++) {
        hl_diagonal *const diagonal =
            hl_diagonal_at(flights, own->lane->direction ^ (WESTWARD | NORTHWARD), number);
        for (uint32_t used = diagonal ? diagonal->used : 0; used; used &= used - 1) {
            hl_lane *const lane = &diagonal->lanes[__builtin_ctz(used)];
            const uint32_t other =
                lane->number < least || lane->number > greatest
                    ? 0
                    : hl_lane_find(flights, lane,
                                   LAST_NEAR_SUM - own->start - flights->now * 2 * CELLS_PER_STEP);
            if (other)
                first = MINIMUM(
                    first, step_of_passing(flights, own->start + flights->all.items[other].start));
        }
    }
    return first;
}

bool hl_flight_meets_another(hl_flights *flights, uint32_t flight) {
    hl_flight *const all = flights->all.items;
    hl_flight *const own = &all[flight];
    if (own->meeting > flights->now)
        return false;
    own->meeting = first_meeting_head_on(flights, own);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const int64_t start = start_along(own, axis);
        for (int64_t chain = (start - ABREAST) >> CHAIN_WIDTH_BITS;
             chain <= (start + ABREAST) >> CHAIN_WIDTH_BITS; chain++) {
            for (uint32_t other = *chain_at(flights, axis, axis_bit(own, axis), chain); other;
                 other = all[other].next_abreast[axis], flights->effort++) {
                const int64_t meeting = meeting_abreast(flights, own, &all[other], axis);
                own->meeting = MINIMUM(own->meeting, meeting);
            }
        }
    }
    return own->meeting <= flights->now;
}

/* ---- Alarms ---- */

/* The first step in which the anchor gets to the next obstacle. */
static int64_t step_of_landing(const hl_flights *flights, int64_t x, int64_t obstacle) {
    return obstacle == NEVER ? NEVER : flights->now + (obstacle - x - 1) / CELLS_PER_STEP;
}

bool hl_flight_try_sleep(hl_flights *flights, uint32_t flight, hl_course *course) {
    hl_flight *const own = &flights->all.items[flight];
    update_course(flights, course);
    const int64_t landing = step_of_landing(flights, course->x, course->obstacle);
    if (landing <= flights->now || hl_flight_meets_another(flights, flight))
        return false;
    own->alarm = MINIMUM(landing, own->meeting);
    own->claims_known = own->lane->claims;
    own->is_asleep = true;
    own->lane->asleep++;
    flights->asleep++;
    link_due(flights, flight);
    return true;
}

/* Tells the foremost sleeping flight whose start is at most this of all claims. */
static void tell_first_behind(hl_flights *flights, hl_lane *lane, int64_t start) {
    hl_flight *const all = flights->all.items;
    uint32_t flight = hl_lane_find(flights, lane, start);
    for (; flight && !all[flight].is_asleep; flights->effort++)
        flight = hl_lane_find(flights, lane, all[flight].start - 1);
    hl_flight *const own = &all[flight];
    if (!flight || own->claims_known == lane->claims)
        return;
    own->claims_known = lane->claims;
    lane->unaware--;
    const int64_t x = own->start + CELLS_PER_STEP * flights->now;
    const int64_t landing = step_of_landing(flights, x, hl_next_obstacle(flights, lane, x));
    if (landing >= own->alarm)
        return;
    unlink_due(flights, own);
    own->alarm = landing;
    link_due(flights, flight);
}

uint32_t hl_wake_next_slowly(hl_flights *flights) {
    hl_flight *const all = flights->all.items;
    hl_due *const due = due_at(flights, flights->now);
    uint32_t flight = due->first;
    int64_t soonest = flights->now + (INT64_C(1) << 31);
    for (; flight && all[flight].alarm != flights->now; flight = all[flight].next_due)
        soonest = MINIMUM(soonest, all[flight].alarm);
    if (!flight) {
        due->soonest = (uint32_t)soonest;
        return 0;
    }
    hl_flight *const own = &all[flight];
    hl_lane *const lane = own->lane;
    unlink_due(flights, own);
    own->is_asleep = false;
    lane->asleep--;
    flights->asleep--;
    lane->unaware -= own->claims_known != lane->claims;
    if (lane->unaware)
        tell_first_behind(flights, lane, own->start - 1);
    return flight;
}

/* The square's corner is at (left, top). */
static void tell_lanes(hl_flights *flights, uint32_t direction, int64_t left, int64_t top,
                       bool is_claimed) {
    for (int64_t number = hl_square_of(left - top - LANES_AROUND);
         number <= hl_square_of(left - top + LANES_AROUND); number++) {
        hl_diagonal *const diagonal = hl_diagonal_at(flights, direction, number);
        for (size_t index = 0; diagonal && index < SQUARE_SIDE; index++) {
            hl_lane *const lane = &diagonal->lanes[index];
            if (llabs(lane->number - (left - top)) > LANES_AROUND)
                continue;
            lane->changes++;
            if (!is_claimed || !lane->asleep)
                continue;
            lane->claims++;
            lane->unaware = lane->asleep;
            tell_first_behind(flights, lane,
                              MINIMUM(left, top + lane->number) + PAST_SQUARE -
                                  CELLS_PER_STEP * flights->now);
        }
    }
}

bool hl_claim_square(hl_flights *flights, int64_t x, int64_t y) {
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        const int64_t column = hl_mirrored(x, direction & WESTWARD);
        const int64_t row = hl_mirrored(y, direction & NORTHWARD);
        hl_diagonal *const diagonal = hl_need_diagonal(flights, direction, column - row);
        if (!diagonal || !ARRAY_RESERVE(flights->context, &diagonal->squares, 1))
            return false;
        const size_t index = hl_first_square_from(diagonal, column);
        int64_t *const place = diagonal->squares.items + index;
        memmove(place + 1, place, (diagonal->squares.count++ - index) * sizeof *place);
        *place = column;
        tell_lanes(flights, direction, SQUARE_SIDE * column, SQUARE_SIDE * row, true);
    }
    flights->effort += DIRECTIONS;
    return true;
}

void hl_release_square(hl_flights *flights, int64_t x, int64_t y) {
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        const int64_t column = hl_mirrored(x, direction & WESTWARD);
        const int64_t row = hl_mirrored(y, direction & NORTHWARD);
        hl_diagonal *const diagonal = hl_diagonal_at(flights, direction, column - row);
        tell_lanes(flights, direction, SQUARE_SIDE * column, SQUARE_SIDE * row, false);
        const size_t index = hl_first_square_from(diagonal, column);
        int64_t *const place = diagonal->squares.items + index;
        memmove(place, place + 1, (--diagonal->squares.count - index) * sizeof *place);
    }
}
