/* What every algorithm offers. It knows nothing of the others, nor why it was chosen. */
#ifndef HASHLIFE_ENGINE_ALGORITHMS_ALGORITHM_H
#define HASHLIFE_ENGINE_ALGORITHMS_ALGORITHM_H

#include "base/turns.h"
#include "engine/step/jump.h"
#include "engine/store/held.h"

/* An algorithm at work on one pattern. */
typedef struct hl_runner {
    hl_engine *engine;
    hl_held cells; /* at the start. A recursion replaces them as it goes; others, when they write */
    uint32_t unit; /* it advances by multiples of this: 1, unless the sample or opening sets it */
    bool must_pay; /* or else it was asked for, and goes on where another would be faster */
    double opening_work; /* as the sample foresees it */
    void *state;
} hl_runner;

/* What the leader has lately done. */
typedef struct hl_recent {
    hl_cost cost;
    double generations;
} hl_recent;

typedef enum hl_promise { CANNOT_RUN, UNPROMISING, WORTH_A_TRIAL, LIKELY_BEST } hl_promise;

/* All functions may collect, and all but `sample` and one of `jump` and `step` may be NULL. */
typedef struct hl_algorithm {
    const char *name;
    double warm_up_seconds; /* a shorter trial would show nothing */
    /* A cheap look at the cells, and at the work that has lately been done on them. */
    hl_promise (*sample)(hl_runner *runner, hl_recent recent);
    /* Under a rule that strobes, the generation is even. It may refuse, with no failure. It is
     * closed in any case. */
    bool (*open)(hl_runner *runner);
    void (*close)(hl_runner *runner);
    /* A recursion jumps the whole way, and if it fails its cells may be replaced by earlier ones.
     */
    bool (*jump)(hl_runner *runner, hl_jump jump);
    /* Any other algorithm takes at most so many steps of one unit, and returns after about a
     * millisecond. It takes none if it cannot go on. After a failure it can only be closed. */
    bool (*step)(hl_runner *runner, uint64_t most, uint64_t *taken);
    bool (*write)(hl_runner *runner);
    /* Gives the cells, or if `tree` is NULL their number, fewer than `unit` generations after its
     * latest step. It may refuse, with no failure. */
    bool (*look_ahead)(hl_runner *runner, uint32_t generations, hl_tree *tree, int64_t *population);
    /* Whether plain Hashlife would be faster. Asked now and then, with the cost of the turn so far.
     */
    bool (*has_stopped_paying)(hl_runner *runner, hl_cost spent);
} hl_algorithm;

/* The first runs on any pattern. */
extern const hl_algorithm hl_plain_algorithm, hl_fine_algorithm, hl_fitted_algorithm,
    hl_tiles_algorithm, hl_flights_algorithm;

/* Whether the engine should step fine trees rather than blocks. */
bool hl_prefers_fine_trees(const hl_engine *engine);

#endif
