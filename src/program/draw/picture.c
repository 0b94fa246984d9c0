#include "program/draw/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A sample is lone if there are at most so many live ones within this reach. */
enum { LONE_SAMPLES = 12, LONE_REACH = 14 };

/* The share of ink in the faintest shade: a lone glider in a huge view still shows. */
static const double faintest = 0.3;

uint64_t picture_bytes(uint32_t columns, uint32_t rows, uint32_t zoom) {
    return (uint64_t)columns * rows * (sizeof(float) + 1) +
           ((uint64_t)columns * zoom + 1) * ((uint64_t)rows * zoom + 1);
}

/* A few states get distinct colours. Many are ages, so they run from warm to cool. */
static double ink_channel(uint32_t ink, uint32_t inks, size_t channel) {
    static const uint8_t distinct[][3] = {{16, 32, 64},   {213, 94, 0},    {0, 158, 115},
                                          {86, 180, 233}, {204, 121, 167}, {230, 159, 0}};
    if (ink == 0 || inks <= sizeof distinct / sizeof *distinct)
        return distinct[ink][channel];
    const double age = (ink - 1.0) / (inks - 2.0);
    return (1 - age) * distinct[1][channel] + age * distinct[3][channel];
}

/* Colours are chosen for Golly, whose ground is dark unless the rule file says otherwise. */
static const uint8_t *ground_of(const uint8_t *const *colours, uint32_t states) {
    static const uint8_t paper[] = {255, 255, 255};
    static const uint8_t dark[] = {48, 48, 48};
    for (uint32_t state = 0; state < states; state++)
        if (colours[state])
            return state ? dark : colours[0];
    return paper;
}

static void mix_palette(picture *image, const uint8_t *const *colours, uint32_t states) {
    const uint8_t *const ground = ground_of(colours, states);
    const bool is_dark = ground[0] + ground[1] + ground[2] < 3 * 128;
    const double line_share = 0.145;
    for (size_t channel = 0; channel < 3; channel++) {
        for (size_t colour = 0; colour < PALETTE_SIZE; colour++)
            image->palette[colour][channel] = ground[channel];
        image->palette[GRID_LINE][channel] =
            (uint8_t)lround(ground[channel] * (1 - line_share) + (is_dark ? 255 * line_share : 0));
        for (uint32_t ink = 0; ink < image->inks; ink++) {
            const double full = colours[ink + 1]      ? colours[ink + 1][channel]
                                : is_dark && ink == 0 ? 255
                                                      : ink_channel(ink, image->inks, channel);
            for (uint32_t shade = 0; shade < image->shades; shade++) {
                const double share = faintest + (1 - faintest) * (shade + 1) / image->shades;
                image->palette[FIRST_INK + ink * image->shades + shade][channel] =
                    (uint8_t)lround(ground[channel] * (1 - share) + share * full);
            }
        }
    }
}

bool picture_open(picture *image, uint32_t columns, uint32_t rows, uint32_t zoom, uint32_t states,
                  const uint8_t *const *colours) {
    const uint32_t room = PALETTE_SIZE - FIRST_INK;
    const uint32_t closing_line = zoom >= GRID_ZOOM;
    const size_t samples = (size_t)columns * rows;
    *image = (picture){.columns = columns,
                       .rows = rows,
                       .zoom = zoom,
                       .width = columns * zoom + closing_line,
                       .height = rows * zoom + closing_line,
                       .inks = states - 1 < room ? states - 1 : room};
    image->shades = room / image->inks;
    mix_palette(image, colours, states);
    image->densities = calloc(samples, sizeof *image->densities);
    image->states = calloc(samples, 1);
    image->pixels = calloc(image->width, image->height);
    return image->densities && image->states && image->pixels;
}

bool picture_open_shaded(picture *image, uint32_t width, uint32_t height) {
    static const double shadow[] = {6, 14, 40};
    static const double light[] = {150, 205, 255};
    *image = (picture){.width = width, .height = height, .pixels = calloc(width, height)};
    for (size_t shade = 0; shade < PALETTE_SIZE; shade++) {
        const double share = (double)shade / (PALETTE_SIZE - 1);
        for (size_t channel = 0; channel < 3; channel++)
            image->palette[shade][channel] =
                shade == BACKGROUND ? 255
                                    : (uint8_t)lround(shadow[channel] +
                                                      (light[channel] - shadow[channel]) *
                                                          pow(share, 1.8 - 0.4 * (double)channel));
    }
    return image->pixels != NULL;
}

void picture_close(picture *image) {
    free(image->densities);
    free(image->states);
    free(image->pixels);
}

/* Shades go by the root of the density, relative to the densest sample. */
static uint8_t colour_of(const picture *image, size_t sample, float densest) {
    if (image->densities[sample] <= 0)
        return BACKGROUND;
    const uint32_t state = image->states[sample];
    const uint32_t ink = state > image->inks ? image->inks - 1 : state ? state - 1 : 0;
    const double strength = sqrt((double)image->densities[sample] / densest);
    return (uint8_t)(FIRST_INK + ink * image->shades + lround(strength * (image->shades - 1)));
}

static size_t least(size_t first, size_t second) {
    return first < second ? first : second;
}

/* Fills the pixels from (left, top) up to (right, bottom), as far as they are among the cells. */
static void fill(picture *image, size_t left, size_t top, size_t right, size_t bottom,
                 uint8_t colour) {
    right = least(right, image->width);
    for (size_t y = top; left < right && y < least(bottom, image->height - image->caption_height);
         y++)
        memset(image->pixels + y * image->width + left, colour, right - left);
}

static bool is_lone(const picture *image, size_t column, size_t row) {
    uint32_t count = 0;
    for (size_t y = row - least(row, LONE_REACH); y <= row + LONE_REACH && y < image->rows; y++)
        for (size_t x = column - least(column, LONE_REACH);
             x <= column + LONE_REACH && x < image->columns; x++)
            if (image->densities[y * image->columns + x] > 0 && ++count > LONE_SAMPLES)
                return false;
    return true;
}

static void mark_lone_samples(picture *image, outlet *out) {
    const size_t radius = 1 + (image->width + image->height) / 1000;
    for (size_t y = 0; y < image->rows && outlet_goes_on(out); y++) {
        for (size_t x = 0; x < image->columns; x++) {
            const size_t sample = y * image->columns + x;
            if (image->densities[sample] > 0 && is_lone(image, x, y))
                fill(image, x - least(x, radius), y - least(y, radius), x + radius + 1,
                     y + radius + 1, colour_of(image, sample, image->densities[sample]));
        }
    }
}

void picture_paint(picture *image, outlet *out) {
    const size_t columns = image->columns;
    const size_t zoom = image->zoom;
    const size_t line = zoom >= GRID_ZOOM;
    float densest = 0;
    for (size_t row = 0; row < image->rows && outlet_goes_on(out); row++)
        for (size_t sample = row * columns; sample < (row + 1) * columns; sample++)
            densest = image->densities[sample] > densest ? image->densities[sample] : densest;
    fill(image, 0, 0, image->width, image->height, line ? GRID_LINE : BACKGROUND);
    for (size_t y = 0; y < image->rows && outlet_goes_on(out); y++)
        for (size_t x = 0; x < columns; x++)
            if (line || image->densities[y * columns + x] > 0)
                fill(image, x * zoom + line, y * zoom + line, (x + 1) * zoom, (y + 1) * zoom,
                     colour_of(image, y * columns + x, densest));
    if (image->marks_lone)
        mark_lone_samples(image, out);
}

static void set_colour(const picture *image, int layer, uint8_t colour, FILE *stream) {
    const uint8_t *const channels = image->palette[colour];
    fprintf(stream, "\033[%d;2;%d;%d;%dm", layer, channels[0], channels[1], channels[2]);
}

void picture_as_text(const picture *image, bool has_colours, FILE *stream) {
    enum { FOREGROUND_LAYER = 38, BACKGROUND_LAYER = 48 };
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    for (size_t y = 0; y < image->height; y += 2) {
        for (size_t x = 0; x < image->width; x++) {
            const uint8_t *const upper = image->pixels + y * image->width + x;
            const uint8_t lower = y + 1 < image->height ? upper[image->width] : BACKGROUND;
            if (has_colours) {
                set_colour(image, FOREGROUND_LAYER, *upper, stream);
                set_colour(image, BACKGROUND_LAYER, lower, stream);
            }
            fputs(blocks[has_colours ? 1 : (*upper >= FIRST_INK) + 2 * (lower >= FIRST_INK)],
                  stream);
        }
        fputs(has_colours ? "\033[m\n" : "\n", stream);
    }
}
