/* Sorting a record's cells into objects, by union and find. */
#include "analysis/objects/phases.h"

#define NO_CELL UINT32_MAX

/* The neighbourhood of a dead cell that several objects may share. */
typedef struct contact {
    uint32_t cells[9];
    bool is_odd;
} contact;

typedef struct sorter {
    const hl_phases *phases;
    hl_context *context;
    uint32_t *parents; /* by cell; an object's root is its own parent */
    ARRAY(contact) contacts;
} sorter;

static uint32_t root_of(const sorter *work, uint32_t cell) {
    while (work->parents[cell] != cell)
        cell = work->parents[cell] = work->parents[work->parents[cell]];
    return cell;
}

/* Whether they were apart. */
static bool unite(const sorter *work, uint32_t first, uint32_t second) {
    first = root_of(work, first);
    second = root_of(work, second);
    work->parents[MAXIMUM(first, second)] = MINIMUM(first, second);
    return first != second;
}

/* Follows a cell that moves in reading order, with one cursor for each of five rows around it. */
typedef struct window {
    size_t cursors[5], end;
    uint32_t at[5][5];
} window;

static window open_window(const hl_phases *phases, size_t phase) {
    const size_t begin = hl_phase_begin(phases, phase);
    return (window){.cursors = {begin, begin, begin, begin, begin},
                    .end = phases->ends.items[phase]};
}

static void move_window(window *view, const hl_cell *cells, hl_cell centre) {
    memset(view->at, 0xff, sizeof view->at);
    for (int32_t row = 0; row < 5; row++) {
        const hl_cell first = {centre.x - 2, centre.y - 2 + row, 0};
        size_t *const cursor = &view->cursors[row];
        while (*cursor < view->end && hl_compare_cells(&cells[*cursor], &first) < 0)
            ++*cursor;
        for (size_t index = *cursor;
             index < view->end && cells[index].y == first.y && cells[index].x < first.x + 5;
             index++)
            view->at[row][cells[index].x - first.x] = (uint32_t)index;
    }
}

static void unite_with_neighbours(const sorter *work, const window *view, uint32_t cell) {
    for (size_t place = 0; place < 9; place++)
        if (view->at[1 + place / 3][1 + place % 3] != NO_CELL)
            unite(work, cell, view->at[1 + place / 3][1 + place % 3]);
}

static bool holds_only(const sorter *work, const window *view, uint32_t root) {
    for (size_t place = 0; place < 25; place++) {
        const uint32_t other = view->at[place / 5][place % 5];
        if (other != NO_CELL && root_of(work, other) != root)
            return false;
    }
    return true;
}

/* Each is noted once, by its last cell. */
static bool note_contacts(sorter *work, const window *view, uint32_t cell, bool is_odd) {
    const uint32_t own = root_of(work, cell);
    if (holds_only(work, view, own))
        return true;
    for (size_t place = 0; place < 9; place++) {
        contact around = {.is_odd = is_odd};
        bool is_shared = false;
        bool is_last = view->at[1 + place / 3][1 + place % 3] == NO_CELL;
        for (size_t index = 0; is_last && index < 9; index++) {
            const uint32_t other = view->at[place / 3 + index / 3][place % 3 + index % 3];
            around.cells[index] = other;
            is_last = other == NO_CELL || other <= cell;
            is_shared |= other != NO_CELL && root_of(work, other) != own;
        }
        if (is_last && is_shared && !ARRAY_PUSH(work->context, &work->contacts, around))
            return false;
    }
    return true;
}

static bool link_phase(sorter *work, size_t phase) {
    const hl_phases *const phases = work->phases;
    const hl_cell *const cells = phases->cells.items;
    window same = open_window(phases, phase);
    window before = open_window(phases, phase - (phase > 0));
    for (size_t cell = hl_phase_begin(phases, phase); cell < phases->ends.items[phase]; cell++) {
        move_window(&before, cells, cells[cell]);
        unite_with_neighbours(work, &before, (uint32_t)cell);
        move_window(&same, cells, cells[cell]);
        unite_with_neighbours(work, &same, (uint32_t)cell);
        if (!note_contacts(work, &same, (uint32_t)cell, phase % 2) ||
            !hl_add_work(work->context, 1))
            return false;
    }
    return true;
}

/* `states` are in reading order. */
static bool gives_birth(const hl_rule *rule, bool is_odd, const uint8_t states[9]) {
    uint8_t cells[CELL_COUNT];
    uint32_t alive = 0;
    for (uint32_t input = 0; input < CELL_COUNT; input++) {
        const int32_t right = hl_neighbour_offset(input, 0);
        const int32_t down = hl_neighbour_offset(input, 1);
        cells[input] = states[4 + 3 * down + right];
        if (rule->family == FAMILY_GENERATIONS ? cells[input] == 1 : cells[input])
            alive |= hl_neighbour_bit(right, down);
    }
    return rule->family == FAMILY_DIAGRAM ? hl_rule_file_next(rule->file, cells) != 0
                                          : alive && hl_rule_stored_next(rule, is_odd, alive);
}

/* Whether one object alone would give birth there. If the birth happened, all are one already. */
static bool prevents_birth(const sorter *work, const contact *around) {
    for (size_t chosen = 0; chosen < 9; chosen++) {
        uint8_t alone[9] = {0};
        if (around->cells[chosen] == NO_CELL)
            continue;
        for (size_t index = 0; index < 9; index++) {
            const uint32_t cell = around->cells[index];
            if (cell != NO_CELL && root_of(work, cell) == root_of(work, around->cells[chosen]))
                alone[index] = (uint8_t)work->phases->cells.items[cell].state;
        }
        if (gives_birth(&work->phases->engine->rule, around->is_odd, alone))
            return true;
    }
    return false;
}

static void resolve_contacts(const sorter *work) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t number = 0; number < work->contacts.count; number++) {
            const contact *const around = &work->contacts.items[number];
            uint32_t previous = NO_CELL;
            for (size_t index = prevents_birth(work, around) ? 0 : 9; index < 9; index++) {
                if (around->cells[index] == NO_CELL)
                    continue;
                changed |= previous != NO_CELL && unite(work, previous, around->cells[index]);
                previous = around->cells[index];
            }
        }
    }
}

static void measure_object(hl_object *object) {
    const hl_phases *const phases = &object->phases;
    const uint32_t unit = hl_rule_strobes(&phases->engine->rule) ? 2 : 1;
    const size_t size = hl_phase_size(phases, 0);
    uint32_t period = unit;
    while (period < phases->ends.count &&
           (hl_phase_size(phases, period) != size ||
            !hl_same_shape(hl_phase(phases, 0), hl_phase(phases, period), size)))
        period += unit;
    *object = (hl_object){.phases = *phases, .period = period < phases->ends.count ? period : 0};
    if (object->period) {
        object->shift[0] = hl_phase(phases, period)->x - hl_phase(phases, 0)->x;
        object->shift[1] = hl_phase(phases, period)->y - hl_phase(phases, 0)->y;
    }
    object->cell_count = (int64_t)hl_phase_begin(phases, MAXIMUM(object->period, 1));
    for (int64_t cell = 0; cell < object->cell_count; cell++) {
        object->coordinate_sums[0] += phases->cells.items[cell].x;
        object->coordinate_sums[1] += phases->cells.items[cell].y;
    }
}

static size_t key_phase(const hl_phases *phases) {
    return phases->is_loop ? 0 : phases->ends.count / 2;
}

/* This ties a glider to the gun that made it, however many periods ago. */
static void close_loop(const sorter *work) {
    const size_t last = hl_phase_begin(work->phases, work->phases->ends.count - 1);
    for (size_t cell = last; cell < work->phases->cells.count; cell++)
        unite(work, (uint32_t)cell, (uint32_t)(cell - last));
}

/* `next` chains each object's cells in order. */
static bool extract_object(const sorter *work, const uint32_t *next, uint32_t cell,
                           hl_object *object) {
    const hl_phases *const phases = work->phases;
    hl_phases *const own = &object->phases;
    own->cells.count = own->ends.count = 0;
    for (size_t phase = key_phase(phases); phase < phases->ends.count; phase++) {
        for (; cell < phases->ends.items[phase]; cell = next[cell])
            if (!ARRAY_PUSH(work->context, &own->cells, phases->cells.items[cell]))
                return false;
        if (!ARRAY_PUSH(work->context, &own->ends, own->cells.count))
            return false;
    }
    if (own->ends.count)
        measure_object(object);
    return true;
}

static bool deliver_objects(const sorter *work, hl_object_callback callback, void *data) {
    const hl_phases *const phases = work->phases;
    const size_t count = phases->cells.count;
    const size_t phase = key_phase(phases);
    uint32_t *const next = hl_allocate_raw(work->context, 2 * count + 1, sizeof *next);
    if (!next)
        return false;
    uint32_t *const first = memset(next + count, 0xff, count * sizeof *next);
    for (size_t cell = count; cell-- > hl_phase_begin(phases, phase);) {
        const uint32_t root = root_of(work, (uint32_t)cell);
        next[cell] = first[root];
        first[root] = (uint32_t)cell;
    }
    hl_object object = {.phases = {.engine = phases->engine}};
    bool ok = true;
    for (uint32_t cell = (uint32_t)hl_phase_begin(phases, phase);
         ok && cell < phases->ends.items[phase]; cell++)
        if (first[root_of(work, cell)] == cell)
            ok = extract_object(work, next, cell, &object) && callback(&object, data);
    hl_phases_clear(&object.phases);
    hl_free(work->context, next);
    return ok;
}

bool hl_find_objects(const hl_phases *phases, hl_object_callback callback, void *data) {
    hl_context *const context = phases->engine->store.context;
    sorter work = {
        phases, context, hl_allocate_raw(context, phases->cells.count + 1, sizeof(uint32_t)), {0}};
    bool ok = work.parents != NULL;
    for (uint32_t cell = 0; ok && cell < phases->cells.count; cell++)
        work.parents[cell] = cell;
    for (size_t phase = 0; ok && phase < phases->ends.count; phase++)
        ok = link_phase(&work, phase);
    if (ok && phases->is_loop)
        close_loop(&work);
    if (ok)
        resolve_contacts(&work);
    ok = ok && deliver_objects(&work, callback, data);
    ARRAY_FREE(context, &work.contacts);
    hl_free(context, work.parents);
    return ok;
}
