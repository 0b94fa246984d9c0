/* Pictures. */
#ifndef HASHLIFE_PICTURES_H
#define HASHLIFE_PICTURES_H

#include "core.h"

/* Reduces a window to `width` by `height` pixels, each at most 65,536, in reading order. A pixel
 * covers 2^scale by 2^scale cells, the first from (x, y). It gets the share of its cells that are
 * alive, which is 0 only if none is, and unless `states` is NULL, the state in its densest part.
 * The time goes by pixels and distinct squares, not by cells. A picture of more than 2^22 pixels
 * may be left half drawn by a failure. */
HASHLIFE_API hashlife_status hashlife_render(hashlife_pattern *pattern, const char *x,
                                             const char *y, uint32_t scale, uint32_t width,
                                             uint32_t height, float *densities, uint8_t *states);

/* A *scene* is a copy of a pattern that is made to be drawn again and again. The caller frees it,
 * before its universe. */
typedef struct hashlife_scene hashlife_scene;

HASHLIFE_API hashlife_status hashlife_scene_new(hashlife_pattern *pattern, hashlife_scene **scene);

/* Accepts NULL. */
HASHLIFE_API void hashlife_scene_free(hashlife_scene *scene);

enum { HASHLIFE_PANEL_SIDE = 32 };

/* A square piece of a picture. Those that look alike mostly come as one. */
typedef struct hashlife_panel {
    int32_t x, y;   /* of its top-left pixel, which may lie before the picture's */
    uint32_t index; /* counts the new ones, from 0 */
    /* By pixel, in reading order; NULL unless it is new. A shade is 0 if no cell is alive, 255 if
     * all are, and 8 less for each halving, but at least 1. */
    const uint8_t *shades, *states;
} hashlife_panel;

/* The panel lasts only for the call. Returning false cancels. */
typedef bool (*hashlife_panel_callback)(const hashlife_panel *panel, void *data);

/* As hashlife_render(), for the panels that have live cells, but x and y - 1 are rounded down to
 * multiples of 2^scale, and are in plain digits. It leaves the universe alone, so any thread may
 * call it at any time, and a failure has no message. The time goes by the new panels. */
HASHLIFE_API hashlife_status hashlife_scene_draw(const hashlife_scene *scene, const char *x,
                                                 const char *y, uint32_t scale, uint32_t width,
                                                 uint32_t height, hashlife_panel_callback callback,
                                                 void *data);

/* The smallest rectangle around two, either of which may be NULL; NULL if both are. It is valid
 * until the next such call in the universe has returned. */
HASHLIFE_API hashlife_status hashlife_enclose(hashlife_universe *universe,
                                              const hashlife_rectangle *first,
                                              const hashlife_rectangle *second,
                                              const hashlife_rectangle **both);

/* What to ask of hashlife_render(), and how many pixels wide to draw each of its own. */
typedef struct hashlife_view {
    const char *x, *y;
    uint32_t scale, width, height, zoom;
} hashlife_view;

/* Fits a window, or the origin if it is NULL, into a picture of at most this many pixels, less one
 * for the closing line of a grid. A margin is a fiftieth of the longer side. The view is valid
 * until the next is fitted in the universe. */
HASHLIFE_API hashlife_status hashlife_fit_view(hashlife_universe *universe,
                                               const hashlife_rectangle *window, bool adds_margin,
                                               uint32_t width, uint32_t height,
                                               uint32_t largest_zoom, const hashlife_view **view);

#endif
