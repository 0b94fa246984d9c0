/* The part of the plane that a picture shows, and at what scale. */
#ifndef HASHLIFE_CLI_VIEW_H
#define HASHLIFE_CLI_VIEW_H

#include "cli/session.h"

#include <gmp.h>

/* Arrays of two go by axis. */
typedef struct view {
    bool is_set;   /* whether it holds any cell yet */
    bool is_given; /* by --window, so that it neither grows nor gets a margin */
    mpz_t start[2], end[2];
    /* From view_fit(): a sample is 2^scale cells wide, and `zoom` pixels. */
    uint32_t scale, zoom, samples[2];
} view;

/* Reads --window. Returns 0 or an exit status; the view must be closed either way. */
int view_open(view *window, session *current);
void view_close(view *window);

/* Accepts NULL. */
void view_include(view *window, const hashlife_rectangle *bounds);

/* Picks the largest picture within this many pixels, in which a cell has at most `largest_zoom`. */
void view_fit(view *window, uint32_t width, uint32_t height, uint32_t largest_zoom);

#endif
