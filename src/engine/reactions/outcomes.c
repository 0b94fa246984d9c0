#include "engine/reactions/outcomes.h"

#include <string.h>

enum {
    FIRST_WINDOW_MARGIN = 4,
    /* Any split into pieces is valid. Components this near are likely to meet again, and so stay
     * together, up to a side beyond which pieces would seldom repeat. */
    LARGEST_GAP = 8,
    LARGEST_GROUP = 28,
    /* The first word of a key tells its kind: a size, an address, or this. */
    MEETING_KEY = 0
};

void hl_outcomes_free(hl_outcomes *memo) {
    hl_context *const context = memo->records.arena.context;
    hl_records_free(&memo->records);
    for (size_t index = 0; index < LENGTH_OF(memo->traces); index++)
        ARRAY_FREE(context, &memo->traces[index].storage);
    ARRAY_FREE(context, &memo->key);
    ARRAY_FREE(context, &memo->shape_key);
    ARRAY_FREE(context, &memo->components.cells);
    ARRAY_FREE(context, &memo->components.list);
    ARRAY_FREE(context, &memo->groups);
    ARRAY_FREE(context, &memo->group_of);
    ARRAY_FREE(context, &memo->pieces);
}

/* ---- Shapes ---- */

static bool begin_shape(hl_outcomes *memo, hl_area area, hl_bitmap *cells) {
    return hl_bitmap_clear(memo->records.arena.context, &memo->shape_key, 1, area, cells);
}

static hl_shape *finish_shape(hl_outcomes *memo, const hl_bitmap *cells) {
    const hl_area area = hl_area_moved(cells->area, -cells->area.left, -cells->area.top);
    const size_t size = hl_area_words(area);
    /* No address is odd. */
    memo->shape_key.items[0] = (uint64_t)area.bottom << 32 | (uint64_t)area.right << 1 | 1;
    const hl_key key = hl_key_of(&memo->records, memo->shape_key.items, 1 + size);
    hl_shape *shape = hl_record_find(&memo->records, key);
    if (shape || !(shape = hl_record_add(&memo->records, key, sizeof *shape)))
        return shape;
    memo->has_met_chaos |= hl_area_side(area) > LARGEST_REACTION;
    const uint64_t *const rows = cells->words;
    const uint64_t bits =
        area.right == 3 && area.bottom == 3 ? rows[0] | rows[1] << 8 | rows[2] << 16 : 0;
    *shape = (hl_shape){.cells = {area, (uint64_t *)shape - size},
                        .alone = {.shape = shape},
                        .glider = bits ? hl_glider_kind_of(memo->gliders, bits) : NO_GLIDER};
    return shape;
}

hl_shape *hl_shape_of(hl_outcomes *memo, const hl_bitmap *cells) {
    hl_bitmap copy;
    if (!begin_shape(memo, cells->area, &copy))
        return NULL;
    memcpy(copy.words, cells->words, hl_area_words(cells->area) * sizeof *copy.words);
    return finish_shape(memo, &copy);
}

static void draw_component(const hl_components *found, const hl_component *component,
                           const hl_bitmap *cells) {
    for (uint32_t index = component->first; index < component->end; index++)
        hl_bitmap_flip(cells, found->cells.items[index].x, found->cells.items[index].y);
}

hl_shape *hl_shape_of_component(hl_outcomes *memo, const hl_components *found,
                                const hl_component *component) {
    hl_bitmap cells;
    if (!begin_shape(memo, component->area, &cells))
        return NULL;
    draw_component(found, component, &cells);
    return finish_shape(memo, &cells);
}

/* ---- Splitting what a reaction has become ---- */

static bool is_glider(const hl_outcomes *memo, const hl_component *component) {
    return component->end - component->first == GLIDER_CELLS &&
           hl_glider_kind_of(memo->gliders, hl_component_bits(&memo->components, component)) !=
               NO_GLIDER;
}

/* Gliders stay alone, so that they can fly. A group that takes no more has no area yet. */
static bool group_components(hl_outcomes *memo) {
    hl_context *const context = memo->records.arena.context;
    const size_t count = memo->components.list.count;
    memo->groups.count = memo->group_of.count = 0;
    if (!ARRAY_RESERVE(context, &memo->groups, count) ||
        !ARRAY_RESERVE(context, &memo->group_of, count))
        return false;
    hl_area *const groups = memo->groups.items;
    for (size_t index = 0; index < count; index++) {
        const hl_component *const component = &memo->components.list.items[index];
        const hl_area near = hl_area_widened(component->area, LARGEST_GAP + 1);
        const bool is_alone = is_glider(memo, component);
        size_t group = is_alone ? memo->groups.count : 0;
        while (group < memo->groups.count &&
               (hl_area_is_empty(hl_area_shared(groups[group], near)) ||
                hl_area_side(hl_area_joined(groups[group], component->area)) > LARGEST_GROUP))
            group++;
        if (group == memo->groups.count)
            groups[memo->groups.count++] = NO_AREA;
        if (!is_alone)
            groups[group] = hl_area_joined(groups[group], component->area);
        memo->group_of.items[index] = (uint32_t)group;
    }
    for (size_t index = 0; index < count; index++) {
        hl_area *const group = &groups[memo->group_of.items[index]];
        *group = hl_area_joined(*group, memo->components.list.items[index].area);
    }
    return true;
}

static bool add_piece(hl_outcomes *memo, const hl_bitmap *cells) {
    hl_shape *const shape = finish_shape(memo, cells);
    return shape && ARRAY_PUSH(memo->records.arena.context, &memo->pieces,
                               ((hl_piece){shape, NULL, cells->area.left, cells->area.top}));
}

static bool split_changed(hl_outcomes *memo, const hl_trace *trace) {
    const hl_bitmap last = hl_trace_at(trace, STEP_GENERATIONS);
    const hl_components *const found = &memo->components;
    if (!hl_take_components(memo->records.arena.context, &last, trace->boxes[STEP_GENERATIONS],
                            &memo->components) ||
        !group_components(memo))
        return false;
    for (size_t group = 0; group < memo->groups.count; group++) {
        hl_bitmap cells;
        if (!begin_shape(memo, memo->groups.items[group], &cells))
            return false;
        for (size_t index = group; index < found->list.count; index++)
            if (memo->group_of.items[index] == group)
                draw_component(found, &found->list.items[index], &cells);
        if (!add_piece(memo, &cells))
            return false;
    }
    return true;
}

/* A reaction that returns splits into the parts that never come near each other, so that the still
 * ones can join the background. */
static bool split_returned(hl_outcomes *memo, const hl_trace *trace, hl_area extent) {
    const hl_bitmap first = hl_trace_at(trace, 0);
    const hl_bitmap ever = hl_trace_at(trace, STEP_GENERATIONS);
    hl_components *const found = &memo->components;
    const size_t size = hl_area_words(ever.area);
    for (size_t word = 0; word < size; word++)
        for (size_t generation = 1; generation < STEP_GENERATIONS; generation++)
            ever.words[word] |= first.words[generation * size + word];
    if (!hl_take_components(memo->records.arena.context, &ever, extent, found))
        return false;
    for (size_t index = 0; index < found->list.count; index++) {
        hl_component part = {NO_AREA, found->list.items[index].first,
                             found->list.items[index].first};
        for (uint32_t next = part.first; next < found->list.items[index].end; next++) {
            const hl_cell cell = found->cells.items[next];
            if (hl_bitmap_row(&first, cell.x, cell.y) & 1) {
                found->cells.items[part.end++] = cell;
                part.area =
                    hl_area_joined(part.area, (hl_area){cell.x, cell.y, cell.x + 1, cell.y + 1});
            }
        }
        hl_bitmap cells;
        if (!begin_shape(memo, part.area, &cells))
            return false;
        draw_component(found, &part, &cells);
        if (!add_piece(memo, &cells))
            return false;
    }
    return true;
}

/* ---- Outcomes ---- */

static bool is_as_at_first(const hl_trace *trace, uint32_t generation) {
    return hl_area_equal(trace->boxes[0], trace->boxes[generation]) &&
           !memcmp(hl_trace_at(trace, 0).words, hl_trace_at(trace, generation).words,
                   hl_area_words(trace->background.area) * sizeof(uint64_t));
}

/* Leaves its pieces in the memo's list. */
static bool work_out(hl_outcomes *memo, hl_shape *shape, const hl_ground *ground, int64_t x,
                     int64_t y, hl_outcome *outcome) {
    hl_trace *const trace = &memo->traces[0];
    if (!hl_trace_begin(memo->records.arena.context, trace, &shape->cells))
        return false;
    hl_ground_scan(ground, &trace->background, x, y, true);
    hl_trace_run(trace, memo->states, STEP_GENERATIONS);
    memo->traced++;
    hl_area extent = NO_AREA;
    for (uint32_t generation = 0; generation < STEP_GENERATIONS; generation++)
        extent = hl_area_joined(extent, trace->boxes[generation]);
    *outcome = (hl_outcome){.reach = hl_area_widened(extent, 1), .shape = shape};
    memo->pieces.count = 0;
    if (is_as_at_first(trace, 1)) {
        outcome->fate = FATE_STAYS;
        return true;
    }
    if (is_as_at_first(trace, STEP_GENERATIONS)) {
        const bool ok = split_returned(memo, trace, extent);
        outcome->fate = memo->pieces.count == 1 ? FATE_RETURNS : FATE_CHANGES;
        return ok;
    }
    if (shape->glider != NO_GLIDER &&
        hl_bitmap_is_dead_in(&trace->background, hl_area_widened(extent, READ_MARGIN)))
        outcome->fate = FATE_GLIDES;
    return split_changed(memo, trace);
}

static hl_outcome *add_outcome(hl_outcomes *memo, hl_key key, const hl_outcome *found) {
    const size_t count = found->fate == FATE_UNKNOWN ? 0 : memo->pieces.count;
    hl_outcome *const outcome =
        hl_record_add(&memo->records, key, sizeof *outcome + count * sizeof(hl_piece));
    if (!outcome)
        return NULL;
    *outcome = *found;
    outcome->piece_count = (uint32_t)count;
    for (size_t index = 0; index < count; index++)
        outcome->pieces[index] = memo->pieces.items[index];
    return outcome;
}

hl_outcome *hl_find_outcome(hl_outcomes *memo, hl_shape *shape, const hl_ground *ground, int64_t x,
                            int64_t y) {
    hl_area area = hl_area_widened(shape->cells.area, FIRST_WINDOW_MARGIN);
    hl_outcome found = {.shape = NULL};
    for (const void *parent = shape;;) {
        memo->key.count = 0;
        if (!ARRAY_RESERVE(memo->records.arena.context, &memo->key, 1 + hl_area_words(area)))
            return NULL;
        memo->key.items[0] = (uintptr_t)parent;
        const bool is_open =
            !hl_ground_scan(ground, &(hl_bitmap){area, memo->key.items + 1}, x, y, true) &&
            parent == shape;
        const hl_key key = hl_key_of(&memo->records, memo->key.items, 1 + hl_area_words(area));
        hl_outcome *outcome = is_open && shape->in_the_open ? shape->in_the_open
                                                            : hl_record_find(&memo->records, key);
        if (!outcome) {
            if (!found.shape && !work_out(memo, shape, ground, x, y, &found))
                return NULL;
            found.window = area;
            const hl_area wider =
                hl_area_joined(area, hl_area_widened(found.reach, READ_MARGIN - 1));
            outcome = add_outcome(
                memo, key,
                hl_area_equal(wider, area)
                    ? &found
                    : &(hl_outcome){.window = area, .reach = wider, .fate = FATE_UNKNOWN});
        }
        shape->in_the_open = is_open ? outcome : shape->in_the_open;
        if (!outcome || outcome->fate != FATE_UNKNOWN)
            return outcome;
        parent = outcome;
        area = outcome->reach;
    }
}

const hl_trace *hl_retrace(hl_outcomes *memo, hl_outcome *outcome, uint32_t generations,
                           size_t which) {
    hl_trace *const trace = &memo->traces[which];
    const hl_bitmap window = hl_window_of(outcome);
    if (!hl_trace_begin(memo->records.arena.context, trace, &outcome->shape->cells))
        return NULL;
    hl_bitmap_flip_all(&trace->background, &window, 0, 0);
    hl_trace_run(trace, memo->states, generations);
    memo->traced++;
    return trace;
}

static hl_piece *look_up_meeting(hl_outcomes *memo, hl_outcome *first, hl_outcome *second,
                                 int32_t right, int32_t down) {
    const uint64_t words[] = {MEETING_KEY, (uintptr_t)first, (uintptr_t)second,
                              (uint64_t)(uint32_t)right << 32 | (uint32_t)down};
    const hl_key key = hl_key_of(&memo->records, words, LENGTH_OF(words));
    hl_piece *joined = hl_record_find(&memo->records, key);
    if (joined)
        return joined;
    const hl_area area = hl_area_joined(first->shape->cells.area,
                                        hl_area_moved(second->shape->cells.area, right, down));
    hl_piece found = {NULL, NULL, area.left, area.top};
    const hl_trace *const own = hl_retrace(memo, first, STEP_GENERATIONS - 1, 0);
    const hl_trace *const other = own ? hl_retrace(memo, second, STEP_GENERATIONS - 1, 1) : NULL;
    if (!other)
        return NULL;
    if (hl_traces_meet(own, other, right, down)) {
        hl_bitmap cells;
        if (!begin_shape(memo, area, &cells))
            return NULL;
        hl_bitmap_flip_all(&cells, &first->shape->cells, 0, 0);
        hl_bitmap_flip_all(&cells, &second->shape->cells, right, down);
        if (!(found.shape = finish_shape(memo, &cells)))
            return NULL;
    }
    joined = hl_record_add(&memo->records, key, sizeof *joined);
    if (joined)
        *joined = found;
    return joined;
}

hl_piece *hl_find_meeting(hl_outcomes *memo, hl_outcome *first, hl_outcome *second, int32_t right,
                          int32_t down) {
    if (first->partner != second || first->right != right || first->down != down) {
        first->joined = look_up_meeting(memo, first, second, right, down);
        first->partner = first->joined ? second : NULL;
        first->right = right;
        first->down = down;
    }
    return first->joined;
}
