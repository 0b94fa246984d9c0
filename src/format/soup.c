/* Seeded soups. Users cite them by their seed, so the generator below must never change; it is
 * specified in doc/formats.md. */
#include "format/description.h"

#include <errno.h>
#include <stdlib.h>

enum { LARGEST_SIDE = 1000000, LARGEST_SOLID_SIDE = 2048 };

/* Output `index` of SplitMix64, from 0. */
static uint64_t split_mix(uint64_t state, uint64_t index) {
    state += (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    state = (state ^ state >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    state = (state ^ state >> 27) * UINT64_C(0x94d049bb133111eb);
    return state ^ state >> 31;
}

/* Up to 32 cells from (x, y), where x is a multiple of 32. */
static bool draw_word(hl_reader *reader, uint64_t seed, int64_t x, int64_t y) {
    const hl_rule *const rule = &reader->snapshot->engine->rule;
    const uint32_t colours = rule->family == FAMILY_COLOURS ? rule->states - 1 : 1;
    const uint64_t bits = split_mix(split_mix(seed, (uint64_t)y), (uint64_t)x / LEAF_SIDE);
    const uint64_t hues = colours > 1 ? split_mix(bits, 0) : 0;
    const uint32_t width = (uint32_t)MINIMUM(reader->size[0] - x, (int64_t)LEAF_SIDE);
    for (uint32_t colour = 0; colour < colours; colour++) {
        uint32_t columns = (uint32_t)bits & hl_leaf_columns(0, width);
        for (uint32_t bit = 0; bit < 2 && colours >> bit > 1; bit++)
            columns &= (uint32_t)(hues >> LEAF_SIDE * bit) ^ (colour >> bit & 1 ? 0 : UINT32_MAX);
        if (!hl_canvas_stamp(&reader->canvas, x, y, columns, colour + 1))
            return false;
    }
    return true;
}

/* Leaf by leaf, so that each is whole before the canvas folds it in. */
static bool draw_soup(hl_reader *reader, uint64_t seed) {
    for (int64_t top = ROOT_CENTRE_Y - LEAF_SIDE; top < reader->size[1]; top += LEAF_SIDE) {
        const int64_t bottom = MINIMUM(top + LEAF_SIDE, reader->size[1]);
        for (int64_t x = 0; x < reader->size[0]; x += LEAF_SIDE)
            for (int64_t y = MAXIMUM(top, 0); y < bottom; y++)
                if (!draw_word(reader, seed, x, y))
                    return false;
        if (!hl_poll(reader->context))
            return false;
    }
    return true;
}

/* Plane z is the planar soup whose seed is output z of the seed. */
static bool draw_solid_soup(hl_reader *reader, const uint64_t size[3], uint64_t seed) {
    for (uint32_t z = 0; z < size[2]; z++) {
        for (uint32_t y = 0; y < size[1]; y++) {
            for (uint32_t x = 0; x < size[0]; x += BRICK_SIDE) {
                const uint64_t bits = split_mix(split_mix(split_mix(seed, z), y), x / LEAF_SIDE);
                const uint32_t width = (uint32_t)MINIMUM(size[0] - x, (uint64_t)BRICK_SIDE);
                if (!hl_sketch_row(&reader->sketch, x, y, z,
                                   (uint32_t)bits >> x % LEAF_SIDE & hl_leaf_columns(0, width)))
                    return false;
            }
        }
    }
    return true;
}

static bool take_number(const char **text, uint64_t largest, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    if (!hl_is_digit(**text))
        return false;
    *number = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0 && *number <= largest;
}

bool hl_read_soup(hl_reader *reader) {
    const char *text = strchr(hl_description(reader), ':') + 1;
    uint64_t size[3] = {0};
    uint64_t seed = 0;
    size_t sides = 0;
    bool ok = true;
    do {
        ok = take_number(&text, LARGEST_SIDE, &size[sides]) && size[sides] > 0;
    } while (ok && ++sides < 3 && hl_take_word(&text, "x"));
    if (!ok || sides < 2 || (hl_take_word(&text, ",") && !take_number(&text, UINT64_MAX, &seed)) ||
        *text)
        return hl_reader_fail(reader,
                              "expected soup:WxH[,SEED] or soup:WxHxD[,SEED], with sides from 1 to "
                              "%d and a seed below 2^64",
                              LARGEST_SIDE);
    if (sides == 3 && MAXIMUM(MAXIMUM(size[0], size[1]), size[2]) > LARGEST_SOLID_SIDE)
        return hl_reader_fail(reader, "in three dimensions a side is at most %d",
                              LARGEST_SOLID_SIDE);
    if (sides == 3)
        return hl_reader_begin_solid(reader) && draw_solid_soup(reader, size, seed);
    reader->size[0] = (int64_t)size[0];
    reader->size[1] = (int64_t)size[1];
    return hl_reader_begin_cells(reader) && draw_soup(reader, seed) && hl_reader_centre(reader);
}
