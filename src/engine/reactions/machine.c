#include "engine/reactions/machine.h"

#include <string.h>

enum {
    /* In the time of one reaction: a look at the background, and a claim with its release. */
    LOOK_COST = 4,
    CLAIM_COST = 40,
    /* An epoch ends once what it may have wasted is this many times what the next will cost. */
    WASTE_PER_COST = 2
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
    machine->context = machine->memo.records.arena.context = machine->ground.plots.context =
        context;
    machine->sites = (hl_sites){
        &machine->memo, &machine->ground, {.arena.context = context}, {.context = context}};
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
    hl_records_free(&machine->sites.details);
    hl_arena_free(&machine->sites.arena);
    ARRAY_FREE(context, &machine->active);
    ARRAY_FREE(context, &machine->next);
    ARRAY_FREE(context, &machine->visits);
    hl_free(context, machine);
}

static bool activate(hl_machine *machine, hl_site *site, hl_site **source, uint32_t flight) {
    return site &&
           ARRAY_PUSH(machine->context, &machine->active, ((hl_reaction){site, source, flight}));
}

bool hl_machine_add(hl_machine *machine, const hl_placed_shapes *reactions) {
    bool ok = true;
    for (size_t index = 0; ok && index < reactions->count; index++) {
        const hl_placed_shape own = reactions->items[index];
        ok = activate(machine, hl_find_site(&machine->sites, &own.shape->alone, own.x, own.y),
                      &machine->nowhere, own.flight) &&
             hl_add_work(machine->context, 1);
    }
    return ok;
}

static bool activate_flight(hl_machine *machine, uint32_t flight) {
    const hl_glider glider = hl_flight_at(&machine->flights, flight, 0);
    hl_shape *const shape = machine->glider_shapes[glider.kind];
    hl_site *none = NULL;
    hl_site **const hint = machine->flights.all.items[flight].landing;
    hl_site **const landing = hint ? hint : &none;
    const hl_site_details *const known = *landing ? (*landing)->details : NULL;
    if (!known || known->x != glider.x || known->y != glider.y || known->outcome->shape != shape)
        *landing = hl_find_site(&machine->sites, &shape->alone, glider.x, glider.y);
    return activate(machine, *landing, hint ? hint : &machine->nowhere, flight);
}

bool hl_machine_add_glider(hl_machine *machine, hl_glider glider) {
    hl_course course;
    const uint32_t flight = hl_find_course(&machine->flights, glider, &course)
                                ? hl_flight_add(&machine->flights, &course)
                                : 0;
    return flight && (hl_flight_try_sleep(&machine->flights, flight, &course) ||
                      activate_flight(machine, flight));
}

/* ---- Dormant reactions ---- */

static bool make_dormant(hl_machine *machine, hl_site *site) {
    for (const hl_cover *cover = site->covers; cover < site->covers + site->cover_count; cover++) {
        cover->plot->dormant |= cover->mask;
        if (!ARRAY_PUSH(machine->context, &cover->plot->dormant_sites, site))
            return false;
    }
    return true;
}

static uint64_t mask_in(const hl_site *site, const hl_plot *plot) {
    const hl_cover *cover = site->covers;
    while (cover->plot != plot)
        cover++;
    return cover->mask;
}

static void remove_dormant(const hl_site *site) {
    for (const hl_cover *cover = site->covers; cover < site->covers + site->cover_count; cover++) {
        hl_plot *const plot = cover->plot;
        const size_t count = plot->dormant_sites.count;
        plot->dormant = plot->dormant_sites.count = 0;
        for (size_t index = 0; index < count; index++) {
            hl_site *const other = plot->dormant_sites.items[index];
            if (other != site) {
                plot->dormant |= mask_in(other, plot);
                plot->dormant_sites.items[plot->dormant_sites.count++] = other;
            }
        }
    }
}

bool hl_visit_reactions(const hl_machine *machine, bool (*visit)(void *data, hl_site *site),
                        void *data) {
    const hl_place_map *const plots = &machine->ground.plots;
    bool ok = true;
    for (size_t index = 0; ok && index < machine->active.count; index++)
        ok = !machine->active.items[index].site || visit(data, machine->active.items[index].site);
    for (size_t slot = 0; slot < plots->slot_count; slot++) {
        const hl_plot *const plot = plots->slots[slot].item;
        for (size_t index = 0; ok && plot && index < plot->dormant_sites.count; index++)
            ok = plot->dormant_sites.items[index]->covers[0].plot != plot ||
                 visit(data, plot->dormant_sites.items[index]);
    }
    return ok;
}

/* ---- Planning a step ---- */

static void end_flight(hl_machine *machine, hl_reaction *reaction) {
    if (reaction->flight)
        hl_flight_remove(&machine->flights, reaction->flight);
    reaction->flight = 0;
}

/* The site that two become. NULL if they do not meet, or if that is too large, or on failure. */
static hl_site *meeting_of(hl_machine *machine, hl_site *site, hl_site *partner) {
    if (site->partner == partner)
        return site->joined;
    const hl_site_details *const own = site->details;
    const hl_site_details *const other = partner->details;
    /* They share a plot, so they are near. */
    const int32_t right = (int32_t)(other->x - own->x);
    const int32_t down = (int32_t)(other->y - own->y);
    const bool are_apart = hl_area_is_empty(
        hl_area_shared(own->outcome->reach, hl_area_moved(other->outcome->reach, right, down)));
    hl_piece *const piece =
        are_apart ? NULL
                  : hl_find_meeting(&machine->memo, own->outcome, other->outcome, right, down);
    if (hl_failed(machine->context) || machine->memo.has_met_chaos)
        return NULL;
    site->partner = partner;
    return site->joined =
               piece && piece->shape ? hl_find_site(&machine->sites, piece, own->x, own->y) : NULL;
}

/* Joins it with a reaction of the plot that it meets, if there is one. Returns whether it goes on.
 */
static __attribute__((noinline)) bool join_within(hl_machine *machine, size_t index,
                                                  const hl_cover *cover, uint32_t first) {
    hl_reaction *const own = &machine->active.items[index];
    hl_site *const site = own->site;
    const hl_plot *const plot = cover->plot;
    hl_site *joined = NULL;
    for (uint32_t next = first; next && !joined; next = machine->visits.items[next].next) {
        const hl_visit *const visit = &machine->visits.items[next];
        hl_reaction *const other = &machine->active.items[visit->reaction];
        if (visit->mask & cover->mask && other->site && other != own &&
            (joined = meeting_of(machine, site, other->site)) != NULL) {
            end_flight(machine, other);
            other->site = NULL;
        }
    }
    for (size_t place = 0;
         plot->dormant & cover->mask && place < plot->dormant_sites.count && !joined; place++)
        if ((joined = meeting_of(machine, site, plot->dormant_sites.items[place])) != NULL)
            remove_dormant(plot->dormant_sites.items[place]);
    if (!joined)
        return !hl_failed(machine->context) && !machine->memo.has_met_chaos;
    end_flight(machine, own);
    own->site = NULL;
    activate(machine, joined, &site->joined, 0);
    return false;
}

static bool claim_reach(hl_machine *machine, const hl_site *site) {
    for (const hl_cover *cover = site->covers; cover < site->covers + site->cover_count; cover++) {
        cover->plot->used[0] |= cover->mask;
        if (cover->mask & ~cover->plot->territory &&
            !hl_claim(&machine->ground, cover->plot, cover->mask))
            return false;
    }
    return true;
}

/* For a glider that is not wholly in territory. It claims none, or it would never leave; unless it
 * has so little way to go that its site had better be that of an ordinary reaction. */
static __attribute__((noinline)) void plan_flight(hl_machine *machine, hl_reaction *own) {
    hl_flights *const flights = &machine->flights;
    hl_site *const site = own->site;
    const hl_site_details *const key = site->details;
    hl_departure *const departure = site->details->departure;
    hl_course *const course = &departure->course;
    if (!course->lane &&
        !hl_find_course(flights, (hl_glider){key->x, key->y, key->outcome->shape->glider}, course))
        return;
    if (!own->flight && hl_course_is_short(flights, course)) {
        site->fate = FATE_CHANGES;
        claim_reach(machine, site);
        return;
    }
    if (!own->flight && !(own->flight = hl_flight_add(flights, course)))
        return;
    if (hl_flight_try_sleep(flights, own->flight, &departure->course)) {
        flights->all.items[own->flight].landing = &departure->landing;
        own->site = NULL;
    } else if (hl_flight_meets_another(flights, own->flight)) {
        claim_reach(machine, site);
    }
}

/* Whether the reaction's site fits the background. If not, it has been given one that does. */
static bool confirm(hl_machine *machine, hl_reaction *own) {
    hl_site *const doubted = own->site;
    hl_site *const site = hl_check_site(&machine->sites, doubted);
    *own->source = own->site = site ? site : doubted;
    return site == doubted;
}

/* Returns false if something has happened that may be a failure. If the site proves wrong, the
 * reaction is planned again: its earlier visits and joins are then needless, but do no harm. */
static inline __attribute__((always_inline)) bool plan_reaction(hl_machine *machine, size_t index,
                                                                int64_t now) {
    hl_reaction *const own = &machine->active.items[index];
    const hl_site *const site = own->site;
    const bool glides = site->fate == FATE_GLIDES;
    const hl_cover *cover = site->covers;
    const hl_cover *const end = cover + site->cover_count;
    uint64_t outside = 0;
    bool is_confirmed = false;
    if (!ARRAY_RESERVE(machine->context, &machine->visits, site->cover_count))
        return false;
    do {
        hl_plot *const plot = cover->plot;
        const uint64_t mask = cover->mask;
        if (__builtin_expect(hl_is_in_doubt(site, cover), 0) && !is_confirmed &&
            !(is_confirmed = confirm(machine, own))) {
            machine->planned = index;
            return false;
        }
        const uint64_t is_current = -(uint64_t)(plot->step == now);
        const uint64_t busy = plot->busy & is_current;
        const uint32_t first = plot->first_visit & (uint32_t)is_current;
        if (__builtin_expect(((busy | plot->dormant) & mask) != 0, 0) &&
            !join_within(machine, index, cover, first))
            return false;
        const size_t visit = machine->visits.count++;
        machine->visits.items[visit] = (hl_visit){mask, (uint32_t)index, first};
        plot->step = now;
        plot->busy = busy | mask;
        plot->first_visit = (uint32_t)visit;
        plot->used[glides] |= mask;
        outside |= mask & ~plot->territory;
    } while (++cover < end);
    machine->glides += glides;
    if (!(outside | (own->flight & ((uint32_t)glides - 1))))
        return true;
    if (glides) {
        plan_flight(machine, own);
    } else {
        end_flight(machine, own);
        claim_reach(machine, site);
    }
    return false;
}

static inline __attribute__((always_inline)) bool plan(hl_machine *machine) {
    const int64_t now = machine->flights.now;
    for (;;) {
        while (machine->planned < machine->active.count)
            if (!plan_reaction(machine, machine->planned++, now) &&
                (machine->memo.has_met_chaos || hl_failed(machine->context)))
                return false;
        const uint32_t flight = hl_wake_next(&machine->flights);
        if (!flight)
            return !machine->memo.has_met_chaos;
        if (!activate_flight(machine, flight))
            return false;
    }
}

bool hl_machine_plan(hl_machine *machine) {
    return !machine->memo.has_met_chaos && plan(machine);
}

/* ---- Taking it ---- */

/* Any but the commonest case, which is one piece whose site is known. */
static __attribute__((noinline)) bool apply_outcome(hl_machine *machine, const hl_reaction *own) {
    hl_site *const site = own->site;
    const hl_site_details *const key = site->details;
    if (site->fate == FATE_STAYS)
        return hl_ground_flip(&machine->ground, &key->outcome->shape->cells, key->x, key->y, site);
    if (site->fate == FATE_RETURNS)
        return make_dormant(machine, site);
    if (!ARRAY_RESERVE(machine->context, &machine->next, site->piece_count + machine->active.count))
        return false;
    hl_site **const next = hl_next_sites(site);
    for (size_t piece = 0; piece < site->piece_count; piece++) {
        if (!next[piece] && !(next[piece] = hl_find_site(
                                  &machine->sites, &key->outcome->pieces[piece], key->x, key->y)))
            return false;
        __builtin_prefetch(next[piece]);
        machine->next.items[machine->next.count++] =
            (hl_reaction){next[piece], &next[piece], own->flight};
    }
    return true;
}

static inline bool take_step(hl_machine *machine) {
    const hl_reactions done = machine->active;
    if (!ARRAY_RESERVE(machine->context, &machine->next, done.count))
        return false;
    for (size_t index = 0; index < done.count; index++) {
        const hl_reaction *const own = &done.items[index];
        if (!own->site)
            continue;
        hl_site **const next = hl_next_sites(own->site);
        /* One that returns has a piece too, but that is never given a site. */
        if (own->site->piece_count == 1 && *next) {
            __builtin_prefetch(*next);
            __builtin_prefetch((*next)->covers + 2);
            machine->next.items[machine->next.count++] = (hl_reaction){*next, next, own->flight};
        } else if (!apply_outcome(machine, own)) {
            return false;
        }
    }
    machine->stepped += done.count;
    machine->active = machine->next;
    machine->next = (hl_reactions){done.items, 0, done.capacity};
    machine->planned = 0;
    machine->visits.count = 1;
    machine->flights.now++;
    return true;
}

static void end_epoch_if_due(hl_machine *machine) {
    hl_ground *const ground = &machine->ground;
    const uint64_t waste = machine->glides + LOOK_COST * ground->looks;
    const uint64_t cost =
        ground->plots.count + CLAIM_COST * (ground->claims - machine->claims_before_epoch);
    if (waste - machine->waste_before_epoch < WASTE_PER_COST * cost)
        return;
    hl_end_epoch(ground);
    machine->waste_before_epoch = waste;
    machine->claims_before_epoch = ground->claims;
}

bool hl_machine_run(hl_machine *machine, uint64_t steps, uint64_t reactions) {
    const uint64_t last = machine->stepped + reactions;
    if (machine->memo.has_met_chaos)
        return true;
    if (!machine->planned)
        end_epoch_if_due(machine);
    for (; steps && machine->stepped < last; steps--)
        if (!plan(machine) || !take_step(machine))
            return !hl_failed(machine->context);
    return true;
}

/* ---- Forgetting ---- */

typedef struct listing {
    hl_machine *machine;
    hl_placed_shapes reactions;
} listing;

/* Its shape is made anew, in case the old memo is to be freed. */
static bool list_reaction(void *data, hl_site *site) {
    listing *const work = data;
    const hl_site_details *const key = site->details;
    hl_shape *const shape = hl_shape_of(&work->machine->memo, &key->outcome->shape->cells);
    return shape && ARRAY_PUSH(work->machine->context, &work->reactions,
                               ((hl_placed_shape){shape, key->x, key->y, 0}));
}

bool hl_machine_forget(hl_machine *machine, hl_forgetting how) {
    hl_sites *const sites = &machine->sites;
    hl_records old = {.arena.context = machine->context};
    if (how == FREE_ALL) {
        old = machine->memo.records;
        machine->memo.records = (hl_records){.arena.context = machine->context};
    }
    listing work = {.machine = machine};
    bool ok = list_glider_shapes(machine) && hl_visit_reactions(machine, list_reaction, &work);
    /* None is gone, and they were visited first. */
    for (size_t index = 0; ok && index < MINIMUM(machine->active.count, work.reactions.count);
         index++)
        work.reactions.items[index].flight = machine->active.items[index].flight;
    machine->active.count = 0;
    for (size_t flight = 0; flight < machine->flights.all.count; flight++)
        machine->flights.all.items[flight].landing = NULL;
    hl_records_free(&old);
    (how == FORGET_SITES ? hl_records_empty : hl_records_free)(&sites->details);
    (how == FORGET_SITES ? hl_arena_empty : hl_arena_free)(&sites->arena);
    hl_ground_tidy(&machine->ground);
    ok = ok && hl_machine_add(machine, &work.reactions);
    ARRAY_FREE(machine->context, &work.reactions);
    return ok;
}
