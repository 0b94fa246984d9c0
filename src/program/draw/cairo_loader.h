/* cairo, loaded on first use (base/load.h). */
#ifndef HASHLIFE_PROGRAM_DRAW_CAIRO_LOADER_H
#define HASHLIFE_PROGRAM_DRAW_CAIRO_LOADER_H

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <cairo.h>

/* clang-format off */
#define CAIRO_FUNCTIONS(X) \
    X(clip) X(create) X(destroy) X(fill_preserve) X(image_surface_create) X(line_to) X(move_to) \
    X(paint) X(pdf_surface_create_for_stream) X(pdf_surface_set_metadata) \
    X(rectangle) X(rel_line_to) X(rel_move_to) X(restore) X(rotate) X(save) X(scale) \
    X(select_font_face) X(set_dash) X(set_font_size) X(set_line_cap) X(set_line_join) \
    X(set_line_width) X(set_source_rgb) X(show_text) X(status) X(status_to_string) X(stroke) \
    X(surface_destroy) X(surface_finish) X(surface_status) X(surface_write_to_png_stream) \
    X(svg_surface_create_for_stream) X(text_extents) X(font_options_create) \
    X(font_options_destroy) X(font_options_set_antialias) X(font_options_set_hint_metrics) \
    X(set_font_options)
/* clang-format on */

/* cairo.name is cairo_name. */
typedef struct cairo_functions {
#define CAIRO_FIELD(name) __typeof__(cairo_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    CAIRO_FUNCTIONS(CAIRO_FIELD)
} cairo_functions;

extern cairo_functions cairo;

#endif
