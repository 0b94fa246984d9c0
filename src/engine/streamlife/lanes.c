/* A node's *survey* is a memo node whose result is its traffic: for each diagonal along which it is
 * rigid, the bands that cover every lane that a live cell ever enters, counted from its corner;
 * then its directions. A node that is not rigid has the empty node for its traffic. */
#include "engine/streamlife/lanes.h"

#include "engine/geometry/tree.h"
#include "engine/streamlife/bands.h"

/* A larger node has lanes beyond LANE_BIAS, and does not count as rigid. */
enum { HIGHEST_RIGID_LEVEL = 27 };

typedef struct traffic {
    hl_square bands[2];
    uint32_t directions;
} traffic;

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

static bool is_rigid_along(uint32_t directions, uint32_t diagonal) {
    return directions >> 2 * diagonal & 3;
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
static uint32_t survey_block(const hl_engine *engine, hl_square node, hl_bands lists[2]) {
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
                        hl_bands_add(&lists[diagonal], (hl_band){lane, lane});
                }
            }
        }
        engine->settings->kernel->step_life_rows(start.at, 1);
    }
    return directions;
}

static bool may_go_on(const hl_surveyor *work) {
    return work->effort < work->effort_limit && hl_has_room_for_stage(work->store, work->team_size);
}

static void name_surveys(const hl_surveyor *work, const hl_square *nodes, size_t count,
                         hl_square *surveys) {
    hl_quad quads[9];
    for (size_t index = 0; index < count; index++)
        quads[index] =
            nodes[index] ? hl_quad_of(nodes[index], EMPTY, SURVEY_MARK, KEY_MARK) : (hl_quad){0};
    hl_store_join_many(work->store, work->reservation, quads, count, surveys);
}

/* Until a survey is done, all directions are possible. */
static traffic traffic_of(const hl_store *store, hl_square survey) {
    const hl_square found = hl_result_of(&hl_store_nodes(store)[survey]);
    if (survey == EMPTY || found == UNSOLVED)
        return (traffic){.directions = ALL_DIRECTIONS};
    const hl_quad own = hl_children(store, found);
    return (traffic){{own.part[0], own.part[1]}, own.part[2] & ALL_DIRECTIONS};
}

static uint32_t common_directions(const hl_store *store, const hl_square *surveys, size_t count) {
    uint32_t directions = ALL_DIRECTIONS;
    for (size_t index = 0; index < count; index++)
        directions &= traffic_of(store, surveys[index]).directions;
    return directions;
}

static bool complete_survey(hl_surveyor *work, hl_square survey, uint32_t level);

/* The nine overlapping parts cover the node, all but its own margin. */
static bool survey_parts(hl_surveyor *work, hl_square node, uint32_t level, uint32_t *directions,
                         hl_bands lists[2]) {
    hl_store *const store = work->store;
    hl_quad quads[5];
    hl_square between[5];
    hl_square parts[9];
    hl_square surveys[9];
    /* What is known of the children often settles it. */
    const hl_quad children = hl_children(store, node);
    name_surveys(work, children.part, 4, surveys);
    *directions = common_directions(store, surveys, 4);
    if (!*directions)
        return true;
    hl_list_between(store, node, quads);
    hl_store_join_many(store, work->reservation, quads, 5, between);
    hl_arrange_nine(store, node, between, parts);
    name_surveys(work, parts, 9, surveys);
    *directions = common_directions(store, surveys, 9);
    for (uint32_t index = 0; index < 9 && *directions; index++) {
        if (!complete_survey(work, surveys[index], level - 1))
            return false;
        *directions &= traffic_of(store, surveys[index]).directions;
    }
    for (uint32_t diagonal = 0; diagonal < 2; diagonal++)
        for (uint32_t index = 0; is_rigid_along(*directions, diagonal) && index < 9; index++)
            hl_bands_add_stored(&lists[diagonal], store,
                                traffic_of(store, surveys[index]).bands[diagonal],
                                lane_of(diagonal, (int32_t)(index % 3 << (level - 2)),
                                        (int32_t)(index / 3 << (level - 2))));
    return true;
}

/* Two threads may do the same survey, and then find the same. */
static bool complete_survey(hl_surveyor *work, hl_square survey, uint32_t level) {
    hl_store *const store = work->store;
    hl_node *const memo = &hl_store_nodes(store)[survey];
    if (hl_result_of(memo) != UNSOLVED)
        return true;
    hl_bands lists[2];
    uint32_t directions = 0;
    lists[0].count = lists[1].count = 0;
    if (level == BLOCK_LEVEL)
        directions = survey_block(work->engine, memo->children.part[0], lists);
    else if (level <= HIGHEST_RIGID_LEVEL &&
             !(may_go_on(work) &&
               survey_parts(work, memo->children.part[0], level, &directions, lists)))
        return false;
    if (!hl_has_room_for_stage(store, work->team_size))
        return false;
    hl_square found = EMPTY;
    if (directions) {
        const hl_quad own = hl_quad_of(hl_bands_store(store, work->reservation, &lists[0]),
                                       hl_bands_store(store, work->reservation, &lists[1]),
                                       FIRST_TRAFFIC_MARK + directions, KEY_MARK);
        hl_store_join_many(store, work->reservation, &own, 1, &found);
    }
    hl_set_result(memo, found);
    work->effort += 2;
    return true;
}

static bool find_traffic(hl_surveyor *work, hl_square node, uint32_t level, traffic *found) {
    hl_square survey = EMPTY;
    if (!may_go_on(work))
        return false;
    name_surveys(work, &node, 1, &survey);
    if (!complete_survey(work, survey, level))
        return false;
    *found = traffic_of(work->store, survey);
    return true;
}

bool hl_test_passing(hl_surveyor *work, hl_pair *pair, uint32_t level, bool *passes) {
    traffic rest;
    traffic northward;
    *passes = false;
    if (!find_traffic(work, pair->rest, level, &rest))
        return false;
    if (pair->northward == EMPTY && (rest.directions & NORTHWARD)) {
        *pair = (hl_pair){EMPTY, pair->rest};
        return *passes = true;
    }
    if (!(rest.directions & SOUTHWARD))
        return true;
    if (!find_traffic(work, pair->northward, level, &northward))
        return false;
    for (uint32_t diagonal = 0; diagonal < 2; diagonal++)
        *passes |=
            (rest.directions >> (2 * diagonal + 1) & northward.directions >> 2 * diagonal & 1) &&
            hl_bands_keep_apart(work->store, rest.bands[diagonal], northward.bands[diagonal]);
    return true;
}

static hl_square descendant(const hl_store *store, hl_square node, uint32_t depth, uint32_t x,
                            uint32_t y) {
    while (depth-- > 0)
        node = hl_children(store, node).part[(y >> depth & 1) * 2 + (x >> depth & 1)];
    return node;
}

/* Four by four leaves, which lie half a leaf beyond those from (left, top). */
static void cut_leaves(const hl_surveyor *work, hl_square node, uint32_t left, uint32_t top,
                       hl_square *grid) {
    uint32_t words[LEAF_BATCH * LEAF_SIDE];
    const uint32_t *sources[5][5];
    for (uint32_t index = 0; index < 25; index++)
        sources[index / 5][index % 5] = hl_leaf_words(
            work->store, descendant(work->store, node, 3, left + index % 5, top + index / 5));
    for (size_t index = 0; index < 16; index++) {
        const uint32_t *const *const north = &sources[index / 4][index % 4];
        const uint32_t *const *const south = &sources[index / 4 + 1][index % 4];
        hl_leaf_window((const uint32_t *const[]){north[0], north[1], south[0], south[1]}, 1,
                       LEAF_SIDE / 2, LEAF_SIDE / 2, words + index * LEAF_SIDE);
    }
    hl_store_intern_many(work->store, work->reservation, words, 16, grid);
}

/* In the time of its result, a rigid node moves by a sixteenth of its side. If that is a whole leaf
 * or more, the result is just other squares of the same node. */
bool hl_advance_rigid(hl_surveyor *work, hl_square *node, uint32_t level) {
    enum { DEPTH = 4, SIDE = 8 };
    hl_store *const store = work->store;
    hl_node *const own = &hl_store_nodes(store)[*node];
    traffic found;
    if (hl_result_of(own) != UNSOLVED) {
        *node = hl_result_of(own);
        return true;
    }
    if (!find_traffic(work, *node, level, &found) || !may_go_on(work))
        return false;
    const uint32_t direction = (uint32_t)__builtin_ctz(found.directions);
    const uint32_t left = is_eastward(direction) ? 3 : 5;
    const uint32_t top = direction % 2 ? 3 : 5;
    const bool is_small = level < LEAF_LEVEL + DEPTH;
    hl_square grid[SIDE * SIDE];
    if (is_small)
        cut_leaves(work, *node, left / 2, top / 2, grid);
    for (uint32_t index = 0; !is_small && index < SIDE * SIDE; index++)
        grid[index] = descendant(store, *node, DEPTH, left + index % SIDE, top + index / SIDE);
    for (size_t side = is_small ? SIDE / 4 : SIDE / 2; side; side /= 2) {
        hl_quad quads[SIDE * SIDE / 4];
        for (size_t index = 0; index < side * side; index++) {
            const hl_square *const north = grid + index / side * 4 * side + index % side * 2;
            quads[index] = hl_quad_of(north[0], north[1], north[2 * side], north[2 * side + 1]);
        }
        hl_store_join_many(store, work->reservation, quads, side * side, grid);
    }
    hl_set_result(own, *node = grid[0]);
    work->effort += 2;
    return true;
}
