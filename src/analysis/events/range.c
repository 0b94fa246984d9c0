#include "analysis/events/range.h"

#include "engine/count/mosaic.h"
#include "engine/step/unfold.h"

/* No range is this, since it is empty. */
static const hl_extent unknown = {UINT64_MAX, 0};

void hl_ranges_forget(hl_ranges *memo) {
    hl_context *const context = memo->histories->engine->store.context;
    hl_lists_free(context, &memo->nodes);
    ARRAY_FREE(context, &memo->extents);
}

static uint64_t add_product(uint64_t sum, uint64_t term, uint64_t times) {
    return __builtin_mul_overflow(term, times, &term) || __builtin_add_overflow(sum, term, &sum)
               ? UINT64_MAX
               : sum;
}

static hl_extent add_range(hl_extent sum, hl_extent term, uint64_t times) {
    return (hl_extent){add_product(sum.least, term.least, times),
                       add_product(sum.most, term.most, times)};
}

static hl_extent widen(hl_extent first, hl_extent second) {
    return (hl_extent){MINIMUM(first.least, second.least), MAXIMUM(first.most, second.most)};
}

static bool read_history(hl_ranges *memo, hl_square node, hl_clip clip, hl_extent *range) {
    const uint32_t *const history =
        hl_node_history(memo->histories, node, LONGEST_HISTORY + 2, clip);
    for (size_t time = 0; history && time < 1U << LONGEST_HISTORY; time++)
        *range = widen(*range, (hl_extent){history[time], history[time]});
    return history != NULL;
}

static bool find_range(hl_ranges *memo, hl_square node, uint32_t level, hl_clip clip,
                       hl_extent *range) {
    hl_engine *const engine = memo->histories->engine;
    hl_context *const context = engine->store.context;
    uint32_t number = 0;
    *range = (hl_extent){0};
    if (node == EMPTY || clip == CLIP_OUTSIDE)
        return true;
    if (!hl_lists_add(context, &memo->nodes, (uint32_t[]){node, clip}, 2, &number) ||
        (number == memo->extents.count && !ARRAY_PUSH(context, &memo->extents, unknown)))
        return false;
    *range = memo->extents.items[number];
    if (range->least <= range->most)
        return true;
    const bool is_low = level == LONGEST_HISTORY + 2;
    hl_square parts[ALL_PARTS];
    bool ok = hl_add_work(context, 4) && (is_low ? read_history(memo, node, clip, range)
                                                 : hl_unfold(engine, node, level, parts));
    for (uint32_t half = 0; !is_low && half < 2; half++) {
        hl_extent sum = {0};
        for (uint32_t corner = 0; ok && corner < 4; corner++) {
            hl_extent part;
            ok = find_range(memo, parts[hl_owned_part(half, corner)], level - 1,
                            hl_clip_of_part(memo->histories->window, clip, level, half, corner),
                            &part);
            sum = add_range(sum, part, 1);
        }
        *range = widen(*range, sum);
    }
    memo->extents.items[number] = ok ? *range : unknown;
    return ok;
}

typedef struct summing {
    hl_ranges *memo;
    uint32_t level;
    size_t width;
    hl_extent sum;
} summing;

static bool add_occurrences(void *data, hl_square node, hl_clip clip, const mp_limb_t *times) {
    summing *const work = data;
    hl_extent range;
    mpz_t shown;
    const mpz_srcptr count = mpz_roinit_n(shown, times, (mp_size_t)work->width);
    const bool ok = find_range(work->memo, node, work->level, clip, &range);
    /* Too few would still do for the least, but not for the most. */
    const bool fits = hl_number_fits(count, 63);
    work->sum = add_range(work->sum, range, fits ? (uint64_t)hl_number_get(count) : INT64_MAX);
    work->sum.most = fits || !range.most ? work->sum.most : UINT64_MAX;
    return ok;
}

bool hl_range_of(hl_ranges *memo, hl_tree tree, uint32_t length_log, hl_extent *range) {
    hl_engine *const engine = memo->histories->engine;
    summing work = {memo, length_log + 2, hl_mosaic_width(tree, length_log), {0}};
    if (memo->collections != engine->store.collections)
        hl_ranges_forget(memo);
    memo->collections = engine->store.collections;
    const bool ok =
        hl_visit_mosaic(engine, tree, length_log, memo->histories->window, add_occurrences, &work);
    *range = work.sum;
    return ok;
}
