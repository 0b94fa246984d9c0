/* The speeds of a substitution's sides, from its extent at a far power of two. */
#include "proof/witness/witnesses.h"

enum { GUESSING_LEVELS = 48 };

#define NOWHERE INT64_MIN

/* The furthest corner of a block, in spans. Both arrays go by block. */
static int64_t find_extent(const hl_cycle *cycle, uint32_t way, int64_t *above, int64_t *below) {
    const uint32_t *const starts = cycle->starts.items;
    int64_t extent = NOWHERE;
    for (uint32_t block = 1; block < starts[1]; block++)
        above[block] =
            block < FIRST_BLOCKS ? -2 * hl_along(way, (block - 1) % 2, (block - 1) / 2) : NOWHERE;
    for (size_t level = 0, layer = 0; level <= GUESSING_LEVELS; level++) {
        const size_t lower = (layer ? layer : hl_zoom(cycle)) - 1;
        const uint32_t digit = level == 0;
        extent = NOWHERE;
        for (uint32_t block = starts[lower]; block < starts[lower + 1]; block++)
            below[block] = NOWHERE;
        for (uint32_t block = starts[layer]; block < starts[layer + 1]; block++) {
            FOR_EACH_MET (spot, cycle, block, digit) {
                if (above[block] == NOWHERE || !hl_is_owned(cycle, spot))
                    continue;
                const int64_t own =
                    2 * above[block] + hl_along(way, 2 * spot->x + digit, 2 * spot->y + digit);
                below[spot->number] = MAXIMUM(below[spot->number], own);
                extent = MAXIMUM(extent, own);
            }
        }
        SWAP(int64_t *, above, below);
        layer = lower;
    }
    return extent;
}

/* The simplest fraction near it; or else one that the checker will refuse. */
static void spell_speed(hl_context *context, double speed, hl_text *text) {
    const double tolerance = 1e-9;
    for (int run = 1; speed >= -2 && run <= LONGEST_DENOMINATOR; run++) {
        const double exact = speed * run;
        const int rise = (int)(exact + (exact < 0 ? -0.5 : 0.5));
        if (MAXIMUM(exact - rise, rise - exact) < tolerance * run) {
            hl_spell_line(context, text, "speed %d %d", rise, run);
            return;
        }
    }
    hl_spell_line(context, text, "speed -2 1");
}

bool hl_spell_speeds(hl_context *context, const hl_cycle *cycle, hl_text *text) {
    const size_t count = cycle->is_alive.count;
    int64_t *const corners = hl_allocate(context, 2 * count, sizeof *corners);
    for (uint32_t way = 0; corners && way < DIRECTIONS; way++)
        spell_speed(context,
                    (double)find_extent(cycle, way, corners, corners + count) /
                        (double)(INT64_C(1) << GUESSING_LEVELS),
                    text);
    hl_free(context, corners);
    return !hl_failed(context);
}
