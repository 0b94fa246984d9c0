/* Sorting a film's cells into objects, by union and find. */
#include "identify/film.h"

#define NO_CELL UINT32_MAX

/* The neighbourhood of a dead cell that several objects may share. */
typedef struct contact {
    uint32_t cells[9];
    bool is_odd;
} contact;

typedef struct sorter {
    const hl_film *film;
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

static window open_window(const hl_film *film, size_t frame) {
    const size_t begin = hl_frame_begin(film, frame);
    return (window){.cursors = {begin, begin, begin, begin, begin}, .end = film->ends.items[frame]};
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

static bool link_frame(sorter *work, size_t frame) {
    const hl_film *const film = work->film;
    const hl_cell *const cells = film->cells.items;
    window same = open_window(film, frame);
    window before = open_window(film, frame - (frame > 0));
    for (size_t cell = hl_frame_begin(film, frame); cell < film->ends.items[frame]; cell++) {
        move_window(&before, cells, cells[cell]);
        unite_with_neighbours(work, &before, (uint32_t)cell);
        move_window(&same, cells, cells[cell]);
        unite_with_neighbours(work, &same, (uint32_t)cell);
        if (!note_contacts(work, &same, (uint32_t)cell, frame % 2) ||
            !hl_add_work(work->context, 1))
            return false;
    }
    return true;
}

/* Whether one object alone would give birth there. If the birth happened, all are one already. */
static bool prevents_birth(const sorter *work, const contact *around) {
    const hl_rule *const rule = &work->film->engine->rule;
    for (size_t chosen = 0; chosen < 9; chosen++) {
        uint32_t alone = 0;
        for (size_t index = 0; around->cells[chosen] != NO_CELL && index < 9; index++) {
            const uint32_t cell = around->cells[index];
            if (cell != NO_CELL && root_of(work, cell) == root_of(work, around->cells[chosen]) &&
                (rule->family != FAMILY_GENERATIONS || work->film->cells.items[cell].state == 1))
                alone |= 1U << (8 - index);
        }
        if (alone && hl_rule_stored_next(rule, around->is_odd, alone))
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
    const hl_film *const film = &object->film;
    const uint32_t unit = hl_rule_strobes(&film->engine->rule) ? 2 : 1;
    const size_t size = hl_frame_size(film, 0);
    uint32_t period = unit;
    while (period < film->ends.count &&
           (hl_frame_size(film, period) != size ||
            !hl_same_shape(hl_frame(film, 0), hl_frame(film, period), size)))
        period += unit;
    *object = (hl_object){.film = *film, .period = period < film->ends.count ? period : 0};
    if (object->period) {
        object->shift[0] = hl_frame(film, period)->x - hl_frame(film, 0)->x;
        object->shift[1] = hl_frame(film, period)->y - hl_frame(film, 0)->y;
    }
    object->cell_count = (int64_t)hl_frame_begin(film, MAXIMUM(object->period, 1));
    for (int64_t cell = 0; cell < object->cell_count; cell++) {
        object->coordinate_sums[0] += film->cells.items[cell].x;
        object->coordinate_sums[1] += film->cells.items[cell].y;
    }
}

static size_t key_frame(const hl_film *film) {
    return film->is_loop ? 0 : film->ends.count / 2;
}

/* This ties a glider to the gun that made it, however many periods ago. */
static void close_loop(const sorter *work) {
    const size_t last = hl_frame_begin(work->film, work->film->ends.count - 1);
    for (size_t cell = last; cell < work->film->cells.count; cell++)
        unite(work, (uint32_t)cell, (uint32_t)(cell - last));
}

/* `next` chains each object's cells in order. */
static bool extract_object(const sorter *work, const uint32_t *next, uint32_t cell,
                           hl_object *object) {
    const hl_film *const film = work->film;
    hl_film *const own = &object->film;
    own->cells.count = own->ends.count = 0;
    for (size_t frame = key_frame(film); frame < film->ends.count; frame++) {
        for (; cell < film->ends.items[frame]; cell = next[cell])
            if (!ARRAY_PUSH(work->context, &own->cells, film->cells.items[cell]))
                return false;
        if (!ARRAY_PUSH(work->context, &own->ends, own->cells.count))
            return false;
    }
    if (own->ends.count)
        measure_object(object);
    return true;
}

static bool deliver_objects(const sorter *work, hl_object_callback callback, void *data) {
    const hl_film *const film = work->film;
    const size_t count = film->cells.count;
    const size_t frame = key_frame(film);
    uint32_t *const next = hl_allocate_raw(work->context, 2 * count + 1, sizeof *next);
    if (!next)
        return false;
    uint32_t *const first = memset(next + count, 0xff, count * sizeof *next);
    for (size_t cell = count; cell-- > hl_frame_begin(film, frame);) {
        const uint32_t root = root_of(work, (uint32_t)cell);
        next[cell] = first[root];
        first[root] = (uint32_t)cell;
    }
    hl_object object = {.film = {.engine = film->engine}};
    bool ok = true;
    for (uint32_t cell = (uint32_t)hl_frame_begin(film, frame);
         ok && cell < film->ends.items[frame]; cell++)
        if (first[root_of(work, cell)] == cell)
            ok = extract_object(work, next, cell, &object) && callback(&object, data);
    hl_film_clear(&object.film);
    hl_free(work->context, next);
    return ok;
}

bool hl_find_objects(const hl_film *film, hl_object_callback callback, void *data) {
    hl_context *const context = film->engine->store.context;
    sorter work = {
        film, context, hl_allocate_raw(context, film->cells.count + 1, sizeof(uint32_t)), {0}};
    bool ok = work.parents != NULL;
    for (uint32_t cell = 0; ok && cell < film->cells.count; cell++)
        work.parents[cell] = cell;
    for (size_t frame = 0; ok && frame < film->ends.count; frame++)
        ok = link_frame(&work, frame);
    if (ok && film->is_loop)
        close_loop(&work);
    if (ok)
        resolve_contacts(&work);
    ok = ok && deliver_objects(&work, callback, data);
    ARRAY_FREE(context, &work.contacts);
    hl_free(context, work.parents);
    return ok;
}
