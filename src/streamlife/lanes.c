#include "streamlife/lanes.h"

#include "geometry/tree.h"
#include "step/step.h"

enum {
    /* The cells of one neighbourhood lie at most this many lanes apart. */
    REACH = 4,
    /* Beyond this many, the closest bands are merged. */
    MOST_BANDS = 16,
    /* Lanes fit in 32 bits. A larger node does not count as rigid. */
    HIGHEST_RIGID_LEVEL = 29
};

typedef struct band_list {
    hl_band at[MOST_BANDS + 1];
    uint32_t count;
} band_list;

typedef struct rows {
    uint64_t at[BLOCK_SIDE];
} rows;

static void add_block(const hl_store *store, hl_square node, rows *restrict cells) {
    const hl_quad leaves = hl_children(store, node);
    for (size_t half = 0; node != EMPTY && half < 2; half++) {
        const uint32_t *const west = hl_leaf_words(store, leaves.part[2 * half]);
        const uint32_t *const east = hl_leaf_words(store, leaves.part[2 * half + 1]);
        for (size_t y = 0; y < LEAF_SIDE; y++)
            cells->at[half * LEAF_SIDE + y] |= west[y] | (uint64_t)east[y] << LEAF_SIDE;
    }
}

static void merge_with_next(band_list *list, uint32_t index) {
    hl_band *const band = &list->at[index];
    band->high = MAXIMUM(band->high, band[1].high);
    list->count--;
    memmove(band + 1, band + 2, (list->count - index - 1) * sizeof *band);
}

static int64_t gap_after(const band_list *list, uint32_t index) {
    return (int64_t)list->at[index + 1].low - list->at[index].high;
}

/* Nothing could pass through a gap of twice the reach, so it is closed. */
static void add_band(band_list *list, hl_band band) {
    uint32_t place = list->count++;
    for (; place > 0 && list->at[place - 1].low > band.low; place--)
        list->at[place] = list->at[place - 1];
    list->at[place] = band;
    for (uint32_t index = place - (place > 0); index <= place && index + 1 < list->count;) {
        if (gap_after(list, index) <= INT64_C(2) * REACH)
            merge_with_next(list, index);
        else
            index++;
    }
    if (list->count <= MOST_BANDS)
        return;
    uint32_t closest = 0;
    for (uint32_t index = 1; index + 1 < list->count; index++)
        closest = gap_after(list, index) < gap_after(list, closest) ? index : closest;
    merge_with_next(list, closest);
}

static bool is_rigid_along(uint32_t directions, uint32_t diagonal) {
    return directions >> 2 * diagonal & 3;
}

static const hl_band *bands_of(const hl_traffic_memo *memo, hl_traffic traffic, uint32_t diagonal) {
    return memo->bands.items + traffic.first_band + (diagonal ? traffic.band_counts[0] : 0);
}

static int32_t lane_of(uint32_t diagonal, int32_t x, int32_t y) {
    return diagonal ? x + y : x - y;
}

static inline uint64_t inner_columns(uint32_t margin) {
    return UINT64_MAX >> 2 * margin << margin;
}

static bool is_eastward(uint32_t direction) {
    return direction % 2 != direction / 2;
}

/* Row y of the cells, once they have moved one step in a direction. */
static inline uint64_t moved_row(const rows *cells, uint32_t y, bool southward, bool eastward) {
    const uint64_t row = cells->at[southward ? y - 1 : y + 1];
    return eastward ? row << 1 : row >> 1;
}

/* Returns the directions. */
static uint32_t survey_block(const hl_engine *engine, hl_square node, band_list lists[2]) {
    uint32_t directions = 0;
    rows start = {{0}};
    add_block(&engine->store, node, &start);
    rows cells = start;
    engine->settings->kernel->step_life_rows(cells.at, GLIDER_PERIOD);
    for (uint32_t direction = 0; direction < 4; direction++) {
        const bool southward = direction % 2;
        const bool eastward = is_eastward(direction);
        uint64_t changes = 0;
        for (uint32_t y = GLIDER_PERIOD; y < BLOCK_SIDE - GLIDER_PERIOD; y++)
            changes |= cells.at[y] ^ moved_row(&start, y, southward, eastward);
        directions |= (uint32_t) !(changes & inner_columns(GLIDER_PERIOD)) << direction;
    }
    for (uint32_t phase = 0; directions && phase < GLIDER_PERIOD; phase++) {
        for (uint32_t y = phase; y < BLOCK_SIDE - phase; y++) {
            for (uint64_t row = start.at[y] & inner_columns(phase); row; row &= row - 1) {
                for (uint32_t diagonal = 0; diagonal < 2; diagonal++) {
                    const int32_t lane = lane_of(diagonal, __builtin_ctzll(row), (int32_t)y);
                    if (is_rigid_along(directions, diagonal))
                        add_band(&lists[diagonal], (hl_band){lane, lane});
                }
            }
        }
        engine->settings->kernel->step_life_rows(start.at, 1);
    }
    return directions;
}

static uint32_t possible_directions(const hl_traffic_memo *memo, hl_square node) {
    const hl_traffic *const all = memo->nodes.start;
    return node < memo->nodes.size / sizeof *all && all[node].is_known ? all[node].directions
                                                                       : ALL_DIRECTIONS;
}

/* The nine overlapping parts cover the node, all but its own margin. */
static bool survey_parts(hl_engine *engine, hl_traffic_memo *memo, hl_square node, uint32_t level,
                         uint32_t *directions, band_list lists[2]) {
    hl_store *const store = &engine->store;
    hl_quad quads[5];
    hl_square between[5];
    hl_square parts[9];
    hl_traffic found[9] = {0};
    /* What is known already often settles it, and the children need no look-up. */
    *directions = ALL_DIRECTIONS;
    for (uint32_t part = 0; part < 4; part++)
        *directions &= possible_directions(memo, hl_children(store, node).part[part]);
    if (!*directions)
        return true;
    if (!hl_store_reserve(store, 5, 0))
        return false;
    hl_list_between(store, node, quads);
    hl_store_join_many(store, NULL, quads, 5, between);
    hl_arrange_nine(store, node, between, parts);
    for (uint32_t index = 0; index < 9; index++)
        *directions &= possible_directions(memo, parts[index]);
    for (uint32_t index = 0; index < 9 && *directions; index++) {
        if (!hl_find_traffic(engine, memo, parts[index], level - 1, &found[index]))
            return false;
        *directions &= found[index].directions;
    }
    for (uint32_t diagonal = 0; diagonal < 2; diagonal++) {
        for (uint32_t index = 0; is_rigid_along(*directions, diagonal) && index < 9; index++) {
            const int32_t offset = lane_of(diagonal, (int32_t)(index % 3 << (level - 2)),
                                           (int32_t)(index / 3 << (level - 2)));
            for (uint32_t band = 0; band < found[index].band_counts[diagonal]; band++) {
                const hl_band own = bands_of(memo, found[index], diagonal)[band];
                add_band(&lists[diagonal], (hl_band){own.low + offset, own.high + offset});
            }
        }
    }
    return true;
}

void hl_traffic_memo_clear(hl_context *context, hl_traffic_memo *memo) {
    hl_region_resize(context, &memo->nodes, 0);
    ARRAY_FREE(context, &memo->bands);
}

static bool survey(hl_engine *engine, hl_traffic_memo *memo, hl_square node, uint32_t level) {
    hl_context *const context = engine->store.context;
    band_list lists[2];
    lists[0].count = lists[1].count = 0;
    uint32_t directions = 0;
    if (level == BLOCK_LEVEL)
        directions = survey_block(engine, node, lists);
    else if (level <= HIGHEST_RIGID_LEVEL &&
             !survey_parts(engine, memo, node, level, &directions, lists))
        return false;
    if (memo->bands.count > INT32_MAX)
        return hl_fail_memory_limit(context);
    if (!ARRAY_RESERVE(context, &memo->bands, 2 * (size_t)MOST_BANDS))
        return false;
    hl_traffic *const traffic = (hl_traffic *)memo->nodes.start + node;
    *traffic = (hl_traffic){(uint32_t)memo->bands.count, {0, 0}, (uint8_t)directions, true};
    for (uint32_t diagonal = 0; diagonal < 2; diagonal++)
        for (uint32_t band = 0;
             is_rigid_along(directions, diagonal) && band < lists[diagonal].count; band++) {
            memo->bands.items[memo->bands.count++] = lists[diagonal].at[band];
            traffic->band_counts[diagonal]++;
        }
    return hl_add_work(context, 1);
}

bool hl_find_traffic(hl_engine *engine, hl_traffic_memo *memo, hl_square node, uint32_t level,
                     hl_traffic *traffic) {
    const hl_store *const store = &engine->store;
    *traffic = (hl_traffic){.directions = ALL_DIRECTIONS};
    if (node == EMPTY)
        return true;
    if (node >= memo->nodes.size / sizeof *traffic &&
        !hl_region_resize(store->context, &memo->nodes, store->nodes.capacity * sizeof *traffic))
        return false;
    if (!((const hl_traffic *)memo->nodes.start)[node].is_known &&
        !survey(engine, memo, node, level))
        return false;
    *traffic = ((const hl_traffic *)memo->nodes.start)[node];
    return true;
}

static bool keep_apart(const hl_traffic_memo *memo, hl_traffic first, hl_traffic second,
                       uint32_t diagonal) {
    for (uint32_t own = 0, other = 0;
         own < first.band_counts[diagonal] && other < second.band_counts[diagonal];) {
        const hl_band mine = bands_of(memo, first, diagonal)[own];
        const hl_band theirs = bands_of(memo, second, diagonal)[other];
        if (mine.high + REACH < theirs.low)
            own++;
        else if (theirs.high + REACH < mine.low)
            other++;
        else
            return false;
    }
    return true;
}

bool hl_traffic_passes(const hl_traffic_memo *memo, hl_traffic first, hl_traffic second) {
    for (uint32_t diagonal = 0; diagonal < 2; diagonal++)
        if ((first.directions >> (2 * diagonal + 1) & second.directions >> 2 * diagonal & 1) &&
            keep_apart(memo, first, second, diagonal))
            return true;
    return false;
}

/* In the time of its result, a rigid node moves by a sixteenth of its side. If that is a whole leaf
 * or more, the result is just other squares of the same node. */
bool hl_advance_rigid(hl_engine *engine, const hl_traffic_memo *memo, hl_square *node,
                      uint32_t level) {
    enum { DEPTH = 4, SIDE = 8 };
    hl_store *const store = &engine->store;
    if (level < LEAF_LEVEL + DEPTH || hl_store_nodes(store)[*node].result != UNSOLVED)
        return hl_solve(engine, *node, level, node);
    if (!hl_store_reserve(store, SIDE * SIDE / 2, 0))
        return false;
    const uint32_t direction = (uint32_t)__builtin_ctz(possible_directions(memo, *node));
    const uint32_t left = is_eastward(direction) ? 3 : 5;
    const uint32_t top = direction % 2 ? 3 : 5;
    hl_square grid[SIDE * SIDE];
    for (uint32_t index = 0; index < SIDE * SIDE; index++) {
        const uint32_t x = left + index % SIDE;
        const uint32_t y = top + index / SIDE;
        grid[index] = *node;
        for (uint32_t bit = DEPTH; bit-- > 0;)
            grid[index] = hl_children(store, grid[index]).part[(y >> bit & 1) * 2 + (x >> bit & 1)];
    }
    for (size_t side = SIDE / 2; side; side /= 2) {
        hl_quad quads[SIDE * SIDE / 4];
        for (size_t index = 0; index < side * side; index++) {
            const hl_square *const north = grid + index / side * 4 * side + index % side * 2;
            quads[index] = hl_quad_of(north[0], north[1], north[2 * side], north[2 * side + 1]);
        }
        hl_store_join_many(store, NULL, quads, side * side, grid);
    }
    *node = hl_store_nodes(store)[*node].result = grid[0];
    return hl_add_work(store->context, 1);
}
