#include "program/commands/render_framing.h"

#include "program/commands/render_frames.h"
#include "program/print.h"

#include <gmp.h>
#include <math.h>
#include <stdlib.h>

/* The most pixels to a cell, unless --size asks for more. */
enum { USUAL_ZOOM = 24, TERMINAL_ZOOM = 2 };

/* A power of two, so that any zoom is a whole number of pixels to a power of two of cells. */
enum { ZOOM_STEPS = 256 };

/* A whole zoom is the sharpest, so it may leave this much of the size unused. */
static const double least_share = 0.8;

/* The coordinate so many samples earlier, to be freed. */
static char *moved_back(const char *coordinate, uint32_t samples, uint32_t scale) {
    mpz_t place;
    mpz_t distance;
    mpz_init_set_str(place, coordinate, 10);
    mpz_init_set_ui(distance, samples);
    mpz_mul_2exp(distance, distance, scale);
    mpz_sub(place, place, distance);
    char *const text = mpz_get_str(NULL, 10, place);
    mpz_clears(place, distance, NULL);
    return text;
}

static double largest_zoom(const hashlife_view *fitted, uint32_t width, uint32_t height) {
    const double zoom = fmin(width / (double)fitted->width, height / (double)fitted->height);
    return floor(zoom * ZOOM_STEPS) / ZOOM_STEPS;
}

static hashlife_status fit(framing *view, session *current, const hashlife_rectangle *window,
                           uint32_t width, uint32_t height, bool is_vector) {
    const bool is_file = option_value(current, OPTION_FORMAT) ||
                         (option_value(current, OPTION_OUTPUT) && !is_to_standard_output(current));
    const char *const size = is_file ? option_value(current, OPTION_SIZE) : NULL;
    const hashlife_view *fitted = NULL;
    hashlife_status status =
        hashlife_fit_view(current->universe, window, !current->window, width, height,
                          size      ? UINT32_MAX
                          : is_file ? USUAL_ZOOM
                                    : TERMINAL_ZOOM,
                          &fitted);
    const bool is_stretched = !status && size && !is_vector && fitted->zoom < GRID_ZOOM &&
                              fitted->zoom < least_share * largest_zoom(fitted, width, height);
    if (is_stretched)
        status = hashlife_fit_view(current->universe, window, !current->window, 2 * width,
                                   2 * height, 1, &fitted);
    if (status)
        return status;
    const double zoom = is_stretched ? largest_zoom(fitted, width, height) : fitted->zoom;
    const bool has_grid = zoom >= GRID_ZOOM && zoom == floor(zoom);
    const bool is_filled = size && !current->window && strpbrk(size, "xX");
    *view = (framing){.scale = fitted->scale, .zoom = zoom};
    view->width = is_filled ? width : (uint32_t)fmax(round(fitted->width * zoom), 1) + has_grid;
    view->height = is_filled ? height : (uint32_t)fmax(round(fitted->height * zoom), 1) + has_grid;
    view->columns = (uint32_t)fmax(is_filled ? ceil(width / zoom) : 0, fitted->width);
    view->rows = (uint32_t)fmax(is_filled ? ceil(height / zoom) : 0, fitted->height);
    view->x = moved_back(fitted->x, (view->columns - fitted->width) / 2, view->scale);
    view->y = moved_back(fitted->y, (view->rows - fitted->height) / 2, view->scale);
    return HASHLIFE_OK;
}

int framing_open(framing *view, session *current, const hashlife_rectangle *window, uint32_t width,
                 uint32_t height, bool is_vector, const hashlife_pattern *pattern, picture *image) {
    int status =
        session_report(current, fit(view, current, window, width, height, is_vector), NULL);
    const bool is_whole = view->zoom == floor(view->zoom);
    const uint32_t columns = is_whole ? view->columns : view->width;
    const uint32_t rows = is_whole ? view->rows : view->height;
    const uint32_t zoom = is_whole ? (uint32_t)view->zoom : 1;
    const size_t waiting = is_whole ? 0 : (size_t)view->columns * view->rows;
    status = status ? status
                    : session_set_aside(current, picture_bytes(columns, rows, zoom) +
                                                     ENCODER_BYTES + waiting * (sizeof(float) + 1));
    if (status)
        return status;
    const uint8_t *colours[PALETTE_SIZE];
    for (uint32_t state = 0; state < PALETTE_SIZE; state++)
        colours[state] = hashlife_state_colour(pattern, state);
    if (!picture_open(image, columns, rows, zoom, hashlife_state_count(pattern), colours) ||
        (waiting && (!(view->densities = calloc(waiting, sizeof(float))) ||
                     !(view->states = calloc(waiting, 1)))))
        return report_no_memory();
    image->width = view->width;
    image->height = view->height;
    image->marks_lone = view->scale >= SPECK_SCALE && option_value(current, OPTION_OUTPUT);
    return 0;
}

magnification framing_magnification(const framing *view) {
    uint32_t doublings = 0;
    while (fmod(ldexp(view->zoom, (int)doublings), 1) > 0)
        doublings++;
    return (magnification){.scale = view->scale + doublings,
                           .zoom = (uint32_t)ldexp(view->zoom, (int)doublings)};
}

void framing_close(framing *view) {
    free(view->x);
    free(view->y);
    free(view->densities);
    free(view->states);
}

hashlife_status framing_sample(const framing *view, hashlife_pattern *pattern, picture *image) {
    uint8_t *const states = view->states ? view->states : image->states;
    const hashlife_status status = hashlife_render(
        pattern, view->x, view->y, view->scale, view->columns, view->rows,
        view->densities ? view->densities : image->densities, image->inks > 1 ? states : NULL);
    if (status == HASHLIFE_OK && view->densities)
        picture_resample(image, view->densities, states, view->columns, view->rows, view->zoom);
    return status;
}
