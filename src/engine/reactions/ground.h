/* What stays in place: the background, which is a still life, and the territory.
 *
 * Signals take still lifes away and put them back all the time. So each plot has a *usual*
 * background, and a short list of the *flips* by which it now differs from that.
 *
 * Time goes in *epochs*. At the end of one, territory that only lone gliders have used in it is
 * released, and flips that have lasted through it become usual. */
#ifndef HASHLIFE_ENGINE_REACTIONS_GROUND_H
#define HASHLIFE_ENGINE_REACTIONS_GROUND_H

#include "engine/reactions/flights.h"

enum { PLOT_BITS = 6, PLOT_SIDE = 1 << PLOT_BITS };

typedef struct hl_flip {
    const void *cause;     /* two flips with the same one flip the same cells */
    const uint64_t *shape; /* and so do two with the same shape and place */
    int64_t x, y;
    uint64_t mask; /* the squares next to its cells */
    uint32_t epoch;
} hl_flip;

enum { FLIPS_KEPT = 16 };

typedef struct hl_background {
    size_t flip_count;
    hl_flip flips[FLIPS_KEPT]; /* the oldest first */
    uint64_t rows[PLOT_SIDE];
} hl_background;

/* 64 by 64 cells. A mask has a bit for each of its squares, in reading order. */
typedef struct hl_plot {
    /* The reactions that it has been given in one step, as a mask and a chain. */
    int64_t step;
    uint64_t busy;
    uint32_t first_visit;
    uint32_t usual_since; /* the revision in which its usual background last changed */
    uint64_t flipped, dormant, territory;
    uint64_t used[2]; /* in this epoch: by lone gliders at 1, and by other reactions at 0 */
    uint64_t background;
    int64_t x, y; /* its corner, over 64 */
    ARRAY(struct hl_site *) dormant_sites;
    hl_background *cells; /* NULL until it is flipped */
} hl_plot;

typedef struct hl_ground {
    hl_place_map plots;
    hl_flights *flights;
    int64_t population;
    uint64_t claims, looks; /* of squares, and at the background, so far */
    uint32_t epoch;
    uint32_t revision; /* counts the changes of usual backgrounds since it was tidied, from 1 */
} hl_ground;

/* Plots that an area overlaps, when that counts from (x, y). */
typedef struct hl_plot_walk {
    int64_t left, top, right, bottom; /* the area's first and last cells */
    int64_t x, y;                     /* the current plot */
} hl_plot_walk;

static inline hl_plot_walk hl_walk_plots(hl_area area, int64_t x, int64_t y) {
    return (hl_plot_walk){x + area.left,
                          y + area.top,
                          x + area.right - 1,
                          y + area.bottom - 1,
                          (x + area.left) >> PLOT_BITS,
                          (y + area.top) >> PLOT_BITS};
}

static inline bool hl_next_plot(hl_plot_walk *walk) {
    if (walk->x++ < walk->right >> PLOT_BITS)
        return true;
    walk->x = walk->left >> PLOT_BITS;
    return walk->y++ < walk->bottom >> PLOT_BITS;
}

/* The squares of the current plot that the area overlaps. */
static inline uint64_t hl_walk_mask(const hl_plot_walk *walk) {
    const int64_t left = MAXIMUM((walk->left >> 3) - SQUARE_SIDE * walk->x, 0);
    const int64_t right = MINIMUM((walk->right >> 3) - SQUARE_SIDE * walk->x, SQUARE_SIDE - 1);
    const int64_t top = MAXIMUM((walk->top >> 3) - SQUARE_SIDE * walk->y, 0);
    const int64_t bottom = MINIMUM((walk->bottom >> 3) - SQUARE_SIDE * walk->y, SQUARE_SIDE - 1);
    const uint64_t columns =
        ((UINT64_C(2) << right) - (UINT64_C(1) << left)) * UINT64_C(0x0101010101010101);
    return columns & UINT64_MAX << 8 * top & UINT64_MAX >> (56 - 8 * bottom);
}

/* It must be freed even if this fails. */
bool hl_ground_init(hl_ground *ground, hl_flights *flights);
void hl_ground_free(hl_ground *ground);

hl_plot *hl_add_plot(hl_ground *ground, int64_t x, int64_t y);

/* Finds or makes it. NULL on failure. */
static inline hl_plot *hl_need_plot(hl_ground *ground, int64_t x, int64_t y) {
    hl_plot *const plot = hl_place_find(&ground->plots, x, y);
    return plot ? plot : hl_add_plot(ground, x, y);
}

bool hl_claim(hl_ground *ground, hl_plot *plot, uint64_t mask);

void hl_end_epoch(hl_ground *ground);

/* Ends an epoch, and releases all territory that it has not used. Then makes every background
 * usual, drops all dormant sites, and frees the plots and lanes that have nothing. */
void hl_ground_tidy(hl_ground *ground);

/* The bitmap counts from (x, y). The result must be a still life too. Until the ground is tidied,
 * the bitmap and the cause must stay as they are. */
bool hl_ground_flip(hl_ground *ground, const hl_bitmap *cells, int64_t x, int64_t y,
                    const void *cause);

extern const uint64_t hl_empty_rows[PLOT_SIDE];

static inline const uint64_t *hl_plot_rows(const hl_ground *ground, int64_t x, int64_t y) {
    const hl_plot *const plot = hl_place_find(&ground->plots, x, y);
    return plot && plot->cells ? plot->cells->rows : hl_empty_rows;
}

/* Compares a window that counts from (x, y) with the background, or else fills it. Returns 0 if
 * they are the same, or else if it is empty. */
static inline uint64_t hl_ground_scan(const hl_ground *ground, const hl_bitmap *window, int64_t x,
                                      int64_t y, bool fills) {
    const hl_area area = window->area;
    const uint32_t shift = (uint32_t)(x + area.left) % PLOT_SIDE;
    uint64_t *word = window->words;
    uint64_t differing = 0;
    for (int32_t left = area.left; left < area.right; left += STRIP_WIDTH) {
        const uint64_t columns = hl_low_bits(area.right - left);
        const int64_t column = (x + left) >> PLOT_BITS;
        const bool has_east = columns >> 1 >> (PLOT_SIDE - 1 - shift) != 0;
        for (int64_t top = y + area.top, end = y + area.bottom; top < end;) {
            const size_t first = (size_t)top % PLOT_SIDE;
            const size_t count = MINIMUM((size_t)(end - top), PLOT_SIDE - first);
            const uint64_t *const west = hl_plot_rows(ground, column, top >> PLOT_BITS) + first;
            const uint64_t *const east =
                has_east ? hl_plot_rows(ground, column + 1, top >> PLOT_BITS) + first
                         : hl_empty_rows;
            for (size_t row = 0; row < count; row++) {
                const uint64_t cells =
                    (west[row] >> shift | east[row] << 1 << (PLOT_SIDE - 1 - shift)) & columns;
                if (fills)
                    word[row] = cells;
                differing |= fills ? cells : cells ^ word[row];
            }
            word += count;
            top += (int64_t)count;
        }
    }
    return differing;
}

#endif
