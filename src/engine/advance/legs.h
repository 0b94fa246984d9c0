/* How long the legs of a recursion are.
 *
 * The first is the whole distance, since one recursion is the cheapest. If it is interrupted, what
 * it has solved stays in the memo, so little is lost.
 *
 * Later legs are powers of two. A leg of 2^k takes nodes above level k + 2 at less than full speed,
 * and that *partial* work is all that it costs over a longer one. So legs double until they take as
 * long as the observer wants to wait, and beyond that for as long as much of their work is partial.
 * Nor does the clock cut such a leg short: a shorter one would be no quicker, and legs might then
 * never grow. */
#ifndef HASHLIFE_ENGINE_ADVANCE_LEGS_H
#define HASHLIFE_ENGINE_ADVANCE_LEGS_H

#include "engine/advance/route.h"

typedef struct hl_legs {
    uint32_t exponent; /* of the next */
    double least_patience;
    uint64_t last_partial; /* the partial work of the last whole leg */
} hl_legs;

#define FIRST_LEG ((hl_legs){.exponent = UINT32_MAX})

/* In place of each threshold of work, for an eager context. */
enum { EAGER_WORK = 16 };

double hl_wanted_seconds(const hl_route *route);

/* Whether the leg under way should give way to a shorter one. */
bool hl_leg_is_overdue(const hl_legs *legs, const hl_route *route);

/* After a whole leg. */
void hl_legs_adapt(hl_legs *legs, const hl_route *route, hl_cost spent);

/* After an interrupted one: the next goes as far as that had come, which is in the memo. */
void hl_legs_shorten(hl_legs *legs, const hl_route *route, double fraction, bool was_overdue);

#endif
