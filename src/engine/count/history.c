#include "engine/count/history.h"

#include "engine/count/mosaic.h"
#include "engine/step/unfold.h"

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
    hl_lists_free(context, &memo->clipped);
    ARRAY_FREE(context, &memo->clipped_offsets);
    ARRAY_FREE(context, &memo->counts);
    ARRAY_FREE(context, &memo->totals);
}

/* Where `counts` has a node's history, or 0, is noted here until the next call. NULL on failure. */
static uint32_t *offset_of(hl_histories *memo, hl_square node) {
    hl_context *const context = memo->engine->store.context;
    const size_t known = memo->pages.count;
    if (node / PAGE_NODES >= known) {
        const size_t more = node / PAGE_NODES + 1 - known;
        if (!ARRAY_RESERVE(context, &memo->pages, more))
            return NULL;
        memset(memo->pages.items + known, 0, more * sizeof *memo->pages.items);
        memo->pages.count += more;
    }
    uint32_t *const page = &memo->pages.items[node / PAGE_NODES];
    if (!*page) {
        if (!ARRAY_RESERVE(context, &memo->offsets, PAGE_NODES))
            return NULL;
        memset(memo->offsets.items + memo->offsets.count, 0,
               PAGE_NODES * sizeof *memo->offsets.items);
        memo->offsets.count += PAGE_NODES;
        *page = (uint32_t)(memo->offsets.count / PAGE_NODES);
    }
    return &memo->offsets.items[(size_t)(*page - 1) * PAGE_NODES + node % PAGE_NODES];
}

static uint32_t *clipped_offset_of(hl_histories *memo, hl_square node, hl_clip clip) {
    hl_context *const context = memo->engine->store.context;
    uint32_t number = 0;
    if (clip == CLIP_INSIDE)
        return offset_of(memo, node);
    return hl_lists_add(context, &memo->clipped, (uint32_t[]){node, clip}, 2, &number) &&
                   (number < memo->clipped_offsets.count ||
                    ARRAY_PUSH(context, &memo->clipped_offsets, 0))
               ? &memo->clipped_offsets.items[number]
               : NULL;
}

/* Appends a history for the caller to fill. */
static uint32_t *add_history(hl_histories *memo, hl_square node, hl_clip clip, size_t length) {
    hl_context *const context = memo->engine->store.context;
    uint32_t *const offset = clipped_offset_of(memo, node, clip);
    if (!offset || (memo->counts.count + length > UINT32_MAX && !hl_fail_memory_limit(context)) ||
        !ARRAY_RESERVE(context, &memo->counts, length) || !hl_add_work(context, 1 + length / 128))
        return NULL;
    *offset = (uint32_t)memo->counts.count;
    memo->counts.count += length;
    return memo->counts.items + *offset;
}

static void trace_block(const hl_histories *memo, hl_square node, hl_clip clip, uint32_t *history) {
    const hl_engine *const engine = memo->engine;
    const hl_kernel *const kernel = engine->settings->kernel;
    const hl_quad leaves = hl_children(&engine->store, node);
    const uint32_t *block[4];
    uint32_t centre[MAXIMUM_LEAF_WORDS];
    hl_block_words(&engine->store, &leaves, block);
    if (clip == CLIP_INSIDE) {
        kernel->advance(&engine->program, block, (hl_span){BLOCK_GENERATIONS, false, history, 0},
                        centre);
        return;
    }
    hl_leaf_window(block, engine->store.planes, LEAF_SIDE / 2, LEAF_SIDE / 2, centre);
    for (uint32_t time = 0; time < BLOCK_GENERATIONS; time++) {
        if (time)
            kernel->advance(&engine->program, block, (hl_span){.generations = time}, centre);
        history[time] =
            hl_count_clipped(memo->window, clip, centre, engine->program.counted_planes);
    }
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
static bool find_history(hl_histories *memo, hl_square node, uint32_t level, hl_clip clip,
                         uint32_t *offset) {
    *offset = 0;
    if (node == EMPTY || clip == CLIP_OUTSIDE)
        return true;
    const uint32_t *const known = clipped_offset_of(memo, node, clip);
    *offset = known ? *known : 0;
    if (!known || *offset)
        return known != NULL;
    hl_square parts[ALL_PARTS];
    uint32_t offsets[2][4];
    if (level > BLOCK_LEVEL && !hl_unfold(memo->engine, node, level, parts))
        return false;
    for (uint32_t owned = 0; level > BLOCK_LEVEL && owned < 8; owned++)
        if (!find_history(memo, parts[hl_owned_part(owned / 4, owned % 4)], level - 1,
                          hl_clip_of_part(memo->window, clip, level, owned / 4, owned % 4),
                          &offsets[owned / 4][owned % 4]))
            return false;
    const size_t half_length = (size_t)1 << (level - 3);
    uint32_t *const history = add_history(memo, node, clip, 2 * half_length);
    if (!history)
        return false;
    if (level == BLOCK_LEVEL)
        trace_block(memo, node, clip, history);
    for (size_t half = 0; level > BLOCK_LEVEL && half < 2; half++)
        add_four(history + half * half_length, memo->counts.items, offsets[half], half_length);
    *offset = (uint32_t)(history - memo->counts.items);
    return true;
}

/* Starts afresh if the memo is void or too large. */
static bool prepare(hl_histories *memo) {
    const hl_store *const store = &memo->engine->store;
    const size_t zeros = (size_t)1 << LONGEST_HISTORY;
    const size_t affordable =
        store->context->budget.memory_limit / MEMO_SHARE / sizeof *memo->counts.items;
    if (memo->collections != store->collections ||
        memo->counts.count > MINIMUM(affordable, (size_t)MOST_COUNTS))
        hl_histories_forget(memo);
    memo->collections = store->collections;
    if (memo->counts.count)
        return true;
    if (!ARRAY_RESERVE(store->context, &memo->counts, zeros))
        return false;
    memset(memo->counts.items, 0, zeros * sizeof *memo->counts.items);
    memo->counts.count = zeros;
    return true;
}

const uint32_t *hl_node_history(hl_histories *memo, hl_square node, uint32_t level, hl_clip clip) {
    uint32_t offset = 0;
    return prepare(memo) && find_history(memo, node, level, clip, &offset)
               ? memo->counts.items + offset
               : NULL;
}

typedef struct summing {
    hl_histories *memo;
    uint32_t length_log;
} summing;

static bool add_occurrences(void *data, hl_square node, hl_clip clip, const mp_limb_t *times) {
    const summing *const work = data;
    hl_histories *const memo = work->memo;
    const size_t width = memo->width;
    const size_t length = (size_t)1 << work->length_log;
    uint32_t offset = 0;
    if (!find_history(memo, node, work->length_log + 2, clip, &offset))
        return false;
    const uint32_t *const history = memo->counts.items + offset;
    mp_limb_t *const totals = memo->totals.items;
    for (size_t index = 0; width == 1 && index < length; index++)
        totals[index] += *times * history[index];
    for (size_t index = 0; width > 1 && index < length; index++)
        if (history[index])
            mpn_addmul_1(totals + index * width, times, (mp_size_t)width, history[index]);
    return hl_add_work(memo->engine->store.context, 1 + width * length / 256);
}

bool hl_histories_compute(hl_histories *memo, hl_tree tree, uint32_t length_log) {
    memo->width = hl_mosaic_width(tree, length_log);
    if (!prepare(memo) ||
        !ARRAY_RESERVE(memo->engine->store.context, &memo->totals, memo->width << length_log))
        return false;
    memset(memo->totals.items, 0, (memo->width << length_log) * sizeof *memo->totals.items);
    return hl_visit_mosaic(memo->engine, tree, length_log, memo->window, add_occurrences,
                           &(summing){memo, length_log});
}

void hl_histories_get(const hl_histories *memo, size_t generation, mpz_t population) {
    const mp_size_t width = (mp_size_t)memo->width;
    mpn_copyi(mpz_limbs_write(population, width), memo->totals.items + generation * memo->width,
              width);
    mpz_limbs_finish(population, width);
}
