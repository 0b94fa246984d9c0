#include "engine/step/stepper.h"

#include "engine/geometry/tree.h"
#include "engine/store/collect.h"

enum { SMALL_STACKS = 1 << 10 };

hl_stepper *hl_stepper_new(const hl_request *request) {
    hl_store *const store = &request->engine->store;
    hl_stepper *stepper = request->engine->spare_stepper;
    request->engine->spare_stepper = NULL;
    if (!stepper && (stepper = hl_allocate_raw(store->context, 1, sizeof *stepper)) != NULL)
        memset(stepper, 0, offsetof(hl_stepper, quads));
    if (!stepper)
        return NULL;
    stepper->reservation = NULL;
    stepper->member = 0;
    stepper->effort = 0;
    stepper->request = request;
    stepper->store = store;
    stepper->root.stack = &stepper->stack;
    hl_store_add_root(store, &stepper->root);
    return stepper;
}

static void free_memory(hl_context *context, hl_stepper *stepper) {
    ARRAY_FREE(context, &stepper->stack);
    ARRAY_FREE(context, &stepper->frames);
    hl_free(context, stepper);
}

void hl_stepper_free(hl_stepper *stepper) {
    if (!stepper)
        return;
    hl_context *const context = stepper->store->context;
    hl_stepper_abandon(stepper, 0);
    hl_stepper_account(stepper);
    hl_store_remove_root(stepper->store, &stepper->root);
    stepper->stack.count = 0;
    hl_engine *const engine = stepper->request->engine;
    hl_stepper *const other = engine->spare_stepper;
    engine->spare_stepper = stepper;
    engine->free_stepper = free_memory;
    if (other)
        free_memory(context, other);
    /* Only a small step is short enough to gain by its stacks. */
    if (stepper->stack.capacity + stepper->frames.capacity > SMALL_STACKS) {
        ARRAY_FREE(context, &stepper->stack);
        ARRAY_FREE(context, &stepper->frames);
    }
}

bool hl_stepper_prepare(hl_stepper *stepper, size_t nodes, size_t leaves, size_t stack) {
    hl_context *const context = stepper->store->context;
    return WITH_RECOVERY(stepper->store, ARRAY_RESERVE(context, &stepper->stack, stack) &&
                                             ARRAY_RESERVE(context, &stepper->frames, 1)) &&
           hl_make_room(stepper->store, nodes, leaves);
}

static void join_quads(hl_stepper *stepper, size_t count, hl_square *nodes) {
    hl_store_join_many(stepper->store, stepper->reservation, stepper->quads, count, nodes);
}

/* Replaces nodes by their memos. */
static void name_memos(hl_stepper *stepper, hl_square *parts, size_t count, hl_square key) {
    for (size_t done = 0; done < count; done += JOIN_BATCH) {
        const size_t width = MINIMUM(count - done, (size_t)JOIN_BATCH);
        for (size_t index = 0; index < width; index++) {
            const hl_square node = parts[done + index];
            stepper->quads[index] =
                node == EMPTY ? (hl_quad){0} : hl_quad_of(node, key, KEY_MARK, KEY_MARK);
        }
        join_quads(stepper, width, parts + done);
    }
}

/* Keeps in the list those that nobody had claimed, each once. */
static size_t claim(const hl_stepper *stepper, hl_square *list, size_t count) {
    hl_node *const nodes = hl_store_nodes(stepper->store);
    size_t claimed = 0;
    for (size_t index = 0; index < count; index++) {
        hl_square *const result = &nodes[list[index]].result;
        hl_square expected = UNSOLVED;
        list[claimed] = list[index];
        if (stepper->reservation) {
            claimed += __atomic_compare_exchange_n(result, &expected, SOLVING, false,
                                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED);
        } else {
            claimed += *result == UNSOLVED;
            *result = SOLVING;
        }
    }
    return claimed;
}

static void note_survivors(const hl_store *store, const hl_square *nodes, size_t count) {
    const uint32_t survivors = store->survivors;
    uint64_t *const words = store->asked_again;
    for (size_t index = 0; index < count; index++) {
        const hl_square node = nodes[index] & -(uint32_t)(nodes[index] < survivors);
        const uint64_t bit = UINT64_C(1) << node % 64;
        if (!(__atomic_load_n(&words[node / 64], __ATOMIC_RELAXED) & bit))
            __atomic_fetch_or(&words[node / 64], bit, __ATOMIC_RELAXED);
    }
}

void hl_stepper_demand(hl_stepper *stepper, size_t first, size_t count, uint32_t level,
                       hl_pace pace) {
    const hl_node *const nodes = hl_store_nodes(stepper->store);
    hl_square *const parts = stepper->stack.items + first;
    hl_square *const unsolved = parts + count;
    CHECK(first + 2 * count <= stepper->stack.capacity && ARRAY_HAS_ROOM(&stepper->frames, 1));
    if (pace != FULL_SPEED)
        name_memos(stepper, parts, count,
                   pace == REMAINDER ? stepper->request->keys.items[level] : EMPTY);
    if (stepper->store->survivors)
        note_survivors(stepper->store, parts, count);
    size_t asked = 0;
    size_t candidates = 0;
    for (size_t index = 0; index < count; index++) {
        const hl_square part = parts[index];
        unsolved[candidates] = part;
        candidates += hl_result_of(&nodes[part]) == UNSOLVED;
        asked += part != EMPTY;
    }
    stepper->statistics.nodes_asked += level >= BLOCK_LEVEL ? asked : 0;
    stepper->statistics.blocks_asked += level == BLOCK_LEVEL ? asked : 0;
    const size_t begin = first + count;
    const size_t end = begin + claim(stepper, unsolved, candidates);
    stepper->stack.count = end;
    if (end > begin)
        stepper->frames.items[stepper->frames.count++] =
            (hl_frame){level, pace, TAKE_BATCH, begin, end, end, begin, 0, 0};
}

/* Ends a stage by demanding the parts, nine or four for each member, of the half that follows. */
static void demand_half(hl_stepper *stepper, hl_frame *current) {
    const hl_request *const request = stepper->request;
    const uint32_t level = current->level - 1;
    const bool is_first = current->stage == TAKE_BATCH;
    hl_pace pace = FULL_SPEED;
    if (is_first && current->pace != FULL_SPEED && !hl_first_half_moves(request, current->level))
        pace = AT_REST;
    if (!is_first && (current->pace != FULL_SPEED || current->level == request->jump.short_level))
        pace = request->keys.items[level] == EMPTY ? AT_REST : REMAINDER;
    current->stage = is_first ? AFTER_FIRST_HALF : AFTER_SECOND_HALF;
    hl_stepper_demand(stepper, current->parts, (is_first ? 9 : 4) * current->width, level, pace);
}

void hl_stepper_record(hl_stepper *stepper, hl_frame *current) {
    hl_node *const nodes = hl_store_nodes(stepper->store);
    const hl_square *const members = stepper->stack.items + current->batch;
    const size_t width = current->width;
    for (size_t member = 0; member < width; member++) {
        CHECK(hl_result_of(&nodes[members[member]]) == SOLVING);
        CHECK(stepper->joined[member] < FIRST_LITERAL);
        hl_set_result(&nodes[members[member]], stepper->joined[member]);
    }
    if (current->level < BLOCK_LEVEL) {
        stepper->statistics.fine_solved += width;
    } else {
        stepper->statistics.nodes_solved += width;
        stepper->statistics.blocks_solved += current->level == BLOCK_LEVEL ? width : 0;
        stepper->partial_work += current->pace == FULL_SPEED ? 0 : width;
    }
    stepper->effort += width;
    float *const cost = &stepper->costs[hl_cost_index(current->level)];
    *cost += ((float)(stepper->effort - current->started) / (float)width - *cost) / 4;
    current->batch += width;
    current->stage = TAKE_BATCH;
    stepper->stack.count = current->parts;
}

static void solve_centres(hl_stepper *stepper, hl_frame *current) {
    for (size_t member = 0; member < current->width; member++)
        stepper->quads[member] =
            hl_inner_grandchildren(stepper->store, hl_subject(stepper, current, member));
    join_quads(stepper, current->width, stepper->joined);
    hl_stepper_record(stepper, current);
}

/* A member's nine parts lie together, so that each half of a frame is about one half of its area:
 * first its four children, then the five between them. */
static void start_first_half(hl_stepper *stepper, hl_frame *current) {
    const hl_node *const nodes = hl_store_nodes(stepper->store);
    const size_t width = current->width;
    hl_square *const parts = stepper->stack.items + current->parts;
    for (size_t member = 0; member < width; member++) {
        const hl_quad *const children = hl_subject(stepper, current, member);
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
        hl_quad *const quads = stepper->quads + 5 * member;
        quads[0] = hl_quad_of(northwest[1], northeast[0], northwest[3], northeast[2]);
        quads[1] = hl_quad_of(northwest[2], northwest[3], southwest[0], southwest[1]);
        quads[2] = hl_quad_of(northwest[3], northeast[2], southwest[1], southeast[0]);
        quads[3] = hl_quad_of(northeast[2], northeast[3], southeast[0], southeast[1]);
        quads[4] = hl_quad_of(southwest[1], southeast[0], southwest[3], southeast[2]);
    }
    join_quads(stepper, 5 * width, stepper->joined);
    for (size_t member = 0; member < width; member++)
        memcpy(parts + 9 * member + 4, stepper->joined + 5 * member, 5 * sizeof *parts);
    demand_half(stepper, current);
}

static void start_second_half(hl_stepper *stepper, hl_frame *current) {
    const hl_node *const nodes = hl_store_nodes(stepper->store);
    const size_t width = current->width;
    hl_square *const parts = stepper->stack.items + current->parts;
    for (size_t member = 0; member < width; member++) {
        const hl_square *const own = parts + 9 * member;
        const hl_square north = hl_result_of(&nodes[own[4]]);
        const hl_square west = hl_result_of(&nodes[own[5]]);
        const hl_square centre = hl_result_of(&nodes[own[6]]);
        const hl_square east = hl_result_of(&nodes[own[7]]);
        const hl_square south = hl_result_of(&nodes[own[8]]);
        hl_quad *const quads = stepper->quads + 4 * member;
        quads[NORTHWEST] = hl_quad_of(hl_result_of(&nodes[own[NORTHWEST]]), north, west, centre);
        quads[NORTHEAST] = hl_quad_of(north, hl_result_of(&nodes[own[NORTHEAST]]), centre, east);
        quads[SOUTHWEST] = hl_quad_of(west, centre, hl_result_of(&nodes[own[SOUTHWEST]]), south);
        quads[SOUTHEAST] = hl_quad_of(centre, east, south, hl_result_of(&nodes[own[SOUTHEAST]]));
    }
    join_quads(stepper, 4 * width, parts);
    demand_half(stepper, current);
}

static void finish_batch(hl_stepper *stepper, hl_frame *current) {
    const hl_node *const nodes = hl_store_nodes(stepper->store);
    const hl_square *const parts = stepper->stack.items + current->parts;
    const size_t width = current->width;
    for (size_t member = 0; member < width; member++)
        for (uint32_t part = 0; part < 4; part++)
            stepper->quads[member].part[part] = hl_result_of(&nodes[parts[4 * member + part]]);
    join_quads(stepper, width, stepper->joined);
    hl_stepper_record(stepper, current);
}

void hl_stepper_run_stage(hl_stepper *stepper) {
    hl_frame *const current = hl_top_frame(stepper);
    current->width = hl_next_width(stepper, current);
    if (current->stage == TAKE_BATCH)
        current->started = stepper->effort;
    const hl_recursion *const recursion = stepper->request->jump.recursion;
    if (current->level == recursion->lowest_level)
        recursion->solve_lowest(stepper, current);
    else if (current->pace == AT_REST)
        solve_centres(stepper, current);
    else if (current->stage == TAKE_BATCH)
        start_first_half(stepper, current);
    else if (current->stage == AFTER_FIRST_HALF)
        start_second_half(stepper, current);
    else
        finish_batch(stepper, current);
    if (current->batch == current->end) {
        stepper->stack.count = current->begin;
        stepper->frames.count--;
    }
}

void hl_stepper_abandon(hl_stepper *stepper, size_t kept) {
    hl_node *const nodes = hl_store_nodes(stepper->store);
    for (; stepper->frames.count > kept; stepper->frames.count--) {
        const hl_frame *const frame = hl_top_frame(stepper);
        for (size_t index = frame->batch; index < frame->end; index++)
            nodes[stepper->stack.items[index]].result = UNSOLVED;
        stepper->stack.count = frame->begin;
    }
}

void hl_stepper_account(hl_stepper *stepper) {
    hl_context *const context = stepper->store->context;
    context->progress.work += stepper->statistics.nodes_solved;
    context->progress.statistics.nodes_asked += stepper->statistics.nodes_asked;
    context->progress.statistics.nodes_solved += stepper->statistics.nodes_solved;
    context->progress.statistics.blocks_asked += stepper->statistics.blocks_asked;
    context->progress.statistics.blocks_solved += stepper->statistics.blocks_solved;
    context->progress.statistics.fine_solved += stepper->statistics.fine_solved;
    context->progress.partial_work += stepper->partial_work;
    stepper->partial_work = 0;
    stepper->statistics = (hashlife_statistics){0};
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

/* How far the frames above a level have come, as a share of the whole, of which the frames below
 * then stand for `scale`. */
static double share_done(const hl_stepper *stepper, uint32_t above, double *scale) {
    const double negligible = 1e-6;
    double done = 0;
    for (size_t index = 0; index<stepper->frames.count && * scale> done * negligible; index++) {
        const hl_frame *const current = &stepper->frames.items[index];
        if (current->level <= above)
            break;
        *scale /= (double)(current->end - current->begin);
        done += *scale * (double)(current->batch - current->begin);
        if (current->stage == TAKE_BATCH)
            break;
        const double share = first_half_share(stepper->request->jump.generations, current);
        *scale *= (double)current->width;
        done += current->stage == AFTER_SECOND_HALF ? *scale * share : 0;
        *scale *= current->stage == AFTER_SECOND_HALF ? 1 - share : share;
    }
    return done;
}

double hl_share_done(const hl_stepper *first, const hl_stepper *stepper) {
    double scale = 1;
    if (!stepper->frames.count)
        return 1;
    const double before = share_done(first, stepper->frames.items[0].level, &scale);
    return before + share_done(stepper, 0, &scale);
}

bool hl_stepper_report(hl_stepper *stepper, double done) {
    const hl_jump *const jump = &stepper->request->jump;
    hl_stepper_account(stepper);
    stepper->store->context->progress.fraction = jump->start + jump->share * done;
    return hl_poll(stepper->store->context);
}
