/* From regular inventories to a regular population. A level down, start and period double. */
#include "proof/check/tiling.h"

#include <string.h>

enum { MOST_INVENTORIES = 1 << 21 };

static size_t deciding_length(const hl_series *series) {
    return series->start + (series->order + 1) * series->period;
}

size_t hl_regular_from(hl_series *series, size_t period) {
    const size_t gap = period * series->layers;
    size_t first = series->list.ends.count - (series->order + 1) * gap;
    while (first > 0 && hl_difference_vanishes(&series->list, first - 1, gap, series->order))
        first--;
    return (first + series->layers - 1) / series->layers;
}

/* Regular at each layer up to the base times the deciding length is, by induction, regular. */
bool hl_check_series(hl_lines *file, const hl_cycle *cycle, hl_series *series) {
    series->start = hl_small_word(file, 2, 0, MOST_STEPS_LISTED);
    series->period = hl_small_word(file, 4, 1, MOST_STEPS_LISTED);
    series->layers = hl_zoom(cycle);
    return !hl_failed(file->context) &&
           hl_expect(file,
                     hl_add_steps(file->context, cycle, cycle->base * deciding_length(series),
                                  &series->list) &&
                         hl_regular_from(series, series->period) <= series->start,
                     "the counts of blocks are not shown to be regular") &&
           hl_next_line(file);
}

/* Replaces the list by the first `count` inventories one level down. */
static bool descend(world *space, const square_list *above, size_t count, hl_series *series,
                    square_list *blocks) {
    hl_cycle level = {0};
    hl_inventories below = {0};
    bool ok = count <= MOST_INVENTORIES && hl_descend(space, above, 3, &level, blocks);
    for (size_t step = 0; ok && step < count; step++)
        ok = hl_add_inventory(space->context, &level, &series->list, step / 2 * series->layers,
                              (uint32_t)step % 2, &below);
    hl_cycle_free(space->context, &level);
    hl_inventories_free(space->context, &series->list);
    series->list = below;
    series->layers = 1;
    return ok;
}

/* From inventories at TRACED_LEVEL. */
static bool count_cells(world *space, const square_list *blocks, const hl_inventories *list,
                        hl_populations *populations) {
    typedef struct trace {
        bool is_known;
        uint32_t populations[TRACE_LENGTH];
    } trace;
    hl_context *const context = space->context;
    trace *const traces = hl_allocate(context, blocks->count, sizeof *traces);
    bool ok = traces && ARRAY_RESERVE(context, populations, list->ends.count * TRACE_LENGTH);
    for (size_t step = 0, index = 0; ok && step < list->ends.count; step++) {
        int64_t *const sums = populations->items + step * TRACE_LENGTH;
        memset(sums, 0, TRACE_LENGTH * sizeof *sums);
        for (; blocks->items && index < list->ends.items[step]; index++) {
            const hl_tally counted = list->tallies.items[index];
            trace *const owned = &traces[counted.block];
            if (!owned->is_known)
                hl_plain_trace(space, blocks->items[counted.block], owned->populations);
            owned->is_known = true;
            for (size_t time = 0; time < TRACE_LENGTH; time++)
                sums[time] += counted.count * owned->populations[time];
        }
        ok = !hl_failed(context) && hl_add_work(context, index - hl_first_tally(list, step));
    }
    populations->count = ok ? list->ends.count * TRACE_LENGTH : 0;
    hl_free(context, traces);
    return ok;
}

bool hl_term_of(world *space, const hl_tiling *tiling, hl_series *series, hl_term *term) {
    square_list blocks = {0};
    bool ok = tiling->is_dyadic;
    for (uint32_t level = tiling->level + 1; ok && level > TRACED_LEVEL; level--) {
        while (series->period % 2 == 0 &&
               hl_regular_from(series, series->period / 2) <= series->start)
            series->period /= 2;
        series->start = 2 * hl_regular_from(series, series->period);
        series->period *= 2;
        ok = descend(space, blocks.count ? &blocks : &tiling->blocks, deciding_length(series),
                     series, &blocks);
    }
    const uint64_t span = tiling->is_dyadic ? TRACE_LENGTH : mpz_get_ui(tiling->span);
    if ((ok || !tiling->is_dyadic) && deciding_length(series) * span <= LONGEST_HORIZON &&
        (!ok || count_cells(space, &blocks, &series->list, &term->values)))
        term->law = (hl_law){
            .order = series->order, .period = series->period * span, .start = series->start * span};
    ARRAY_FREE(space->context, &blocks);
    return !hl_failed(space->context);
}

/* They all lie in the first step of a large enough tile. */
bool hl_list_populations(world *space, square *cells, uint64_t count, hl_populations *list) {
    hl_series series = {.layers = 1};
    square_list blocks = {0};
    uint32_t level = MAXIMUM(hl_plain_level(cells), (uint32_t)TRACED_LEVEL);
    while (count >> MINIMUM(level - 1, 63) && count <= LONGEST_HORIZON)
        level++;
    bool ok = count <= LONGEST_HORIZON && hl_add_blocks(space->context, 1, 4, &series.list);
    for (uint32_t block = 0; ok && block < FIRST_BLOCKS; block++) {
        square *parts[FIRST_BLOCKS] = {NULL};
        parts[block] = hl_plain_in_corner(space, cells, level);
        ok = ARRAY_PUSH(space->context, &blocks,
                        hl_plain_join(space, parts[1], parts[2], parts[3], parts[4]));
    }
    for (; ok && level >= TRACED_LEVEL; level--)
        ok = descend(space, &blocks, (size_t)(count >> MINIMUM(level - 2, 63)) + 1, &series,
                     &blocks);
    list->count = ok && count_cells(space, &blocks, &series.list, list) ? (size_t)count : 0;
    ARRAY_FREE(space->context, &blocks);
    hl_inventories_free(space->context, &series.list);
    return !hl_failed(space->context);
}

/* A population falls by any factor in a generation, but rises by at most nine. So where the counts
 * are regular, every residue grows as the sequence does. */
bool hl_check_regular(hl_lines *file, const hl_cycle *cycle, hl_claim *claim) {
    hl_series series = {.order = claim->is_unbounded ? (uint32_t)claim->exponent : 0};
    if (!hl_line_is(file, REGULAR_LINE))
        return !hl_failed(file->context);
    claim->is_regular = hl_expect(file,
                                  !claim->is_unbounded || claim->class == HASHLIFE_GROWTH_LINEAR ||
                                      claim->class == HASHLIFE_GROWTH_QUADRATIC,
                                  "that class cannot be regular") &&
                        hl_check_series(file, cycle, &series);
    hl_inventories_free(file->context, &series.list);
    claim->class = series.order ? claim->class : HASHLIFE_GROWTH_BOUNDED;
    claim->exponent = claim->upper_exponent = series.order;
    claim->lower_exponent = series.order ? series.order : claim->lower_exponent;
    return claim->is_regular;
}
