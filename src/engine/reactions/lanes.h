/* The order of flights in a lane, and the territory ahead of them. All is in a direction's frame.
 */
#ifndef HASHLIFE_ENGINE_REACTIONS_LANES_H
#define HASHLIFE_ENGINE_REACTIONS_LANES_H

#include "base/place_map.h"
#include "engine/reactions/glider.h"

enum { SQUARE_SIDE = 8 };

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
    struct hl_site **landing; /* for its caller */
    uint32_t claims_known;    /* of its lane's, when its alarm was set */
    uint8_t phase;
    bool is_asleep;
} hl_flight;

/* The flights whose alarms are the same, modulo the size of the wheel. */
typedef struct hl_due {
    uint32_t first;
    uint32_t soonest; /* the low bits of a step before which none is due, so none need be read */
} hl_due;

typedef struct hl_flights {
    hl_context *context;
    const hl_gliders *gliders;
    int64_t now; /* in steps */
    ARRAY(hl_flight) all;
    uint32_t unused;
    uint64_t asleep;
    hl_place_map diagonals; /* by direction and number */
    hl_due *wheel;
    uint32_t *abreast; /* the first flights of chains, as many for each axis as the wheel has */
    size_t size;
    uint64_t effort; /* in flights looked at */
} hl_flights;

typedef struct hl_diagonal hl_diagonal;

struct hl_lane {
    int64_t number;
    hl_diagonal *diagonal;
    uint64_t changes; /* of the territory in its way */
    uint32_t direction;
    uint32_t root;    /* of a splay tree by start, so that work near earlier work is quick */
    uint32_t asleep;  /* how many are */
    uint32_t claims;  /* in its way, while flights were asleep */
    uint32_t unaware; /* how many are asleep and have not been told of the latest of those */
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

/* The first x, from this one on, at which an anchor in the lane is too near territory; or NEVER. */
int64_t hl_next_obstacle(const hl_flights *flights, const hl_lane *lane, int64_t x);

/* No two flights of a lane have the same start, since they would share a cell. */
void hl_lane_insert(hl_flights *flights, uint32_t flight);
void hl_lane_remove(hl_flights *flights, uint32_t flight);

/* The foremost flight whose start is at most this, or 0. */
uint32_t hl_lane_find(hl_flights *flights, hl_lane *lane, int64_t start);

#endif
