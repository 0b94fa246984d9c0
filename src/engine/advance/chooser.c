#include "engine/advance/chooser.h"

#include "engine/store/collect.h"

#include <math.h>

enum {
    REVIEW_SPACING = 3,
    /* A sample may take this fraction of the work so far, or else the least. */
    SAMPLE_SHARE = 8,
    LEAST_SAMPLE_WORK = 1 << 14,
    /* A trial takes this fraction of the time so far; all together, half as much again. */
    TRIAL_SHARE = 16
};

static const double first_review_seconds = 0.002;
/* A rival must be so much faster, since speeds are rough. */
static const double winning_margin = 1.25;

const hl_algorithm *hl_algorithm_at(size_t index) {
    /* While the memo is empty, periodic machinery looks like chaos. So it is asked about first. */
    static const hl_algorithm *const all[] = {&hl_plain_algorithm, &hl_fitted_algorithm,
                                              &hl_tiles_algorithm, &hl_flights_algorithm,
                                              &hl_fine_algorithm};
    return index < LENGTH_OF(all) ? all[index] : NULL;
}

static uint32_t bit_of(const hl_algorithm *algorithm) {
    size_t index = 0;
    while (hl_algorithm_at(index) != algorithm)
        index++;
    return 1U << index;
}

static hl_context *context_of(const hl_chooser *chooser) {
    return chooser->engine->store.context;
}

static bool is_reviewing(const hl_chooser *chooser) {
    return hl_algorithm_at(chooser->next_sampled) != NULL;
}

void hl_chooser_init(hl_chooser *chooser, hl_engine *engine, hl_tree cells, bool is_odd) {
    static const mpz_t none = MPZ_ROINIT_N(NULL, 0);
    const bool has_choice = !hl_grid_wraps(&engine->rule.grid);
    const bool is_asked = engine->settings->algorithm != NULL;
    *chooser = (hl_chooser){.engine = engine,
                            .leader = &chooser->places[0],
                            .rival = &chooser->places[1],
                            .next_review = !has_choice ? INFINITY
                                           : is_asked  ? 0
                                                       : first_review_seconds,
                            .next_sampled = SIZE_MAX};
    const bool is_fine = has_choice && engine->settings->algorithm != &hl_plain_algorithm &&
                         hl_prefers_fine_trees(engine);
    hl_contender_init(chooser->leader, is_fine ? &hl_fine_algorithm : &hl_plain_algorithm, engine,
                      cells, none, is_odd);
}

void hl_chooser_clear(hl_chooser *chooser) {
    hl_contender_close(chooser->rival);
    hl_contender_close(chooser->leader);
}

void hl_chooser_move_goal(hl_chooser *chooser, const mpz_t distance) {
    chooser->has_goal_moved = true;
    for (hl_contender *own = chooser->places; own < chooser->places + 2; own++) {
        if (own->algorithm) {
            mpz_add(own->owed, own->owed, distance);
            own->is_goal_odd ^= mpz_odd_p(distance);
        }
    }
}

/* ---- During a turn ---- */

bool hl_chooser_would_interrupt(hl_chooser *chooser, hl_cost spent) {
    hl_contender *const own = hl_chosen(chooser);
    if (own == chooser->rival) {
        const hl_milestone now = hl_contender_position(own, spent);
        /* The first half of a trial is for warming up. */
        if (now.seconds < chooser->trial_seconds / 2)
            own->mark = now;
        return now.seconds >= chooser->trial_seconds;
    }
    if (own->runner.must_pay && own->algorithm->has_stopped_paying &&
        own->algorithm->has_stopped_paying(&own->runner, spent))
        chooser->has_leader_given_up = true;
    /* After a collection, the memo no longer holds all that the turn has solved. */
    return chooser->has_leader_given_up ||
           (!spent.collections && chooser->spent.seconds + spent.seconds >= chooser->next_review);
}

static void add_cost(hl_cost *total, hl_cost more) {
    total->seconds += more.seconds;
    total->work += more.work;
    total->blocks_solved += more.blocks_solved;
    total->fine_solved += more.fine_solved;
}

static void dismiss_rival(hl_chooser *chooser) {
    chooser->losers |= bit_of(chooser->rival->algorithm);
    hl_contender_close(chooser->rival);
}

bool hl_chooser_note_turn(hl_chooser *chooser, hl_cost spent, bool is_stuck) {
    hl_context *const context = context_of(chooser);
    hl_contender *const own = hl_chosen(chooser);
    add_cost(&chooser->spent, spent);
    if (own == chooser->rival || own->algorithm != &hl_plain_algorithm)
        is_stuck |= hl_forgive_memory_failure(context);
    if (hl_failed(context))
        return false;
    if (is_stuck && own == chooser->rival)
        dismiss_rival(chooser);
    else if (is_stuck)
        chooser->has_leader_given_up = true;
    else
        hl_chooser_would_interrupt(chooser, (hl_cost){0});
    return true;
}

/* ---- Between turns ---- */

/* If the leader cannot be written, its cells of an earlier generation serve. */
static bool prepare_rival(hl_chooser *chooser, const hl_algorithm *algorithm) {
    hl_contender *const leader = chooser->leader;
    if (!hl_contender_write(leader) && !hl_forgive_memory_failure(context_of(chooser)))
        return false;
    hl_contender_init(chooser->rival, algorithm, chooser->engine, leader->runner.cells.tree,
                      leader->owed, leader->is_goal_odd);
    return true;
}

static void promote_rival(hl_chooser *chooser) {
    hl_contender *const loser = chooser->leader;
    const hl_context *const context = context_of(chooser);
    if (loser->algorithm != &hl_plain_algorithm)
        chooser->losers |= bit_of(loser->algorithm);
    hl_contender_close(loser);
    chooser->leader = chooser->rival;
    chooser->rival = loser;
    chooser->has_leader_given_up = false;
    if (hl_memory_left(context) < context->budget.memory_limit / 2)
        hl_collect_everything(&chooser->engine->store);
}

/* A goal that has moved will move again, so then only the speeds count. */
static void end_trial(hl_chooser *chooser) {
    const hl_contender *const leader = chooser->leader;
    const hl_contender *const rival = chooser->rival;
    if (chooser->has_goal_moved
            ? hl_contender_speed(rival) > winning_margin * hl_contender_speed(leader)
            : winning_margin * hl_contender_seconds_left(rival) < hl_contender_seconds_left(leader))
        promote_rival(chooser);
    else
        dismiss_rival(chooser);
}

static hl_promise take_sample(hl_chooser *chooser) {
    hl_context *const context = context_of(chooser);
    const hl_cost before = chooser->spent_at_review;
    const hl_cost recent = {.work = chooser->spent.work - before.work,
                            .blocks_solved = chooser->spent.blocks_solved - before.blocks_solved,
                            .fine_solved = chooser->spent.fine_solved - before.fine_solved};
    hl_contender *const rival = chooser->rival;
    if (!rival->runner.must_pay) {
        const hl_promise promise = rival->algorithm->sample(&rival->runner, recent);
        return promise == CANNOT_RUN || hl_forgive_memory_failure(context) ? CANNOT_RUN
                                                                           : CLEARLY_BEST;
    }
    const uint64_t outer_limit = hl_attempt_begin(
        context, MAXIMUM(chooser->spent.work / SAMPLE_SHARE, (uint64_t)LEAST_SAMPLE_WORK));
    const hl_promise promise = rival->algorithm->sample(&rival->runner, recent);
    const bool is_whole = !hl_failed(context);
    hl_attempt_end(context, outer_limit);
    /* A leader that solves less than a node in a generation may be about to leap. */
    const bool is_doubted = chooser->losers & bit_of(rival->algorithm) ||
                            chooser->leader->reached.generations > (double)chooser->spent.work;
    return !is_whole ? CANNOT_RUN : is_doubted ? MINIMUM(promise, WORTH_A_TRIAL) : promise;
}

/* Gives one algorithm the lead, a trial or nothing. */
static bool consider(hl_chooser *chooser, const hl_algorithm *algorithm) {
    hl_context *const context = context_of(chooser);
    chooser->trial_seconds = chooser->spent.seconds / TRIAL_SHARE;
    if (algorithm == chooser->leader->algorithm ||
        chooser->leader->conversion_seconds > chooser->trial_seconds)
        return true;
    if (!prepare_rival(chooser, algorithm))
        return false;
    const hl_promise promise = take_sample(chooser);
    const bool gets_trial =
        promise == WORTH_A_TRIAL && chooser->trial_seconds >= algorithm->warm_up_seconds;
    if (hl_failed(context) || (promise != CLEARLY_BEST && !gets_trial)) {
        hl_contender_close(chooser->rival);
    } else if (!hl_contender_open(chooser->rival)) {
        hl_forgive_memory_failure(context);
        dismiss_rival(chooser);
    } else if (gets_trial) {
        context->progress.trials++;
        chooser->has_goal_moved = false;
    } else {
        promote_rival(chooser);
        chooser->next_sampled = SIZE_MAX;
    }
    return !hl_failed(context);
}

static void end_review(hl_chooser *chooser) {
    chooser->next_sampled = SIZE_MAX;
    chooser->spent_at_review = chooser->spent;
    chooser->next_review = MAXIMUM(REVIEW_SPACING * chooser->spent.seconds, first_review_seconds);
    chooser->leader->mark = chooser->leader->reached;
}

bool hl_chooser_decide(hl_chooser *chooser) {
    hl_context *const context = context_of(chooser);
    const hl_algorithm *const wanted = chooser->engine->settings->algorithm;
    if (chooser->rival->algorithm && chooser->rival->reached.seconds >= chooser->trial_seconds)
        end_trial(chooser);
    if (chooser->rival->algorithm)
        return true;
    if (chooser->has_leader_given_up) {
        if (!prepare_rival(chooser, &hl_plain_algorithm))
            return false;
        promote_rival(chooser);
    }
    if (chooser->spent.seconds < chooser->next_review)
        return true;
    if (!is_reviewing(chooser))
        chooser->next_sampled = 0;
    const hl_cost start = hl_read_meters(context);
    bool ok = true;
    while (ok && is_reviewing(chooser) && !chooser->rival->algorithm) {
        const hl_algorithm *const algorithm = hl_algorithm_at(chooser->next_sampled++);
        ok = (wanted && algorithm != wanted) || consider(chooser, algorithm);
    }
    chooser->spent.seconds += hl_cost_since(context, start).seconds;
    if (!is_reviewing(chooser))
        end_review(chooser);
    return ok;
}
