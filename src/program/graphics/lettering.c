/* Text in pictures that have a palette. */
#include "program/graphics/functions.h"

#ifdef HAVE_CAIRO
#include <cairo.h>

void write_line(const char *text, uint32_t letter_width, uint8_t ink, uint8_t *pixels,
                uint32_t width, uint32_t height) {
    /* A letter of a font with a fixed width is about this share of its size wide. */
    const double letter_share = 0.6;
    cairo_surface_t *const mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int)width, (int)height);
    cairo_t *const pen = cairo_create(mask);
    cairo_select_font_face(pen, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen, letter_width / letter_share);
    cairo_set_antialias(pen, CAIRO_ANTIALIAS_NONE);
    cairo_move_to(pen, letter_width / 3.0, height * 0.75);
    cairo_show_text(pen, text);
    cairo_surface_flush(mask);
    const uint8_t *const covered = cairo_image_surface_get_data(mask);
    const size_t row_size = (size_t)cairo_image_surface_get_stride(mask);
    for (size_t y = 0; covered && y < height; y++)
        for (size_t x = 0; x < width; x++)
            if (covered[y * row_size + x] > UINT8_MAX / 3)
                pixels[y * width + x] = ink;
    cairo_destroy(pen);
    cairo_surface_destroy(mask);
}
#endif
