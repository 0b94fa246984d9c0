/* Laws for every generation.
 *
 * The *inventory* w of a level counts the blocks of each kind at generation w * 2^(level-2).
 * Inventories 2w and 2w + 1 of a level follow from inventory w of the level above. Inventories are
 * *regular* if from `start` on they are a polynomial of at most degree `order` on each residue of
 * `period`. Then order + 1 periods of them decide all later ones. */
#include "proof/check/law.h"
#include <string.h>

enum {
    /* Beyond these sizes, no law is proved. They keep every sum far within 63 bits. */
    MOST_TALLIES = 1 << 24,
    MOST_INVENTORIES = 1 << 21,
    MOST_BLOCKS = 1 << 21,
    LARGEST_COUNT_LOG = 48
};

typedef struct tally {
    uint32_t block;
    int64_t count;
} tally;

typedef struct inventories {
    ARRAY(tally) tallies;
    ARRAY(size_t) ends;
} inventories;

typedef struct deriver {
    hl_context *context;
    uint32_t order;
    size_t start, period;
    bool is_too_large;
    ARRAY(int64_t) sums; /* by block; all zero between uses */
} deriver;

static void free_inventories(hl_context *context, inventories *list) {
    ARRAY_FREE(context, &list->tallies);
    ARRAY_FREE(context, &list->ends);
}

static size_t begin_of(const inventories *list, size_t inventory) {
    return inventory ? list->ends.items[inventory - 1] : 0;
}

static bool make_room(deriver *work, size_t blocks) {
    work->is_too_large |= blocks > MOST_BLOCKS;
    while (!work->is_too_large && work->sums.count < blocks)
        if (!ARRAY_PUSH(work->context, &work->sums, 0))
            return false;
    return !work->is_too_large;
}

static bool add_first_inventory(hl_context *context, inventories *list) {
    for (uint32_t block = 1; block < FIRST_BLOCKS; block++)
        if (!ARRAY_PUSH(context, &list->tallies, ((tally){block, 1})))
            return false;
    return ARRAY_PUSH(context, &list->ends, list->tallies.count);
}

/* The analyser does not see that the arrays have been filled.
 * NOLINTBEGIN(clang-analyzer-core.NullDereference) */

/* Appends the next inventory to `below`, from that of half its number in `above`. */
static bool add_inventory(deriver *work, const hl_layer *layer, const inventories *above,
                          inventories *below) {
    const size_t parent = below->ends.count / 2;
    const uint32_t half = below->ends.count % 2;
    const size_t first = below->tallies.count;
    const size_t size = above->ends.items[parent] - begin_of(above, parent);
    if (!ARRAY_RESERVE(work->context, &below->tallies, 4 * size))
        return false;
    for (size_t index = begin_of(above, parent); index < above->ends.items[parent]; index++) {
        const tally counted = above->tallies.items[index];
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint32_t block =
                layer->blocks.items[counted.block].at[hl_plain_owned(half, corner)];
            if (block && !work->sums.items[block])
                below->tallies.items[below->tallies.count++].block = block;
            work->sums.items[block] += block ? counted.count : 0;
        }
    }
    int64_t total = 0;
    for (tally *fresh = below->tallies.items + first;
         fresh < below->tallies.items + below->tallies.count; fresh++) {
        total += fresh->count = work->sums.items[fresh->block];
        work->sums.items[fresh->block] = 0;
    }
    work->is_too_large |= total >> LARGEST_COUNT_LOG || below->tallies.count > MOST_TALLIES ||
                          below->ends.count > MOST_INVENTORIES;
    return !work->is_too_large && ARRAY_PUSH(work->context, &below->ends, below->tallies.count) &&
           hl_add_work(work->context, size / 8 + 1);
}

/* Whether the difference of order + 1 between the inventories from `first` on is zero. */
static bool difference_vanishes(deriver *work, const inventories *list, size_t first,
                                size_t period) {
    static const int64_t binomials[3][4] = {{1, -1}, {1, -2, 1}, {1, -3, 3, -1}};
    bool vanishes = true;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t term = 0; term <= work->order + 1; term++) {
            const size_t inventory = first + term * period;
            for (size_t index = begin_of(list, inventory); index < list->ends.items[inventory];
                 index++) {
                const tally counted = list->tallies.items[index];
                int64_t *const sum = &work->sums.items[counted.block];
                vanishes &= pass == 0 || *sum == 0;
                *sum = pass ? 0 : *sum + binomials[work->order][term] * counted.count;
            }
        }
    }
    return vanishes;
}

/* NOLINTEND(clang-analyzer-core.NullDereference) */

/* The least start from which the list, as far as it goes, is regular with this period. */
static size_t regular_from(deriver *work, const inventories *list, size_t period) {
    size_t start = list->ends.count - (work->order + 1) * period;
    while (start > 0 && difference_vanishes(work, list, start - 1, period))
        start--;
    return start;
}

static size_t deciding_length(const deriver *work) {
    return work->start + (work->order + 1) * work->period;
}

/* Regular up to twice the deciding length at each level of the cycle is, by induction, regular. */
static bool find_regularity(deriver *work, const inventories *lists, size_t levels) {
    const size_t half = lists->ends.count / 2;
    for (work->period = 1; (work->order + 1) * work->period < half; work->period++) {
        work->start = 1;
        for (size_t level = 0; level < levels && deciding_length(work) <= half; level++) {
            const size_t start = regular_from(work, &lists[level], work->period);
            work->start = MAXIMUM(work->start, start);
        }
        if (deciding_length(work) <= half)
            return true;
    }
    return false;
}

/* lists[k] belongs to the blocks of layer k; those below the last layer are those of the first. */
static bool grow_until_regular(deriver *work, const hl_cycle *cycle, inventories *lists) {
    const size_t levels = cycle->count;
    bool ok = add_first_inventory(work->context, &lists[0]);
    for (size_t level = 0; ok && level < levels; level++)
        ok = make_room(work, cycle->items[level].blocks.count);
    for (size_t count = 1; ok; count++) {
        size_t tallies = 0;
        for (size_t level = 0; ok && level < levels; level++) {
            inventories *const below = &lists[(level + 1) % levels];
            ok = below->ends.count == count ||
                 add_inventory(work, &cycle->items[level], &lists[level], below);
            tallies += below->tallies.count;
        }
        work->is_too_large |= tallies > MOST_TALLIES || count > MOST_INVENTORIES / 16;
        if (ok && (count & (count - 1)) == 0 && find_regularity(work, lists, levels))
            return true;
    }
    return false;
}

/* Replaces the list by the first `count` inventories one level down. */
static bool descend(deriver *work, hl_descent *walk, size_t count, inventories *list) {
    hl_layer layer = {0};
    inventories below = {0};
    bool ok = hl_descent_split(walk, OWNED_PARTS, (square_list){0}, &layer) &&
              make_room(work, layer.count_below);
    while (ok && below.ends.count < count)
        ok = add_inventory(work, &layer, list, &below);
    ARRAY_FREE(work->context, &layer.blocks);
    free_inventories(work->context, list);
    *list = below;
    return ok;
}

static int64_t difference_at(const int64_t *from, const hl_law *law) {
    const int64_t first = from[law->period] - from[0];
    return law->order < 2 ? first : from[2 * law->period] - from[law->period] - first;
}

void hl_fit_law(const int64_t *populations, size_t count, hl_law *law) {
    law->start = count - 1 - MAXIMUM(law->order, 1) * law->period;
    law->difference = law->order ? difference_at(populations + law->start, law) : 0;
    law->start++;
    while (law->start > 0 && difference_at(populations + law->start - 1, law) == law->difference)
        law->start--;
    for (uint32_t index = 0; index <= law->order; index++)
        law->first[index] = populations[law->start + index * law->period];
}

/* A law whose period divides the known one, and that holds on the deciding length, holds for ever.
 */
static void find_least_law(const deriver *work, const int64_t *populations, size_t count,
                           uint32_t order, hl_law *law) {
    for (size_t period = 1; !law->period && period <= work->period; period++) {
        hl_law fitted = {.order = order, .period = period, .start = SIZE_MAX};
        if (work->period % period == 0)
            hl_fit_law(populations, count, &fitted);
        *law = fitted.start <= work->start ? fitted : *law;
    }
}

/* From inventories at TRACED_LEVEL. */
static bool count_cells(const hl_descent *walk, const inventories *list,
                        hl_populations *populations) {
    typedef struct trace {
        bool is_known;
        uint32_t populations[TRACE_LENGTH];
    } trace;
    hl_context *const context = walk->space->context;
    trace *const traces = hl_allocate(context, walk->current.count, sizeof *traces);
    bool ok = traces && ARRAY_RESERVE(context, populations, list->ends.count * TRACE_LENGTH);
    for (size_t inventory = 0; ok && inventory < list->ends.count; inventory++) {
        int64_t *const sums = populations->items + populations->count;
        memset(sums, 0, TRACE_LENGTH * sizeof *sums);
        populations->count += TRACE_LENGTH;
        for (size_t index = begin_of(list, inventory); index < list->ends.items[inventory];
             index++) {
            const tally counted = list->tallies.items[index];
            trace *const owned = &traces[counted.block];
            if (!owned->is_known)
                hl_plain_trace(walk->space, walk->current.items[counted.block], owned->populations);
            owned->is_known = true;
            for (size_t step = 0; step < TRACE_LENGTH; step++)
                sums[step] += counted.count * owned->populations[step];
        }
        ok = !hl_failed(context) &&
             hl_add_work(context, list->ends.items[inventory] - begin_of(list, inventory));
    }
    hl_free(context, traces);
    return ok;
}

/* Given a start and period in generations. */
static void read_law(const deriver *work, hl_populations *list, hl_law *law) {
    find_least_law(work, list->items, list->count, work->order, law);
    /* Linear growth whose gain depends on the phase has a second difference of 0. */
    if (work->order != 1 || law->period || !ARRAY_RESERVE(work->context, list, work->period))
        return;
    for (size_t added = 0; added < work->period; added++, list->count++)
        list->items[list->count] = 2 * list->items[list->count - work->period] -
                                   list->items[list->count - 2 * work->period];
    find_least_law(work, list->items, list->count, 2, law);
}

/* Halves the period while it can, and moves the start back. */
static void tighten(deriver *work, const inventories *list) {
    while (work->period % 2 == 0 && regular_from(work, list, work->period / 2) <= work->start)
        work->period /= 2;
    work->start = regular_from(work, list, work->period);
}

/* Leaves the inventories of the lowest layer in `list`. */
static bool is_regular_cycle(deriver *work, const hl_cycle *cycle, inventories *list) {
    inventories *const lists = hl_allocate(work->context, cycle->count, sizeof *lists);
    if (!lists)
        return false;
    const bool is_regular = grow_until_regular(work, cycle, lists);
    *list = lists[0];
    for (size_t level = 1; level < cycle->count; level++)
        free_inventories(work->context, &lists[level]);
    hl_free(work->context, lists);
    return is_regular;
}

static bool finish(deriver *work, inventories *list) {
    free_inventories(work->context, list);
    ARRAY_FREE(work->context, &work->sums);
    return !hl_failed(work->context);
}

bool hl_test_regularity(hl_context *context, const hl_cycle *cycle, uint32_t order,
                        bool *is_regular) {
    deriver work = {.context = context, .order = order};
    inventories list = {0};
    *is_regular = is_regular_cycle(&work, cycle, &list);
    return finish(&work, &list);
}

bool hl_derive_law(hl_descent *walk, const hl_cycle *cycle, uint32_t order, hl_law *law) {
    deriver work = {.context = walk->space->context, .order = order};
    inventories list = {0};
    hl_populations populations = {0};
    bool ok = is_regular_cycle(&work, cycle, &list) && hl_descent_restart(walk);
    for (uint32_t level = walk->level; ok && level > TRACED_LEVEL; level--) {
        tighten(&work, &list);
        work.start *= 2;
        work.period *= 2;
        ok = descend(&work, walk, deciding_length(&work), &list);
    }
    work.start *= TRACE_LENGTH;
    work.period *= TRACE_LENGTH;
    if (ok && list.ends.count * TRACE_LENGTH <= LONGEST_HORIZON &&
        count_cells(walk, &list, &populations))
        read_law(&work, &populations, law);
    ARRAY_FREE(work.context, &populations);
    return finish(&work, &list);
}

bool hl_list_populations(world *space, square *cells, uint64_t count, hl_populations *populations) {
    deriver work = {.context = space->context};
    inventories list = {0};
    hl_descent walk;
    uint32_t spanning = TRACED_LEVEL;
    while (count >> (spanning - 1))
        spanning++;
    bool ok = hl_descent_open(&walk, space, hl_plain_in_corner(space, cells, spanning)) &&
              count <= LONGEST_HORIZON && add_first_inventory(work.context, &list) &&
              hl_descent_restart(&walk);
    for (uint32_t level = walk.level; ok && level > TRACED_LEVEL; level--)
        ok = descend(&work, &walk, (count >> MINIMUM(level - 3, 63)) + 1, &list);
    populations->count = ok && count_cells(&walk, &list, populations) ? count : 0;
    hl_descent_close(&walk);
    return finish(&work, &list);
}
