/* Patterns from and to arrays and lists of cells. */
#include "api/handles.h"
#include "engine/geometry/array.h"
#include "engine/geometry/canvas.h"
#include "engine/grid/fit.h"
#include "engine/store/collect.h"

#include <stdlib.h>

/* The frame must be closed either way. */
static bool open_frame(hl_context *context, hl_frame *frame, const char *x, const char *y,
                       uint32_t width, uint32_t height) {
    *frame = (hl_frame){.width = width, .height = height};
    mpz_inits(frame->x, frame->y, NULL);
    return hl_number_parse_signed(context, x, frame->x) &&
           hl_number_parse_signed(context, y, frame->y);
}

static void close_frame(hl_frame *frame) {
    mpz_clears(frame->x, frame->y, NULL);
}

static bool check_state(const hashlife_pattern *pattern, uint32_t state) {
    return state < hashlife_state_count(pattern) ||
           hl_fail(hl_context_of(&pattern->snapshot), HASHLIFE_ERROR_ARGUMENT,
                   "a cell has state %u, but rule %s has only 0 to %u", state,
                   hashlife_rule(pattern), hashlife_state_count(pattern) - 1);
}

static uint32_t highest_state(const uint8_t *states, size_t count) {
    uint8_t highest = 0;
    for (size_t index = 0; index < count; index++)
        highest = MAXIMUM(highest, states[index]);
    return highest;
}

static hashlife_pattern *planar_under(hashlife_universe *universe, const char *rule) {
    hashlife_pattern *const made = hl_pattern_under(universe, rule);
    if (made && hl_is_solid(&made->snapshot))
        hl_record_failure(&universe->engines.context, HASHLIFE_ERROR_ARGUMENT,
                          "rule '%.100s' is for three dimensions, but the cells have two", rule);
    return made;
}

hashlife_status hashlife_from_array(hashlife_universe *universe, const uint8_t *states,
                                    uint32_t width, uint32_t height, const char *x, const char *y,
                                    const char *rule, hashlife_pattern **pattern) {
    hl_context *const context = hl_enter(universe);
    hl_frame frame;
    uint32_t bits = 0;
    hashlife_pattern *const made =
        open_frame(context, &frame, x, y, width, height) ? planar_under(universe, rule) : NULL;
    if (made && !hl_failed(context) &&
        hl_tree_of_array(made->snapshot.engine, &frame, states, &made->snapshot.tree, &bits) &&
        (bits < hashlife_state_count(made) ||
         check_state(made, highest_state(states, (size_t)width * height))))
        hl_fit_to_grid(made->snapshot.engine, &made->snapshot.tree);
    close_frame(&frame);
    return hl_pattern_deliver(context, made, pattern);
}

typedef struct listed_cell {
    int64_t x, y;
    size_t index;
} listed_cell;

static int compare_listed(const void *first, const void *second) {
    const listed_cell *const one = first;
    const listed_cell *const other = second;
    if (one->y != other->y)
        return one->y < other->y ? -1 : 1;
    return one->x != other->x ? (one->x < other->x ? -1 : 1) : one->index < other->index ? -1 : 1;
}

/* Makes a registered tree of the cells, on the grid. Without states, all have state 1. */
static bool draw_cells(hl_engine *engine, const hl_frame *origin, const listed_cell *sorted,
                       const uint8_t *states, size_t count, hl_tree *tree) {
    hl_store *const store = &engine->store;
    hl_canvas canvas;
    hl_canvas_open(&canvas, store);
    bool ok = true;
    for (const listed_cell *cell = sorted; ok && cell < sorted + count; cell++)
        if (cell + 1 == sorted + count || cell[1].x != cell->x || cell[1].y != cell->y)
            ok = hl_canvas_stamp(&canvas, cell->x, cell->y, 1, states ? states[cell->index] : 1) &&
                 hl_add_work(store->context, 1);
    ok = ok && hl_canvas_flush(&canvas) &&
         WITH_RECOVERY(store, hl_tree_shrink(store, &canvas.tree)) &&
         WITH_RECOVERY(store, hl_tree_shift(store, &canvas.tree, origin->x, origin->y));
    *tree = canvas.tree;
    hl_canvas_close(&canvas);
    return ok && hl_fit_to_grid(engine, tree);
}

static bool replace_cells(hl_snapshot *snapshot, const hl_frame *origin, const listed_cell *sorted,
                          const uint8_t *states, size_t count) {
    hl_store *const store = &snapshot->engine->store;
    hl_tree *const tree = &snapshot->tree;
    hl_held drawn;
    hl_hold(store, &drawn, EMPTY_TREE);
    const bool ok =
        (tree->root == EMPTY ||
         (draw_cells(snapshot->engine, origin, sorted, NULL, count, &drawn.tree) &&
          WITH_RECOVERY(store, hl_tree_combine(store, tree, drawn.tree, COMBINE_MINUS)))) &&
        draw_cells(snapshot->engine, origin, sorted, states, count, &drawn.tree) &&
        WITH_RECOVERY(store, hl_tree_unite(store, tree, drawn.tree));
    hl_release(store, &drawn);
    return ok;
}

/* `made` may be NULL after a failure. */
static hashlife_status set_cells(hl_context *context, hashlife_pattern *made, const char *x,
                                 const char *y, const int64_t *places, const uint8_t *states,
                                 size_t count, hashlife_pattern **result) {
    hl_frame origin;
    listed_cell *sorted = NULL;
    bool ok = open_frame(context, &origin, x, y, 0, 0) && made && !hl_failed(context) &&
              (!states || check_state(made, highest_state(states, count))) &&
              WITH_RECOVERY(&made->snapshot.engine->store,
                            (sorted = hl_allocate_raw(context, count + 1, sizeof *sorted)) != NULL);
    for (size_t index = 0; ok && index < 2 * count; index++)
        ok = (places[index] >= -CANVAS_STRIDE && places[index] <= CANVAS_STRIDE) ||
             hl_fail(context, HASHLIFE_ERROR_RANGE, "cell %zu lies over 2^59 from the origin",
                     index / 2);
    for (size_t index = 0; ok && index < count; index++)
        sorted[index] = (listed_cell){places[2 * index], places[2 * index + 1], index};
    if (ok) {
        qsort(sorted, count, sizeof *sorted, compare_listed);
        replace_cells(&made->snapshot, &origin, sorted, states, count);
    }
    hl_free(context, sorted);
    close_frame(&origin);
    return hl_pattern_deliver(context, made, result);
}

hashlife_status hashlife_from_cells(hashlife_universe *universe, const int64_t *places,
                                    const uint8_t *states, size_t count, const char *rule,
                                    hashlife_pattern **pattern) {
    hl_context *const context = hl_enter(universe);
    return set_cells(context, planar_under(universe, rule), "0", "0", places, states, count,
                     pattern);
}

hashlife_status hashlife_with_cells(hashlife_pattern *pattern, const char *x, const char *y,
                                    const int64_t *places, const uint8_t *states, size_t count,
                                    hashlife_pattern **result) {
    hl_context *const context = hl_enter_pattern(pattern);
    return set_cells(context,
                     hl_require_dimensions(pattern, 2, "drawing") ? hl_pattern_copy(pattern) : NULL,
                     x, y, places, states, count, result);
}

hashlife_status hashlife_to_array(hashlife_pattern *pattern, const char *x, const char *y,
                                  uint32_t width, uint32_t height, uint8_t *states) {
    hl_context *const context = hl_enter_pattern(pattern);
    hl_frame frame;
    if (open_frame(context, &frame, x, y, width, height) &&
        hl_require_dimensions(pattern, 2, "looking at cells by x and y"))
        hl_array_of_tree(pattern->snapshot.engine, pattern->snapshot.tree, &frame, states);
    close_frame(&frame);
    return context->call.status;
}

hashlife_status hashlife_cell(hashlife_pattern *pattern, const char *x, const char *y,
                              uint32_t *state) {
    uint8_t found = 0;
    const hashlife_status status = hashlife_to_array(pattern, x, y, 1, 1, &found);
    if (status == HASHLIFE_OK)
        *state = found;
    return status;
}
