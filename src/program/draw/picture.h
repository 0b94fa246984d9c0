/* Pictures of cells. */
#ifndef HASHLIFE_PROGRAM_DRAW_PICTURE_H
#define HASHLIFE_PROGRAM_DRAW_PICTURE_H

#include "program/draw/outlet.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* From this zoom on, lines part the cells. */
enum { GRID_ZOOM = 5 };

/* From this scale on, a glider is but a speck in its pixel. */
enum { SPECK_SCALE = 3 };

enum { PALETTE_SIZE = 256, BACKGROUND = 0, GRID_LINE = 1, FIRST_INK = 2 };

/* A *sample* is what hashlife_render() calls a pixel. Each becomes `zoom` by `zoom` pixels. */
typedef struct picture {
    uint32_t columns, rows, zoom;
    uint32_t width, height;  /* may be lowered after opening, to cut off the last samples */
    uint32_t caption_height; /* the part of the height below the cells */
    bool marks_lone;         /* samples, with a dot, since they would be overlooked */
    uint32_t inks, shades;   /* each state's ink comes in so many shades */
    uint8_t palette[PALETTE_SIZE][3];
    float *densities;
    uint8_t *states;
    uint8_t *pixels;
    bool is_full_colour; /* then a pixel is three bytes, and there is no palette */
} picture;

/* The memory that picture_open() takes. */
uint64_t picture_bytes(uint32_t columns, uint32_t rows, uint32_t zoom);

/* `colours` has red, green and blue for each state, or NULL for ours. False if out of memory. The
 * picture must be closed either way. */
bool picture_open(picture *image, uint32_t columns, uint32_t rows, uint32_t zoom, uint32_t states,
                  const uint8_t *const *colours);

/* One whose pixels the caller sets, to the shades of hashlife_render_cubes(). */
bool picture_open_shaded(picture *image, uint32_t width, uint32_t height);

void picture_close(picture *image);

/* Makes the pixels from the densities and states. */
void picture_paint(picture *image, outlet *out);

/* Sets the densities and states from samples that each take `zoom` of its own, which is no whole
 * number. */
void picture_resample(picture *image, const float *densities, const uint8_t *states,
                      uint32_t columns, uint32_t rows, double zoom);

/* A caption adds to the height, by the width. The second is false if out of memory. */
uint32_t picture_caption_height(uint32_t width);
bool picture_add_caption(picture *image);

/* Writes a generation there, as fully as it fits. The first and last of the film tell which of its
 * digits matter. */
void picture_write_caption(picture *image, const char *generation, const char *first,
                           const char *last);

/* Two pixels to a character, in colours if asked. */
void picture_as_text(const picture *image, bool has_colours, FILE *stream);

/* Not for full colour. A failed write shows on the stream. */
void picture_as_svg(const picture *image, outlet *out);

/* These return NULL or else the reason for failing. A failed write may only show on the stream. */

/* Whether this build has the format, "png" or "gif". */
const char *picture_check_format(const char *format);

const char *picture_as_png(const picture *image, outlet *out);

/* All zero but for the first two fields is a film without frames. */
typedef struct film {
    outlet *out;
    uint32_t delay; /* in hundredths of a second */
    struct GifFileType *encoder;
} film;

/* All frames have one size and palette. The film must be ended even if this fails. */
const char *film_add(film *animation, const picture *image);
const char *film_end(film *animation);

#endif
