/* Reactions and flights (engine/reactions/machine.h), for machines made of glider streams. */
#include "engine/algorithms/algorithm.h"
#include "engine/geometry/places.h"
#include "engine/geometry/tree.h"
#include "engine/reactions/convert.h"
#include "engine/store/collect.h"
#include "engine/store/sample.h"

enum {
    /* A leaf takes at least about this much in a machine. */
    BYTES_PER_LEAF = 128,
    REACTIONS_AT_ONCE = 1 << 14,
    STEPS_AT_ONCE = 1 << 16,
    /* Coordinates then fit in 64 bits. */
    MOST_STEP_BITS = 48,
    /* Work is counted in nodes solved. */
    REACTIONS_PER_WORK = 4,
    WORK_PER_TRACE = 16,
    /* The memo may take this fraction of the memory limit. */
    MEMO_SHARE = 3
};

static bool can_run(const hl_engine *engine) {
    const hl_rule *const rule = &engine->rule;
    return rule->family == FAMILY_TWO_STATES && rule->grid.surface == SURFACE_UNBOUNDED &&
           !hl_rule_strobes(rule);
}

static hl_promise sample(hl_runner *runner, hl_cost recent) {
    (void)recent;
    return can_run(runner->engine) ? UNPROMISING : CANNOT_RUN;
}

static bool open_machine(hl_runner *runner) {
    hl_engine *const engine = runner->engine;
    hl_store *const store = &engine->store;
    hl_context *const context = store->context;
    const hl_tree *const tree = &runner->cells.tree;
    double leaves = 0;
    runner->unit = STEP_GENERATIONS;
    return tree->level <= HIGHEST_PLACED_LEVEL &&
           WITH_RECOVERY(store, hl_count_occupied(store, *tree, LEAF_LEVEL, &leaves)) &&
           leaves * BYTES_PER_LEAF < (double)context->budget.memory_limit &&
           (runner->state = hl_machine_new(context, &engine->rule, engine->program.is_life)) !=
               NULL &&
           hl_machine_read(runner->state, store, *tree);
}

static void close_machine(hl_runner *runner) {
    hl_machine_free(runner->state);
}

static uint64_t work_of(const hl_machine *machine) {
    return (machine->stepped + (uint64_t)machine->flights.now / 4) / REACTIONS_PER_WORK +
           machine->flights.effort + WORK_PER_TRACE * machine->memo.traced;
}

static bool step_machine(hl_runner *runner, uint64_t most, uint64_t *taken) {
    hl_machine *const machine = runner->state;
    hl_context *const context = machine->context;
    const int64_t start = machine->flights.now;
    const uint64_t stepped = machine->stepped;
    const uint64_t work = work_of(machine);
    const bool must_forget =
        machine->memo.records.bytes > context->budget.memory_limit / MEMO_SHARE ||
        runner->engine->store.collect_always;
    const bool ok =
        start >> MOST_STEP_BITS ||
        ((!must_forget || machine->planned || hl_machine_forget(machine)) &&
         hl_machine_run(machine, MINIMUM(most, (uint64_t)STEPS_AT_ONCE), REACTIONS_AT_ONCE));
    *taken = (uint64_t)(machine->flights.now - start);
    context->progress.statistics.pairs_solved += machine->stepped - stepped;
    context->progress.work += work_of(machine) - work;
    return ok;
}

static bool write_machine(hl_runner *runner) {
    hl_store *const store = &runner->engine->store;
    return WITH_RECOVERY(store, hl_machine_write(runner->state, 0, store, &runner->cells.tree));
}

const hl_algorithm hl_flights_algorithm = {.name = "streamlife",
                                           .warm_up_seconds = 0.02,
                                           .sample = sample,
                                           .open = open_machine,
                                           .close = close_machine,
                                           .step = step_machine,
                                           .write = write_machine};
