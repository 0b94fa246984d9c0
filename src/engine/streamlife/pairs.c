#include "engine/streamlife/pairs.h"

#include "engine/geometry/tree.h"
#include "engine/streamlife/lanes.h"

enum {
    /* A member takes ten parts, nine pairs and nine memos, twice as many as a square. */
    PAIR_BATCH = BATCH / 2,
    /* The most effort on surveys between two stages' calls, so that polls go on. */
    SURVEY_EFFORT = 1 << 10
};

/* Joins the first quads two by two, for the squares of so many pairs. */
static void join_squares(hl_stepper *stepper, size_t pairs, hl_square *squares) {
    hl_store_join_many(stepper->store, stepper->reservation, stepper->quads, 2 * pairs, squares);
}

static void name_pairs(hl_stepper *stepper, const hl_square *squares, size_t count,
                       hl_square *pairs) {
    for (size_t index = 0; index < count; index++)
        stepper->quads[index] = hl_pair_quad((hl_pair){squares[2 * index], squares[2 * index + 1]});
    hl_store_join_many(stepper->store, stepper->reservation, stepper->quads, count, pairs);
}

/* `joined` has the two squares of each member's result. */
static void record_pairs(hl_stepper *stepper, hl_frame *current) {
    name_pairs(stepper, stepper->joined, current->width, stepper->joined);
    stepper->statistics.pairs_solved += current->width;
    stepper->effort += 2 * current->width;
    hl_stepper_record(stepper, current);
}

static hl_quad children_of(const hl_stepper *stepper, const hl_frame *current, size_t square) {
    return hl_children(stepper->store, hl_subject(stepper, current, square / 2)->part[square % 2]);
}

static void take_block_centres(hl_stepper *stepper, const hl_frame *current) {
    for (size_t square = 0; square < 2 * current->width; square++) {
        const hl_quad leaves = children_of(stepper, current, square);
        const uint32_t *block[4];
        hl_block_words(stepper->store, &leaves, block);
        hl_leaf_window(block, 1, LEAF_SIDE / 2, LEAF_SIDE / 2,
                       stepper->leaves + square * LEAF_SIDE);
    }
}

static void advance_blocks(hl_stepper *stepper, const hl_frame *current) {
    uint32_t united[LEAF_BATCH][4][LEAF_SIDE];
    hl_block blocks[LEAF_BATCH];
    for (size_t member = 0; member < current->width; member++) {
        const hl_quad rest = children_of(stepper, current, 2 * member);
        const hl_quad northward = children_of(stepper, current, 2 * member + 1);
        for (size_t part = 0; part < 4; part++) {
            const uint32_t *const first = hl_leaf_words(stepper->store, rest.part[part]);
            const uint32_t *const second = hl_leaf_words(stepper->store, northward.part[part]);
            for (size_t row = 0; row < LEAF_SIDE; row++)
                united[member][part][row] = first[row] | second[row];
            blocks[member].leaves[part] = united[member][part];
        }
    }
    stepper->request->engine->settings->kernel->advance_and_sort(blocks, current->width,
                                                                 stepper->leaves);
    stepper->effort += 3 * current->width;
}

static void solve_blocks(hl_stepper *stepper, hl_frame *current) {
    const size_t leaves = 2 * current->width;
    CHECK(current->pace != REMAINDER);
    if (current->pace == AT_REST)
        take_block_centres(stepper, current);
    else
        advance_blocks(stepper, current);
    for (size_t done = 0; done < leaves; done += LEAF_BATCH)
        hl_store_intern_many(stepper->store, stepper->reservation,
                             stepper->leaves + done * LEAF_SIDE,
                             MINIMUM(leaves - done, (size_t)LEAF_BATCH), stepper->joined + done);
    record_pairs(stepper, current);
}

static void solve_centres(hl_stepper *stepper, hl_frame *current) {
    for (size_t square = 0; square < 2 * current->width; square++) {
        const hl_quad children = children_of(stepper, current, square);
        stepper->quads[square] = hl_inner_grandchildren(stepper->store, &children);
    }
    join_squares(stepper, current->width, stepper->joined);
    record_pairs(stepper, current);
}

/* Moves the members that pass to the front of the batch, with their results in `joined`. Returns
 * false if it had to stop. */
static bool find_passing(hl_stepper *stepper, const hl_frame *current, size_t *count) {
    hl_surveyor work = {stepper->request->engine,
                        stepper->store,
                        stepper->reservation,
                        stepper->team_size,
                        0,
                        SURVEY_EFFORT};
    hl_square *const members = stepper->stack.items + current->batch;
    bool ok = true;
    for (size_t member = 0; ok && member < current->width; member++) {
        hl_pair pair = hl_pair_in(hl_subject(stepper, current, member));
        bool passes = false;
        ok = hl_test_passing(&work, &pair, current->level, &passes) &&
             (!passes || (hl_advance_rigid(&work, &pair.rest, current->level) &&
                          hl_advance_rigid(&work, &pair.northward, current->level)));
        if (!ok || !passes)
            continue;
        const hl_square passing = members[member];
        members[member] = members[*count];
        members[*count] = passing;
        stepper->joined[2 * *count] = pair.rest;
        stepper->joined[2 * (*count)++ + 1] = pair.northward;
    }
    stepper->effort += work.effort;
    return ok;
}

/* Solves the members that pass. Returns whether the others may go on at once. Surveys that a
 * collection has set back are given up, since they might never fit. */
static bool solve_passing(hl_stepper *stepper, hl_frame *current) {
    const uint64_t now = stepper->store->collections + 1;
    const bool was_set_back = stepper->unfinished_since && stepper->unfinished_since != now;
    const size_t width = current->width;
    size_t count = 0;
    const bool is_done = (was_set_back || find_passing(stepper, current, &count)) &&
                         hl_has_room_for_stage(stepper->store, stepper->team_size);
    if (count && hl_has_room_for_stage(stepper->store, stepper->team_size)) {
        current->width = count;
        record_pairs(stepper, current);
        current->width = width - count;
    }
    const bool may_go_on = is_done && hl_has_room_for_stage(stepper->store, stepper->team_size);
    stepper->unfinished_since = may_go_on ? 0 : now;
    return may_go_on && current->width;
}

static void start_first_half(hl_stepper *stepper, hl_frame *current) {
    size_t count = 0;
    for (size_t square = 0; square < 2 * current->width; square++) {
        const hl_square node = hl_subject(stepper, current, square / 2)->part[square % 2];
        if (node != EMPTY)
            hl_list_between(stepper->store, node, stepper->quads + 5 * count++);
    }
    hl_store_join_many(stepper->store, stepper->reservation, stepper->quads, 5 * count,
                       stepper->joined);
    const hl_square *between = stepper->joined;
    const size_t width = current->width;
    for (size_t member = 0; member < width; member++) {
        const hl_pair pair = hl_pair_in(hl_subject(stepper, current, member));
        hl_square rest[9] = {EMPTY};
        hl_square northward[9] = {EMPTY};
        if (pair.rest != EMPTY)
            between = hl_arrange_nine(stepper->store, pair.rest, between, rest);
        if (pair.northward != EMPTY)
            between = hl_arrange_nine(stepper->store, pair.northward, between, northward);
        for (size_t part = 0; part < 9; part++)
            stepper->quads[9 * member + part] =
                hl_pair_quad((hl_pair){rest[part], northward[part]});
    }
    hl_store_join_many(stepper->store, stepper->reservation, stepper->quads, 9 * width,
                       stepper->stack.items + current->parts);
    hl_stepper_demand_half(stepper, current);
}

/* Each member's parts form a square, `side` wide. Joins the results of every two by two of them. */
static inline void join_results(hl_stepper *stepper, const hl_frame *current, size_t side) {
    const hl_node *const nodes = hl_store_nodes(stepper->store);
    const hl_square *parts = stepper->stack.items + current->parts;
    const size_t count = (side - 1) * (side - 1);
    hl_quad *quads = stepper->quads;
    for (size_t member = 0; member < current->width; member++, parts += side * side) {
        hl_pair results[9];
        for (size_t part = 0; part < side * side; part++)
            results[part] = hl_pair_in(&nodes[hl_result_of(&nodes[parts[part]])].children);
        for (size_t index = 0; index < count; index++) {
            const hl_pair *const north = results + index + index / (side - 1);
            const hl_pair *const south = north + side;
            *quads++ = hl_quad_of(north[0].rest, north[1].rest, south[0].rest, south[1].rest);
            *quads++ = hl_quad_of(north[0].northward, north[1].northward, south[0].northward,
                                  south[1].northward);
        }
    }
    join_squares(stepper, count * current->width, stepper->joined);
}

static void run_stage(hl_stepper *stepper, hl_frame *current) {
    if (current->pace == AT_REST) {
        solve_centres(stepper, current);
    } else if (current->stage == AFTER_FIRST_HALF) {
        join_results(stepper, current, 3);
        name_pairs(stepper, stepper->joined, 4 * current->width,
                   stepper->stack.items + current->parts);
        hl_stepper_demand_half(stepper, current);
    } else if (current->stage == AFTER_SECOND_HALF) {
        join_results(stepper, current, 2);
        record_pairs(stepper, current);
    } else if (current->pace != FULL_SPEED || current->level < LEAST_PASSING_LEVEL ||
               solve_passing(stepper, current)) {
        start_first_half(stepper, current);
    }
}

const hl_recursion hl_pair_recursion = {BLOCK_LEVEL,  LEAF_BATCH, PAIR_BATCH,
                                        solve_blocks, run_stage,  NULL};
