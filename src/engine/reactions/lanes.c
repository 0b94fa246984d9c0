#include "engine/reactions/lanes.h"

hl_diagonal *hl_need_diagonal(hl_flights *flights, uint32_t direction, int64_t number) {
    hl_diagonal *diagonal = hl_diagonal_at(flights, direction, number);
    if (diagonal)
        return diagonal;
    diagonal = hl_place_add(&flights->diagonals, number, direction, sizeof *diagonal);
    for (uint32_t index = 0; diagonal && index < SQUARE_SIDE; index++)
        diagonal->lanes[index] = (hl_lane){
            .number = SQUARE_SIDE * number + index, .diagonal = diagonal, .direction = direction};
    return diagonal;
}

size_t hl_first_square_from(const hl_diagonal *diagonal, int64_t x) {
    size_t first = 0;
    for (size_t count = diagonal->squares.count; count; count /= 2)
        first += diagonal->squares.items[first + count / 2] < x ? count - count / 2 : 0;
    return first;
}

int64_t hl_next_obstacle(const hl_flights *flights, const hl_lane *lane, int64_t x) {
    int64_t first = NEVER;
    for (int64_t number = hl_square_of(lane->number - LANES_AROUND + SQUARE_SIDE - 1);
         number <= hl_square_of(lane->number + LANES_AROUND); number++) {
        const hl_diagonal *const diagonal = hl_diagonal_at(flights, lane->direction, number);
        if (!diagonal)
            continue;
        /* The anchor comes level with a square's top this much later than with its left. */
        const int64_t lag = lane->number - SQUARE_SIDE * number;
        const size_t index = hl_first_square_from(
            diagonal, hl_square_of(x - PAST_SQUARE - MINIMUM(lag, 0) + SQUARE_SIDE - 1));
        if (index < diagonal->squares.count)
            first = MINIMUM(first, SQUARE_SIDE * diagonal->squares.items[index] - BEFORE_SQUARE +
                                       MAXIMUM(lag, 0));
    }
    return MAXIMUM(first, x);
}

/* Makes the flight with this start the root, or else one next to where it would be. Flight 0 lends
 * its children to hold the two trees that are split off on the way down. */
static uint32_t splay(hl_flight *all, uint32_t root, int64_t start) {
    uint32_t *ends[2] = {&all[0].children[BEHIND], &all[0].children[AHEAD]};
    while (all[root].start != start) {
        const bool side = start > all[root].start;
        uint32_t child = all[root].children[side];
        if (child && all[child].start != start && (start > all[child].start) == side) {
            all[root].children[side] = all[child].children[!side];
            all[child].children[!side] = root;
            root = child;
            child = all[root].children[side];
        }
        if (!child)
            break;
        *ends[!side] = root;
        ends[!side] = &all[root].children[side];
        root = child;
    }
    for (size_t side = BEHIND; side <= AHEAD; side++) {
        *ends[side] = all[root].children[side];
        all[root].children[side] = all[0].children[side];
    }
    return root;
}

static uint32_t bit_of(const hl_lane *lane) {
    return 1U << (lane - lane->diagonal->lanes);
}

void hl_lane_insert(hl_flights *flights, uint32_t flight) {
    hl_flight *const all = flights->all.items;
    hl_flight *const own = &all[flight];
    hl_lane *const lane = own->lane;
    if (lane->root) {
        const uint32_t next = splay(all, lane->root, own->start);
        const bool side = all[next].start > own->start;
        CHECK(all[next].start != own->start);
        own->children[side] = next;
        own->children[!side] = all[next].children[!side];
        all[next].children[!side] = 0;
    }
    lane->root = flight;
    lane->diagonal->used |= bit_of(lane);
}

void hl_lane_remove(hl_flights *flights, uint32_t flight) {
    hl_flight *const all = flights->all.items;
    const hl_flight *const own = &all[flight];
    hl_lane *const lane = own->lane;
    splay(all, lane->root, own->start);
    lane->root = own->children[!own->children[BEHIND]];
    if (own->children[BEHIND] && own->children[AHEAD]) {
        lane->root = splay(all, lane->root, own->start);
        all[lane->root].children[AHEAD] = own->children[AHEAD];
    }
    if (!lane->root)
        lane->diagonal->used &= ~bit_of(lane);
}

uint32_t hl_lane_find(hl_flights *flights, hl_lane *lane, int64_t start) {
    hl_flight *const all = flights->all.items;
    if (!lane->root)
        return 0;
    lane->root = splay(all, lane->root, start);
    uint32_t *const behind = &all[lane->root].children[BEHIND];
    if (all[lane->root].start <= start)
        return lane->root;
    if (*behind)
        *behind = splay(all, *behind, start);
    return *behind;
}
