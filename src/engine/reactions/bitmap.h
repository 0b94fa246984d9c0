/* Small rectangles of cells with two states, at coordinates relative to some point. */
#ifndef HASHLIFE_ENGINE_REACTIONS_BITMAP_H
#define HASHLIFE_ENGINE_REACTIONS_BITMAP_H

#include "base/memory.h"

enum { STRIP_WIDTH = 64 };

/* `right` and `bottom` are past the last cell. */
typedef struct hl_area {
    int32_t left, top, right, bottom;
} hl_area;

/* Joining it with any area gives that area. */
#define NO_AREA ((hl_area){INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2})

static inline bool hl_area_is_empty(hl_area area) {
    return area.left >= area.right || area.top >= area.bottom;
}

static inline hl_area hl_area_widened(hl_area area, int32_t margin) {
    return (hl_area){area.left - margin, area.top - margin, area.right + margin,
                     area.bottom + margin};
}

static inline hl_area hl_area_moved(hl_area area, int32_t right, int32_t down) {
    return (hl_area){area.left + right, area.top + down, area.right + right, area.bottom + down};
}

static inline hl_area hl_area_joined(hl_area first, hl_area second) {
    return (hl_area){MINIMUM(first.left, second.left), MINIMUM(first.top, second.top),
                     MAXIMUM(first.right, second.right), MAXIMUM(first.bottom, second.bottom)};
}

static inline hl_area hl_area_shared(hl_area first, hl_area second) {
    return (hl_area){MAXIMUM(first.left, second.left), MAXIMUM(first.top, second.top),
                     MINIMUM(first.right, second.right), MINIMUM(first.bottom, second.bottom)};
}

static inline bool hl_area_equal(hl_area first, hl_area second) {
    return first.left == second.left && first.top == second.top && first.right == second.right &&
           first.bottom == second.bottom;
}

static inline int32_t hl_area_side(hl_area area) {
    return MAXIMUM(area.right - area.left, area.bottom - area.top);
}

static inline size_t hl_area_height(hl_area area) {
    return (size_t)(area.bottom - area.top);
}

static inline size_t hl_area_strips(hl_area area) {
    return (size_t)(area.right - area.left + STRIP_WIDTH - 1) / STRIP_WIDTH;
}

static inline size_t hl_area_words(hl_area area) {
    return hl_area_strips(area) * hl_area_height(area);
}

/* The lowest `count` bits: none if it is negative, and all from 64 on. */
static inline uint64_t hl_low_bits(int64_t count) {
    return count >= STRIP_WIDTH ? UINT64_MAX : count <= 0 ? 0 : (UINT64_C(1) << count) - 1;
}

/* The words go strip by strip from the left, and in each row by row. Bit 0 is the leftmost cell.
 * Bits beyond the area are 0. */
typedef struct hl_bitmap {
    hl_area area;
    uint64_t *words;
} hl_bitmap;

typedef ARRAY(uint64_t) hl_bitmap_words;

/* Makes an empty bitmap in the storage, after so many words that are left alone. */
bool hl_bitmap_clear(hl_context *context, hl_bitmap_words *storage, size_t kept, hl_area area,
                     hl_bitmap *bitmap);

/* The 64 cells from (x, y) to the right, anywhere. */
static inline uint64_t hl_bitmap_row(const hl_bitmap *bitmap, int32_t x, int32_t y) {
    const hl_area area = bitmap->area;
    const int32_t column = x - area.left;
    if (y < area.top || y >= area.bottom || x >= area.right || column <= -STRIP_WIDTH)
        return 0;
    const uint64_t *const word = bitmap->words + (y - area.top);
    if (column < 0)
        return *word << -column;
    const size_t strip = (size_t)column / STRIP_WIDTH;
    const uint32_t shift = (uint32_t)column % STRIP_WIDTH;
    const size_t height = hl_area_height(area);
    const uint64_t next = strip + 1 < hl_area_strips(area) ? word[(strip + 1) * height] : 0;
    return word[strip * height] >> shift | next << 1 << (STRIP_WIDTH - 1 - shift);
}

static inline void hl_bitmap_flip(const hl_bitmap *bitmap, int32_t x, int32_t y) {
    const size_t column = (size_t)(x - bitmap->area.left);
    bitmap->words[column / STRIP_WIDTH * hl_area_height(bitmap->area) +
                  (size_t)(y - bitmap->area.top)] ^= UINT64_C(1) << column % STRIP_WIDTH;
}

/* Flips the target's cells that are alive in the source, once that is moved. */
void hl_bitmap_flip_all(const hl_bitmap *target, const hl_bitmap *source, int32_t right,
                        int32_t down);

bool hl_bitmap_is_dead_in(const hl_bitmap *bitmap, hl_area area);

typedef struct hl_cell {
    int16_t x, y;
} hl_cell;

/* Cells that are linked by steps of at most two cells each way. Cells of two components have no
 * common neighbour, so for one generation each component evolves as if it were alone. */
typedef struct hl_component {
    hl_area area;
    uint32_t first, end; /* in the list of cells. */
} hl_component;

typedef struct hl_components {
    ARRAY(hl_cell) cells;
    ARRAY(hl_component) list;
} hl_components;

/* Lists the components that have a cell in an area of the bitmap, and removes them from the bitmap.
 */
bool hl_take_components(hl_context *context, const hl_bitmap *bitmap, hl_area area,
                        hl_components *found);

/* The cells of a component of at most 8 by 8, from its corner: a byte for each row. Else 0. */
uint64_t hl_component_bits(const hl_components *found, const hl_component *component);

#endif
