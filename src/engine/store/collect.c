#include "engine/store/collect.h"

#include "base/team.h"
#include "engine/store/audit.h"
#include "engine/store/mark.h"

/* Of the store's allowance, the eighths that a collection fills with survivors. */
enum { KEPT_EIGHTHS = 5 };

/* Fewer nodes are renamed by one thread. */
enum { LEAST_SHARED_RENAMING = 1 << 15 };

typedef struct collector {
    hl_store *store;
    hl_marks marks;
} collector;

static void number_survivors(const hl_pool *pool, hl_mark_word *marks) {
    uint32_t total = 0;
    for (size_t word = 0; word < hl_mark_words(pool); word++) {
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
    const hl_mark_word *const marks = kind ? work->marks.leaves : work->marks.nodes;
    if (!hl_has_mark(marks, index))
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

/* Survivors crowd the young end, so the members take small pieces in turn. */
static void rename_nodes(void *data, hl_member member) {
    enum { PIECE = 16 };
    const collector work = *(const collector *)data;
    hl_node *const nodes = hl_store_nodes(work.store);
    const size_t words = hl_mark_words(&work.store->nodes);
    for (size_t word = 0; word < words; word++) {
        if (word / PIECE % member.count != member.index)
            continue;
        for (uint64_t bits = work.marks.nodes[word].bits; bits; bits &= bits - 1) {
            hl_node *const node = &nodes[word * 64 + (size_t)__builtin_ctzll(bits)];
            for (uint32_t part = 0; part < 4; part++)
                node->children.part[part] = renamed(&work, node->children.part[part]);
            node->result = renamed(&work, node->result);
        }
    }
}

static void slide_nodes(const collector *work) {
    hl_node *const nodes = hl_store_nodes(work->store);
    uint32_t count = 0;
    for (size_t word = 0; word < hl_mark_words(&work->store->nodes); word++)
        for (uint64_t bits = work->marks.nodes[word].bits; bits; bits &= bits - 1)
            nodes[count++] = nodes[word * 64 + (size_t)__builtin_ctzll(bits)];
    work->store->nodes.count = count;
}

static void slide_leaves(const collector *work) {
    hl_store *const store = work->store;
    uint32_t count = 0;
    for (uint32_t index = 0; index < store->leaves.count; index++)
        if (hl_has_mark(work->marks.leaves, index))
            memmove(hl_leaf_at(store, count++), hl_leaf_at(store, index), store->leaves.item_size);
    store->leaves.count = count;
}

/* Leaves the tables to be rebuilt. */
static void compact(hl_store *store, uint64_t keep_bytes, hl_preference preference) {
    hl_context *const context = store->context;
    CHECK(!store->is_pinned);
    collector work = {store, hl_mark(store, keep_bytes, preference)};
    number_survivors(&store->nodes, work.marks.nodes);
    number_survivors(&store->leaves, work.marks.leaves);
    rename_roots(&work);
    hl_team_run(context, hl_team_size_for(context, store->nodes.count, LEAST_SHARED_RENAMING),
                rename_nodes, &work);
    slide_nodes(&work);
    slide_leaves(&work);
    hl_free(context, store->asked_again);
    store->asked_again = NULL;
    store->survivors = 0;
    store->collections++;
    context->progress.statistics.collections++;
}

void hl_collect(hl_store *store, uint64_t keep_bytes) {
    compact(store, keep_bytes, KEEP_NEWEST);
    hl_store_rebuild_tables(store);
    CHECK(!store->collect_always || !hl_store_audit(store));
}

void hl_store_shed(hl_store *store) {
    if (store->shed)
        store->shed(store);
}

void hl_collect_everything(hl_store *store) {
    hl_store_shed(store);
    compact(store, 0, KEEP_NEWEST);
    hl_store_trim(store);
}

/* Without the memory for it, the next collection takes all nodes for new. */
static void watch_survivors(hl_store *store) {
    store->asked_again =
        hl_allocate(store->context, hl_mark_words(&store->nodes), sizeof(uint64_t));
    store->survivors = store->asked_again ? store->nodes.count : 0;
    store->is_same_step = true;
    hl_forgive_memory_failure(store->context);
}

static bool collect_for_room(hl_store *store, uint64_t keep_bytes, size_t nodes, size_t leaves) {
    compact(store, keep_bytes, KEEP_COSTLIEST);
    hl_store_rebuild_tables(store);
    CHECK(!store->collect_always || !hl_store_audit(store));
    watch_survivors(store);
    /* Ask for some room beyond the need, or a nearly full store would collect without end. */
    return hl_store_reserve(store, nodes + store->nodes.count / SPARE_SHARE,
                            leaves + store->leaves.count / SPARE_SHARE);
}

bool hl_make_room_slowly(hl_store *store, size_t nodes, size_t leaves) {
    if (store->is_pinned)
        return hl_store_reserve(store, nodes, leaves);
    if (!store->collect_always) {
        if (hl_store_grow(store, nodes, leaves))
            return true;
        hl_forgive_memory_failure(store->context);
    }
    hl_store_shed(store);
    /* The second measure is the smaller if the system refused memory below our limit. */
    const uint64_t allowance = hl_store_allowance(store);
    const uint64_t in_use = hl_store_bytes_in_use(store);
    const uint64_t keep_bytes = MINIMUM(allowance, in_use) / 8 * KEPT_EIGHTHS;
    /* One result may bring a tree of any size with it, and so take the room that was wanted. */
    return collect_for_room(store, keep_bytes, nodes, leaves) ||
           (hl_forgive_memory_failure(store->context) && collect_for_room(store, 0, nodes, leaves));
}

bool hl_recover(hl_store *store) {
    if (store->is_pinned || !hl_forgive_memory_failure(store->context))
        return false;
    hl_collect_everything(store);
    return true;
}
