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

/* Moves cells of one row from the bitmap to the list, which has room. */
static void take_cells(const hl_bitmap *bitmap, int32_t x, int32_t y, uint64_t bits,
                       hl_components *found) {
    for (; bits; bits &= bits - 1) {
        const hl_cell cell = {(int16_t)(x + __builtin_ctzll(bits)), (int16_t)y};
        hl_bitmap_flip(bitmap, cell.x, cell.y);
        found->cells.items[found->cells.count++] = cell;
    }
}

static bool take_component(hl_context *context, const hl_bitmap *bitmap, int32_t x, int32_t y,
                           hl_components *found) {
    enum { AROUND = 5, ROW_AROUND = (1 << AROUND) - 1 };
    hl_component component = {NO_AREA, (uint32_t)found->cells.count, 0};
    if (!ARRAY_RESERVE(context, &found->cells, 1))
        return false;
    take_cells(bitmap, x, y, 1, found);
    for (size_t next = component.first; next < found->cells.count; next++) {
        if (!ARRAY_RESERVE(context, &found->cells, (size_t)AROUND * AROUND))
            return false;
        hl_cell *const cells = found->cells.items;
        const hl_cell cell = cells[next];
        for (int32_t row = cell.y - 2; row <= cell.y + 2; row++)
            take_cells(bitmap, cell.x - 2, row, hl_bitmap_row(bitmap, cell.x - 2, row) & ROW_AROUND,
                       found);
        component.area =
            hl_area_joined(component.area, (hl_area){cell.x, cell.y, cell.x + 1, cell.y + 1});
        const hl_cell first = cells[component.first];
        if (cell.y < first.y || (cell.y == first.y && cell.x < first.x)) {
            cells[next] = first;
            cells[component.first] = cell;
        }
    }
    component.end = (uint32_t)found->cells.count;
    return ARRAY_PUSH(context, &found->list, component);
}

bool hl_take_components(hl_context *context, const hl_bitmap *bitmap, hl_area area,
                        hl_components *found) {
    found->cells.count = found->list.count = 0;
    for (int32_t x = area.left; x < area.right; x += STRIP_WIDTH) {
        for (int32_t y = area.top; y < area.bottom; y++) {
            uint64_t bits = 0;
            while ((bits = hl_bitmap_row(bitmap, x, y) & hl_low_bits(area.right - x)) != 0)
                if (!take_component(context, bitmap, x + __builtin_ctzll(bits), y, found))
                    return false;
        }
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
