#include "engine/streamlife/bands.h"

static void merge_with_next(hl_bands *list, uint32_t index) {
    hl_band *const band = &list->at[index];
    band->high = MAXIMUM(band->high, band[1].high);
    list->count--;
    memmove(band + 1, band + 2, (list->count - index - 1) * sizeof *band);
}

static int64_t gap_after(const hl_bands *list, uint32_t index) {
    return (int64_t)list->at[index + 1].low - list->at[index].high;
}

/* Nothing could pass through a gap of twice the reach, so it is closed. */
void hl_bands_add(hl_bands *list, hl_band band) {
    uint32_t place = list->count++;
    for (; place > 0 && list->at[place - 1].low > band.low; place--)
        list->at[place] = list->at[place - 1];
    list->at[place] = band;
    for (uint32_t index = place - (place > 0); index <= place && index + 1 < list->count;) {
        if (gap_after(list, index) <= INT64_C(2) * LANE_REACH)
            merge_with_next(list, index);
        else
            index++;
    }
    if (list->count <= MOST_BANDS)
        return;
    uint32_t closest = 0;
    for (uint32_t index = 1; index + 1 < list->count; index++)
        closest = gap_after(list, index) < gap_after(list, closest) ? index : closest;
    merge_with_next(list, closest);
}

static hl_square literal_of(int32_t lane) {
    return FIRST_LITERAL + (uint32_t)(lane + LANE_BIAS);
}

hl_square hl_bands_store(hl_store *store, hl_reservation *reservation, const hl_bands *list) {
    hl_square stored = EMPTY;
    for (uint32_t index = list->count; index-- > 0;) {
        const hl_quad link = hl_quad_of(literal_of(list->at[index].low),
                                        literal_of(list->at[index].high), stored, KEY_MARK);
        hl_store_join_many(store, reservation, &link, 1, &stored);
    }
    return stored;
}

static hl_band first_band(const hl_store *store, hl_square stored, hl_square *rest) {
    const hl_quad link = hl_children(store, stored);
    *rest = link.part[2];
    return (hl_band){(int32_t)(link.part[0] - FIRST_LITERAL) - LANE_BIAS,
                     (int32_t)(link.part[1] - FIRST_LITERAL) - LANE_BIAS};
}

void hl_bands_add_stored(hl_bands *list, const hl_store *store, hl_square stored, int32_t offset) {
    while (stored != EMPTY) {
        const hl_band band = first_band(store, stored, &stored);
        hl_bands_add(list, (hl_band){band.low + offset, band.high + offset});
    }
}

bool hl_bands_keep_apart(const hl_store *store, hl_square first, hl_square second) {
    while (first != EMPTY && second != EMPTY) {
        hl_square rests[2];
        const hl_band mine = first_band(store, first, &rests[0]);
        const hl_band theirs = first_band(store, second, &rests[1]);
        if (mine.high + LANE_REACH < theirs.low)
            first = rests[0];
        else if (theirs.high + LANE_REACH < mine.low)
            second = rests[1];
        else
            return false;
    }
    return true;
}
