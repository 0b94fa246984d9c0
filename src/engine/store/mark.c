#include "engine/store/mark.h"

#include "base/team.h"

enum {
    /* A smaller round is one thread's. */
    LEAST_SHARED_ROUND = 4096,
    /* Searching this many ranks takes about as long as marking one node. */
    RANKS_PER_MARK = 1024,
    BUFFERED = 512
};

typedef struct marking {
    hl_store *store;
    hl_marks marks;
    hl_square *queue; /* every marked node, in the order of marking */
    uint32_t marked_nodes, traced_nodes, marked_leaves;
    hl_range round;       /* of the queue, or of the nodes */
    const uint8_t *ranks; /* of all nodes */
    uint8_t rank;         /* of those whose results the round marks */
} marking;

_Static_assert(sizeof(hl_mark_word) + 64 * (sizeof(hl_square) + sizeof(uint8_t)) <
                   64 / BUCKET_LOAD * sizeof(hl_bucket),
               "marks, queue and ranks must fit in the table");

/* One thread's finds, not yet in the queue. */
typedef struct marker {
    marking *work;
    bool is_shared;
    uint32_t node_count, leaf_count;
    hl_square nodes[BUFFERED];
} marker;

static hl_mark_word *clear_marks(hl_pool *pool) {
    hl_mark_word *const marks = memset(pool->buckets.start, 0, hl_mark_words(pool) * sizeof *marks);
    marks[0].bits = 1;
    pool->table.bucket_count = 0;
    return marks;
}

/* Whether the mark is new. */
static inline bool set_mark(hl_mark_word *marks, uint32_t index, bool is_shared) {
    uint64_t *const bits = &marks[index / 64].bits;
    const uint64_t bit = UINT64_C(1) << index % 64;
    const bool is_new = !hl_has_mark(marks, index);
    if (is_shared)
        return is_new && !(__atomic_fetch_or(bits, bit, __ATOMIC_RELAXED) & bit);
    *bits |= bit;
    return is_new;
}

static void flush(marker *self) {
    marking *const work = self->work;
    const uint32_t place =
        __atomic_fetch_add(&work->marked_nodes, self->node_count, __ATOMIC_RELAXED);
    CHECK(place + self->node_count <= work->store->nodes.count);
    memcpy(work->queue + place, self->nodes, self->node_count * sizeof *self->nodes);
    __atomic_fetch_add(&work->marked_leaves, self->leaf_count, __ATOMIC_RELAXED);
    self->node_count = self->leaf_count = 0;
}

static inline void mark(marker *self, hl_marks marks, hl_square square) {
    if (square < FIRST_LEAF) {
        self->nodes[self->node_count] = square;
        self->node_count += set_mark(marks.nodes, square, self->is_shared);
        if (self->node_count == BUFFERED)
            flush(self);
    } else if (square < FIRST_LITERAL) {
        self->leaf_count += set_mark(marks.leaves, square - FIRST_LEAF, self->is_shared);
    }
}

static void mark_children(void *data, hl_member member) {
    enum { AHEAD = 16 };
    marking *const work = data;
    marker self = {.work = work, .is_shared = member.count > 1};
    const hl_node *const nodes = hl_store_nodes(work->store);
    const hl_square *const queue = work->queue;
    const hl_marks marks = work->marks;
    const hl_range share = hl_share_of(member, work->round.begin, work->round.end);
    for (size_t index = share.begin; index < share.end; index++) {
        if (index + AHEAD < share.end)
            __builtin_prefetch(&nodes[queue[index + AHEAD]]);
        const hl_quad children = nodes[queue[index]].children;
        for (uint32_t part = 0; part < 4; part++)
            mark(&self, marks, children.part[part]);
    }
    flush(&self);
}

static void mark_solved(void *data, hl_member member) {
    marking *const work = data;
    marker self = {.work = work, .is_shared = member.count > 1};
    const hl_node *const nodes = hl_store_nodes(work->store);
    const hl_marks marks = work->marks;
    const hl_range share = hl_share_of(member, work->round.begin, work->round.end);
    const uint8_t *const end = work->ranks + share.end;
    for (const uint8_t *next = work->ranks + share.begin;
         (next = memchr(next, work->rank, (size_t)(end - next))) != NULL; next++) {
        const hl_square node = (hl_square)(next - work->ranks);
        mark(&self, marks, node);
        mark(&self, marks, nodes[node].result);
    }
    flush(&self);
}

static void run_round(marking *work, hl_job job, hl_range round, size_t marks) {
    hl_context *const context = work->store->context;
    work->round = round;
    hl_team_run(context, hl_team_size_for(context, marks, LEAST_SHARED_ROUND), job, work);
}

/* Marks all descendants of the marked nodes, a level at a time. */
static void trace(marking *work) {
    while (work->traced_nodes < work->marked_nodes) {
        const hl_range round = {work->traced_nodes, work->marked_nodes};
        work->traced_nodes = work->marked_nodes;
        run_round(work, mark_children, round, round.end - round.begin);
    }
}

static void mark_roots(marking *work) {
    const hl_node *const nodes = hl_store_nodes(work->store);
    marker self = {.work = work};
    for (const hl_root *root = work->store->roots; root; root = root->next) {
        if (root->square)
            mark(&self, work->marks, *root->square);
        for (size_t index = 0; root->stack && index < root->stack->count; index++) {
            const hl_square square = root->stack->items[index];
            mark(&self, work->marks, square);
            if (square < FIRST_LEAF)
                mark(&self, work->marks, nodes[square].result);
        }
    }
    flush(&self);
    trace(work);
}

/* Where the last `count` nodes of the current rank below `end` begin. There must be as many. */
static size_t start_of_last(const marking *work, size_t end, size_t count) {
    while (count)
        count -= work->ranks[--end] == work->rank;
    return end;
}

/* Of the `count` nodes of the current rank, from the youngest down. */
static void mark_results(marking *work, size_t count, uint64_t keep_bytes) {
    /* A round takes so few nodes that each may bring this much with it. */
    const uint64_t generous = hl_store_bytes(work->store, 4, 2);
    size_t end = work->store->nodes.count;
    while (count) {
        const uint64_t kept = hl_store_bytes(work->store, work->marked_nodes, work->marked_leaves);
        if (kept >= keep_bytes)
            break;
        const size_t taken = (size_t)MINIMUM(count, (keep_bytes - kept) / generous + 64);
        const size_t begin = taken == count ? 0 : start_of_last(work, end, taken);
        run_round(work, mark_solved, (hl_range){begin, end},
                  taken + (end - begin) / RANKS_PER_MARK);
        trace(work);
        count -= taken;
        end = begin;
    }
}

hl_marks hl_mark(hl_store *store, uint64_t keep_bytes, hl_preference preference) {
    marking work = {.store = store,
                    .marks = {clear_marks(&store->nodes), clear_marks(&store->leaves)}};
    work.queue = (void *)(work.marks.nodes + hl_mark_words(&store->nodes));
    mark_roots(&work);
    if (keep_bytes == 0)
        return work.marks;
    uint8_t *const ranks = (uint8_t *)(work.queue + store->nodes.count);
    uint32_t counts[RANK_COUNT];
    hl_rank_results(store, preference, ranks, counts);
    work.ranks = ranks;
    for (work.rank = RANK_COUNT - 1; work.rank > NO_RANK; work.rank--)
        mark_results(&work, counts[work.rank], keep_bytes);
    return work.marks;
}
