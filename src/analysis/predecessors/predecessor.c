#include "analysis/predecessors/predecessor.h"

#include "engine/advance/advance.h"
#include "engine/geometry/tree.h"
#include "engine/store/collect.h"

enum {
    SATISFIABLE = 10,
    UNSATISFIABLE = 20,
    /* Unknowns times cells: the clauses that counting takes, at most. */
    LARGEST_COUNTER = 1 << 24
};

typedef struct search {
    hl_formula *formula;
    hl_context *context;
    const hashlife_solver *calls;
    void *solver;
    int variables;
    size_t population; /* of the best so far */
    hl_tree *found;
} search;

static hashlife_answer solve(const search *work) {
    const int verdict = work->calls->solve(work->solver);
    if (verdict == SATISFIABLE || verdict == UNSATISFIABLE)
        return verdict == SATISFIABLE ? HASHLIFE_YES : HASHLIFE_NO;
    hl_record_failure(work->context, HASHLIFE_CANCELLED, "cancelled");
    return HASHLIFE_UNKNOWN;
}

static bool open_solver(search *work) {
    work->solver = work->calls->open(work->calls->data);
    return work->solver || hl_fail_system_memory(work->context);
}

static void close_solver(search *work) {
    if (work->solver)
        work->calls->close(work->solver);
    work->solver = NULL;
}

static void add_clause(const search *work, int first, int second, int third) {
    const int literals[] = {first, second, third};
    for (size_t index = 0; index < LENGTH_OF(literals); index++)
        if (literals[index])
            work->calls->add(work->solver, literals[index]);
    work->calls->add(work->solver, 0);
}

/* Takes the solver's answer only if the engine agrees with it. */
static bool take_answer(search *work) {
    const hl_formula *const formula = work->formula;
    hl_store *const store = &formula->engine->store;
    hl_cells cells = {0};
    hl_held before;
    hl_held after;
    mpz_t generation;
    mpz_t distance;
    hl_hold(store, &before, EMPTY_TREE);
    hl_hold(store, &after, EMPTY_TREE);
    mpz_init(generation);
    mpz_init_set_ui(distance, formula->generations);
    bool ok = true;
    for (size_t site = hl_formula_unknowns(formula); ok && site-- > 0;)
        if (work->calls->value(work->solver, (int)site + 1) > 0)
            ok = ARRAY_PUSH(
                work->context, &cells,
                ((hl_cell){formula->sites.items[site].x, formula->sites.items[site].y, 1}));
    ok = ok && hl_tree_of_cells(store, cells.items, cells.count, &before.tree);
    after.tree = before.tree;
    ok = ok && hl_advance(formula->engine, &after.tree, generation, distance) &&
         (after.tree.root == formula->target.tree.root ||
          hl_fail(work->context, HASHLIFE_ERROR_ARGUMENT,
                  "the solver's answer does not become the pattern")) &&
         WITH_RECOVERY(store,
                       hl_tree_shift(store, &before.tree, formula->corner[0], formula->corner[1]));
    if (ok) {
        *work->found = before.tree;
        work->population = cells.count;
    }
    ARRAY_FREE(work->context, &cells);
    mpz_clears(generation, distance, NULL);
    hl_release(store, &after);
    hl_release(store, &before);
    return ok;
}

/* Variables first, first + 1, ...: at least one, two, ... of some cells are alive. */
typedef struct tally {
    int first, count;
} tally;

/* Bailleux and Boufkhad's totalizer, cut off at the population so far. It recurses by halves. */
static bool count_cells(search *work, size_t begin, size_t end, tally *sum) {
    tally halves[2];
    *sum = (tally){(int)begin + 1, 1};
    if (end - begin == 1)
        return true;
    if (!count_cells(work, begin, (begin + end) / 2, &halves[0]) ||
        !count_cells(work, (begin + end) / 2, end, &halves[1]))
        return false;
    *sum = (tally){work->variables + 1, (int)MINIMUM(end - begin, work->population)};
    work->variables += sum->count;
    for (int one = 0; one <= halves[0].count; one++)
        for (int other = !one; other <= halves[1].count && one + other <= sum->count; other++)
            add_clause(work, one ? -(halves[0].first + one - 1) : 0,
                       other ? -(halves[1].first + other - 1) : 0, sum->first + one + other - 1);
    return hl_add_work(work->context, (uint64_t)halves[0].count * (uint64_t)halves[1].count);
}

static hashlife_answer minimize(search *work) {
    const size_t unknowns = hl_formula_unknowns(work->formula);
    tally sum;
    if (work->population <= 1)
        return HASHLIFE_YES;
    if ((uint64_t)unknowns * work->population > LARGEST_COUNTER)
        hl_fail_memory_limit(work->context);
    if (hl_failed(work->context) || !count_cells(work, 0, unknowns, &sum))
        return HASHLIFE_UNKNOWN;
    for (size_t bound = work->population + 1;;) {
        for (; bound > work->population; bound--)
            add_clause(work, -(sum.first + (int)bound - 2), 0, 0);
        const hashlife_answer has_fewer = solve(work);
        if (has_fewer != HASHLIFE_YES || !take_answer(work))
            return has_fewer == HASHLIFE_NO ? HASHLIFE_YES : HASHLIFE_UNKNOWN;
    }
}

static void search_all(search *work, bool fewest_cells, hashlife_ancestry *ancestry) {
    if (!open_solver(work) ||
        !hl_formula_emit(work->formula, (hl_clause_sink){work->calls->add, work->solver}))
        return;
    /* Every unknown must be known to the solver, even if the rule ignores it. */
    add_clause(work, work->variables, -work->variables, 0);
    const hashlife_answer exists = solve(work);
    if (exists == HASHLIFE_YES && take_answer(work)) {
        ancestry->exists = HASHLIFE_YES;
        ancestry->orphan = HASHLIFE_NO;
        ancestry->is_minimal = fewest_cells ? minimize(work) : HASHLIFE_UNKNOWN;
    } else if (exists == HASHLIFE_NO) {
        ancestry->exists = HASHLIFE_NO;
        close_solver(work);
        if (!open_solver(work) ||
            !hl_formula_emit_box(work->formula, (hl_clause_sink){work->calls->add, work->solver}))
            return;
        const hashlife_answer can_be_made = solve(work);
        if (can_be_made)
            ancestry->orphan = can_be_made == HASHLIFE_YES ? HASHLIFE_NO : HASHLIFE_YES;
    }
}

bool hl_find_predecessor(const hl_snapshot *target, uint32_t generations, int32_t margin,
                         bool fewest_cells, const hashlife_solver *solver,
                         hashlife_ancestry *ancestry, hl_tree *found) {
    hl_context *const context = target->engine->store.context;
    hl_formula formula;
    const bool is_open = hl_formula_open(&formula, target, generations, margin);
    search work = {&formula, context, solver, NULL, hl_formula_variables(&formula), 0, found};
    *ancestry = (hashlife_ancestry){.margin = (int32_t)formula.margin};
    *found = EMPTY_TREE;
    if (is_open && formula.target.tree.root == EMPTY)
        *ancestry = (hashlife_ancestry){HASHLIFE_YES, HASHLIFE_NO,
                                        fewest_cells ? HASHLIFE_YES : HASHLIFE_UNKNOWN,
                                        ancestry->margin, HASHLIFE_OK};
    else if (is_open)
        search_all(&work, fewest_cells, ancestry);
    close_solver(&work);
    hl_formula_close(&formula);
    if (context->call.status == HASHLIFE_CANCELLED ||
        context->call.status == HASHLIFE_ERROR_MEMORY) {
        ancestry->limit = context->call.status;
        hl_clear_failure(context);
    }
    return !hl_failed(context);
}
