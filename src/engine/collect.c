#include "engine/collect.h"

/* Of the store's allowance, the eighths that a collection fills with survivors. */
enum { KEPT_EIGHTHS = 4 };

/* Rather than resize for less than this share of growth, collect. */
enum { GROWTH_SPARE = 4 };

/* 64 items' marks. A survivor's new index is the number of marks before it. */
typedef struct mark_word {
    uint64_t bits;
    uint32_t before;
} mark_word;

/* The marks and the queue borrow the tables' memory: the tables are rebuilt afterwards anyway. */
typedef struct collector {
    hl_store *store;
    mark_word *node_marks, *leaf_marks;
    hl_square *queue; /* every marked node, in the order of marking */
    uint32_t marked_nodes, traced_nodes, marked_leaves;
} collector;

_Static_assert(sizeof(mark_word) + 64 * sizeof(hl_square) < 64 / BUCKET_LOAD * sizeof(hl_bucket),
               "marks and queue must fit in the table");

static size_t mark_words(const hl_pool *pool) {
    return pool->count / 64 + 1;
}

static mark_word *clear_marks(hl_pool *pool) {
    mark_word *const marks = memset(pool->buckets.start, 0, mark_words(pool) * sizeof *marks);
    marks[0].bits = 1;
    pool->table.bucket_count = 0;
    return marks;
}

static inline bool has_mark(const mark_word *marks, uint32_t index) {
    return marks[index / 64].bits >> index % 64 & 1;
}

/* Whether the mark is new. */
static inline bool set_mark(mark_word *marks, uint32_t index) {
    const bool fresh = !has_mark(marks, index);
    marks[index / 64].bits |= UINT64_C(1) << index % 64;
    return fresh;
}

static inline void mark(collector *work, hl_square square) {
    if (square < FIRST_LEAF) {
        work->queue[work->marked_nodes] = square;
        work->marked_nodes += set_mark(work->node_marks, square);
    } else if (square < FIRST_LITERAL) {
        work->marked_leaves += set_mark(work->leaf_marks, square - FIRST_LEAF);
    }
}

/* Marks all descendants of the marked nodes. */
static void trace(collector *work) {
    enum { AHEAD = 16 };
    const hl_node *const nodes = hl_store_nodes(work->store);
    for (; work->traced_nodes < work->marked_nodes; work->traced_nodes++) {
        if (work->traced_nodes + AHEAD < work->marked_nodes)
            __builtin_prefetch(&nodes[work->queue[work->traced_nodes + AHEAD]]);
        const hl_quad children = nodes[work->queue[work->traced_nodes]].children;
        for (uint32_t part = 0; part < 4; part++)
            mark(work, children.part[part]);
    }
}

static void mark_roots(collector *work) {
    const hl_node *const nodes = hl_store_nodes(work->store);
    for (const hl_root *root = work->store->roots; root; root = root->next) {
        if (root->square)
            mark(work, *root->square);
        for (size_t index = 0; root->stack && index < root->stack->count; index++) {
            const hl_square square = root->stack->items[index];
            mark(work, square);
            if (square < FIRST_LEAF)
                mark(work, nodes[square].result);
        }
    }
    trace(work);
}

static bool is_below(const collector *work, uint64_t bytes) {
    return hl_store_bytes(work->store, work->marked_nodes, work->marked_leaves) < bytes;
}

/* What was solved last is likeliest to be asked again: by the neighbours in space and in time. */
static void mark_recent_results(collector *work, uint64_t keep_bytes) {
    enum { STRIDE = 64 };
    const hl_node *const nodes = hl_store_nodes(work->store);
    hl_square node = work->store->nodes.count - 1;
    while (node > EMPTY && is_below(work, keep_bytes)) {
        for (uint32_t step = 0; step < STRIDE && node > EMPTY; step++, node--) {
            if (nodes[node].result < FIRST_LITERAL) {
                mark(work, node);
                mark(work, nodes[node].result);
            }
        }
        trace(work);
    }
}

static void number_survivors(const hl_pool *pool, mark_word *marks) {
    uint32_t total = 0;
    for (size_t word = 0; word < mark_words(pool); word++) {
        marks[word].before = total;
        total += (uint32_t)__builtin_popcountll(marks[word].bits);
    }
}

/* UNSOLVED for a square that did not survive. */
static inline hl_square renamed(const collector *work, hl_square square) {
    if (square >= FIRST_LITERAL)
        return square;
    const hl_square kind = square & FIRST_LEAF;
    const uint32_t index = square - kind;
    const mark_word *const marks = kind ? work->leaf_marks : work->node_marks;
    if (!has_mark(marks, index))
        return UNSOLVED;
    const uint64_t earlier = marks[index / 64].bits & ((UINT64_C(1) << index % 64) - 1);
    return kind + marks[index / 64].before + (uint32_t)__builtin_popcountll(earlier);
}

static void rename_roots(const collector *work) {
    for (const hl_root *root = work->store->roots; root; root = root->next) {
        if (root->square)
            *root->square = renamed(work, *root->square);
        for (size_t index = 0; root->stack && index < root->stack->count; index++)
            root->stack->items[index] = renamed(work, root->stack->items[index]);
    }
}

static void slide_nodes(const collector *work) {
    hl_node *const nodes = hl_store_nodes(work->store);
    uint32_t count = 0;
    for (size_t word = 0; word < mark_words(&work->store->nodes); word++) {
        for (uint64_t bits = work->node_marks[word].bits; bits; bits &= bits - 1) {
            hl_node node = nodes[word * 64 + (size_t)__builtin_ctzll(bits)];
            for (uint32_t part = 0; part < 4; part++)
                node.children.part[part] = renamed(work, node.children.part[part]);
            node.result = renamed(work, node.result);
            nodes[count++] = node;
        }
    }
    work->store->nodes.count = count;
}

static void slide_leaves(const collector *work) {
    hl_store *const store = work->store;
    uint32_t count = 0;
    for (uint32_t index = 0; index < store->leaves.count; index++)
        if (has_mark(work->leaf_marks, index))
            memmove(hl_leaf_at(store, count++), hl_leaf_at(store, index), store->leaves.item_size);
    store->leaves.count = count;
}

/* Leaves the tables to be rebuilt. */
static void compact(hl_store *store, uint64_t keep_bytes) {
    collector work = {.store = store,
                      .node_marks = clear_marks(&store->nodes),
                      .leaf_marks = clear_marks(&store->leaves)};
    work.queue = (void *)(work.node_marks + mark_words(&store->nodes));
    mark_roots(&work);
    mark_recent_results(&work, keep_bytes);
    number_survivors(&store->nodes, work.node_marks);
    number_survivors(&store->leaves, work.leaf_marks);
    rename_roots(&work);
    slide_nodes(&work);
    slide_leaves(&work);
    store->collections++;
}

void hl_collect(hl_store *store, uint64_t keep_bytes) {
    compact(store, keep_bytes);
    hl_store_rebuild_tables(store);
}

void hl_collect_everything(hl_store *store) {
    compact(store, 0);
    hl_store_trim(store);
}

static bool forgive_memory_failure(hl_context *context) {
    if (context->status != HASHLIFE_ERROR_MEMORY)
        return false;
    hl_clear_failure(context);
    return true;
}

bool hl_make_room_slowly(hl_store *store, size_t nodes, size_t leaves) {
    if (store->is_pinned)
        return hl_store_reserve(store, nodes, leaves);
    if (!store->collect_always) {
        if (hl_store_grow(store, nodes, leaves, GROWTH_SPARE))
            return true;
        forgive_memory_failure(store->context);
    }
    /* The second measure is the smaller if the system refused memory below our limit. */
    const uint64_t allowance = hl_store_allowance(store);
    const uint64_t in_use = hl_store_bytes(store, store->nodes.count, store->leaves.count);
    hl_collect(store, MINIMUM(allowance, in_use) / 8 * KEPT_EIGHTHS);
    /* Ask for some room beyond the need, or a nearly full store would collect without end. */
    return hl_store_reserve(store, nodes + store->nodes.count / LAST_SPARE,
                            leaves + store->leaves.count / LAST_SPARE);
}

bool hl_recover(hl_store *store) {
    if (store->is_pinned || !forgive_memory_failure(store->context))
        return false;
    hl_collect_everything(store);
    return true;
}
