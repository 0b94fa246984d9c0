#include "engine/step.h"

#include "base/team.h"
#include "engine/collect.h"
#include "engine/crew.h"
#include "engine/tree.h"

enum {
    /* Stages between two calls of the progress callback: well under a tenth of a second. */
    POLL_INTERVAL = 256,
    /* A step of less effort, about a millisecond, is not worth a second thread. */
    SOLITARY_EFFORT = 1 << 14
};

static bool run_frames(hl_solver *solver) {
    hl_context *const context = solver->store->context;
    bool may_share = context->threads > 1;
    for (uint64_t stages = 1; solver->frames.count; stages++) {
        if (may_share && (solver->effort >= SOLITARY_EFFORT || context->is_eager)) {
            const uint32_t members = hl_team_gather(context);
            may_share = false;
            if (members > 1 && !hl_solve_together(solver, members))
                return false;
            continue;
        }
        const size_t width = hl_next_width(hl_top_frame(solver));
        const bool blocks = hl_top_frame(solver)->level == BLOCK_LEVEL;
        if (!hl_solver_prepare(solver, blocks ? 0 : STAGE_NODES / BATCH * width, blocks ? width : 0,
                               STAGE_STACK / BATCH * width))
            return false;
        hl_solver_run_stage(solver);
        if (stages % POLL_INTERVAL == 0 && !hl_solver_report(solver))
            return false;
    }
    return true;
}

static void list_remainder_keys(hl_errand *errand, uint32_t top_level) {
    hl_square key = errand->jump.from_odd ? KEY_MARK : EMPTY;
    for (uint32_t level = 0; level <= top_level; level++) {
        if (level >= 3 && mpz_tstbit(errand->jump.generations, level - 3))
            key = hl_store_join(&errand->engine->store,
                                hl_quad_of(key, FIRST_LITERAL + level, KEY_MARK, KEY_MARK));
        errand->keys.items[errand->keys.count++] = key;
    }
}

/* Replaces the root by its result: at full speed if the jump has no length. */
static bool solve_root(hl_errand *errand, hl_solver *solver, hl_tree *tree) {
    hl_store *const store = solver->store;
    const uint32_t level = tree->level;
    const hl_pace pace = errand->jump.generations ? REMAINDER : FULL_SPEED;
    if ((pace == REMAINDER &&
         !WITH_RECOVERY(store, ARRAY_RESERVE(store->context, &errand->keys, (size_t)level + 1))) ||
        !hl_solver_prepare(solver, (size_t)level + 2, 0, 2))
        return false;
    if (pace == REMAINDER)
        list_remainder_keys(errand, level);
    solver->stack.items[0] = tree->root;
    hl_solver_demand(solver, 0, 1, level, pace);
    if (!run_frames(solver))
        return false;
    *tree = (hl_tree){hl_store_nodes(store)[solver->stack.items[0]].result, level - 1};
    return true;
}

static bool solve_list(hl_solver *solver, const hl_squares *nodes, uint32_t level) {
    if (!hl_solver_prepare(solver, 0, 0, 2 * nodes->count + 1))
        return false;
    for (size_t index = 0; index < nodes->count; index++)
        solver->stack.items[index] = nodes->items[index];
    hl_solver_demand(solver, 0, nodes->count, level, FULL_SPEED);
    return run_frames(solver);
}

/* Solves the list at the tree's level if there is one, and else the tree. */
static bool run_errand(hl_engine *engine, hl_tree *tree, const hl_squares *list, hl_jump jump) {
    hl_store *const store = &engine->store;
    hl_errand errand = {.engine = engine, .jump = jump};
    hl_solver *solver = NULL;
    store->is_same_step = false;
    if (!WITH_RECOVERY(store, (solver = hl_solver_new(&errand)) != NULL))
        return false;
    hl_root root = {.stack = &errand.keys};
    hl_store_add_root(store, &root);
    const bool ok =
        list ? solve_list(solver, list, tree->level) : solve_root(&errand, solver, tree);
    hl_store_remove_root(store, &root);
    ARRAY_FREE(store->context, &errand.keys);
    hl_solver_free(solver);
    return ok;
}

bool hl_step_centre(hl_engine *engine, hl_tree *tree, hl_jump jump) {
    return run_errand(engine, tree, NULL, jump) &&
           WITH_RECOVERY(&engine->store, hl_tree_shrink(&engine->store, tree));
}

bool hl_solve(hl_engine *engine, hl_square node, uint32_t level, hl_square *result) {
    hl_store *const store = &engine->store;
    hl_tree tree = {node, level};
    *result = hl_store_nodes(store)[node].result;
    if (*result != UNSOLVED)
        return true;
    store->is_pinned = true;
    const bool ok = run_errand(engine, &tree, NULL, (hl_jump){.start = store->context->fraction});
    store->is_pinned = false;
    *result = tree.root;
    return ok;
}

bool hl_solve_all(hl_engine *engine, const hl_squares *nodes, uint32_t level) {
    hl_tree tree = {EMPTY, level};
    return run_errand(engine, &tree, nodes, (hl_jump){.start = engine->store.context->fraction});
}

static bool step_padded(hl_engine *engine, hl_tree *tree, hl_jump jump) {
    if (tree->root == EMPTY || mpz_sgn(jump.generations) == 0)
        return true;
    /* The cells fill at most a quarter of the root's width and spread by at most an eighth on each
     * side, so they end within the result. */
    const uint32_t reach = (uint32_t)mpz_sizeinbase(jump.generations, 2) + 3;
    const uint32_t level = MAXIMUM(tree->level + 2, reach);
    return WITH_RECOVERY(&engine->store, hl_tree_expand(&engine->store, tree, level)) &&
           hl_step_centre(engine, tree, jump);
}

bool hl_step(hl_engine *engine, hl_tree *tree, hl_jump jump) {
    jump.from_odd = jump.from_odd && hl_rule_strobes(&engine->rule) && mpz_sgn(jump.generations);
    if (!jump.from_odd)
        return step_padded(engine, tree, jump);
    mpz_t one;
    mpz_t rest;
    mpz_init_set_ui(one, 1);
    mpz_init(rest);
    mpz_sub_ui(rest, jump.generations, 1);
    const bool ok = step_padded(engine, tree, (hl_jump){one, true, jump.start, 0}) &&
                    step_padded(engine, tree, (hl_jump){rest, false, jump.start, jump.share});
    mpz_clears(one, rest, NULL);
    return ok;
}
