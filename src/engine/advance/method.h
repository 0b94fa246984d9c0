/* What every algorithm offers. It knows nothing of the others, nor why it was chosen. */
#ifndef HASHLIFE_ENGINE_ADVANCE_METHOD_H
#define HASHLIFE_ENGINE_ADVANCE_METHOD_H

#include "engine/advance/route.h"

/* What is asked of a leg, and how it went. */
typedef struct hl_leg {
    hl_algorithm algorithm;
    uint32_t exponent; /* it is 2^exponent long, or else all that is left */
    double seconds;    /* instead, for an algorithm that can stop at any time */
    bool must_pay;     /* or else it goes on where another algorithm would be faster */
    bool is_fine;      /* for Hashlife and gaits */
    bool has_arrived;
    bool has_stopped_paying;
    hl_cost cost;
} hl_leg;

typedef struct hl_method {
    bool (*can_run)(const hl_route *route);
    /* Sets the route's leg, and its attempt to the state after it. It may return false with no
     * failure, if it finds that it does not suit the pattern. */
    bool (*advance)(hl_route *route, hl_leg *leg);
} hl_method;

/* By algorithm. Hashlife can always run. */
extern const hl_method hl_methods[];

#endif
