/* The order of flights in a lane, and the territory ahead of them. All is in a direction's frame.
 */
#ifndef HASHLIFE_ENGINE_REACTIONS_LANES_H
#define HASHLIFE_ENGINE_REACTIONS_LANES_H

#include "engine/reactions/flights.h"

enum {
    /* A glider's cells are within two of a square whose corner is at c, along one axis, only if its
     * anchor is from c - BEFORE_SQUARE to c + PAST_SQUARE. */
    BEFORE_SQUARE = GLIDER_SIDE - 1 + READ_MARGIN,
    PAST_SQUARE = SQUARE_SIDE - 1 + READ_MARGIN,
    /* That holds along both axes at once only if the lane is this near the corner's x - y. */
    LANES_AROUND = BEFORE_SQUARE + PAST_SQUARE,
    BEHIND = 0,
    AHEAD = 1
};

#define NEVER INT64_MAX

typedef struct hl_diagonal hl_diagonal;

struct hl_lane {
    int64_t number;
    hl_diagonal *diagonal;
    uint32_t direction;
    uint32_t root;    /* of a splay tree by start, so that work near earlier work is quick */
    uint32_t asleep;  /* how many are */
    uint32_t claims;  /* in its way, so far */
    uint32_t unaware; /* how many are asleep and have not been told of the latest of those */
    /* The latest answer of hl_next_obstacle(): it holds from here to there. */
    int64_t clear_from, clear_to;
};

/* The squares of territory whose x - y is d, and the lanes from 8 d on. */
struct hl_diagonal {
    ARRAY(int64_t) squares; /* their x, in order */
    uint32_t used;          /* a bit for each lane that has flights */
    hl_lane lanes[SQUARE_SIDE];
};

/* Rounding down. */
static inline int64_t hl_square_of(int64_t coordinate) {
    return coordinate >> 3;
}

/* NULL if it has not been made. */
static inline hl_diagonal *hl_diagonal_at(const hl_flights *flights, uint32_t direction,
                                          int64_t number) {
    return hl_place_find(&flights->diagonals, number, direction);
}

/* Finds or makes it. NULL on failure. */
hl_diagonal *hl_need_diagonal(hl_flights *flights, uint32_t direction, int64_t number);

/* The index of the first of its squares whose x is at least this. */
size_t hl_first_square_from(const hl_diagonal *diagonal, int64_t x);

/* The first x, from this one on, at which an anchor in the lane is too near territory; or NEVER.
 * It may be that of a square that has been released. */
int64_t hl_next_obstacle(const hl_flights *flights, hl_lane *lane, int64_t x);

/* No two flights of a lane have the same start, since they would share a cell. */
void hl_lane_insert(hl_flights *flights, uint32_t flight);
void hl_lane_remove(hl_flights *flights, uint32_t flight);

/* The foremost flight whose start is at most this, or 0. */
uint32_t hl_lane_find(hl_flights *flights, hl_lane *lane, int64_t start);

#endif
