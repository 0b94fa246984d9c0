#include "engine/reactions/convert.h"

#include "engine/geometry/places.h"

/* ---- Reading ---- */

enum {
    WINDOW_MARGIN = LEAF_SIDE / 2,
    /* A component of this side lies, with all cells within two of it, in the window of each leaf
     * that it has a cell in. So all those leaves see it alike. */
    SMALL_SIDE = WINDOW_MARGIN - READ_MARGIN
};

static const hl_area whole_leaf = {0, 0, LEAF_SIDE, LEAF_SIDE};

/* Reactions and gliders wait until the background is whole. */
typedef struct reading {
    hl_machine *machine;
    const hl_store *store;
    hl_ground nothing;
    hl_components found;
    hl_placed_shapes reactions;
    ARRAY(hl_glider) gliders;
} reading;

hl_bitmap hl_window_around(const hl_store *store, const hl_square around[9],
                           uint64_t rows[PLOT_SIDE]) {
    uint64_t *row = rows;
    for (size_t band = 0; band < 3; band++) {
        const uint32_t *const west = hl_leaf_words(store, around[3 * band]);
        const uint32_t *const middle = hl_leaf_words(store, around[3 * band + 1]);
        const uint32_t *const east = hl_leaf_words(store, around[3 * band + 2]);
        for (size_t y = band ? 0 : WINDOW_MARGIN; y < (band < 2 ? LEAF_SIDE : WINDOW_MARGIN); y++)
            *row++ = west[y] >> WINDOW_MARGIN | (uint64_t)middle[y] << WINDOW_MARGIN |
                     (uint64_t)east[y] << (WINDOW_MARGIN + LEAF_SIDE);
    }
    return (hl_bitmap){hl_area_widened(whole_leaf, WINDOW_MARGIN), rows};
}

static bool is_in_leaf(hl_cell cell) {
    return cell.x >= 0 && cell.x < LEAF_SIDE && cell.y >= 0 && cell.y < LEAF_SIDE;
}

/* Each leaf adds its own part of a large component, and the first step joins them. */
static bool add_own_part(reading *work, hl_component whole, int64_t x, int64_t y) {
    hl_cell *const cells = work->found.cells.items;
    hl_component part = {NO_AREA, whole.first, whole.first};
    for (uint32_t index = whole.first; index < whole.end; index++) {
        const hl_cell cell = cells[index];
        if (is_in_leaf(cell)) {
            cells[part.end++] = cell;
            part.area =
                hl_area_joined(part.area, (hl_area){cell.x, cell.y, cell.x + 1, cell.y + 1});
        }
    }
    hl_shape *const shape = hl_shape_of_component(&work->machine->memo, &work->found, &part);
    return shape &&
           ARRAY_PUSH(work->machine->context, &work->reactions,
                      ((hl_placed_shape){shape, x + part.area.left, y + part.area.top, 0}));
}

/* Components that are still when alone are still together, and so make a background. */
static bool add_component(reading *work, const hl_component *component, int64_t x, int64_t y) {
    hl_machine *const machine = work->machine;
    const uint32_t kind =
        component->end - component->first != GLIDER_CELLS
            ? NO_GLIDER
            : hl_glider_kind_of(&machine->gliders, hl_component_bits(&work->found, component));
    if (kind != NO_GLIDER)
        return ARRAY_PUSH(machine->context, &work->gliders, ((hl_glider){x, y, kind}));
    hl_shape *const shape = hl_shape_of_component(&machine->memo, &work->found, component);
    const hl_outcome *const alone =
        shape ? hl_find_outcome(&machine->memo, shape, &work->nothing, 0, 0) : NULL;
    return alone &&
           (alone->fate == FATE_STAYS ? hl_ground_flip(&machine->ground, &shape->cells, x, y, NULL)
                                      : ARRAY_PUSH(machine->context, &work->reactions,
                                                   ((hl_placed_shape){shape, x, y, 0})));
}

/* In reading order. */
static hl_cell first_cell(const hl_components *found, const hl_component *component) {
    hl_cell first = {INT16_MAX, (int16_t)component->area.top};
    for (uint32_t index = component->first; index < component->end; index++)
        if (found->cells.items[index].y == first.y)
            first.x = MINIMUM(first.x, found->cells.items[index].x);
    return first;
}

static bool read_leaf(void *data, const hl_square around[9], int64_t x, int64_t y) {
    reading *const work = data;
    uint64_t rows[PLOT_SIDE];
    const hl_bitmap window = hl_window_around(work->store, around, rows);
    bool ok = hl_take_components(work->machine->context, &window, whole_leaf, &work->found);
    for (size_t index = 0; ok && index < work->found.list.count; index++) {
        const hl_component *const component = &work->found.list.items[index];
        if (hl_area_side(component->area) > SMALL_SIDE)
            ok = add_own_part(work, *component, x, y);
        else if (is_in_leaf(first_cell(&work->found, component)))
            ok = add_component(work, component, x + component->area.left, y + component->area.top);
    }
    return ok && hl_add_work(work->machine->context, work->found.list.count);
}

bool hl_machine_read(hl_machine *machine, const hl_store *store, hl_tree tree) {
    hl_context *const context = machine->context;
    reading work = {.machine = machine, .store = store};
    bool ok = hl_ground_init(&work.nothing, &machine->flights) &&
              hl_visit_squares(store, tree, LEAF_LEVEL, read_leaf, &work);
    hl_ground_tidy(&machine->ground);
    ok = ok && hl_machine_add(machine, &work.reactions);
    for (size_t index = 0; ok && index < work.gliders.count; index++)
        ok = hl_machine_add_glider(machine, work.gliders.items[index]) && hl_add_work(context, 1);
    hl_ground_free(&work.nothing);
    ARRAY_FREE(context, &work.found.cells);
    ARRAY_FREE(context, &work.found.list);
    ARRAY_FREE(context, &work.reactions);
    ARRAY_FREE(context, &work.gliders);
    return ok;
}

/* ---- Looking at the reactions ---- */

/* The bitmap counts from (x, y), and its cells lie in the box. */
typedef bool (*difference_visitor)(void *data, const hl_bitmap *differences, hl_area box, int64_t x,
                                   int64_t y);

typedef struct looking {
    hl_machine *machine;
    uint32_t generations;
    difference_visitor visit;
    void *data;
} looking;

static bool look_at_site(void *data, hl_site *site) {
    const looking *const work = data;
    const hl_site_details *const key = site->details;
    const hl_bitmap *const first = &key->outcome->shape->cells;
    if (!work->generations)
        return work->visit(work->data, first, first->area, key->x, key->y);
    const hl_trace *const trace =
        hl_retrace(&work->machine->memo, key->outcome, work->generations, 0);
    if (!trace || !hl_add_work(work->machine->context, work->generations))
        return false;
    const hl_bitmap cells = hl_trace_at(trace, work->generations);
    return work->visit(work->data, &cells, trace->boxes[work->generations], key->x, key->y);
}

static bool visit_differences(hl_machine *machine, uint32_t generations, difference_visitor visit,
                              void *data) {
    return hl_visit_reactions(machine, look_at_site, &(looking){machine, generations, visit, data});
}

typedef struct counting {
    const hl_ground *ground;
    int64_t population;
} counting;

static bool count_differences(void *data, const hl_bitmap *differences, hl_area box, int64_t x,
                              int64_t y) {
    counting *const work = data;
    for (int32_t left = box.left; left < box.right; left += STRIP_WIDTH) {
        for (int32_t top = box.top; top < box.bottom; top++) {
            const uint64_t flipped = hl_bitmap_row(differences, left, top);
            uint64_t below = 0;
            hl_ground_scan(work->ground,
                           &(hl_bitmap){{left, top, left + STRIP_WIDTH, top + 1}, &below}, x, y,
                           true);
            work->population +=
                __builtin_popcountll(flipped) - 2 * __builtin_popcountll(flipped & below);
        }
    }
    return true;
}

bool hl_machine_count(hl_machine *machine, uint32_t generations, int64_t *population) {
    counting work = {&machine->ground,
                     machine->ground.population + GLIDER_CELLS * (int64_t)machine->flights.asleep};
    const bool ok = visit_differences(machine, generations, count_differences, &work);
    *population = work.population;
    return ok;
}

/* ---- Writing ---- */

/* An item flips up to 8 by 8 cells, a byte for each row, within one leaf. */
typedef struct writing {
    hl_store *store;
    hl_placed_list items;
} writing;

static bool add_item(writing *work, int64_t x, int64_t y, uint64_t bits) {
    const int64_t columns = LEAF_SIDE - (x & (LEAF_SIDE - 1));
    const int64_t rows = LEAF_SIDE - (y & (LEAF_SIDE - 1));
    const uint64_t west = hl_low_bits(MINIMUM(columns, 8)) * UINT64_C(0x0101010101010101);
    const uint64_t north = hl_low_bits(8 * rows);
    return (!(bits & west & north) || ARRAY_PUSH(work->store->context, &work->items,
                                                 ((hl_placed){x, y, bits & west & north}))) &&
           (!(bits & ~west & north) ||
            add_item(work, x + columns, y, (bits & ~west & north) >> columns)) &&
           (!(bits & ~north) || add_item(work, x, y + rows, bits >> 8 * rows));
}

static bool add_items(void *data, const hl_bitmap *cells, hl_area box, int64_t x, int64_t y) {
    for (int32_t top = box.top; top < box.bottom; top += 8) {
        for (int32_t left = box.left; left < box.right; left += 8) {
            uint64_t bits = 0;
            for (int32_t row = 0; row < 8; row++)
                bits |= (hl_bitmap_row(cells, left, top + row) & 0xff) << 8 * row;
            if (!add_item(data, x + left, y + top, bits))
                return false;
        }
    }
    return true;
}

static bool add_background(writing *work, const hl_plot *plot) {
    if (!plot->cells)
        return true;
    const hl_bitmap cells = {{0, 0, PLOT_SIDE, PLOT_SIDE}, plot->cells->rows};
    bool ok = true;
    for (uint64_t mask = plot->background; ok && mask; mask &= mask - 1) {
        const int32_t x = __builtin_ctzll(mask) % SQUARE_SIDE * SQUARE_SIDE;
        const int32_t y = __builtin_ctzll(mask) / SQUARE_SIDE * SQUARE_SIDE;
        ok = add_items(work, &cells, (hl_area){x, y, x + SQUARE_SIDE, y + SQUARE_SIDE},
                       PLOT_SIDE * plot->x, PLOT_SIDE * plot->y);
    }
    return ok;
}

static bool make_leaf(void *store, const hl_placed *items, size_t count, hl_square *leaf) {
    uint32_t rows[LEAF_SIDE] = {0};
    for (const hl_placed *item = items; item < items + count; item++) {
        uint32_t *row = rows + (item->y & (LEAF_SIDE - 1));
        for (uint64_t bits = item->value; bits; bits >>= 8)
            *row++ ^= (uint32_t)(bits & 0xff) << (item->x & (LEAF_SIDE - 1));
    }
    if (!hl_store_reserve(store, 0, 1))
        return false;
    *leaf = hl_store_intern(store, rows);
    return true;
}

bool hl_machine_write(hl_machine *machine, uint32_t generations, hl_store *store, hl_tree *tree) {
    const hl_place_map *const plots = &machine->ground.plots;
    const hl_flights *const flights = &machine->flights;
    writing work = {.store = store};
    bool ok = visit_differences(machine, generations, add_items, &work);
    for (size_t slot = 0; ok && slot < plots->slot_count; slot++)
        ok = !plots->slots[slot].item || add_background(&work, plots->slots[slot].item);
    for (uint32_t flight = 1; ok && flight < flights->all.count; flight++) {
        if (flights->all.items[flight].is_asleep) {
            const hl_glider glider = hl_flight_at(flights, flight, generations);
            ok = add_item(&work, glider.x, glider.y, machine->gliders.kinds[glider.kind].bits);
        }
    }
    ok = ok && hl_assemble(store, &work.items, LEAF_LEVEL, make_leaf, store, tree);
    ARRAY_FREE(store->context, &work.items);
    return ok;
}
