/* Which algorithm takes the next leg of a route, and how long that leg is. */
#ifndef HASHLIFE_ADVANCE_POLICY_H
#define HASHLIFE_ADVANCE_POLICY_H

#include "advance/method.h"

typedef enum hl_interruption { NOT_INTERRUPTED, OVERDUE, CHAOS, STREAM_LOOK } hl_interruption;

typedef struct hl_policy {
    hl_route *route;
    bool is_free;           /* to choose the algorithm */
    hl_algorithm algorithm; /* of the next leg */
    uint32_t exponent;      /* of the next leg */
    bool must_catch_up;     /* with the place where chaos was met, before tiles take over */
    hl_interruption cause;
    double least_patience;
    uint64_t last_partial; /* the partial work of the last whole leg */
    hashlife_statistics window_start;
    uint64_t next_tiles, tiles_pause, next_stream_look; /* in work since the start */
} hl_policy;

void hl_policy_init(hl_policy *policy, hl_route *route);

/* A leg that its algorithm can run. Until the review, polls may interrupt it. */
hl_leg hl_policy_plan(hl_policy *policy);

/* Learns from a leg, whole or not. Clears the failure if there is a way on, and else fails. */
bool hl_policy_review(hl_policy *policy, const hl_leg *leg);

#endif
