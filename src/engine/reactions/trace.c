#include "engine/reactions/trace.h"

#include <string.h>

/* The background, and the differences at each generation. */
enum { PLANES = 1 + STEP_GENERATIONS + 1 };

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

/* One strip in one generation. */
typedef struct strip {
    const uint64_t *background, *differences;
    uint64_t *next;
    ptrdiff_t west, east; /* in words, to the strips beside it; 0 where there is none */
    int32_t top, bottom;  /* the rows to be made */
    uint64_t columns;
} strip;

static inline uint64_t cells_at(const strip *own, ptrdiff_t word) {
    return own->background[word] ^ own->differences[word];
}

static inline row_of_three read_row(const strip *own, int32_t row) {
    const uint64_t centre = cells_at(own, row);
    return (row_of_three){centre << 1 | (own->west ? cells_at(own, row + own->west) >> 63 : 0),
                          centre,
                          centre >> 1 | (own->east ? cells_at(own, row + own->east) << 63 : 0)};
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

/* These return the columns that have differences. */
static inline __attribute__((always_inline)) uint64_t step_life(strip own) {
    sum_of_three above = add_across(&own, own.top - 1);
    sum_of_three here = add_across(&own, own.top);
    uint64_t all = 0;
    for (int32_t row = own.top; row < own.bottom; row++) {
        const uint64_t cells = cells_at(&own, row);
        const sum_of_three below = add_across(&own, row + 1);
        const sum_of_three low = add_three(above.ones, here.ones, below.ones);
        const sum_of_three high = add_three(above.twos, here.twos, below.twos);
        /* Nine cells add up to 3, or with a live centre to 4. */
        const uint64_t twos = low.twos ^ high.ones;
        const uint64_t next =
            (low.ones & twos & ~high.twos) | (cells & ~(low.ones | twos) & (high.twos ^ low.twos));
        all |= own.next[row] = (next ^ own.background[row]) & own.columns;
        above = here;
        here = below;
    }
    return all;
}

static inline uint32_t three_cells(row_of_three row, uint32_t column) {
    return (uint32_t)(column < 2 ? row.west >> column : row.east >> (column - 2)) & 7;
}

/* An empty neighbourhood stays empty. */
static uint64_t step_by_table(strip own, const bool *table) {
    row_of_three above = read_row(&own, own.top - 1);
    row_of_three here = read_row(&own, own.top);
    uint64_t all = 0;
    for (int32_t row = own.top; row < own.bottom; row++) {
        const row_of_three below = read_row(&own, row + 1);
        uint64_t stirred = above.west | above.centre | above.east | here.west | here.centre |
                           here.east | below.west | below.centre | below.east;
        uint64_t next = 0;
        for (stirred &= own.columns; stirred; stirred &= stirred - 1) {
            const uint32_t column = (uint32_t)__builtin_ctzll(stirred);
            next |= (uint64_t)table[three_cells(above, column) | three_cells(here, column) << 3 |
                                    three_cells(below, column) << 6]
                    << column;
        }
        all |= own.next[row] = (next ^ own.background[row]) & own.columns;
        above = here;
        here = below;
    }
    return all;
}

/* Returns the box around its differences, from the strip's corner. */
static hl_area step_strip(strip own, const hl_next_states *states) {
    /* The second case is the first again, which the compiler then makes without the neighbours. */
    const uint64_t all = !states->is_life ? step_by_table(own, states->by_rows)
                         : own.west | own.east
                             ? step_life(own)
                             : step_life((strip){own.background, own.differences, own.next, 0, 0,
                                                 own.top, own.bottom, own.columns});
    if (!all)
        return NO_AREA;
    while (!own.next[own.top])
        own.top++;
    while (!own.next[own.bottom - 1])
        own.bottom--;
    return (hl_area){__builtin_ctzll(all), own.top, STRIP_WIDTH - __builtin_clzll(all), own.bottom};
}

static hl_area take_generation(const hl_trace *trace, const hl_next_states *states,
                               uint32_t generation) {
    const hl_area whole = trace->background.area;
    const hl_area area = hl_area_widened(trace->boxes[generation], 1);
    const ptrdiff_t height = whole.bottom - whole.top;
    hl_area box = NO_AREA;
    for (int32_t left = whole.left, start = 0; left < area.right;
         left += STRIP_WIDTH, start += (int32_t)height) {
        const strip own = {trace->background.words + start,
                           hl_trace_at(trace, generation).words + start,
                           hl_trace_at(trace, generation + 1).words + start,
                           start ? -height : 0,
                           left + STRIP_WIDTH < whole.right ? height : 0,
                           area.top - whole.top,
                           area.bottom - whole.top,
                           hl_low_bits(area.right - left) & ~hl_low_bits(area.left - left)};
        if (own.columns)
            box = hl_area_joined(box, hl_area_moved(step_strip(own, states), left, whole.top));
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
