/* A pattern as a still background, reactions on it, and gliders in flight.
 *
 * A *reaction* is a few cells that differ from the background. In each step of 16 generations,
 * every reaction is looked up whole, as if it were alone. Two that would come near each other are
 * joined and looked up again. One that the step leaves as it was lies *dormant* until another comes
 * near, and a still one joins the background. A lone glider outside the territory sleeps as a
 * flight.
 *
 * That is exact, since nothing can come within two cells of anything else unnoticed:
 *   a reaction and the background   the background is in the key (outcomes.h)
 *   two reactions                   their reaches overlap in a plot, and their traces are compared
 *   a sleeping flight and either    both lie in territory, which wakes it (flights.h)
 *   a sleeping flight and a glider  that one is in territory, or else a flight too; and where two
 *                                   flights may meet, one wakes and claims the place */
#ifndef HASHLIFE_ENGINE_REACTIONS_MACHINE_H
#define HASHLIFE_ENGINE_REACTIONS_MACHINE_H

#include "engine/reactions/outcomes.h"

typedef struct hl_reaction {
    hl_piece *piece;     /* NULL once it is gone */
    hl_outcome *outcome; /* once it has been planned */
    int64_t x, y;        /* of its shape */
    uint32_t flight;     /* 0 unless it is one */
} hl_reaction;

typedef ARRAY(hl_reaction) hl_reactions;

/* A link in the chain of the reactions that a plot has been given. */
typedef struct hl_visit {
    uint32_t reaction, next;
} hl_visit;

/* Not to be moved. */
typedef struct hl_machine {
    hl_context *context;
    hl_next_states states;
    hl_gliders gliders;
    hl_flights flights;
    hl_ground ground;
    hl_outcomes memo;
    hl_shape *glider_shapes[GLIDER_KINDS];
    hl_reactions active, next, dormant;
    ARRAY(uint32_t) unused_dormant;
    ARRAY(hl_visit) visits;
    size_t planned;                 /* so many of the active ones */
    uint64_t stepped, next_release; /* in reactions */
    int64_t released_at;            /* in steps */
    bool is_stuck;                  /* on a reaction that is too large */
} hl_machine;

/* An empty one, for a two-state rule that does not strobe. NULL on failure. */
hl_machine *hl_machine_new(hl_context *context, const hl_rule *rule, bool is_life);
/* Accepts NULL. */
void hl_machine_free(hl_machine *machine);

/* These add cells where there are none, before the first step. */
bool hl_machine_add(hl_machine *machine, hl_shape *shape, int64_t x, int64_t y);
/* It must have been added all that stays in place. */
bool hl_machine_add_glider(hl_machine *machine, hl_glider glider);

/* Gives each reaction its outcome for this step, so that none meets another; or else gets stuck. */
bool hl_machine_plan(hl_machine *machine);

/* Takes at most so many steps, and stops sooner if it has stepped so many reactions or is stuck. */
bool hl_machine_run(hl_machine *machine, uint64_t steps, uint64_t reactions);

/* Between two steps, starts the memo afresh. */
bool hl_machine_forget(hl_machine *machine);

#endif
