/* Reducing a window of a tree to pixels. */
#ifndef HASHLIFE_ENGINE_GEOMETRY_RASTER_H
#define HASHLIFE_ENGINE_GEOMETRY_RASTER_H

#include "engine/geometry/tree.h"

enum { LARGEST_RASTER_SIDE = 1 << 16 };

/* The share of a square's cells that are alive, which is 0 only if none is, and a state of its
 * densest part. */
typedef struct hl_shade {
    float density;
    uint8_t state;
} hl_shade;

hl_shade hl_shade_cells(const uint32_t *leaf, uint32_t planes, uint32_t x, uint32_t y,
                        uint32_t side);

/* Of a square, from those of its quarters. */
hl_shade hl_blend(const hl_shade parts[4]);

/* As hashlife_render() describes it. */
typedef struct hl_raster {
    mpz_srcptr x, y;
    uint32_t scale, width, height;
    float *densities;
    uint8_t *states;
} hl_raster;

/* Does not collect. The pixels are written only if it succeeds. */
bool hl_rasterize(hl_store *store, hl_tree tree, const hl_raster *raster);

/* For a registered tree. Bands bound the new leaves, and the time between two polls. May collect.
 */
bool hl_rasterize_in_bands(hl_store *store, const hl_tree *tree, const hl_raster *raster);

/* As hashlife_fit_view(), but for the corner, which is the box's once it has its margin. */
hashlife_view hl_fit_view(hl_box *box, bool adds_margin, uint32_t width, uint32_t height,
                          uint32_t largest_zoom);

#endif
