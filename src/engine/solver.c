#include "engine/solver.h"

#include "engine/collect.h"
#include "engine/tree.h"

hl_solver *hl_solver_new(const hl_errand *errand) {
    hl_store *const store = &errand->engine->store;
    hl_solver *solver = errand->engine->spare_solver;
    errand->engine->spare_solver = NULL;
    if (!solver)
        solver = hl_allocate_raw(store->context, 1, sizeof *solver);
    if (!solver)
        return NULL;
    memset(solver, 0, offsetof(hl_solver, quads));
    solver->errand = errand;
    solver->store = store;
    solver->root.stack = &solver->stack;
    hl_store_add_root(store, &solver->root);
    return solver;
}

void hl_solver_free(hl_solver *solver) {
    if (!solver)
        return;
    hl_context *const context = solver->store->context;
    hl_solver_abandon(solver, 0);
    hl_solver_account(solver);
    hl_store_remove_root(solver->store, &solver->root);
    ARRAY_FREE(context, &solver->stack);
    ARRAY_FREE(context, &solver->frames);
    hl_engine *const engine = solver->errand->engine;
    hl_free(context, engine->spare_solver);
    engine->spare_solver = solver;
}

bool hl_solver_prepare(hl_solver *solver, size_t nodes, size_t leaves, size_t stack) {
    hl_context *const context = solver->store->context;
    return WITH_RECOVERY(solver->store, ARRAY_RESERVE(context, &solver->stack, stack) &&
                                            ARRAY_RESERVE(context, &solver->frames, 1)) &&
           hl_make_room(solver->store, nodes, leaves);
}

static void join_quads(hl_solver *solver, size_t count, hl_square *nodes) {
    hl_store_join_many(solver->store, solver->supply, solver->quads, count, nodes);
}

/* Replaces nodes by their memos. */
static void name_memos(hl_solver *solver, hl_square *parts, size_t count, hl_square key) {
    for (size_t done = 0; done < count; done += JOIN_BATCH) {
        const size_t width = MINIMUM(count - done, (size_t)JOIN_BATCH);
        for (size_t index = 0; index < width; index++) {
            const hl_square node = parts[done + index];
            solver->quads[index] =
                node == EMPTY ? (hl_quad){0} : hl_quad_of(node, key, KEY_MARK, KEY_MARK);
        }
        join_quads(solver, width, parts + done);
    }
}

/* Keeps in the list those that nobody had claimed, each once. */
static size_t claim(const hl_solver *solver, hl_square *list, size_t count) {
    hl_node *const nodes = hl_store_nodes(solver->store);
    size_t claimed = 0;
    for (size_t index = 0; index < count; index++) {
        hl_square *const result = &nodes[list[index]].result;
        hl_square expected = UNSOLVED;
        list[claimed] = list[index];
        if (solver->supply) {
            claimed += __atomic_compare_exchange_n(result, &expected, SOLVING, false,
                                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED);
        } else {
            claimed += *result == UNSOLVED;
            *result = SOLVING;
        }
    }
    return claimed;
}

static void note_veterans(const hl_store *store, const hl_square *nodes, size_t count) {
    const uint32_t veterans = store->veterans;
    uint64_t *const words = store->asked_again;
    for (size_t index = 0; index < count; index++) {
        const hl_square node = nodes[index] & -(uint32_t)(nodes[index] < veterans);
        const uint64_t bit = UINT64_C(1) << node % 64;
        if (!(__atomic_load_n(&words[node / 64], __ATOMIC_RELAXED) & bit))
            __atomic_fetch_or(&words[node / 64], bit, __ATOMIC_RELAXED);
    }
}

void hl_solver_demand(hl_solver *solver, size_t first, size_t count, uint32_t level, hl_pace pace) {
    const hl_node *const nodes = hl_store_nodes(solver->store);
    hl_square *const parts = solver->stack.items + first;
    hl_square *const unsolved = parts + count;
    if (pace != FULL_SPEED)
        name_memos(solver, parts, count,
                   pace == REMAINDER ? solver->errand->keys.items[level] : EMPTY);
    if (solver->store->veterans)
        note_veterans(solver->store, parts, count);
    size_t asked = 0;
    size_t candidates = 0;
    for (size_t index = 0; index < count; index++) {
        const hl_square part = parts[index];
        unsolved[candidates] = part;
        candidates += hl_result_of(&nodes[part]) == UNSOLVED;
        asked += part != EMPTY;
    }
    solver->tally.nodes_asked += asked;
    solver->tally.blocks_asked += level == BLOCK_LEVEL ? asked : 0;
    const size_t begin = first + count;
    const size_t end = begin + claim(solver, unsolved, candidates);
    solver->stack.count = end;
    if (end > begin)
        solver->frames.items[solver->frames.count++] =
            (hl_frame){level, pace, TAKE_BATCH, begin, end, end, begin, 0, 0};
}

/* The children of the node that the batch's member stands for. */
static inline const hl_quad *subject(const hl_solver *solver, const hl_frame *current,
                                     size_t member) {
    const hl_node *const nodes = hl_store_nodes(solver->store);
    const hl_quad *const children = &nodes[solver->stack.items[current->batch + member]].children;
    return current->pace == FULL_SPEED ? children : &nodes[children->part[0]].children;
}

static void record_results(hl_solver *solver, hl_frame *current) {
    hl_node *const nodes = hl_store_nodes(solver->store);
    const hl_square *const members = solver->stack.items + current->batch;
    const size_t width = current->width;
    for (size_t member = 0; member < width; member++)
        hl_set_result(&nodes[members[member]], solver->joined[member]);
    solver->tally.nodes_solved += width;
    solver->partial_work += current->pace == FULL_SPEED ? 0 : width;
    solver->effort += width;
    float *const cost = &solver->costs[hl_cost_index(current->level)];
    *cost += ((float)(solver->effort - current->started) / (float)width - *cost) / 4;
    current->batch += width;
    current->stage = TAKE_BATCH;
    solver->stack.count = current->parts;
}

static void solve_blocks(hl_solver *solver, hl_frame *current) {
    const hl_engine *const engine = solver->errand->engine;
    const hl_jump *const jump = &solver->errand->jump;
    hl_store *const store = solver->store;
    hl_span span = {current->pace == FULL_SPEED ? BLOCK_GENERATIONS : 0, jump->from_odd, NULL};
    if (current->pace == REMAINDER)
        span.generations = (uint32_t)(mpz_get_ui(jump->generations) % BLOCK_GENERATIONS);
    hl_block blocks[LEAF_BATCH];
    for (size_t member = 0; member < current->width; member++) {
        hl_block_words(store, subject(solver, current, member), blocks[member].leaves);
        for (uint32_t part = 0; part < 4; part++) {
            __builtin_prefetch(blocks[member].leaves[part]);
            __builtin_prefetch(blocks[member].leaves[part] + LEAF_SIDE / 2);
        }
    }
    engine->kernel->advance_many(&engine->program, blocks, current->width, span, solver->leaves);
    hl_store_intern_many(store, solver->supply, solver->leaves, current->width, solver->joined);
    solver->tally.blocks_solved += current->width;
    solver->effort += current->width * hl_block_effort(&engine->program);
    record_results(solver, current);
}

static void solve_centres(hl_solver *solver, hl_frame *current) {
    for (size_t member = 0; member < current->width; member++)
        solver->quads[member] =
            hl_inner_grandchildren(solver->store, subject(solver, current, member));
    join_quads(solver, current->width, solver->joined);
    record_results(solver, current);
}

/* A member's nine parts lie together, so that each half of a frame is about one half of its area:
 * first its four children, then the five between them. */
static void start_first_half(hl_solver *solver, hl_frame *current) {
    const hl_node *const nodes = hl_store_nodes(solver->store);
    const size_t width = current->width;
    hl_square *const parts = solver->stack.items + current->parts;
    for (size_t member = 0; member < width; member++) {
        const hl_quad *const children = subject(solver, current, member);
        memcpy(parts + 9 * member, children, sizeof *children);
        for (uint32_t part = 0; part < 4; part++)
            __builtin_prefetch(&nodes[children->part[part]]);
    }
    for (size_t member = 0; member < width; member++) {
        const hl_square *const corners = parts + 9 * member;
        const hl_square *const northwest = nodes[corners[NORTHWEST]].children.part;
        const hl_square *const northeast = nodes[corners[NORTHEAST]].children.part;
        const hl_square *const southwest = nodes[corners[SOUTHWEST]].children.part;
        const hl_square *const southeast = nodes[corners[SOUTHEAST]].children.part;
        hl_quad *const quads = solver->quads + 5 * member;
        quads[0] = hl_quad_of(northwest[1], northeast[0], northwest[3], northeast[2]);
        quads[1] = hl_quad_of(northwest[2], northwest[3], southwest[0], southwest[1]);
        quads[2] = hl_quad_of(northwest[3], northeast[2], southwest[1], southeast[0]);
        quads[3] = hl_quad_of(northeast[2], northeast[3], southeast[0], southeast[1]);
        quads[4] = hl_quad_of(southwest[1], southeast[0], southwest[3], southeast[2]);
    }
    join_quads(solver, 5 * width, solver->joined);
    for (size_t member = 0; member < width; member++)
        memcpy(parts + 9 * member + 4, solver->joined + 5 * member, 5 * sizeof *parts);
    const bool moves = current->pace == FULL_SPEED ||
                       mpz_tstbit(solver->errand->jump.generations, current->level - 3);
    current->stage = AFTER_FIRST_HALF;
    hl_solver_demand(solver, current->parts, 9 * width, current->level - 1,
                     moves ? FULL_SPEED : AT_REST);
}

static void start_second_half(hl_solver *solver, hl_frame *current) {
    const hl_node *const nodes = hl_store_nodes(solver->store);
    const size_t width = current->width;
    hl_square *const parts = solver->stack.items + current->parts;
    for (size_t member = 0; member < width; member++) {
        const hl_square *const own = parts + 9 * member;
        const hl_square north = hl_result_of(&nodes[own[4]]);
        const hl_square west = hl_result_of(&nodes[own[5]]);
        const hl_square centre = hl_result_of(&nodes[own[6]]);
        const hl_square east = hl_result_of(&nodes[own[7]]);
        const hl_square south = hl_result_of(&nodes[own[8]]);
        hl_quad *const quads = solver->quads + 4 * member;
        quads[NORTHWEST] = hl_quad_of(hl_result_of(&nodes[own[NORTHWEST]]), north, west, centre);
        quads[NORTHEAST] = hl_quad_of(north, hl_result_of(&nodes[own[NORTHEAST]]), centre, east);
        quads[SOUTHWEST] = hl_quad_of(west, centre, hl_result_of(&nodes[own[SOUTHWEST]]), south);
        quads[SOUTHEAST] = hl_quad_of(centre, east, south, hl_result_of(&nodes[own[SOUTHEAST]]));
    }
    join_quads(solver, 4 * width, parts);
    const uint32_t level = current->level - 1;
    hl_pace pace = FULL_SPEED;
    if (current->pace != FULL_SPEED)
        pace = solver->errand->keys.items[level] == EMPTY ? AT_REST : REMAINDER;
    current->stage = AFTER_SECOND_HALF;
    hl_solver_demand(solver, current->parts, 4 * width, level, pace);
}

static void finish_batch(hl_solver *solver, hl_frame *current) {
    const hl_node *const nodes = hl_store_nodes(solver->store);
    const hl_square *const parts = solver->stack.items + current->parts;
    const size_t width = current->width;
    for (size_t member = 0; member < width; member++)
        for (uint32_t part = 0; part < 4; part++)
            solver->quads[member].part[part] = hl_result_of(&nodes[parts[4 * member + part]]);
    join_quads(solver, width, solver->joined);
    record_results(solver, current);
}

void hl_solver_run_stage(hl_solver *solver) {
    hl_frame *const current = hl_top_frame(solver);
    current->width = hl_next_width(current);
    if (current->stage == TAKE_BATCH)
        current->started = solver->effort;
    if (current->level == BLOCK_LEVEL)
        solve_blocks(solver, current);
    else if (current->pace == AT_REST)
        solve_centres(solver, current);
    else if (current->stage == TAKE_BATCH)
        start_first_half(solver, current);
    else if (current->stage == AFTER_FIRST_HALF)
        start_second_half(solver, current);
    else
        finish_batch(solver, current);
    if (current->batch == current->end) {
        solver->stack.count = current->begin;
        solver->frames.count--;
    }
}

void hl_solver_abandon(hl_solver *solver, size_t kept) {
    hl_node *const nodes = hl_store_nodes(solver->store);
    for (; solver->frames.count > kept; solver->frames.count--) {
        const hl_frame *const frame = hl_top_frame(solver);
        for (size_t index = frame->batch; index < frame->end; index++)
            nodes[solver->stack.items[index]].result = UNSOLVED;
        solver->stack.count = frame->begin;
    }
}

void hl_solver_account(hl_solver *solver) {
    hl_context *const context = solver->store->context;
    context->work += solver->tally.nodes_solved;
    context->tally.nodes_asked += solver->tally.nodes_asked;
    context->tally.nodes_solved += solver->tally.nodes_solved;
    context->tally.blocks_asked += solver->tally.blocks_asked;
    context->tally.blocks_solved += solver->tally.blocks_solved;
    context->partial_work += solver->partial_work;
    solver->partial_work = 0;
    solver->tally = (hashlife_statistics){0};
}

/* The share of a frame's generations that pass in its first half. */
static double first_half_share(mpz_srcptr generations, const hl_frame *current) {
    enum { PRECISION = 24 };
    const uint32_t top_bit = current->level - 3;
    if (current->pace == FULL_SPEED)
        return 0.5;
    if (!mpz_tstbit(generations, top_bit))
        return 0;
    double total = 0;
    for (uint32_t down = 0; down < PRECISION && down <= top_bit; down++)
        total += mpz_tstbit(generations, top_bit - down) / (double)(1U << down);
    return 1 / total;
}

bool hl_solver_report(hl_solver *solver) {
    const hl_jump *const jump = &solver->errand->jump;
    const double negligible = 1e-6;
    double done = 0;
    double scale = 1;
    for (size_t index = 0; index < solver->frames.count && scale > done * negligible; index++) {
        const hl_frame *const current = &solver->frames.items[index];
        scale /= (double)(current->end - current->begin);
        done += scale * (double)(current->batch - current->begin);
        if (current->stage == TAKE_BATCH)
            break;
        const double share = first_half_share(jump->generations, current);
        scale *= (double)current->width;
        done += current->stage == AFTER_SECOND_HALF ? scale * share : 0;
        scale *= current->stage == AFTER_SECOND_HALF ? 1 - share : share;
    }
    hl_solver_account(solver);
    solver->store->context->fraction = jump->start + jump->share * done;
    return hl_poll(solver->store->context);
}
