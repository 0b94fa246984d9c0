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

#include "engine/reactions/sites.h"

typedef struct hl_reaction {
    hl_site *site;    /* NULL once it is gone */
    hl_site **source; /* where the site was found, to be corrected if it does not fit */
    uint32_t flight;  /* 0 unless it is one */
} hl_reaction;

typedef ARRAY(hl_reaction) hl_reactions;

typedef struct hl_placed_shape {
    hl_shape *shape;
    int64_t x, y;
    uint32_t flight;
} hl_placed_shape;

typedef ARRAY(hl_placed_shape) hl_placed_shapes;

/* A link in the chain of the reactions that a plot has been given. */
typedef struct hl_visit {
    uint64_t mask;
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
    hl_sites sites;
    hl_shape *glider_shapes[GLIDER_KINDS];
    hl_reactions active, next;
    hl_site *nowhere; /* the source of those that have none */
    ARRAY(hl_visit) visits;
    size_t planned;   /* so many of the active ones */
    uint64_t stepped; /* reactions */
    uint64_t glides;  /* those of them that were lone gliders */
    uint64_t waste_before_epoch, claims_before_epoch;
} hl_machine;

/* An empty one, for a two-state rule that does not strobe. NULL on failure. */
hl_machine *hl_machine_new(hl_context *context, const hl_rule *rule, bool is_life);
/* Accepts NULL. */
void hl_machine_free(hl_machine *machine);

/* These add cells where there are none, before the first step. */
bool hl_machine_add(hl_machine *machine, const hl_placed_shapes *reactions);
/* It must have been added all that stays in place. */
bool hl_machine_add_glider(hl_machine *machine, hl_glider glider);

/* Gives each reaction its outcome for this step, so that none meets another. False on failure, and
 * if it is stuck. */
bool hl_machine_plan(hl_machine *machine);

/* Takes at most so many steps, and stops sooner if it has stepped so many reactions or is stuck. */
bool hl_machine_run(hl_machine *machine, uint64_t steps, uint64_t reactions);

/* Visits each that is active or dormant, until that fails. */
bool hl_visit_reactions(const hl_machine *machine, bool (*visit)(void *data, hl_site *site),
                        void *data);

typedef enum hl_forgetting { FORGET_SITES, FREE_SITES, FREE_ALL } hl_forgetting;

/* Before a step is planned. */
bool hl_machine_forget(hl_machine *machine, hl_forgetting how);

#endif
