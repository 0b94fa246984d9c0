#include "engine/algorithms/period_vote.h"

#include "base/random.h"
#include "engine/geometry/tree.h"
#include "engine/step/step.h"
#include "engine/store/collect.h"
#include "engine/store/held.h"
#include "engine/store/sample.h"

enum {
    MOST_SAMPLES = 48,
    ENOUGH_VOTES = 24,
    SAMPLE_LEVEL = 8,
    /* What a sample can tell by itself. */
    LONGEST_PERIOD = (1 << (SAMPLE_LEVEL - 2)) - 1,
    CENTRAL_LEAVES = 16,
    LEAST_VOTES = 3,
    /* A clear period has this many times the votes of the leaves that never return... */
    CLEAR_MAJORITY = 4,
    /* ...and has enough phases to make up for steps that are not round. */
    LEAST_CLEAR_PERIOD = 7,
    EARLY_WORK = 1 << 22,
    NEVER = 0
};

/* Appends the leaves of a sample's centre after so many generations. */
static bool list_centre(hl_engine *engine, const hl_held *sample, uint32_t generations,
                        hl_squares *leaves) {
    hl_store *const store = &engine->store;
    hl_held centre;
    mpz_t length;
    hl_hold(store, &centre, sample->tree);
    mpz_init_set_ui(length, generations);
    const bool ok = hl_step_centre(engine, &centre.tree, (hl_jump){.generations = length}) &&
                    hl_tree_expand(store, &centre.tree, SAMPLE_LEVEL - 1) &&
                    ARRAY_RESERVE(store->context, leaves, CENTRAL_LEAVES);
    for (uint32_t index = 0; ok && index < CENTRAL_LEAVES; index++)
        leaves->items[leaves->count++] =
            hl_children(store, hl_children(store, centre.tree.root).part[index / 4])
                .part[index % 4];
    mpz_clear(length);
    hl_release(store, &centre);
    return ok;
}

/* Each live leaf that returns votes for the odd part of the time that this took, and each other
 * for NEVER. */
static bool cast_votes(hl_engine *engine, const hl_held *sample,
                       uint32_t votes[LONGEST_PERIOD + 1]) {
    hl_held_list leaves;
    hl_hold_list(&engine->store, &leaves);
    uint32_t open = (1U << CENTRAL_LEAVES) - 1;
    bool ok = list_centre(engine, sample, 1, &leaves.squares);
    for (uint32_t period = 1; ok && open && period < LONGEST_PERIOD; period++) {
        leaves.squares.count = CENTRAL_LEAVES;
        ok = list_centre(engine, sample, 1 + period, &leaves.squares);
        for (uint32_t index = 0; ok && index < CENTRAL_LEAVES; index++) {
            const hl_square *const first = leaves.squares.items + index;
            const bool returns =
                open >> index & 1 && (*first == EMPTY || *first == first[CENTRAL_LEAVES]);
            open ^= (uint32_t)returns << index;
            votes[period >> __builtin_ctz(period)] += returns;
        }
    }
    votes[NEVER] += (uint32_t)__builtin_popcount(open);
    hl_release_list(&engine->store, &leaves);
    return ok;
}

/* The least odd period that serves most votes. */
static hl_vote count_votes(const uint32_t votes[LONGEST_PERIOD + 1]) {
    uint32_t best = 0;
    uint32_t most = LEAST_VOTES - 1;
    for (uint32_t period = 3; period <= LONGEST_PERIOD; period += 2) {
        uint32_t served = 0;
        for (uint32_t divisor = 3; divisor <= period; divisor += 2)
            served += period % divisor ? 0 : votes[divisor];
        /* A longer one must do clearly better. */
        if (served > most + (best ? most / 4 : 0)) {
            best = period;
            most = served;
        }
    }
    return (hl_vote){best, best >= LEAST_CLEAR_PERIOD && most >= CLEAR_MAJORITY * votes[NEVER]};
}

static bool is_decided(const uint32_t votes[LONGEST_PERIOD + 1], uint64_t work) {
    uint32_t periodic = 0;
    for (uint32_t period = 3; period <= LONGEST_PERIOD; period += 2)
        periodic += votes[period];
    /* Early on, only a clear period is of use. */
    return periodic >= ENOUGH_VOTES ||
           votes[NEVER] > (work < EARLY_WORK ? ENOUGH_VOTES / CLEAR_MAJORITY : 4U * ENOUGH_VOTES);
}

bool hl_vote_on_period(hl_engine *engine, uint64_t work, const hl_tree *tree, hl_vote *vote) {
    hl_store *const store = &engine->store;
    uint32_t votes[LONGEST_PERIOD + 1] = {0};
    uint64_t random = 1;
    hl_held sample;
    hl_hold(store, &sample, EMPTY_TREE);
    bool ok = true;
    for (uint32_t count = 0; ok && count < MOST_SAMPLES && !is_decided(votes, work); count++) {
        sample.tree =
            (hl_tree){hl_sample_node(store, SAMPLE_LEVEL + 1, work, &random), SAMPLE_LEVEL + 1};
        if (count % 2 || sample.tree.root == EMPTY)
            sample.tree = hl_sample_tree(store, *tree, SAMPLE_LEVEL + 1, &random);
        ok = hl_tree_expand(store, &sample.tree, SAMPLE_LEVEL + 1);
        /* By the time of its result, machinery that had just been started runs evenly. */
        ok = ok && hl_solve(engine, sample.tree.root, sample.tree.level, &sample.tree.root);
        sample.tree.level--;
        ok = ok && cast_votes(engine, &sample, votes);
    }
    hl_release(store, &sample);
    *vote = count_votes(votes);
    return ok;
}
