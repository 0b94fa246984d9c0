#include "engine/reactions/bitmap.h"

#include <string.h>

bool hl_bitmap_clear(hl_context *context, hl_bitmap_words *storage, size_t kept, hl_area area,
                     hl_bitmap *bitmap) {
    storage->count = 0;
    if (!ARRAY_RESERVE(context, storage, kept + hl_area_words(area)))
        return false;
    *bitmap = (hl_bitmap){area, storage->items + kept};
    memset(bitmap->words, 0, hl_area_words(area) * sizeof *bitmap->words);
    return true;
}

void hl_bitmap_flip_all(const hl_bitmap *target, const hl_bitmap *source, int32_t right,
                        int32_t down) {
    const hl_area area = target->area;
    const hl_area shared = hl_area_shared(area, hl_area_moved(source->area, right, down));
    uint64_t *strip = target->words;
    for (int32_t x = area.left; x < shared.right; x += STRIP_WIDTH, strip += hl_area_height(area))
        for (int32_t y = shared.top; y < shared.bottom; y++)
            strip[y - area.top] ^=
                hl_bitmap_row(source, x - right, y - down) & hl_low_bits(area.right - x);
}

bool hl_bitmap_is_dead_in(const hl_bitmap *bitmap, hl_area area) {
    uint64_t alive = 0;
    for (int32_t x = area.left; x < area.right; x += STRIP_WIDTH)
        for (int32_t y = area.top; y < area.bottom; y++)
            alive |= hl_bitmap_row(bitmap, x, y) & hl_low_bits(area.right - x);
    return !alive;
}

/* Moves the cells of an area from the bitmap to the list, which has room. */
static inline void take_cells(const hl_bitmap *bitmap, hl_area area, hl_components *found) {
    const hl_area whole = bitmap->area;
    area = hl_area_shared(area, whole);
    hl_cell *next = found->cells.items + found->cells.count;
    for (int32_t strip = (area.left - whole.left) / STRIP_WIDTH;
         whole.left + strip * STRIP_WIDTH < area.right; strip++) {
        const int32_t left = whole.left + strip * STRIP_WIDTH;
        const uint64_t columns = hl_low_bits(area.right - left) & ~hl_low_bits(area.left - left);
        uint64_t *word =
            bitmap->words + (size_t)strip * hl_area_height(whole) + (area.top - whole.top);
        for (int32_t y = area.top; y < area.bottom; y++, word++) {
            for (uint64_t bits = *word & columns; bits; bits &= bits - 1)
                *next++ = (hl_cell){(int16_t)(left + __builtin_ctzll(bits)), (int16_t)y};
            *word &= ~columns;
        }
    }
    found->cells.count = (size_t)(next - found->cells.items);
}

static bool take_component(hl_context *context, const hl_bitmap *bitmap, hl_cell seed,
                           hl_components *found) {
    enum { AROUND = 5 * 5 };
    hl_component component = {NO_AREA, (uint32_t)found->cells.count, 0};
    hl_bitmap_flip(bitmap, seed.x, seed.y);
    if (!ARRAY_PUSH(context, &found->cells, seed))
        return false;
    for (size_t next = component.first; next < found->cells.count; next++) {
        if (!ARRAY_RESERVE(context, &found->cells, AROUND))
            return false;
        const hl_cell cell = found->cells.items[next];
        const hl_area own = {cell.x, cell.y, cell.x + 1, cell.y + 1};
        take_cells(bitmap, hl_area_widened(own, 2), found);
        component.area = hl_area_joined(component.area, own);
    }
    component.end = (uint32_t)found->cells.count;
    return ARRAY_PUSH(context, &found->list, component);
}

bool hl_take_components(hl_context *context, const hl_bitmap *bitmap, hl_area area,
                        hl_components *found) {
    const hl_area whole = bitmap->area;
    found->cells.count = found->list.count = 0;
    const uint64_t *strip = bitmap->words;
    for (int32_t left = whole.left; left < area.right;
         left += STRIP_WIDTH, strip += hl_area_height(whole)) {
        const uint64_t columns = hl_low_bits(area.right - left) & ~hl_low_bits(area.left - left);
        for (int32_t y = area.top; y < area.bottom; y++)
            while (strip[y - whole.top] & columns)
                if (!take_component(
                        context, bitmap,
                        (hl_cell){(int16_t)(left + __builtin_ctzll(strip[y - whole.top] & columns)),
                                  (int16_t)y},
                        found))
                    return false;
    }
    return true;
}

uint64_t hl_component_bits(const hl_components *found, const hl_component *component) {
    uint64_t bits = 0;
    if (hl_area_side(component->area) > 8)
        return 0;
    for (uint32_t index = component->first; index < component->end; index++) {
        const hl_cell cell = found->cells.items[index];
        bits |= UINT64_C(1) << (8 * (cell.y - component->area.top) + cell.x - component->area.left);
    }
    return bits;
}
