/* StreamLife, after Adam P. Goucher: Hashlife on pairs of squares whose union is the pattern.
 *
 * Where two glider streams pass each other, plain Hashlife meets a new node for every two pieces
 * that come side by side. Here the northward gliders are kept in the second square of the pair, and
 * where the two provably cannot touch (lanes.h), each is advanced alone. */
#ifndef HASHLIFE_STREAMLIFE_STREAMS_H
#define HASHLIFE_STREAMLIFE_STREAMS_H

#include "store/held.h"
#include "streamlife/pairs.h"

/* The shortest step is 2^LEAST_STREAM_EXPONENT generations. */
enum { LEAST_STREAM_EXPONENT = 5 };

/* Not to be moved. */
typedef struct hl_streams {
    hl_engine *engine;
    hl_held rest, northward;
    hl_pair_stepper stepper;
} hl_streams;

void hl_streams_open(hl_streams *streams, hl_engine *engine);
void hl_streams_close(hl_streams *streams);

/* Frees the memos, and starts again from this tree. */
void hl_streams_reset(hl_streams *streams, hl_tree tree);

/* Whether the rule is Life on the plane, and the recursion would fit on the stack. */
bool hl_streams_can_step(const hl_engine *engine, hl_tree tree, uint32_t exponent);

/* Advances the pair by 2^exponent and gives its union. Does not collect. */
bool hl_streams_step(hl_streams *streams, uint32_t exponent, hl_tree *whole);

/* Tells from samples whether the tree consists mostly of streams that pass. Does not collect. */
bool hl_streams_would_pay(hl_streams *streams, hl_tree tree, bool *pays);

#endif
