#include "analysis/history.h"

#include "geometry/tree.h"
#include "step/unfold.h"

enum {
    /* Between two calls, the memo may keep this fraction of the memory limit... */
    MEMO_SHARE = 8,
    /* ...and this many counts, which keeps their offsets within 32 bits. */
    MOST_COUNTS = 1 << 28
};

enum { PAGE_NODES = 256 };

void hl_histories_forget(hl_histories *memo) {
    hl_context *const context = memo->engine->store.context;
    ARRAY_FREE(context, &memo->pages);
    ARRAY_FREE(context, &memo->offsets);
    ARRAY_FREE(context, &memo->counts);
    ARRAY_FREE(context, &memo->totals);
}

/* Where a node's history is in `counts`; 0 if nowhere. */
static uint32_t offset_of(const hl_histories *memo, hl_square node) {
    const size_t page =
        node / PAGE_NODES < memo->pages.count ? memo->pages.items[node / PAGE_NODES] : 0;
    return page ? memo->offsets.items[(page - 1) * PAGE_NODES + node % PAGE_NODES] : 0;
}

/* Appends a history for the caller to fill. */
static uint32_t *add_history(hl_histories *memo, hl_square node, size_t length) {
    hl_context *const context = memo->engine->store.context;
    const size_t known = memo->pages.count;
    const size_t more = node / PAGE_NODES < known ? 0 : node / PAGE_NODES + 1 - known;
    if ((memo->counts.count + length > UINT32_MAX && !hl_fail_memory_limit(context)) ||
        !ARRAY_RESERVE(context, &memo->pages, more) ||
        !ARRAY_RESERVE(context, &memo->offsets, PAGE_NODES) ||
        !ARRAY_RESERVE(context, &memo->counts, length) || !hl_add_work(context, 1 + length / 128))
        return NULL;
    memset(memo->pages.items + known, 0, more * sizeof *memo->pages.items);
    memo->pages.count += more;
    uint32_t *const page = &memo->pages.items[node / PAGE_NODES];
    if (!*page) {
        memset(memo->offsets.items + memo->offsets.count, 0,
               PAGE_NODES * sizeof *memo->offsets.items);
        memo->offsets.count += PAGE_NODES;
        *page = (uint32_t)(memo->offsets.count / PAGE_NODES);
    }
    const uint32_t offset = (uint32_t)memo->counts.count;
    memo->offsets.items[(size_t)(*page - 1) * PAGE_NODES + node % PAGE_NODES] = offset;
    memo->counts.count += length;
    return memo->counts.items + offset;
}

static bool trace_block(hl_histories *memo, hl_square node) {
    const hl_engine *const engine = memo->engine;
    const hl_span span = {BLOCK_GENERATIONS, false, add_history(memo, node, BLOCK_GENERATIONS), 0};
    const hl_quad leaves = hl_children(&engine->store, node);
    const uint32_t *block[4];
    uint32_t unused[MAXIMUM_LEAF_WORDS];
    hl_block_words(&engine->store, &leaves, block);
    if (span.populations)
        engine->settings->kernel->advance(&engine->program, block, span, unused);
    return span.populations != NULL;
}

static void add_four(uint32_t *restrict sum, const uint32_t *counts, const uint32_t offsets[4],
                     size_t length) {
    /* In pieces of a fixed size, which the compiler turns into vector additions. */
    for (size_t first = 0; first < length; first += BLOCK_GENERATIONS) {
        const uint32_t *const from = counts + first;
        for (size_t index = 0; index < BLOCK_GENERATIONS; index++)
            sum[first + index] = from[offsets[0] + index] + from[offsets[1] + index] +
                                 from[offsets[2] + index] + from[offsets[3] + index];
    }
}

/* Recurses at most LONGEST_HISTORY levels. The empty square's history is the zeros at offset 0. */
static bool find_history(hl_histories *memo, hl_square node, uint32_t level, uint32_t *offset) {
    *offset = offset_of(memo, node);
    if (*offset || node == EMPTY)
        return true;
    if (level == BLOCK_LEVEL) {
        if (!trace_block(memo, node))
            return false;
    } else {
        hl_square parts[ALL_PARTS];
        uint32_t offsets[2][4];
        if (!hl_unfold(memo->engine, node, level, parts))
            return false;
        for (uint32_t owned = 0; owned < 8; owned++)
            if (!find_history(memo, parts[hl_owned_part(owned / 4, owned % 4)], level - 1,
                              &offsets[owned / 4][owned % 4]))
                return false;
        const size_t half_length = (size_t)1 << (level - 3);
        uint32_t *const history = add_history(memo, node, 2 * half_length);
        if (!history)
            return false;
        for (size_t half = 0; half < 2; half++)
            add_four(history + half * half_length, memo->counts.items, offsets[half], half_length);
    }
    *offset = offset_of(memo, node);
    return true;
}

/* A task is a square with its neighbours to the east and south. At the last level, those four are
 * the children of one node of the grid that covers the pattern. */
static bool split_overlapping(const hl_store *store, const void *data, uint32_t level,
                              const hl_quad *task, hl_quad parts[4]) {
    if (level == *(const uint32_t *)data)
        return false;
    const hl_sixteen grid = hl_grandchildren(store, task);
    for (uint32_t part = 0; part < 4; part++)
        parts[part] = hl_quad_at(&grid, part % 2, part / 2);
    return true;
}

static bool add_occurrences(hl_histories *memo, hl_quad children, uint32_t level,
                            const mp_limb_t *times) {
    hl_store *const store = &memo->engine->store;
    const size_t width = memo->width;
    const size_t length = (size_t)1 << (level - 2);
    uint32_t offset = 0;
    hl_square result = EMPTY;
    if (!hl_store_reserve(store, 1, 0))
        return false;
    /* Solved first, the node goes through the engine in batches instead of part by part. */
    const hl_square node = hl_store_join(store, children);
    if (!hl_solve(memo->engine, node, level, &result) || !find_history(memo, node, level, &offset))
        return false;
    const uint32_t *const history = memo->counts.items + offset;
    mp_limb_t *const totals = memo->totals.items;
    for (size_t index = 0; width == 1 && index < length; index++)
        totals[index] += *times * history[index];
    for (size_t index = 0; width > 1 && index < length; index++)
        if (history[index])
            mpn_addmul_1(totals + index * width, times, (mp_size_t)width, history[index]);
    return hl_add_work(store->context, 1 + width * length / 256);
}

static bool add_up(hl_histories *memo, const hl_outline *outline, uint32_t last_level) {
    hl_context *const context = memo->engine->store.context;
    const size_t width = memo->width;
    mp_limb_t *const times =
        hl_allocate(context, outline->entries.count + 1, width * sizeof *times);
    bool ok = times != NULL;
    if (ok)
        times[width] = 1;
    for (uint32_t entry = 1; ok && entry < outline->entries.count; entry++) {
        const hl_entry *const listed = &outline->entries.items[entry];
        if (entry >= hl_outline_begin(outline, last_level)) {
            ok = add_occurrences(memo, listed->task, last_level + 1, times + entry * width);
            continue;
        }
        for (uint32_t part = 0; part < 4; part++) {
            mp_limb_t *const child = times + listed->parts.part[part] * width;
            mpn_add_n(child, child, times + entry * width, (mp_size_t)width);
        }
    }
    hl_free(context, times);
    return ok;
}

bool hl_histories_compute(hl_histories *memo, hl_tree tree, uint32_t length_log) {
    hl_store *const store = &memo->engine->store;
    hl_context *const context = store->context;
    const size_t affordable =
        context->budget.memory_limit / MEMO_SHARE / sizeof *memo->counts.items;
    if (memo->collections != store->collections ||
        memo->counts.count > MINIMUM(affordable, (size_t)MOST_COUNTS))
        hl_histories_forget(memo);
    memo->collections = store->collections;
    /* The empty rim is a square wide, so no node of the grid starts outside the root. */
    const uint32_t last_level = length_log + 1;
    const uint32_t level = MAXIMUM(tree.level, last_level + 1) + 1;
    const size_t zeros = (size_t)1 << LONGEST_HISTORY;
    memo->width = 2 * level / GMP_NUMB_BITS + 1;
    if (!hl_tree_expand(store, &tree, level) || !ARRAY_RESERVE(context, &memo->counts, zeros) ||
        !ARRAY_RESERVE(context, &memo->totals, memo->width << length_log))
        return false;
    memset(memo->counts.items, 0, zeros * sizeof *memo->counts.items);
    memo->counts.count = MAXIMUM(memo->counts.count, zeros);
    memset(memo->totals.items, 0, (memo->width << length_log) * sizeof *memo->totals.items);
    hl_outline outline;
    const bool ok = hl_outline_tasks(store, hl_quad_of(tree.root, 0, 0, 0), level,
                                     split_overlapping, &last_level, &outline) &&
                    add_up(memo, &outline, last_level);
    hl_outline_free(context, &outline);
    return ok;
}

void hl_histories_get(const hl_histories *memo, size_t generation, mpz_t population) {
    const mp_size_t width = (mp_size_t)memo->width;
    mpn_copyi(mpz_limbs_write(population, width), memo->totals.items + generation * memo->width,
              width);
    mpz_limbs_finish(population, width);
}
