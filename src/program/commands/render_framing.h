/* Which cells a picture shows, and how large, as --size and --window ask. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_RENDER_FRAMING_H
#define HASHLIFE_PROGRAM_COMMANDS_RENDER_FRAMING_H

#include "program/draw/picture.h"
#include "program/session.h"

/* All zero is closed. */
typedef struct framing {
    char *x, *y;
    uint32_t scale, columns, rows; /* for hashlife_render() */
    double zoom;                   /* pixels to a sample */
    uint32_t width, height;
    /* Where the zoom is not whole, the samples wait here. */
    float *densities;
    uint8_t *states;
} framing;

/* Fits the window, which is NULL if it holds no cell, into so many pixels, and opens the picture.
 * A vector picture keeps whole cells, since its reader can stretch it without loss.
 * Returns 0 or an exit status. Both must be closed either way. */
int framing_open(framing *view, session *current, const hashlife_rectangle *window, uint32_t width,
                 uint32_t height, bool is_vector, const hashlife_pattern *pattern, picture *image);
void framing_close(framing *view);

/* 2^scale cells take `zoom` pixels, exactly. */
typedef struct magnification {
    uint32_t scale, zoom;
} magnification;

magnification framing_magnification(const framing *view);

/* Gives the picture its densities and states. */
hashlife_status framing_sample(const framing *view, hashlife_pattern *pattern, picture *image);

#endif
