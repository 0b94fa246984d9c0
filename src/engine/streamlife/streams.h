/* StreamLife, after Adam P. Goucher: Hashlife on pairs of squares whose union is the pattern.
 *
 * Where two glider streams pass each other, plain Hashlife meets a new node for every two pieces
 * that come side by side. Here the northward gliders are kept in the second square of the pair, and
 * where the two provably cannot touch (lanes.h), each is advanced alone. */
#ifndef HASHLIFE_ENGINE_STREAMLIFE_STREAMS_H
#define HASHLIFE_ENGINE_STREAMLIFE_STREAMS_H

#include "engine/step/jump.h"
#include "engine/store/held.h"

/* Not to be moved. */
typedef struct hl_streams {
    hl_engine *engine;
    hl_held rest, northward;
} hl_streams;

void hl_streams_open(hl_streams *streams, hl_engine *engine);
void hl_streams_close(hl_streams *streams);

/* Starts again from this tree. */
void hl_streams_reset(hl_streams *streams, hl_tree tree);

/* Whether the rule is Life on the plane. */
bool hl_streams_can_step(const hl_engine *engine);

/* Advances the pair by whole blocks' generations, and gives its union in a registered tree. May
 * collect. On failure the pair is as it was. */
bool hl_streams_step(hl_streams *streams, hl_jump jump, hl_tree *whole);

/* Tells from samples whether most of the latest work was on streams that pass. May collect. */
bool hl_streams_would_pay(hl_engine *engine, uint64_t work, bool *pays);

#endif
