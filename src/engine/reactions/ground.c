#include "engine/reactions/ground.h"

const uint64_t hl_empty_rows[PLOT_SIDE] = {0};

bool hl_ground_init(hl_ground *ground, hl_flights *flights) {
    *ground = (hl_ground){.flights = flights};
    return hl_place_map_init(&ground->plots, flights->context);
}

static bool drop_plot(void *item, void *context) {
    hl_plot *const plot = item;
    ARRAY_FREE(context, &plot->dormant_reactions);
    hl_free(context, plot->rows);
    return false;
}

void hl_ground_free(hl_ground *ground) {
    hl_place_sweep(&ground->plots, drop_plot, ground->plots.context);
    hl_place_map_free(&ground->plots);
}

hl_plot *hl_add_plot(hl_ground *ground, int64_t x, int64_t y) {
    hl_plot *const plot = hl_place_add(&ground->plots, x, y, sizeof *plot);
    if (plot)
        *plot = (hl_plot){.x = x, .y = y, .step = -1};
    return plot;
}

bool hl_claim(const hl_ground *ground, hl_plot *plot, uint64_t mask) {
    for (mask &= ~plot->territory; mask; mask &= mask - 1) {
        const int32_t square = __builtin_ctzll(mask);
        plot->territory |= UINT64_C(1) << square;
        if (!hl_claim_square(ground->flights, SQUARE_SIDE * plot->x + square % SQUARE_SIDE,
                             SQUARE_SIDE * plot->y + square / SQUARE_SIDE))
            return false;
    }
    return true;
}

typedef struct releasing {
    hl_flights *flights;
    size_t lasting;
} releasing;

static bool release_unused(void *item, void *data) {
    hl_plot *const plot = item;
    releasing *const work = data;
    const uint64_t kept = plot->used | plot->background | plot->dormant;
    for (uint64_t mask = plot->territory & ~kept; mask; mask &= mask - 1) {
        const int32_t square = __builtin_ctzll(mask);
        hl_release_square(work->flights, SQUARE_SIDE * plot->x + square % SQUARE_SIDE,
                          SQUARE_SIDE * plot->y + square / SQUARE_SIDE);
    }
    plot->territory &= kept;
    plot->used = 0;
    work->lasting += (plot->background | plot->dormant) != 0;
    return kept || drop_plot(plot, work->flights->context);
}

size_t hl_release_territory(hl_ground *ground) {
    releasing work = {ground->flights, 0};
    hl_place_sweep(&ground->plots, release_unused, &work);
    return work.lasting + hl_flights_tidy(ground->flights);
}

/* Of one row of squares. */
static void note_background(hl_plot *plot, size_t band) {
    uint64_t columns = 0;
    for (size_t row = 0; row < SQUARE_SIDE; row++)
        columns |= plot->rows[SQUARE_SIDE * band + row];
    plot->background &= ~(UINT64_C(0xff) << SQUARE_SIDE * band);
    for (size_t square = 0; square < SQUARE_SIDE; square++)
        plot->background |= (uint64_t)((columns >> SQUARE_SIDE * square & 0xff) != 0)
                            << (SQUARE_SIDE * band + square);
}

bool hl_ground_flip(hl_ground *ground, const hl_bitmap *cells, int64_t x, int64_t y) {
    hl_plot_walk walk = hl_walk_plots(cells->area, x, y);
    do {
        hl_plot *const plot = hl_need_plot(ground, walk.x, walk.y);
        if (plot && !plot->rows)
            plot->rows = hl_allocate(ground->plots.context, PLOT_SIDE, sizeof *plot->rows);
        if (!plot || !plot->rows)
            return false;
        const int64_t top = MAXIMUM(walk.top - PLOT_SIDE * walk.y, 0);
        const int64_t bottom = MINIMUM(walk.bottom - PLOT_SIDE * walk.y, PLOT_SIDE - 1);
        for (int64_t row = top; row <= bottom; row++) {
            const uint64_t flipped = hl_bitmap_row(cells, (int32_t)(PLOT_SIDE * walk.x - x),
                                                   (int32_t)(PLOT_SIDE * walk.y + row - y));
            for (uint64_t rest = flipped; rest; rest &= rest - 1)
                ground->population += plot->rows[row] & rest & -rest ? -1 : 1;
            plot->rows[row] ^= flipped;
        }
        for (int64_t band = top / SQUARE_SIDE; band <= bottom / SQUARE_SIDE; band++)
            note_background(plot, (size_t)band);
        if (!hl_claim(ground, plot, plot->background))
            return false;
    } while (hl_next_plot(&walk));
    return true;
}
