/* Reducing a window of a tree to pixels. */
#ifndef HASHLIFE_ANALYSIS_RASTER_H
#define HASHLIFE_ANALYSIS_RASTER_H

#include "engine/tree.h"

enum { LARGEST_RASTER_SIDE = 1 << 16 };

/* As hashlife_render() describes it. */
typedef struct hl_raster {
    mpz_srcptr x, y;
    uint32_t scale, width, height;
    float *densities;
    uint8_t *states;
} hl_raster;

/* Does not collect. The pixels are written only if it succeeds. */
bool hl_rasterize(hl_store *store, hl_tree tree, const hl_raster *raster);

#endif
