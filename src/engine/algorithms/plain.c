/* Hashlife as it is, on blocks or on fine trees. */
#include "engine/algorithms/algorithm.h"
#include "engine/geometry/fine.h"
#include "engine/grid/walled.h"
#include "engine/step/step.h"

static hl_promise sample_plain(hl_runner *runner, hl_recent recent) {
    (void)runner, (void)recent;
    return WORTH_A_TRIAL;
}

static bool jump_plain(hl_runner *runner, hl_jump jump) {
    hl_engine *const engine = runner->engine;
    return engine->rule.grid.surface == SURFACE_PLANE
               ? hl_step_walled(engine, &runner->cells.tree, jump)
               : hl_step(engine, &runner->cells.tree, jump);
}

const hl_algorithm hl_plain_algorithm = {
    .name = "hashlife", .warm_up_seconds = 0.03, .sample = sample_plain, .jump = jump_plain};

/* Where small squares repeat, as in machines, remembering them is many times cheaper than the
 * kernel. In chaos it is many times dearer. A fine jump shows both costs: the small squares that it
 * solves, and the blocks that the kernel would have had. Prices are in nodes solved. */
enum {
    /* What fine trees may lose while their memo warms up. */
    AFFORDABLE_LOSS = 1 << 16,
    /* Patches solve small squares too, so they are cheaper only where few repeat. */
    BLOCK_BY_PATCHES = 160
};

static double loss_after(const hl_engine *engine, hl_cost spent) {
    const hl_program *const program = &engine->program;
    /* A circuit's effort is that of a busy block, and in a machine most rows are at rest. */
    const double block = program->patches[0] ? BLOCK_BY_PATCHES : hl_block_effort(program) / 2.4;
    const double loss =
        engine->fine_loss + (double)spent.fine_solved - (double)spent.blocks_solved * block;
    return MAXIMUM(loss, 0);
}

bool hl_prefers_fine_trees(const hl_engine *engine) {
    return hl_can_be_fine(&engine->program) && engine->fine_loss <= AFFORDABLE_LOSS;
}

static hl_promise sample_fine(hl_runner *runner, hl_recent recent) {
    (void)recent;
    return hl_can_be_fine(&runner->engine->program) ? WORTH_A_TRIAL : CANNOT_RUN;
}

static bool open_fine(hl_runner *runner) {
    if (!hl_prefers_fine_trees(runner->engine))
        runner->engine->fine_loss = 0;
    return true;
}

static bool jump_fine(hl_runner *runner, hl_jump jump) {
    hl_engine *const engine = runner->engine;
    const hl_cost start = hl_read_meters(engine->store.context);
    jump.recursion = &hl_fine_recursion;
    const bool ok = jump_plain(runner, jump);
    engine->fine_loss = loss_after(engine, hl_cost_since(engine->store.context, start));
    return ok;
}

static bool has_lost_too_much(hl_runner *runner, hl_cost spent) {
    return loss_after(runner->engine, spent) > AFFORDABLE_LOSS;
}

const hl_algorithm hl_fine_algorithm = {.name = "fine",
                                        .warm_up_seconds = 0.1,
                                        .sample = sample_fine,
                                        .open = open_fine,
                                        .jump = jump_fine,
                                        .has_stopped_paying = has_lost_too_much};
