/* Drawing a solid as shaded cubes. */
#ifndef HASHLIFE_ENGINE3D_PICTURE_H
#define HASHLIFE_ENGINE3D_PICTURE_H

#include "engine3d/measure.h"

enum { SMALLEST_CUBE_PICTURE = 16, LARGEST_CUBE_PICTURE = 1 << 16 };

/* As hashlife_render_cubes(). The window holds the solid. */
bool hl_draw_solid(const hl_solid *solid, const hl_measures *window,
                   hashlife_cube_picture *picture);

#endif
