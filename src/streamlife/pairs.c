#include "streamlife/pairs.h"

#include "geometry/tree.h"

enum {
    FIRST_SLOTS = 1024,
    /* In units of a plain node. */
    PAIR_WORK = 4,
    /* Below it, solving a pair costs no more than finding out that it passes. */
    LEAST_PASSING_LEVEL = 8,
    PAIR_BATCH = 32,
    MOST_PARTS = 9 * PAIR_BATCH
};

_Static_assert(2 * MOST_PARTS <= JOIN_BATCH, "a batch's parts are joined at once");

typedef struct solved_pair {
    hl_pair pair, result;
    uint32_t exponent; /* of the step; 0 marks a free slot */
} solved_pair;

/* A pair that gets the result of a batch's member. */
typedef struct client {
    uint16_t index, member;
} client;

/* Distinct pairs of one level that are not in the memo. */
struct hl_pair_batch {
    size_t width, client_count;
    hl_pair members[PAIR_BATCH];
    hl_pair parts[MOST_PARTS]; /* in the end, the members' results */
    client clients[MOST_PARTS];
};

/* Not in use while the recursion goes deeper. */
struct hl_pair_scratch {
    hl_quad quads[2 * MOST_PARTS]; /* of each pair's two squares in turn */
    hl_square squares[2 * MOST_PARTS];
    uint32_t united[PAIR_BATCH][4][LEAF_SIDE];
    hl_block blocks[PAIR_BATCH];
    uint32_t leaves[2 * PAIR_BATCH * LEAF_SIDE];
};

void hl_pair_stepper_clear(hl_pair_stepper *stepper) {
    const hl_store *const store = &stepper->engine->store;
    hl_traffic_memo_clear(store->context, &stepper->traffic);
    hl_region_resize(store->context, &stepper->slots, 0);
    hl_free(store->context, stepper->batches);
    hl_free(store->context, stepper->scratch);
    *stepper = (hl_pair_stepper){.engine = stepper->engine, .collections = store->collections};
}

/* ---- The memo ---- */

static bool are_equal(hl_pair first, hl_pair second) {
    return first.rest == second.rest && first.northward == second.northward;
}

static inline solved_pair *home_of(const hl_pair_stepper *stepper, hl_pair pair) {
    const hl_quad key = hl_quad_of(pair.rest, 0, pair.northward, 0);
    const uint64_t hash = hl_quad_hash(stepper->engine->store.node_hash_keys, &key);
    return (solved_pair *)stepper->slots.start + ((hash >> 32) * stepper->slot_count >> 32);
}

/* The pair's slot, or the free one where it belongs. */
static inline solved_pair *slot_for(const hl_pair_stepper *stepper, hl_pair pair,
                                    uint32_t exponent) {
    solved_pair *const slots = stepper->slots.start;
    solved_pair *slot = home_of(stepper, pair);
    while (slot->exponent && (slot->exponent != exponent || !are_equal(slot->pair, pair)))
        slot = slot + 1 == slots + stepper->slot_count ? slots : slot + 1;
    return slot;
}

/* Makes room for a batch. */
static bool reserve_slots(hl_pair_stepper *stepper) {
    hl_context *const context = stepper->engine->store.context;
    hl_region old = stepper->slots;
    hl_region larger = {0};
    const size_t old_count = stepper->slot_count;
    if (10 * (stepper->solved_count + PAIR_BATCH) < 7 * old_count)
        return true;
    const size_t count = MAXIMUM(2 * old_count, (size_t)FIRST_SLOTS);
    if (count > INT32_MAX)
        return hl_fail_memory_limit(context);
    if (!hl_region_resize(context, &larger, count * sizeof(solved_pair)))
        return false;
    stepper->slots = larger;
    stepper->slot_count = count;
    for (size_t index = 0; index < old_count; index++) {
        const solved_pair *const slot = (const solved_pair *)old.start + index;
        if (slot->exponent)
            *slot_for(stepper, slot->pair, slot->exponent) = *slot;
    }
    return hl_region_resize(context, &old, 0);
}

/* ---- The stages of a batch ---- */

static void take_squares(const hl_pair_scratch *scratch, size_t count, hl_pair *pairs) {
    for (size_t index = 0; index < count; index++)
        pairs[index] = (hl_pair){scratch->squares[2 * index], scratch->squares[2 * index + 1]};
}

/* Joins the scratch quads of `count` pairs. */
static bool join_pairs(hl_pair_stepper *stepper, size_t count, hl_pair *pairs) {
    hl_store *const store = &stepper->engine->store;
    if (!hl_store_reserve(store, 2 * count, 0))
        return false;
    hl_store_join_many(store, NULL, stepper->scratch->quads, 2 * count, stepper->scratch->squares);
    take_squares(stepper->scratch, count, pairs);
    return true;
}

static bool split_in_nine(hl_pair_stepper *stepper, hl_pair_batch *batch) {
    hl_store *const store = &stepper->engine->store;
    hl_pair_scratch *const scratch = stepper->scratch;
    if (!hl_store_reserve(store, 10 * batch->width, 0))
        return false;
    size_t count = 0;
    for (size_t index = 0; index < 2 * batch->width; index++) {
        const hl_pair member = batch->members[index / 2];
        const hl_square node = index % 2 ? member.northward : member.rest;
        if (node != EMPTY)
            hl_list_between(store, node, scratch->quads + 5 * count++);
    }
    hl_store_join_many(store, NULL, scratch->quads, 5 * count, scratch->squares);
    const hl_square *between = scratch->squares;
    for (size_t member = 0; member < batch->width; member++) {
        const hl_pair pair = batch->members[member];
        hl_square rest[9] = {EMPTY};
        hl_square northward[9] = {EMPTY};
        if (pair.rest != EMPTY)
            between = hl_arrange_nine(store, pair.rest, between, rest);
        if (pair.northward != EMPTY)
            between = hl_arrange_nine(store, pair.northward, between, northward);
        for (size_t part = 0; part < 9; part++)
            batch->parts[9 * member + part] = (hl_pair){rest[part], northward[part]};
    }
    return true;
}

/* Each member's parts form a square, `side` wide. Joins every two by two of them. */
static inline bool join_parts(hl_pair_stepper *stepper, hl_pair_batch *batch, size_t side) {
    const size_t count = (side - 1) * (side - 1);
    hl_quad *quads = stepper->scratch->quads;
    for (size_t member = 0; member < batch->width; member++) {
        for (size_t index = 0; index < count; index++) {
            const hl_pair *const north =
                batch->parts + member * side * side + index + index / (side - 1);
            const hl_pair *const south = north + side;
            *quads++ = hl_quad_of(north[0].rest, north[1].rest, south[0].rest, south[1].rest);
            *quads++ = hl_quad_of(north[0].northward, north[1].northward, south[0].northward,
                                  south[1].northward);
        }
    }
    return join_pairs(stepper, count * batch->width, batch->parts);
}

static bool take_centres(hl_pair_stepper *stepper, hl_pair *pairs, size_t count) {
    const hl_store *const store = &stepper->engine->store;
    for (size_t index = 0; index < 2 * count; index++) {
        const hl_quad children =
            hl_children(store, index % 2 ? pairs[index / 2].northward : pairs[index / 2].rest);
        stepper->scratch->quads[index] = hl_inner_grandchildren(store, &children);
    }
    return join_pairs(stepper, count, pairs);
}

static void unite_leaves(const uint32_t *first, const uint32_t *second, uint32_t *restrict both) {
    for (size_t row = 0; row < LEAF_SIDE; row++)
        both[row] = first[row] | second[row];
}

static bool solve_blocks(hl_pair_stepper *stepper, hl_pair_batch *batch) {
    hl_store *const store = &stepper->engine->store;
    hl_pair_scratch *const scratch = stepper->scratch;
    const size_t leaves = 2 * batch->width;
    if (!hl_store_reserve(store, 0, leaves))
        return false;
    for (size_t member = 0; member < batch->width; member++) {
        const hl_quad rest = hl_children(store, batch->members[member].rest);
        const hl_quad northward = hl_children(store, batch->members[member].northward);
        for (uint32_t part = 0; part < 4; part++) {
            unite_leaves(hl_leaf_words(store, rest.part[part]),
                         hl_leaf_words(store, northward.part[part]), scratch->united[member][part]);
            scratch->blocks[member].leaves[part] = scratch->united[member][part];
        }
    }
    stepper->engine->settings->kernel->advance_and_sort(scratch->blocks, batch->width,
                                                        scratch->leaves);
    for (size_t done = 0; done < leaves; done += LEAF_BATCH)
        hl_store_intern_many(store, NULL, scratch->leaves + done * LEAF_SIDE,
                             MINIMUM(leaves - done, (size_t)LEAF_BATCH), scratch->squares + done);
    take_squares(scratch, batch->width, batch->parts);
    return true;
}

/* ---- The recursion ---- */

static bool solve_all(hl_pair_stepper *stepper, hl_pair *pairs, size_t count, uint32_t level);

static bool solve_halves(hl_pair_stepper *stepper, hl_pair_batch *batch, uint32_t level) {
    const bool at_full_speed = level - 2 <= stepper->exponent;
    const size_t width = batch->width;
    stepper->engine->store.context->progress.partial_work += at_full_speed ? 0 : PAIR_WORK * width;
    return split_in_nine(stepper, batch) &&
           (at_full_speed ? solve_all(stepper, batch->parts, 9 * width, level - 1)
                          : take_centres(stepper, batch->parts, 9 * width)) &&
           join_parts(stepper, batch, 3) &&
           solve_all(stepper, batch->parts, 4 * width, level - 1) && join_parts(stepper, batch, 2);
}

/* Gives the results to the memo and to the clients among `pairs`, and empties the batch. */
static bool solve_batch(hl_pair_stepper *stepper, hl_pair *pairs, uint32_t level) {
    hl_context *const context = stepper->engine->store.context;
    hl_pair_batch *const batch = &stepper->batches[level];
    const uint32_t exponent = MINIMUM(stepper->exponent, level - 2);
    const size_t width = batch->width;
    if (!(level == BLOCK_LEVEL ? solve_blocks(stepper, batch)
                               : solve_halves(stepper, batch, level)) ||
        !reserve_slots(stepper))
        return false;
    for (size_t member = 0; member < width; member++)
        *slot_for(stepper, batch->members[member], exponent) =
            (solved_pair){batch->members[member], batch->parts[member], exponent};
    for (size_t index = 0; index < batch->client_count; index++)
        pairs[batch->clients[index].index] = batch->parts[batch->clients[index].member];
    batch->width = batch->client_count = 0;
    stepper->solved_count += width;
    context->progress.statistics.pairs_solved += width;
    return hl_add_work(context, PAIR_WORK * width);
}

bool hl_test_passing(hl_pair_stepper *stepper, hl_pair *pair, uint32_t level, bool *passes) {
    hl_traffic rest;
    hl_traffic northward;
    *passes = false;
    if (!hl_find_traffic(stepper->engine, &stepper->traffic, pair->rest, level, &rest))
        return false;
    if (pair->northward == EMPTY && (rest.directions & NORTHWARD)) {
        *pair = (hl_pair){EMPTY, pair->rest};
        *passes = true;
    } else if (rest.directions & SOUTHWARD) {
        if (!hl_find_traffic(stepper->engine, &stepper->traffic, pair->northward, level,
                             &northward))
            return false;
        *passes = hl_traffic_passes(&stepper->traffic, rest, northward);
    }
    return true;
}

static void enlist(hl_pair_batch *batch, hl_pair pair, size_t index) {
    size_t member = 0;
    batch->members[batch->width] = pair;
    while (!are_equal(batch->members[member], pair))
        member++;
    batch->width += member == batch->width;
    batch->clients[batch->client_count++] = (client){(uint16_t)index, (uint16_t)member};
}

/* Solves the pair at once if it passes or is known, and otherwise adds it to the level's batch. */
static bool demand(hl_pair_stepper *stepper, hl_pair *pairs, size_t index, uint32_t level) {
    const uint32_t exponent = MINIMUM(stepper->exponent, level - 2);
    hl_pair *const pair = &pairs[index];
    bool passes = false;
    if (exponent == level - 2 && level >= LEAST_PASSING_LEVEL &&
        !hl_test_passing(stepper, pair, level, &passes))
        return false;
    if (passes)
        return hl_advance_rigid(stepper->engine, &stepper->traffic, &pair->rest, level) &&
               hl_advance_rigid(stepper->engine, &stepper->traffic, &pair->northward, level);
    const solved_pair *const known = slot_for(stepper, *pair, exponent);
    if (known->exponent)
        *pair = known->result;
    else
        enlist(&stepper->batches[level], *pair, index);
    return true;
}

static bool solve_all(hl_pair_stepper *stepper, hl_pair *pairs, size_t count, uint32_t level) {
    hl_pair_batch *const batch = &stepper->batches[level];
    batch->width = batch->client_count = 0;
    for (size_t index = 0; index < count; index++) {
        __builtin_prefetch(home_of(stepper, pairs[index]));
        if (level >= LEAST_PASSING_LEVEL) {
            hl_prefetch_traffic(&stepper->traffic, pairs[index].rest);
            hl_prefetch_traffic(&stepper->traffic, pairs[index].northward);
        }
    }
    for (size_t index = 0; index < count; index++) {
        if ((pairs[index].rest | pairs[index].northward) && !demand(stepper, pairs, index, level))
            return false;
        if (batch->width == PAIR_BATCH && !solve_batch(stepper, pairs, level))
            return false;
    }
    return batch->width == 0 || solve_batch(stepper, pairs, level);
}

bool hl_solve_pair(hl_pair_stepper *stepper, hl_pair *pair, uint32_t level, uint32_t exponent) {
    hl_context *const context = stepper->engine->store.context;
    if (stepper->collections != stepper->engine->store.collections)
        hl_pair_stepper_clear(stepper);
    stepper->exponent = exponent;
    if (!stepper->batches)
        stepper->batches = hl_allocate_raw(context, HIGHEST_PAIR_LEVEL + 1, sizeof(hl_pair_batch));
    if (!stepper->scratch)
        stepper->scratch = hl_allocate_raw(context, 1, sizeof(hl_pair_scratch));
    return stepper->batches && stepper->scratch && reserve_slots(stepper) &&
           solve_all(stepper, pair, 1, level);
}
