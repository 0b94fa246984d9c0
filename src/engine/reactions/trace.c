#include "engine/reactions/trace.h"

#include <string.h>

/* The background, the cells as they are now, and the differences at each generation. */
enum { PLANES = 2 + STEP_GENERATIONS + 1 };

void hl_list_next_states(const hl_rule *rule, bool is_life, hl_next_states *states) {
    states->is_life = is_life;
    for (uint32_t rows = 0; rows < NEIGHBOURHOODS; rows++) {
        uint32_t neighbourhood = 0;
        for (uint32_t bit = 0; bit < 9; bit++)
            neighbourhood |= (rows >> bit & 1) << (8 - bit);
        states->by_rows[rows] = hl_rule_stored_next(rule, false, neighbourhood);
    }
}

bool hl_trace_begin(hl_context *context, hl_trace *trace, const hl_bitmap *differences) {
    const hl_area area = hl_area_widened(differences->area, STEP_GENERATIONS - 1 + READ_MARGIN);
    const size_t size = PLANES * hl_area_words(area);
    if (!ARRAY_RESERVE(context, &trace->storage, size))
        return false;
    memset(trace->storage.items, 0, size * sizeof *trace->storage.items);
    trace->background = (hl_bitmap){area, trace->storage.items};
    trace->boxes[0] = differences->area;
    const hl_bitmap first = hl_trace_at(trace, 0);
    hl_bitmap_flip_all(&first, differences, 0, 0);
    return true;
}

/* A row, and the same with each cell replaced by its neighbour. */
typedef struct row_of_three {
    uint64_t west, centre, east;
} row_of_three;

/* One strip in one generation. A neighbouring strip that is absent has a mask of 0. */
typedef struct strip {
    const uint64_t *cells, *west, *east;
    uint64_t west_mask, east_mask;
} strip;

static inline row_of_three read_row(const strip *own, int32_t row) {
    const uint64_t centre = own->cells[row];
    return (row_of_three){centre << 1 | (own->west[row] >> 63 & own->west_mask), centre,
                          centre >> 1 | (own->east[row] << 63 & own->east_mask)};
}

typedef struct sum_of_three {
    uint64_t ones, twos;
} sum_of_three;

static inline sum_of_three add_three(uint64_t first, uint64_t second, uint64_t third) {
    const uint64_t half = first ^ second;
    return (sum_of_three){half ^ third, (first & second) | (half & third)};
}

static inline sum_of_three add_across(const strip *own, int32_t row) {
    const row_of_three cells = read_row(own, row);
    return add_three(cells.west, cells.centre, cells.east);
}

static void step_life(const strip *own, int32_t top, int32_t bottom, uint64_t *next) {
    sum_of_three above = add_across(own, top - 1);
    sum_of_three here = add_across(own, top);
    for (int32_t row = top; row < bottom; row++) {
        const sum_of_three below = add_across(own, row + 1);
        const sum_of_three low = add_three(above.ones, here.ones, below.ones);
        const sum_of_three high = add_three(above.twos, here.twos, below.twos);
        /* Nine cells add up to 3, or with a live centre to 4. */
        const uint64_t twos = low.twos ^ high.ones;
        const uint64_t fours = high.twos ^ (low.twos & high.ones);
        next[row] = (low.ones & twos & ~high.twos) | (~low.ones & ~twos & fours & own->cells[row]);
        above = here;
        here = below;
    }
}

static inline uint32_t three_cells(row_of_three row, uint32_t column) {
    return (uint32_t)(column < 2 ? row.west >> column : row.east >> (column - 2)) & 7;
}

/* An empty neighbourhood stays empty. */
static void step_by_table(const strip *own, const bool *table, int32_t top, int32_t bottom,
                          uint64_t columns, uint64_t *next) {
    row_of_three above = read_row(own, top - 1);
    row_of_three here = read_row(own, top);
    for (int32_t row = top; row < bottom; row++) {
        const row_of_three below = read_row(own, row + 1);
        uint64_t stirred = above.west | above.centre | above.east | here.west | here.centre |
                           here.east | below.west | below.centre | below.east;
        for (stirred &= columns; stirred; stirred &= stirred - 1) {
            const uint32_t column = (uint32_t)__builtin_ctzll(stirred);
            next[row] |=
                (uint64_t)table[three_cells(above, column) | three_cells(here, column) << 3 |
                                three_cells(below, column) << 6]
                << column;
        }
        above = here;
        here = below;
    }
}

/* Turns a strip's next cells into differences, within an area that counts from its corner. Returns
 * the box around them. */
static hl_area keep_differences(const uint64_t *background, hl_area area, uint64_t columns,
                                uint64_t *next) {
    uint64_t all = 0;
    for (int32_t row = area.top; row < area.bottom; row++)
        all |= next[row] = (next[row] ^ background[row]) & columns;
    if (!all)
        return NO_AREA;
    while (!next[area.top])
        area.top++;
    while (!next[area.bottom - 1])
        area.bottom--;
    return (hl_area){__builtin_ctzll(all), area.top, STRIP_WIDTH - __builtin_clzll(all),
                     area.bottom};
}

static hl_area take_generation(const hl_trace *trace, const hl_next_states *states,
                               uint32_t generation) {
    const hl_area whole = trace->background.area;
    const size_t height = hl_area_height(whole);
    const size_t size = hl_area_words(whole);
    const uint64_t *const background = trace->background.words;
    const uint64_t *const differences = hl_trace_at(trace, generation).words;
    uint64_t *const cells = trace->background.words + size;
    uint64_t *const next = hl_trace_at(trace, generation + 1).words;
    hl_area area =
        hl_area_moved(hl_area_widened(trace->boxes[generation], 1), -whole.left, -whole.top);
    for (size_t start = 0; start < size; start += height)
        for (size_t word = start + (size_t)area.top - 1; word <= start + (size_t)area.bottom;
             word++)
            cells[word] = background[word] ^ differences[word];
    hl_area box = NO_AREA;
    int32_t left = whole.left;
    for (size_t start = 0; start < size; start += height, left += STRIP_WIDTH) {
        const bool has_west = start > 0;
        const bool has_east = start + height < size;
        const strip own = {cells + start, cells + start - has_west * height,
                           cells + start + has_east * height, -(uint64_t)has_west,
                           -(uint64_t)has_east};
        const uint64_t columns = hl_low_bits(area.right) & ~hl_low_bits(area.left);
        if (columns && states->is_life)
            step_life(&own, area.top, area.bottom, next + start);
        else if (columns)
            step_by_table(&own, states->by_rows, area.top, area.bottom, columns, next + start);
        if (columns)
            box = hl_area_joined(box, hl_area_moved(keep_differences(background + start, area,
                                                                     columns, next + start),
                                                    left, whole.top));
        area = hl_area_moved(area, -STRIP_WIDTH, 0);
    }
    return hl_area_is_empty(box) ? NO_AREA : box;
}

void hl_trace_run(hl_trace *trace, const hl_next_states *states, uint32_t generations) {
    for (uint32_t generation = 0; generation < generations; generation++)
        trace->boxes[generation + 1] = hl_area_is_empty(trace->boxes[generation])
                                           ? NO_AREA
                                           : take_generation(trace, states, generation);
}

static bool are_near(const hl_bitmap *first, const hl_bitmap *second, hl_area area) {
    enum { COLUMNS = STRIP_WIDTH - 2 * READ_MARGIN };
    for (int32_t x = area.left; x < area.right; x += COLUMNS) {
        for (int32_t y = area.top; y < area.bottom; y++) {
            const uint64_t own = hl_bitmap_row(first, x, y) & hl_low_bits(COLUMNS);
            uint64_t near = 0;
            for (int32_t row = y - READ_MARGIN; own && row <= y + READ_MARGIN; row++)
                near |= hl_bitmap_row(second, x - READ_MARGIN, row);
            if (own & (near | near >> 1 | near >> 2 | near >> 3 | near >> 4))
                return true;
        }
    }
    return false;
}

bool hl_traces_meet(const hl_trace *first, const hl_trace *second, int32_t right, int32_t down) {
    for (uint32_t generation = 0; generation < STEP_GENERATIONS; generation++) {
        const hl_bitmap own = hl_trace_at(first, generation);
        hl_bitmap other = hl_trace_at(second, generation);
        const hl_area box = hl_area_moved(second->boxes[generation], right, down);
        other.area = hl_area_moved(other.area, right, down);
        if (are_near(&own, &other,
                     hl_area_shared(first->boxes[generation], hl_area_widened(box, READ_MARGIN))))
            return true;
    }
    return false;
}
