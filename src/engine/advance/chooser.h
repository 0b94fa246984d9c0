/* Which algorithm advances a pattern.
 *
 * Hashlife starts as the *leader*. Each time that the time spent has doubled, there is a *review*:
 * every other algorithm looks at a sample. One that may be faster gets a *trial* as the *rival*,
 * and takes the lead if it would finish sooner. A leader that has stopped paying hands back to
 * Hashlife. */
#ifndef HASHLIFE_ENGINE_ADVANCE_CHOOSER_H
#define HASHLIFE_ENGINE_ADVANCE_CHOOSER_H

#include "engine/advance/contender.h"

enum { ALGORITHMS = 5 };

/* NULL past the last. */
const hl_algorithm *hl_algorithm_at(size_t index);

/* Not to be moved. */
typedef struct hl_chooser {
    hl_engine *engine;
    hl_contender places[2];
    hl_contender *leader, *rival; /* the rival is closed between trials */
    hl_cost spent, spent_at_review;
    double next_review, trial_seconds, winning_margin;
    double
        lost_at[ALGORITHMS]; /* the speed at which each has last lost a trial or the lead; or 0 */
    size_t next_sampled;     /* in the review under way */
    bool has_goal_moved;     /* during the trial */
    double generations_foreseen; /* beyond the goal */
} hl_chooser;

/* At its goal. */
void hl_chooser_init(hl_chooser *chooser, hl_engine *engine, hl_tree cells, bool is_odd);
void hl_chooser_clear(hl_chooser *chooser);

/* The goal is to move at least so many generations further in later calls, and is taken to go as
 * far again as it has come. */
void hl_chooser_move_goal(hl_chooser *chooser, const mpz_t distance, double foreseen);

/* The one that is to take the next turn. */
static inline hl_contender *hl_chosen(const hl_chooser *chooser) {
    return chooser->rival->algorithm ? chooser->rival : chooser->leader;
}

/* Whether the turn under way, which has cost so much, should end for a decision. */
bool hl_chooser_would_interrupt(hl_chooser *chooser, hl_cost spent);

/* After any turn, whole or not. Clears a failure if there is another way on, and else fails. */
bool hl_chooser_note_turn(hl_chooser *chooser, hl_cost spent, bool is_stuck);

/* Before a turn: takes the decisions that are due. May collect. */
bool hl_chooser_decide(hl_chooser *chooser);

#endif
