/* The Hashlife recursion, in batches and on a stack of its own.
 *
 * A node is solved in two halves: advance its nine overlapping parts, join their results into four
 * parts, advance those, and join again. Nodes of one level never depend on each other, so a frame
 * takes a batch of them through these stages together and their cache misses overlap.
 *
 * A jump of n generations is one recursion. Its *remainder* at a level is n mod 2^(level-2). A node
 * that must advance by the remainder spends its first half at full speed if the remainder's top bit
 * is set, and at rest otherwise, and its second half on the remainder one level down. So the large
 * steps come first and lie on the same grid in time as those of any longer jump.
 *
 * A node's own result is always the full-speed one. Its result for a remainder belongs to a *memo*
 * node, (node, key of the remainder, KEY_MARK, KEY_MARK), which is stored and collected like any
 * other. The key is a canonical list of the remainder's bits, EMPTY for 0. */
#include "engine/step.h"

#include "engine/collect.h"
#include "engine/tree.h"

enum {
    BATCH = JOIN_BATCH / 5,
    /* Stages between two calls of the progress callback: well under a tenth of a second. */
    POLL_INTERVAL = 256
};

typedef enum pace { FULL_SPEED, REMAINDER, AT_REST } pace;

typedef enum stage { TAKE_BATCH, AFTER_FIRST_HALF, AFTER_SECOND_HALF } stage;

/* Solves the nodes (at FULL_SPEED) or memos (otherwise) in stack[begin, end), all marked SOLVING.
 * The parts of the current batch follow them, from stack[end]. */
typedef struct frame {
    uint32_t level;
    pace pace;
    stage stage;
    size_t begin, end;
    size_t batch, width; /* the current batch is stack[batch, batch + width) */
} frame;

typedef struct stepper {
    hl_engine *engine;
    hl_store *store;
    hl_jump jump;     /* from an odd generation it is 1 long, so full speed starts at even ones */
    hl_squares stack; /* starts with the remainder's key for each level */
    ARRAY(frame) frames;
    /* From here on scratch, never read before it is written. */
    hl_quad quads[JOIN_BATCH];
    hl_square joined[JOIN_BATCH];
    uint32_t leaves[LEAF_BATCH * MAXIMUM_LEAF_WORDS];
} stepper;

static pace remainder_pace(const stepper *work, uint32_t level) {
    return work->stack.items[level] == EMPTY ? AT_REST : REMAINDER;
}

/* The only place where a step allocates or collects. */
static bool prepare(stepper *work, size_t nodes, size_t leaves, size_t stack) {
    hl_context *const context = work->store->context;
    return WITH_RECOVERY(work->store, ARRAY_RESERVE(context, &work->stack, stack) &&
                                          ARRAY_RESERVE(context, &work->frames, 1)) &&
           hl_make_room(work->store, nodes, leaves);
}

/* Replaces nodes by their memos, unless the pace is full speed. */
static void name_memos(stepper *work, hl_square *parts, size_t count, uint32_t level, pace speed) {
    if (speed == FULL_SPEED)
        return;
    const hl_square key = speed == REMAINDER ? work->stack.items[level] : EMPTY;
    for (size_t done = 0; done < count; done += JOIN_BATCH) {
        const size_t width = MINIMUM(count - done, (size_t)JOIN_BATCH);
        for (size_t index = 0; index < width; index++) {
            const hl_square node = parts[done + index];
            work->quads[index] =
                node == EMPTY ? (hl_quad){0} : hl_quad_of(node, key, KEY_MARK, KEY_MARK);
        }
        hl_store_join_many(work->store, work->quads, width, parts + done);
    }
}

/* Takes the `count` nodes from stack[first] as the top of the stack, and arranges that each of them
 * has its result by the time the current frame resumes. */
static void solve_parts(stepper *work, size_t first, size_t count, uint32_t level, pace speed) {
    hl_node *const nodes = hl_store_nodes(work->store);
    hl_square *const parts = work->stack.items + first;
    hl_square *const unsolved = parts + count;
    name_memos(work, parts, count, level, speed);
    size_t candidates = 0;
    for (size_t index = 0; index < count; index++) {
        unsolved[candidates] = parts[index];
        candidates += nodes[parts[index]].result == UNSOLVED;
    }
    size_t distinct = 0;
    for (size_t index = 0; index < candidates; index++) {
        const hl_square node = unsolved[index];
        unsolved[distinct] = node;
        distinct += nodes[node].result == UNSOLVED;
        nodes[node].result = SOLVING;
    }
    const size_t begin = first + count;
    work->stack.count = begin + distinct;
    if (distinct)
        work->frames.items[work->frames.count++] =
            (frame){level, speed, TAKE_BATCH, begin, begin + distinct, begin, 0};
}

/* The children of the node that the batch's member stands for. */
static inline const hl_quad *subject(const stepper *work, const frame *current, size_t member) {
    const hl_node *const nodes = hl_store_nodes(work->store);
    const hl_quad *const children = &nodes[work->stack.items[current->batch + member]].children;
    return current->pace == FULL_SPEED ? children : &nodes[children->part[0]].children;
}

static void record_results(stepper *work, frame *current) {
    hl_node *const nodes = hl_store_nodes(work->store);
    for (size_t member = 0; member < current->width; member++)
        nodes[work->stack.items[current->batch + member]].result = work->joined[member];
    work->store->context->work += current->width;
    current->batch += current->width;
    current->stage = TAKE_BATCH;
    work->stack.count = current->end;
}

static void solve_blocks(stepper *work, frame *current) {
    const hl_engine *const engine = work->engine;
    hl_store *const store = work->store;
    hl_span span = {current->pace == FULL_SPEED ? BLOCK_GENERATIONS : 0, work->jump.from_odd, NULL};
    if (current->pace == REMAINDER)
        span.generations = (uint32_t)(mpz_get_ui(work->jump.generations) % BLOCK_GENERATIONS);
    const uint32_t *blocks[LEAF_BATCH][4];
    for (size_t member = 0; member < current->width; member++) {
        hl_block_words(store, subject(work, current, member), blocks[member]);
        for (uint32_t part = 0; part < 4; part++) {
            __builtin_prefetch(blocks[member][part]);
            __builtin_prefetch(blocks[member][part] + LEAF_SIDE / 2);
        }
    }
    for (size_t member = 0; member < current->width; member++)
        engine->kernel->advance(&engine->program, blocks[member], span,
                                work->leaves + member * store->planes * LEAF_SIDE);
    hl_store_intern_many(store, work->leaves, current->width, work->joined);
    record_results(work, current);
}

static void solve_centres(stepper *work, frame *current) {
    for (size_t member = 0; member < current->width; member++)
        work->quads[member] = hl_inner_grandchildren(work->store, subject(work, current, member));
    hl_store_join_many(work->store, work->quads, current->width, work->joined);
    record_results(work, current);
}

static void start_first_half(stepper *work, frame *current) {
    const hl_node *const nodes = hl_store_nodes(work->store);
    const size_t width = current->width;
    hl_square *const parts = work->stack.items + current->end;
    /* Each member's four corners are its children. The other five parts follow all the corners. */
    for (size_t member = 0; member < width; member++) {
        const hl_quad *const children = subject(work, current, member);
        memcpy(parts + 4 * member, children, sizeof *children);
        for (uint32_t part = 0; part < 4; part++)
            __builtin_prefetch(&nodes[children->part[part]]);
    }
    for (size_t member = 0; member < width; member++) {
        const hl_square *const corners = parts + 4 * member;
        const hl_square *const northwest = nodes[corners[NORTHWEST]].children.part;
        const hl_square *const northeast = nodes[corners[NORTHEAST]].children.part;
        const hl_square *const southwest = nodes[corners[SOUTHWEST]].children.part;
        const hl_square *const southeast = nodes[corners[SOUTHEAST]].children.part;
        hl_quad *const quads = work->quads + 5 * member;
        quads[0] = hl_quad_of(northwest[1], northeast[0], northwest[3], northeast[2]);
        quads[1] = hl_quad_of(northwest[2], northwest[3], southwest[0], southwest[1]);
        quads[2] = hl_quad_of(northwest[3], northeast[2], southwest[1], southeast[0]);
        quads[3] = hl_quad_of(northeast[2], northeast[3], southeast[0], southeast[1]);
        quads[4] = hl_quad_of(southwest[1], southeast[0], southwest[3], southeast[2]);
    }
    hl_store_join_many(work->store, work->quads, 5 * width, parts + 4 * width);
    const bool moves =
        current->pace == FULL_SPEED || mpz_tstbit(work->jump.generations, current->level - 3);
    current->stage = AFTER_FIRST_HALF;
    solve_parts(work, current->end, 9 * width, current->level - 1, moves ? FULL_SPEED : AT_REST);
}

static void start_second_half(stepper *work, frame *current) {
    const hl_node *const nodes = hl_store_nodes(work->store);
    const size_t width = current->width;
    hl_square *const parts = work->stack.items + current->end;
    for (size_t member = 0; member < width; member++) {
        const hl_square *const corners = parts + 4 * member;
        const hl_square *const others = parts + 4 * width + 5 * member;
        const hl_square north = nodes[others[0]].result;
        const hl_square west = nodes[others[1]].result;
        const hl_square centre = nodes[others[2]].result;
        const hl_square east = nodes[others[3]].result;
        const hl_square south = nodes[others[4]].result;
        hl_quad *const quads = work->quads + 4 * member;
        quads[NORTHWEST] = hl_quad_of(nodes[corners[NORTHWEST]].result, north, west, centre);
        quads[NORTHEAST] = hl_quad_of(north, nodes[corners[NORTHEAST]].result, centre, east);
        quads[SOUTHWEST] = hl_quad_of(west, centre, nodes[corners[SOUTHWEST]].result, south);
        quads[SOUTHEAST] = hl_quad_of(centre, east, south, nodes[corners[SOUTHEAST]].result);
    }
    hl_store_join_many(work->store, work->quads, 4 * width, parts);
    const uint32_t level = current->level - 1;
    current->stage = AFTER_SECOND_HALF;
    solve_parts(work, current->end, 4 * width, level,
                current->pace == FULL_SPEED ? FULL_SPEED : remainder_pace(work, level));
}

static void finish_batch(stepper *work, frame *current) {
    const hl_node *const nodes = hl_store_nodes(work->store);
    const hl_square *const parts = work->stack.items + current->end;
    for (size_t member = 0; member < current->width; member++)
        for (uint32_t part = 0; part < 4; part++)
            work->quads[member].part[part] = nodes[parts[4 * member + part]].result;
    hl_store_join_many(work->store, work->quads, current->width, work->joined);
    record_results(work, current);
}

static frame *top_frame(const stepper *work) {
    return &work->frames.items[work->frames.count - 1];
}

/* Takes the top frame through one stage. */
static bool run_stage(stepper *work) {
    frame *current = top_frame(work);
    const bool blocks = current->level == BLOCK_LEVEL;
    if (current->stage == TAKE_BATCH)
        current->width =
            MINIMUM(current->end - current->batch, (size_t)(blocks ? LEAF_BATCH : BATCH));
    /* Per member: five parts and nine memos; nine parts, and as many unsolved. */
    const size_t width = current->width;
    if (!prepare(work, blocks ? 0 : 14 * width, blocks ? width : 0, 18 * width))
        return false;
    current = top_frame(work);
    if (blocks)
        solve_blocks(work, current);
    else if (current->pace == AT_REST)
        solve_centres(work, current);
    else if (current->stage == TAKE_BATCH)
        start_first_half(work, current);
    else if (current->stage == AFTER_FIRST_HALF)
        start_second_half(work, current);
    else
        finish_batch(work, current);
    if (current->batch == current->end) {
        work->stack.count = current->begin;
        work->frames.count--;
    }
    return true;
}

/* The share of a frame's generations that pass in its first half. */
static double first_half_share(const stepper *work, const frame *current) {
    enum { PRECISION = 24 };
    const uint32_t top_bit = current->level - 3;
    if (current->pace == FULL_SPEED)
        return 0.5;
    if (!mpz_tstbit(work->jump.generations, top_bit))
        return 0;
    double total = 0;
    for (uint32_t down = 0; down < PRECISION && down <= top_bit; down++)
        total += mpz_tstbit(work->jump.generations, top_bit - down) / (double)(1U << down);
    return 1 / total;
}

static bool report_progress(const stepper *work) {
    const double negligible = 1e-9;
    double done = 0;
    double scale = 1;
    for (size_t index = 0; index < work->frames.count && scale > negligible; index++) {
        const frame *const current = &work->frames.items[index];
        scale /= (double)(current->end - current->begin);
        done += scale * (double)(current->batch - current->begin);
        if (current->stage == TAKE_BATCH)
            break;
        const double share = first_half_share(work, current);
        scale *= (double)current->width;
        done += current->stage == AFTER_SECOND_HALF ? scale * share : 0;
        scale *= current->stage == AFTER_SECOND_HALF ? 1 - share : share;
    }
    work->store->context->fraction = work->jump.start + work->jump.share * done;
    return hl_poll(work->store->context);
}

static bool run_frames(stepper *work) {
    for (uint64_t stages = 1; work->frames.count; stages++) {
        if (run_stage(work) && (stages % POLL_INTERVAL || report_progress(work)))
            continue;
        hl_node *const nodes = hl_store_nodes(work->store);
        for (; work->frames.count; work->frames.count--)
            for (size_t index = top_frame(work)->batch; index < top_frame(work)->end; index++)
                nodes[work->stack.items[index]].result = UNSOLVED;
        return false;
    }
    return true;
}

static void push_remainder_keys(stepper *work, uint32_t top_level) {
    hl_square key = work->jump.from_odd ? KEY_MARK : EMPTY;
    for (uint32_t level = 0; level <= top_level; level++) {
        if (level >= 3 && mpz_tstbit(work->jump.generations, level - 3))
            key = hl_store_join(work->store,
                                hl_quad_of(key, FIRST_LITERAL + level, KEY_MARK, KEY_MARK));
        work->stack.items[work->stack.count++] = key;
    }
}

/* Replaces the root by its result: at full speed if the jump has no length. */
static bool solve_root(stepper *work, hl_tree *tree) {
    const uint32_t level = tree->level;
    const pace speed = work->jump.generations ? REMAINDER : FULL_SPEED;
    if (!prepare(work, (size_t)level + 2, 0, (size_t)level + 3))
        return false;
    if (speed == REMAINDER)
        push_remainder_keys(work, level);
    const size_t answer = work->stack.count;
    work->stack.items[answer] = tree->root;
    solve_parts(work, answer, 1, level, speed);
    if (!run_frames(work))
        return false;
    *tree = (hl_tree){hl_store_nodes(work->store)[work->stack.items[answer]].result, level - 1};
    return true;
}

static bool solve_list(stepper *work, const hl_squares *nodes, uint32_t level) {
    if (!prepare(work, 0, 0, 2 * nodes->count + 1))
        return false;
    for (size_t index = 0; index < nodes->count; index++)
        work->stack.items[index] = nodes->items[index];
    solve_parts(work, 0, nodes->count, level, FULL_SPEED);
    return run_frames(work);
}

/* Solves the list at the tree's level if there is one, and else the tree. */
static bool run_stepper(hl_engine *engine, hl_tree *tree, const hl_squares *list, hl_jump jump) {
    hl_store *const store = &engine->store;
    stepper *work = NULL;
    if (!WITH_RECOVERY(store, (work = hl_allocate_raw(store->context, 1, sizeof *work)) != NULL))
        return false;
    memset(work, 0, offsetof(stepper, quads));
    work->engine = engine;
    work->store = store;
    work->jump = jump;
    hl_root root = {.stack = &work->stack};
    hl_store_add_root(store, &root);
    const bool ok = list ? solve_list(work, list, tree->level) : solve_root(work, tree);
    hl_store_remove_root(store, &root);
    ARRAY_FREE(store->context, &work->stack);
    ARRAY_FREE(store->context, &work->frames);
    hl_free(store->context, work);
    return ok;
}

bool hl_step_centre(hl_engine *engine, hl_tree *tree, hl_jump jump) {
    return run_stepper(engine, tree, NULL, jump) &&
           WITH_RECOVERY(&engine->store, hl_tree_shrink(&engine->store, tree));
}

bool hl_solve(hl_engine *engine, hl_square node, uint32_t level, hl_square *result) {
    hl_store *const store = &engine->store;
    hl_tree tree = {node, level};
    *result = hl_store_nodes(store)[node].result;
    if (*result != UNSOLVED)
        return true;
    store->is_pinned = true;
    const bool ok = run_stepper(engine, &tree, NULL, (hl_jump){.start = store->context->fraction});
    store->is_pinned = false;
    *result = tree.root;
    return ok;
}

bool hl_solve_all(hl_engine *engine, const hl_squares *nodes, uint32_t level) {
    hl_tree tree = {EMPTY, level};
    return run_stepper(engine, &tree, nodes, (hl_jump){.start = engine->store.context->fraction});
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
