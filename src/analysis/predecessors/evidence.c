#include "analysis/predecessors/evidence.h"

#include "engine/geometry/cells.h"
#include "engine/geometry/measure.h"
#include "engine/store/collect.h"
#include "engine/store/held.h"

enum { MOST_CELLS = 1 << 26, ROWS = 4, NEXT = 3 };

/* Three rows of one generation and the middle one of the next, as a sweep in reading order meets
 * them. A cell of row r bears on the places of row y - r + 1. */
typedef struct sweep {
    const hl_cells *lists[ROWS];
    size_t cursors[ROWS];
} sweep;

/* The first place, from `from` on, that some cell bears on. Returns false if there is none. */
static bool next_place(sweep *rows, hl_cell from, hl_cell *place) {
    bool is_found = false;
    for (int32_t row = 0; row < ROWS; row++) {
        const hl_cells *const list = rows->lists[row];
        const int32_t reach = row == NEXT ? 0 : 1;
        for (size_t *const cursor = &rows->cursors[row]; *cursor < list->count; ++*cursor) {
            const hl_cell cell = list->items[*cursor];
            const hl_cell last = {cell.x + reach, cell.y + (row == NEXT ? 0 : 1 - row), 0};
            if (hl_compare_cells(&last, &from) < 0)
                continue;
            hl_cell first = {cell.x - reach, last.y, 0};
            first = hl_compare_cells(&first, &from) < 0 ? from : first;
            if (!is_found || hl_compare_cells(&first, place) < 0)
                *place = first;
            is_found = true;
            break;
        }
    }
    return is_found;
}

static void note_place(const sweep *rows, hl_cell place, size_t example, hl_evidence *evidence) {
    uint32_t neighbourhood = 0;
    bool lives = false;
    for (int32_t row = 0; row < ROWS; row++) {
        const hl_cells *const list = rows->lists[row];
        const int32_t down = row == NEXT ? 0 : row - 1;
        for (size_t index = rows->cursors[row];
             index < list->count && list->items[index].y == place.y + down &&
             list->items[index].x <= place.x + 1;
             index++) {
            if (row == NEXT)
                lives |= list->items[index].x == place.x;
            else
                neighbourhood |= hl_neighbour_bit(list->items[index].x - place.x, down);
        }
    }
    hl_sighting *const sighting = &evidence->seen[neighbourhood][lives];
    if (!sighting->is_seen)
        *sighting = (hl_sighting){true, example, place.x, place.y};
}

static bool compare_generations(hl_context *context, const hl_cells *before, const hl_cells *after,
                                size_t example, hl_evidence *evidence) {
    sweep rows = {{before, before, before, after}, {0}};
    for (hl_cell place = {-2, -2, 0}; next_place(&rows, place, &place); place.x++) {
        note_place(&rows, place, example, evidence);
        if (!hl_add_work(context, 1))
            return false;
    }
    return true;
}

static bool find_corner(const hl_snapshot *const *examples, size_t count, mpz_t corner[2]) {
    hl_box box;
    hl_box_init(&box);
    bool ok = true;
    bool is_first = true;
    for (size_t index = 0; ok && index < count; index++) {
        hl_store *const store = &examples[index]->engine->store;
        if (examples[index]->tree.root == EMPTY)
            continue;
        ok = WITH_RECOVERY(store, hl_tree_bounds(store, examples[index]->tree, &box));
        for (uint32_t axis = 0; axis < 2; axis++)
            if (is_first || mpz_cmp(BOX_LOW(&box, axis), corner[axis]) < 0)
                mpz_set(corner[axis], BOX_LOW(&box, axis));
        is_first = false;
    }
    hl_box_clear(&box);
    return ok;
}

static bool list_example(const hl_snapshot *example, mpz_t corner[2], hl_cells *cells) {
    hl_store *const store = &example->engine->store;
    hl_held moved;
    mpz_t right;
    mpz_t down;
    hl_hold(store, &moved, example->tree);
    mpz_inits(right, down, NULL);
    mpz_neg(right, corner[0]);
    mpz_neg(down, corner[1]);
    bool fits = false;
    cells->count = 0;
    bool ok =
        WITH_RECOVERY(store, hl_tree_shift(store, &moved.tree, right, down)) &&
        hl_list_cells(store, &moved.tree, MOST_CELLS, cells, &fits) &&
        (fits ||
         hl_fail(
             store->context, HASHLIFE_ERROR_RANGE,
             "an example may have at most 2^26 cells, and all must lie within 2^28 of each other"));
    for (size_t index = 0; ok && index < cells->count; index++)
        ok = cells->items[index].state == 1 || hl_fail(store->context, HASHLIFE_ERROR_RANGE,
                                                       "only rules of two states can be learnt");
    mpz_clears(right, down, NULL);
    hl_release(store, &moved);
    return ok;
}

bool hl_gather_evidence(const hl_snapshot *const *examples, size_t count, hl_evidence *evidence) {
    hl_context *const context = examples[0]->engine->store.context;
    hl_cells lists[2] = {0};
    /* Empty space stays empty. */
    evidence->seen[0][false] = (hl_sighting){true, 0, -2, -2};
    bool ok = find_corner(examples, count, evidence->corner);
    for (size_t index = 0; ok && index < count; index++)
        ok = list_example(examples[index], evidence->corner, &lists[index % 2]) &&
             (index == 0 || compare_generations(context, &lists[1 - index % 2], &lists[index % 2],
                                                index - 1, evidence));
    ARRAY_FREE(context, &lists[0]);
    ARRAY_FREE(context, &lists[1]);
    return ok;
}
