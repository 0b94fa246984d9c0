/* A picture as SVG. Its unit is a sample, so cells stay sharp at any size. */
#include "program/draw/picture.h"

static void write_colour(const picture *image, const char *attribute, uint8_t colour,
                         FILE *stream) {
    const uint8_t *const channels = image->palette[colour];
    fprintf(stream, " %s=\"#%02x%02x%02x\"", attribute, channels[0], channels[1], channels[2]);
}

/* The samples that show in so many pixels. */
static uint32_t count_of(uint32_t pixels, uint32_t zoom) {
    return (pixels - (zoom >= GRID_ZOOM) + zoom - 1) / zoom;
}

/* Successive runs of one colour share a path. */
static void write_row(const picture *image, const uint8_t *pixels, uint32_t zoom, uint32_t y,
                      FILE *stream) {
    const size_t columns = count_of(image->width, zoom);
    uint8_t open = BACKGROUND;
    for (size_t begin = 0, end = 0; begin < columns; begin = end) {
        const uint8_t colour = pixels[begin * zoom];
        while (end < columns && pixels[end * zoom] == colour)
            end++;
        if (colour == BACKGROUND)
            continue;
        if (colour != open) {
            fputs(open == BACKGROUND ? "<path" : "\"/><path", stream);
            write_colour(image, "fill", colour, stream);
            fputs(" d=\"", stream);
        }
        open = colour;
        fprintf(stream, "M%zu %uh%zuv1H%zuz", begin, y, end - begin, begin);
    }
    fputs(open == BACKGROUND ? "" : "\"/>\n", stream);
}

void picture_as_svg(const picture *image, outlet *out) {
    FILE *const stream = out->stream;
    const uint32_t zoom = image->zoom ? image->zoom : 1;
    const uint32_t columns = count_of(image->width, zoom);
    const uint32_t rows = count_of(image->height, zoom);
    const bool has_grid = zoom >= GRID_ZOOM;
    fprintf(
        stream,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %.9g "
        "%.9g\" shape-rendering=\"crispEdges\">\n<rect width=\"100%%\" height=\"100%%\"",
        image->width, image->height, image->width / (double)zoom, image->height / (double)zoom);
    write_colour(image, "fill", BACKGROUND, stream);
    fputs("/>\n", stream);
    for (uint32_t y = 0; y < rows && outlet_goes_on(out); y++)
        write_row(image, image->pixels + ((size_t)y * zoom + has_grid) * image->width + has_grid,
                  zoom, y, stream);
    if (has_grid) {
        fprintf(stream, "<path stroke-width=\"%g\"", 1.0 / zoom);
        write_colour(image, "stroke", GRID_LINE, stream);
        fputs(" d=\"", stream);
        for (uint32_t x = 0; x <= columns; x++)
            fprintf(stream, "M%u 0V%u", x, rows);
        for (uint32_t y = 0; y <= rows; y++)
            fprintf(stream, "M0 %uH%u", y, columns);
        fputs("\"/>\n", stream);
    }
    fputs("</svg>\n", stream);
}
