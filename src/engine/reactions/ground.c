#include "engine/reactions/ground.h"

#include <string.h>

const uint64_t hl_empty_rows[PLOT_SIDE] = {0};

bool hl_ground_init(hl_ground *ground, hl_flights *flights) {
    *ground = (hl_ground){.flights = flights, .revision = 1};
    return hl_place_map_init(&ground->plots, flights->context);
}

static bool drop_plot(void *item, void *context) {
    hl_plot *const plot = item;
    ARRAY_FREE(context, &plot->dormant_sites);
    hl_free(context, plot->cells);
    return false;
}

void hl_ground_free(hl_ground *ground) {
    hl_place_sweep(&ground->plots, drop_plot, ground->plots.context);
    hl_place_map_free(&ground->plots);
}

hl_plot *hl_add_plot(hl_ground *ground, int64_t x, int64_t y) {
    hl_plot *const plot = hl_place_add(&ground->plots, x, y, sizeof *plot);
    if (plot)
        *plot = (hl_plot){.x = x, .y = y, .step = -1, .usual_since = 1};
    return plot;
}

bool hl_claim(hl_ground *ground, hl_plot *plot, uint64_t mask) {
    for (mask &= ~plot->territory; mask; mask &= mask - 1) {
        const int32_t square = __builtin_ctzll(mask);
        plot->territory |= UINT64_C(1) << square;
        ground->claims++;
        if (!hl_claim_square(ground->flights, SQUARE_SIDE * plot->x + square % SQUARE_SIDE,
                             SQUARE_SIDE * plot->y + square / SQUARE_SIDE))
            return false;
    }
    return true;
}

/* Drops so many flips from this one on. */
static void drop_flips(hl_plot *plot, size_t first, size_t count) {
    hl_background *const own = plot->cells;
    own->flip_count -= count;
    memmove(own->flips + first, own->flips + first + count,
            (own->flip_count - first) * sizeof *own->flips);
    plot->flipped = 0;
    for (size_t index = 0; index < own->flip_count; index++)
        plot->flipped |= own->flips[index].mask;
}

static void make_usual(hl_ground *ground, hl_plot *plot, size_t oldest) {
    if (!oldest)
        return;
    drop_flips(plot, 0, oldest);
    plot->usual_since = ++ground->revision;
}

static void end_epoch_of(hl_ground *ground, hl_plot *plot) {
    const uint64_t kept = plot->used[0] | ~plot->used[1] | plot->background | plot->dormant;
    for (uint64_t mask = plot->territory & ~kept; mask; mask &= mask - 1) {
        const int32_t square = __builtin_ctzll(mask);
        hl_release_square(ground->flights, SQUARE_SIDE * plot->x + square % SQUARE_SIDE,
                          SQUARE_SIDE * plot->y + square / SQUARE_SIDE);
    }
    plot->territory &= kept;
    plot->used[0] = plot->used[1] = 0;
    size_t lasting = 0;
    while (plot->flipped && lasting < plot->cells->flip_count &&
           plot->cells->flips[lasting].epoch != ground->epoch)
        lasting++;
    make_usual(ground, plot, lasting);
}

void hl_end_epoch(hl_ground *ground) {
    for (size_t slot = 0; slot < ground->plots.slot_count; slot++)
        if (ground->plots.slots[slot].item)
            end_epoch_of(ground, ground->plots.slots[slot].item);
    ground->epoch++;
}

static bool keep_plot(void *item, void *data) {
    hl_plot *const plot = item;
    const hl_ground *const ground = data;
    if (plot->cells)
        drop_flips(plot, 0, plot->cells->flip_count);
    plot->usual_since = 1;
    plot->dormant = plot->dormant_sites.count = 0;
    return plot->territory || drop_plot(plot, ground->plots.context);
}

void hl_ground_tidy(hl_ground *ground) {
    for (size_t slot = 0; slot < ground->plots.slot_count; slot++)
        if (ground->plots.slots[slot].item)
            ((hl_plot *)ground->plots.slots[slot].item)->used[1] = UINT64_MAX;
    hl_end_epoch(ground);
    hl_place_sweep(&ground->plots, keep_plot, ground);
    hl_flights_tidy(ground->flights);
    ground->revision = 1;
}

/* Of one row of squares. */
static void note_background(hl_plot *plot, size_t band) {
    uint64_t columns = 0;
    for (size_t row = 0; row < SQUARE_SIDE; row++)
        columns |= plot->cells->rows[SQUARE_SIDE * band + row];
    plot->background &= ~(UINT64_C(0xff) << SQUARE_SIDE * band);
    for (size_t square = 0; square < SQUARE_SIDE; square++)
        plot->background |= (uint64_t)((columns >> SQUARE_SIDE * square & 0xff) != 0)
                            << (SQUARE_SIDE * band + square);
}

static void note_flip(hl_ground *ground, hl_plot *plot, hl_flip flip) {
    hl_background *const own = plot->cells;
    for (size_t index = 0; index < own->flip_count; index++) {
        if (own->flips[index].shape == flip.shape && own->flips[index].x == flip.x &&
            own->flips[index].y == flip.y) {
            drop_flips(plot, index, 1);
            return;
        }
    }
    make_usual(ground, plot, own->flip_count == FLIPS_KEPT ? FLIPS_KEPT / 2 : 0);
    own->flips[own->flip_count++] = flip;
    plot->flipped |= flip.mask;
}

bool hl_ground_flip(hl_ground *ground, const hl_bitmap *cells, int64_t x, int64_t y,
                    const void *cause) {
    /* A trace reads one cell beyond its reach. */
    hl_plot_walk walk = hl_walk_plots(hl_area_widened(cells->area, 1), x, y);
    do {
        hl_plot *const plot = hl_need_plot(ground, walk.x, walk.y);
        if (plot && !plot->cells)
            plot->cells = hl_allocate(ground->plots.context, 1, sizeof *plot->cells);
        if (!plot || !plot->cells)
            return false;
        uint64_t *const rows = plot->cells->rows;
        note_flip(ground, plot,
                  (hl_flip){cause, cells->words, x, y, hl_walk_mask(&walk), ground->epoch});
        const int64_t top = MAXIMUM(walk.top - PLOT_SIDE * walk.y, 0);
        const int64_t bottom = MINIMUM(walk.bottom - PLOT_SIDE * walk.y, PLOT_SIDE - 1);
        for (int64_t row = top; row <= bottom; row++) {
            const uint64_t flipped = hl_bitmap_row(cells, (int32_t)(PLOT_SIDE * walk.x - x),
                                                   (int32_t)(PLOT_SIDE * walk.y + row - y));
            for (uint64_t rest = flipped; rest; rest &= rest - 1)
                ground->population += rows[row] & rest & -rest ? -1 : 1;
            rows[row] ^= flipped;
        }
        for (int64_t band = top / SQUARE_SIDE; band <= bottom / SQUARE_SIDE; band++)
            note_background(plot, (size_t)band);
        if (!hl_claim(ground, plot, plot->background))
            return false;
    } while (hl_next_plot(&walk));
    return true;
}
