/* All that StreamLife knows is kept in nodes that are no squares, so the threads share it and the
 * collector looks after it. Their last child is KEY_MARK, and the third tells their kind. */
#ifndef HASHLIFE_ENGINE_STREAMLIFE_MARKS_H
#define HASHLIFE_ENGINE_STREAMLIFE_MARKS_H

#include "engine/step/stepper.h"

#define PAIR_MARK FIRST_LITERAL
#define SURVEY_MARK (FIRST_LITERAL + 1)
#define FIRST_TRAFFIC_MARK (FIRST_LITERAL + 16)

/* Two squares of one level, whose union is a part of the pattern. */
typedef struct hl_pair {
    hl_square rest, northward;
} hl_pair;

/* Two empty squares make the empty node. */
static inline hl_quad hl_pair_quad(hl_pair pair) {
    return pair.rest | pair.northward ? hl_quad_of(pair.rest, pair.northward, PAIR_MARK, KEY_MARK)
                                      : (hl_quad){0};
}

static inline hl_pair hl_pair_in(const hl_quad *children) {
    return (hl_pair){children->part[0], children->part[1]};
}

#endif
