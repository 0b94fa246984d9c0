/* A copy of a tree in which every square has its shade, so that a frame costs only its pixels. */
#ifndef HASHLIFE_ANALYSIS_SCENE_H
#define HASHLIFE_ANALYSIS_SCENE_H

#include "engine/geometry/raster.h"
#include "engine/store/engine.h"

/* NULL on failure. Does not collect. It is one block, for hl_free(). */
hashlife_scene *hl_scene_new(hl_engine *engine, hl_tree tree);

hl_context *hl_scene_context(const hashlife_scene *scene);

/* As hashlife_scene_draw(). It touches nothing but its arguments. */
bool hl_scene_draw(const hashlife_scene *scene, const mpz_t x, const mpz_t y, uint32_t scale,
                   uint32_t width, uint32_t height, hashlife_panel_callback callback, void *data);

#endif
