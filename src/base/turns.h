/* A long jump goes in *turns*, each of which ends in an exact state. This is how long they are.
 *
 * The first is the whole distance, since one recursion is the cheapest. If it is interrupted, what
 * it has solved stays in the memo, so little is lost.
 *
 * Later turns are powers of two. One of 2^k takes nodes above level k + 2 at less than full speed,
 * and that *partial* work is all that it costs over a longer one. So turns double until they take
 * as long as the caller wants to wait, and beyond that for as long as much of their work is
 * partial. Nor does the clock cut such a turn short: a shorter one would be no quicker. */
#ifndef HASHLIFE_BASE_TURNS_H
#define HASHLIFE_BASE_TURNS_H

#include "base/number.h"

/* Readings of the meters, or the difference between two. */
typedef struct hl_cost {
    double seconds;
    uint64_t work, partial_work, collections, nodes_solved, blocks_solved, fine_solved;
} hl_cost;

/* Seconds that are reckoned from the work, so that a search repeats. */
double hl_work_clock(const hl_context *context);

/* By the context's clock; or else, under a limit of work, by that one. */
hl_cost hl_read_meters(const hl_context *context);
hl_cost hl_cost_since(const hl_context *context, hl_cost start);

typedef struct hl_turns {
    mpz_t done, length; /* generations: of all whole turns, and of the latest */
    hl_cost start;      /* of the latest */
    uint32_t exponent;  /* of the next */
    double least_patience;
} hl_turns;

void hl_turns_init(hl_turns *turns);
void hl_turns_clear(hl_turns *turns);

/* Sets the length to a multiple of `unit`, which divides `due`, and at most that. */
void hl_turn_begin(hl_turns *turns, const hl_context *context, const mpz_t due, uint32_t unit);

/* Whether a turn that has cost so much should give way to a shorter one. */
bool hl_turn_is_overdue(const hl_turns *turns, hl_cost spent, double wanted_seconds);

void hl_turn_finish(hl_turns *turns, hl_cost spent, double wanted_seconds);

/* After an overdue turn: the next goes as far as that had come, which is in the memo. */
void hl_turn_shorten(hl_turns *turns, hl_cost spent, double fraction);

#endif
