/* Which algorithm takes the next leg of a route.
 *
 * Hashlife starts. Samples of its work may *propose* another, which then leads. Whichever leads, a
 * rival gets a *trial* each time that the time so far has tripled, and takes the lead if it would
 * finish sooner at the speed that it shows. Trials take a bounded share of the time. */
#ifndef HASHLIFE_ENGINE_ADVANCE_POLICY_H
#define HASHLIFE_ENGINE_ADVANCE_POLICY_H

#include "engine/advance/legs.h"
#include "engine/advance/method.h"

typedef enum hl_interruption {
    NOT_INTERRUPTED,
    OVERDUE,
    WRONG_GRAIN,
    CHAOS,
    NO_CATCHING_UP,
    GAIT_LOOK,
    STREAM_LOOK,
    TRIAL_DUE,
    TRIAL_OVER
} hl_interruption;

/* So many generations were done at this time, in seconds since the start. */
typedef struct hl_milestone {
    double generations, seconds;
} hl_milestone;

typedef struct hl_trial {
    hl_algorithm rival; /* ALGORITHM_AUTO while there is none */
    double halfway, end;
    hl_milestone warm;   /* where the rival was at halfway */
    hl_milestone leader; /* where that was before the trial */
} hl_trial;

typedef struct hl_policy {
    hl_route *route;
    bool is_free; /* to choose the algorithm */
    hl_algorithm leader;
    hl_legs legs;
    bool must_catch_up; /* with the place where chaos was met, before tiles take over */
    hl_interruption cause;
    hl_milestone since;   /* from which the leader's speed is taken */
    hl_milestone reached; /* when the latest leg was interrupted */
    hl_trial trial;
    double next_trial, tiles_speed;
    hashlife_statistics window_start;
    uint64_t next_tiles, tiles_pause, next_stream_look, gait_look; /* in work since the start */
} hl_policy;

void hl_policy_init(hl_policy *policy, hl_route *route);

/* A leg that its algorithm can run. Until the review, polls may interrupt it. */
hl_leg hl_policy_plan(hl_policy *policy);

/* Learns from a leg, whole or not. Clears the failure if there is a way on, and else fails. */
bool hl_policy_review(hl_policy *policy, const hl_leg *leg);

#endif
