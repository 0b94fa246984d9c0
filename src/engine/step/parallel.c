/* A member that has nothing to do, or must wait for parts that another has claimed, says that it is
 * hungry. A busy one then gives it half the nodes of its outermost frame that is worth halving.
 *
 * A member that waits takes no gift above the level that it waits for. So levels fall along every
 * stack, waiting always points to a lower level, and there is no deadlock.
 *
 * The members work in rounds. When one lacks room or has worked for long enough, all stop between
 * two stages, and the calling thread grows the store, collects and polls. */
#include "engine/step/parallel.h"

#include "base/machine.h"
#include "base/team.h"
#include "engine/store/collect.h"

#include <stdatomic.h>

enum {
    /* Effort between two polls: some milliseconds. */
    ROUND_EFFORT = 1 << 16,
    EAGER_ROUND_EFFORT = 64,
    /* The least effort left in a frame for halving it to pay. */
    LEAST_GIFT_EFFORT = 96,
    LARGEST_GIFT = STAGE_STACK,
    SHALLOW_STACK = 64,
    CACHE_LINE = 64
};

typedef struct worker {
    hl_stepper *stepper;
    hl_reservation reservation;
    uint64_t next_look; /* the effort from which it may look for a gift again */
    char private_padding[CACHE_LINE];
    _Atomic uint32_t awaited_level; /* while hungry */
    atomic_bool is_served;
    char padding[CACHE_LINE];
} worker;

typedef struct sharing {
    hl_store *store;
    uint32_t size;
    bool is_eager;
    char padding[CACHE_LINE];
    /* Whoever clears a member's bit owns that member's stepper. */
    _Atomic uint64_t hungry;
    atomic_bool is_stopping;
    char more_padding[CACHE_LINE];
    worker workers[];
} sharing;

static bool has_room(const sharing *all, const hl_stepper *stepper) {
    return ARRAY_HAS_ROOM(&stepper->stack, STAGE_STACK) && ARRAY_HAS_ROOM(&stepper->frames, 1) &&
           hl_has_room_for_stage(all->store, all->size);
}

static void stop_round(sharing *all, hl_member self) {
    if (!atomic_exchange(&all->is_stopping, true))
        for (uint32_t other = 0; other < all->size; other++)
            hl_team_ring(self, other);
}

static bool is_worth_halving(const sharing *all, const hl_stepper *stepper, const hl_frame *frame) {
    const size_t members = frame->end - frame->batch;
    if (members < 2 || all->is_eager)
        return members >= 2;
    const float spent = frame->stage == TAKE_BATCH ? 0 : (float)(stepper->effort - frame->started);
    const float expected = (float)members * stepper->costs[hl_cost_index(frame->level)];
    return expected - spent >= LEAST_GIFT_EFFORT || spent >= 4 * LEAST_GIFT_EFFORT;
}

/* NULL if there is none. The leader's first frame stays whole, so that its end is the step's. */
static hl_frame *frame_to_halve(const sharing *all, hl_member self, uint32_t highest_level) {
    const hl_stepper *const stepper = all->workers[self.index].stepper;
    hl_frame *found = NULL;
    for (size_t index = stepper->frames.count; index-- > (self.index == 0);) {
        hl_frame *const frame = &stepper->frames.items[index];
        if (frame->level > highest_level)
            break;
        found = is_worth_halving(all, stepper, frame) ? frame : found;
    }
    return found;
}

/* A batch under way may lose members too. The taker then finds their parts solved or claimed. */
static void hand_over(hl_stepper *giver, hl_frame *frame, hl_stepper *taker) {
    const size_t count = MINIMUM((frame->end - frame->batch) / 2, (size_t)LARGEST_GIFT);
    frame->end -= count;
    frame->width = MINIMUM(frame->width, frame->end - frame->batch);
    const size_t begin = taker->stack.count;
    const size_t end = begin + count;
    CHECK(end <= taker->stack.capacity && ARRAY_HAS_ROOM(&taker->frames, 1));
    CHECK(!taker->frames.count || frame->level < hl_top_frame(taker)->level);
    memcpy(taker->stack.items + begin, giver->stack.items + frame->end, count * sizeof(hl_square));
    taker->stack.count = end;
    taker->frames.items[taker->frames.count++] =
        (hl_frame){frame->level, frame->pace, TAKE_BATCH, begin, end, end, begin, 0, 0};
}

/* Serves the member that can take the most. */
static void give(sharing *all, hl_member self, uint64_t hungry) {
    uint32_t taker = (uint32_t)__builtin_ctzll(hungry);
    for (; hungry; hungry &= hungry - 1)
        if (all->workers[__builtin_ctzll(hungry)].awaited_level > all->workers[taker].awaited_level)
            taker = (uint32_t)__builtin_ctzll(hungry);
    worker *const other = &all->workers[taker];
    const uint64_t bit = UINT64_C(1) << taker;
    hl_frame *const frame = frame_to_halve(all, self, other->awaited_level);
    if (!frame || !(atomic_fetch_and(&all->hungry, ~bit) & bit))
        return;
    /* It may have come to wait for something else meanwhile. */
    if (frame->level <= other->awaited_level)
        hand_over(all->workers[self.index].stepper, frame, other->stepper);
    other->is_served = true;
    hl_team_ring(self, taker);
}

/* Drops from the end of the list the nodes that are solved. Returns how many are left. */
static size_t count_awaited(const sharing *all, const hl_square *list, size_t count) {
    const hl_node *const nodes = hl_store_nodes(all->store);
    while (count && hl_result_of(&nodes[list[count - 1]]) != SOLVING)
        count--;
    return count;
}

/* Returns when served, when the round stops, or when the awaited nodes, if any, are solved. */
static void go_hungry(sharing *all, hl_member self, uint32_t level, const hl_square *awaited,
                      size_t count) {
    worker *const own = &all->workers[self.index];
    const uint64_t bit = UINT64_C(1) << self.index;
    own->awaited_level = level;
    atomic_fetch_or(&all->hungry, bit);
    hl_full_fence();
    for (;;) {
        const uint32_t rings = hl_team_rings(self);
        if (own->is_served) {
            own->is_served = false;
            return;
        }
        count = count_awaited(all, awaited, count);
        if ((all->is_stopping || (awaited && !count)) && atomic_fetch_and(&all->hungry, ~bit) & bit)
            return;
        hl_team_wait(self, rings);
    }
}

static void work_on_top_frame(sharing *all, hl_member self) {
    hl_stepper *const stepper = all->workers[self.index].stepper;
    const hl_frame *const frame = hl_top_frame(stepper);
    const uint32_t level = frame->level;
    if (frame->stage != TAKE_BATCH) {
        const hl_square *const parts = stepper->stack.items + frame->parts;
        const size_t awaited =
            count_awaited(all, parts, frame->width * (frame->stage == AFTER_FIRST_HALF ? 9 : 4));
        if (awaited) {
            go_hungry(all, self, level - 1, parts, awaited);
            return;
        }
    }
    const uint64_t effort_before = stepper->effort;
    hl_stepper_run_stage(stepper);
    const bool has_results = stepper->effort != effort_before;
    /* Either a member that goes hungry sees the results, or this one sees its bit. */
    if (has_results)
        hl_full_fence();
    const uint64_t hungry = atomic_load_explicit(&all->hungry, memory_order_acquire);
    for (uint64_t rest = has_results ? hungry : 0; rest; rest &= rest - 1)
        if (all->workers[__builtin_ctzll(rest)].awaited_level == level)
            hl_team_ring(self, (uint32_t)__builtin_ctzll(rest));
    worker *const own = &all->workers[self.index];
    if (hungry && stepper->effort >= own->next_look) {
        /* A deep stack takes long to search. */
        own->next_look =
            stepper->effort + stepper->frames.count / SHALLOW_STACK * SHALLOW_STACK / 8;
        give(all, self, hungry);
    }
}

static void work_round(void *data, hl_member self) {
    sharing *const all = data;
    const hl_stepper *const stepper = all->workers[self.index].stepper;
    const uint64_t last_effort =
        stepper->effort + (all->is_eager ? EAGER_ROUND_EFFORT : ROUND_EFFORT);
    while (!atomic_load_explicit(&all->is_stopping, memory_order_relaxed)) {
        if ((self.index == 0 && stepper->frames.count == 0) || stepper->effort > last_effort ||
            !has_room(all, stepper))
            stop_round(all, self);
        else if (stepper->frames.count == 0)
            go_hungry(all, self, UINT32_MAX, NULL, 0);
        else
            work_on_top_frame(all, self);
    }
}

static void close_reservations(sharing *all) {
    for (uint32_t index = 0; index < all->size; index++)
        hl_store_close_reservation(all->store, &all->workers[index].reservation);
}

static bool prepare_round(sharing *all) {
    bool is_ready = !all->store->collect_always;
    for (uint32_t index = 0; index < all->size; index++)
        is_ready = is_ready && has_room(all, all->workers[index].stepper);
    all->is_stopping = false;
    if (is_ready)
        return true;
    close_reservations(all);
    for (uint32_t index = 0; index < all->size; index++)
        if (!hl_stepper_prepare(all->workers[index].stepper, 0, 0, 2 * (size_t)STAGE_STACK))
            return false;
    return hl_make_room(all->store, 2 * hl_nodes_needed(all->size),
                        2 * hl_leaves_needed(all->size));
}

static bool run_rounds(sharing *all) {
    hl_store *const store = all->store;
    hl_stepper *const leader = all->workers[0].stepper;
    for (uint32_t index = 0; index < all->size; index++) {
        worker *const next = &all->workers[index];
        next->stepper = index ? hl_stepper_new(leader->request) : leader;
        if (!next->stepper)
            return false;
        next->stepper->reservation = &next->reservation;
        next->stepper->member = index;
    }
    while (prepare_round(all)) {
        const uint32_t nodes = store->nodes.count;
        const uint32_t leaves = store->leaves.count;
        hl_team_run(store->context, all->size, work_round, all);
        if (leader->frames.count == 0)
            return true;
        hl_store_touch_ahead(store, all->size, (store->nodes.count - nodes) / 2,
                             (store->leaves.count - leaves) / 2);
        /* A member with an easy part runs far ahead. */
        double done = 1;
        for (uint32_t index = 0; index < all->size; index++) {
            const double own = hl_share_done(leader, all->workers[index].stepper);
            done = MINIMUM(done, own);
            hl_stepper_account(all->workers[index].stepper);
        }
        if (!hl_stepper_report(leader, done))
            break;
    }
    return false;
}

bool hl_solve_together(hl_stepper *leader, uint32_t members) {
    hl_context *const context = leader->store->context;
    sharing *const all = hl_allocate(context, 1, sizeof *all + members * sizeof(worker));
    if (all) {
        all->store = leader->store;
        all->size = members;
        all->workers[0].stepper = leader;
        all->is_eager = context->is_eager;
        run_rounds(all);
        close_reservations(all);
        for (uint32_t index = 1; index < members; index++)
            hl_stepper_free(all->workers[index].stepper);
        hl_free(context, all);
    }
    leader->reservation = NULL;
    if (hl_forgive_memory_failure(context)) {
        hl_stepper_abandon(leader, 1);
        hl_top_frame(leader)->stage = TAKE_BATCH;
        leader->stack.count = hl_top_frame(leader)->parts;
    }
    return !hl_failed(context);
}
