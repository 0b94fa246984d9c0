#include "engine/reactions/machine.h"

enum {
    /* Unused territory is released after so many steps, once that costs little beside them. */
    LEAST_STEPS_KEPT = 256,
    REACTIONS_PER_PLOT_KEPT = 32,
    NO_VISIT = 0
};

static bool list_glider_shapes(hl_machine *machine) {
    for (size_t kind = 0; kind < GLIDER_KINDS; kind++) {
        const uint64_t bits = machine->gliders.kinds[kind].bits;
        uint64_t rows[] = {bits & 0xff, bits >> 8 & 0xff, bits >> 16};
        if (bits && !(machine->glider_shapes[kind] =
                          hl_shape_of(&machine->memo, &(hl_bitmap){{0, 0, 3, 3}, rows})))
            return false;
    }
    return true;
}

hl_machine *hl_machine_new(hl_context *context, const hl_rule *rule, bool is_life) {
    hl_machine *const machine = hl_allocate(context, 1, sizeof *machine);
    if (!machine)
        return NULL;
    machine->context = machine->memo.records.context = machine->ground.plots.context = context;
    machine->memo.states = &machine->states;
    machine->memo.gliders = &machine->gliders;
    hl_list_next_states(rule, is_life, &machine->states);
    hl_find_gliders(&machine->states, &machine->gliders);
    if (hl_flights_init(&machine->flights, context, &machine->gliders) &&
        hl_ground_init(&machine->ground, &machine->flights) && list_glider_shapes(machine) &&
        ARRAY_PUSH(context, &machine->visits, (hl_visit){0}))
        return machine;
    hl_machine_free(machine);
    return NULL;
}

void hl_machine_free(hl_machine *machine) {
    if (!machine)
        return;
    hl_context *const context = machine->context;
    hl_ground_free(&machine->ground);
    hl_flights_free(&machine->flights);
    hl_outcomes_free(&machine->memo);
    ARRAY_FREE(context, &machine->active);
    ARRAY_FREE(context, &machine->next);
    ARRAY_FREE(context, &machine->dormant);
    ARRAY_FREE(context, &machine->unused_dormant);
    ARRAY_FREE(context, &machine->visits);
    hl_free(context, machine);
}

static bool activate(hl_machine *machine, hl_piece *piece, int64_t x, int64_t y, uint32_t flight) {
    return ARRAY_PUSH(machine->context, &machine->active,
                      ((hl_reaction){piece, NULL, x, y, flight}));
}

bool hl_machine_add(hl_machine *machine, hl_shape *shape, int64_t x, int64_t y) {
    return activate(machine, &shape->alone, x, y, 0);
}

static bool activate_flight(hl_machine *machine, uint32_t flight) {
    const hl_glider glider = hl_flight_at(&machine->flights, flight, 0);
    return activate(machine, &machine->glider_shapes[glider.kind]->alone, glider.x, glider.y,
                    flight);
}

bool hl_machine_add_glider(hl_machine *machine, hl_glider glider) {
    const uint32_t flight = hl_flight_add(&machine->flights, glider);
    return flight &&
           (hl_flight_try_sleep(&machine->flights, flight) || activate_flight(machine, flight));
}

/* ---- Dormant reactions ---- */

static bool make_dormant(hl_machine *machine, const hl_reaction *reaction) {
    hl_context *const context = machine->context;
    if (!machine->unused_dormant.count &&
        !(ARRAY_PUSH(context, &machine->unused_dormant, (uint32_t)machine->dormant.count) &&
          ARRAY_PUSH(context, &machine->dormant, (hl_reaction){0})))
        return false;
    const uint32_t index = machine->unused_dormant.items[--machine->unused_dormant.count];
    machine->dormant.items[index] = *reaction;
    hl_plot_walk walk = hl_walk_plots(reaction->outcome->reach, reaction->x, reaction->y);
    do {
        hl_plot *const plot = hl_place_find(&machine->ground.plots, walk.x, walk.y);
        plot->dormant |= hl_walk_mask(&walk);
        if (!ARRAY_PUSH(context, &plot->dormant_reactions, index))
            return false;
    } while (hl_next_plot(&walk));
    return true;
}

static bool remove_dormant(hl_machine *machine, uint32_t index) {
    hl_reaction *const all = machine->dormant.items;
    hl_plot_walk walk = hl_walk_plots(all[index].outcome->reach, all[index].x, all[index].y);
    do {
        hl_plot *const plot = hl_place_find(&machine->ground.plots, walk.x, walk.y);
        const size_t count = plot->dormant_reactions.count;
        plot->dormant = plot->dormant_reactions.count = 0;
        for (size_t place = 0; place < count; place++) {
            const uint32_t other = plot->dormant_reactions.items[place];
            hl_plot_walk own = hl_walk_plots(all[other].outcome->reach, all[other].x, all[other].y);
            own.x = walk.x;
            own.y = walk.y;
            plot->dormant |= other == index ? 0 : hl_walk_mask(&own);
            plot->dormant_reactions.items[plot->dormant_reactions.count] = other;
            plot->dormant_reactions.count += other != index;
        }
    } while (hl_next_plot(&walk));
    all[index].piece = NULL;
    return ARRAY_PUSH(machine->context, &machine->unused_dormant, index);
}

/* ---- Planning a step ---- */

static void end_flight(hl_machine *machine, hl_reaction *reaction) {
    if (reaction->flight)
        hl_flight_remove(&machine->flights, reaction->flight);
    reaction->flight = 0;
}

/* The reaction that two become, or NULL if they do not meet or on failure. */
static hl_piece *meeting_of(hl_machine *machine, const hl_reaction *own, const hl_reaction *other) {
    /* They share a plot, so they are near. */
    const int32_t right = (int32_t)(other->x - own->x);
    const int32_t down = (int32_t)(other->y - own->y);
    if (!other->piece ||
        hl_area_is_empty(
            hl_area_shared(own->outcome->reach, hl_area_moved(other->outcome->reach, right, down))))
        return NULL;
    hl_piece *const joined =
        hl_find_meeting(&machine->memo, own->outcome, other->outcome, right, down);
    return joined && joined->shape ? joined : NULL;
}

/* Joins it with a reaction of the plot that it meets, if there is one. Then it is gone. */
static bool join_within(hl_machine *machine, hl_reaction *own, const hl_plot *plot, uint64_t mask) {
    hl_piece *joined = NULL;
    for (uint32_t visit = plot->busy & mask ? plot->first_visit : NO_VISIT; visit && !joined;
         visit = machine->visits.items[visit].next) {
        hl_reaction *const other = &machine->active.items[machine->visits.items[visit].reaction];
        if ((joined = meeting_of(machine, own, other)) != NULL) {
            end_flight(machine, other);
            other->piece = NULL;
        }
    }
    for (size_t place = 0; plot->dormant & mask && place < plot->dormant_reactions.count && !joined;
         place++) {
        const uint32_t index = plot->dormant_reactions.items[place];
        if ((joined = meeting_of(machine, own, &machine->dormant.items[index])) != NULL)
            remove_dormant(machine, index);
    }
    if (joined) {
        end_flight(machine, own);
        own->piece = NULL;
        /* There is room, so no reaction moves. */
        machine->active.items[machine->active.count++] =
            (hl_reaction){joined, NULL, own->x + joined->x, own->y + joined->y, 0};
    }
    return !hl_failed(machine->context);
}

static bool claim_reach(hl_machine *machine, const hl_reaction *own) {
    hl_plot_walk walk = hl_walk_plots(own->outcome->reach, own->x, own->y);
    bool ok = true;
    do {
        hl_plot *const plot = hl_place_find(&machine->ground.plots, walk.x, walk.y);
        plot->used |= hl_walk_mask(&walk);
        ok = hl_claim(&machine->ground, plot, hl_walk_mask(&walk));
    } while (ok && hl_next_plot(&walk));
    return ok;
}

/* For a glider that is not wholly in territory. It claims none, or it would never leave. */
static bool plan_flight(hl_machine *machine, hl_reaction *own, bool touches_territory) {
    hl_flights *const flights = &machine->flights;
    if (!own->flight && !(own->flight = hl_flight_add(
                              flights, (hl_glider){own->x, own->y, own->outcome->shape->glider})))
        return false;
    if (!touches_territory && hl_flight_try_sleep(flights, own->flight))
        own->piece = NULL;
    return !own->piece || !hl_flight_meets_another(flights, own->flight) ||
           claim_reach(machine, own);
}

static hl_outcome *outcome_of(hl_machine *machine, const hl_reaction *own) {
    hl_piece *const piece = own->piece;
    if (piece->latest) {
        const hl_bitmap window = hl_window_of(piece->latest);
        if (!hl_ground_scan(&machine->ground, &window, own->x, own->y, false))
            return piece->latest;
    }
    machine->is_stuck = hl_area_side(piece->shape->cells.area) > LARGEST_REACTION;
    return machine->is_stuck ? NULL
                             : (piece->latest = hl_find_outcome(&machine->memo, piece->shape,
                                                                &machine->ground, own->x, own->y));
}

static bool plan_reaction(hl_machine *machine, size_t index) {
    if (!ARRAY_RESERVE(machine->context, &machine->active, 1))
        return false;
    hl_reaction *const own = &machine->active.items[index];
    if (!(own->outcome = outcome_of(machine, own)))
        return false;
    const bool glides = own->outcome->fate == FATE_GLIDES;
    uint64_t inside = 0;
    uint64_t outside = 0;
    hl_plot_walk walk = hl_walk_plots(own->outcome->reach, own->x, own->y);
    do {
        hl_plot *const plot = hl_need_plot(&machine->ground, walk.x, walk.y);
        if (!plot || !ARRAY_RESERVE(machine->context, &machine->visits, 1))
            return false;
        const uint64_t mask = hl_walk_mask(&walk);
        const bool is_fresh = plot->step != machine->flights.now;
        plot->step = machine->flights.now;
        plot->busy = is_fresh ? 0 : plot->busy;
        if ((plot->busy | plot->dormant) & mask &&
            (!join_within(machine, own, plot, mask) || !own->piece)) {
            plot->first_visit = is_fresh ? NO_VISIT : plot->first_visit;
            return !hl_failed(machine->context);
        }
        machine->visits.items[machine->visits.count] =
            (hl_visit){(uint32_t)index, is_fresh ? NO_VISIT : plot->first_visit};
        plot->first_visit = (uint32_t)machine->visits.count++;
        plot->busy |= mask;
        plot->used |= glides ? 0 : mask;
        inside |= mask & plot->territory;
        outside |= mask & ~plot->territory;
    } while (hl_next_plot(&walk));
    if (glides)
        return !outside || plan_flight(machine, own, inside != 0);
    end_flight(machine, own);
    return !outside || claim_reach(machine, own);
}

bool hl_machine_plan(hl_machine *machine) {
    while (!machine->is_stuck) {
        if (machine->planned < machine->active.count) {
            if (!plan_reaction(machine, machine->planned++))
                return machine->is_stuck;
            continue;
        }
        const uint32_t flight = hl_wake_next(&machine->flights);
        if (!flight)
            break;
        if (!activate_flight(machine, flight))
            return false;
    }
    return true;
}

/* ---- Taking it ---- */

static bool apply_outcome(hl_machine *machine, const hl_reaction *own) {
    hl_outcome *const outcome = own->outcome;
    if (outcome->fate == FATE_STAYS)
        return hl_ground_flip(&machine->ground, &outcome->shape->cells, own->x, own->y);
    if (outcome->fate == FATE_RETURNS)
        return make_dormant(machine, own);
    if (!ARRAY_RESERVE(machine->context, &machine->next, outcome->piece_count))
        return false;
    for (hl_piece *piece = outcome->pieces; piece < outcome->pieces + outcome->piece_count;
         piece++) {
        __builtin_prefetch(piece->latest);
        machine->next.items[machine->next.count++] =
            (hl_reaction){piece, NULL, own->x + piece->x, own->y + piece->y, own->flight};
    }
    return true;
}

static bool take_step(hl_machine *machine) {
    const hl_reactions done = machine->active;
    for (size_t index = 0; index < done.count; index++)
        if (done.items[index].piece && !apply_outcome(machine, &done.items[index]))
            return false;
    machine->stepped += done.count;
    machine->active = machine->next;
    machine->next = (hl_reactions){done.items, 0, done.capacity};
    machine->planned = 0;
    machine->visits.count = 1;
    machine->flights.now++;
    if (machine->stepped >= machine->next_release &&
        machine->flights.now - machine->released_at >= LEAST_STEPS_KEPT) {
        machine->next_release =
            machine->stepped + REACTIONS_PER_PLOT_KEPT * hl_release_territory(&machine->ground);
        machine->released_at = machine->flights.now;
    }
    return true;
}

bool hl_machine_run(hl_machine *machine, uint64_t steps, uint64_t reactions) {
    const uint64_t last = machine->stepped + reactions;
    for (; steps && machine->stepped < last; steps--) {
        if (!hl_machine_plan(machine))
            return false;
        if (machine->is_stuck)
            break;
        if (!take_step(machine))
            return false;
    }
    return true;
}

bool hl_machine_forget(hl_machine *machine) {
    hl_records old = machine->memo.records;
    machine->memo.records = (hl_records){.context = machine->context};
    bool ok = list_glider_shapes(machine);
    for (uint32_t index = 0; ok && index < machine->dormant.count; index++) {
        const hl_reaction own = machine->dormant.items[index];
        ok = !own.piece ||
             (remove_dormant(machine, index) && activate(machine, own.piece, own.x, own.y, 0));
    }
    for (size_t index = 0; ok && index < machine->active.count; index++) {
        hl_reaction *const own = &machine->active.items[index];
        hl_shape *const shape = hl_shape_of(&machine->memo, &own->piece->shape->cells);
        own->piece = shape ? &shape->alone : NULL;
        ok = shape != NULL;
    }
    hl_records_clear(&old);
    return ok;
}
