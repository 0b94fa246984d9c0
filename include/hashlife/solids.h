/* Three dimensions. A *solid* is a pattern that comes from an RLE3 file or a soup with three
 * sides. It is advanced, counted, sampled, identified and saved as any other. What applies only to
 * the plane fails for it with HASHLIFE_ERROR_RANGE, and so do these for a planar pattern. z grows
 * towards the viewer. doc/variants.md has the rules. */
#ifndef HASHLIFE_SOLIDS_H
#define HASHLIFE_SOLIDS_H

#include "core.h"

/* 2 or 3. */
HASHLIFE_API uint32_t hashlife_dimensions(const hashlife_pattern *pattern);

/* As hashlife_bundled_name(), which lists only planar patterns. */
HASHLIFE_API const char *hashlife_bundled_solid_name(size_t index);

typedef struct hashlife_cuboid {
    const char *x, *y, *z; /* the least of each */
    const char *width, *height, *depth;
} hashlife_cuboid;

/* As hashlife_bounds(), which gives a solid's outline from the front. They live as long as the
 * pattern. */
HASHLIFE_API hashlife_status hashlife_solid_bounds(hashlife_pattern *pattern,
                                                   const hashlife_cuboid **bounds);

/* As hashlife_enclose(). */
HASHLIFE_API hashlife_status hashlife_enclose_cuboids(hashlife_universe *universe,
                                                      const hashlife_cuboid *first,
                                                      const hashlife_cuboid *second,
                                                      const hashlife_cuboid **both);

typedef bool (*hashlife_space_run_callback)(int64_t x, int64_t y, int64_t z, int64_t length,
                                            void *data);

/* As hashlife_list_cells(), plane by plane. */
HASHLIFE_API hashlife_status hashlife_list_solid(hashlife_pattern *pattern,
                                                 hashlife_space_run_callback callback, void *data);

typedef struct hashlife_cube_picture {
    uint32_t width, height; /* from 16 to 65,536; they are lowered to what is needed */
    uint32_t scale;         /* is set: a cube stands for 2^scale cells along each axis */
    uint8_t *shades; /* in reading order: 0 for the background, up to 255 for the brightest */
} hashlife_cube_picture;

/* Draws shaded cubes. The view holds the solid and, unless it is NULL, the window. If `shades` is
 * NULL, this only fits the picture. */
HASHLIFE_API hashlife_status hashlife_render_cubes(hashlife_pattern *pattern,
                                                   const hashlife_cuboid *window,
                                                   hashlife_cube_picture *picture);

#endif
