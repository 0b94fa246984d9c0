/* Pictures in full colour: reading them, and reducing them for a GIF. */
#ifndef HASHLIFE_PROGRAM_DRAW_PHOTO_H
#define HASHLIFE_PROGRAM_DRAW_PHOTO_H

#include "program/draw/picture.h"

enum { LARGEST_PHOTO_SIDE = 16384, PHOTO_FAILURE_SIZE = 160 };

typedef struct photo_source {
    FILE *stream;
    /* Asked before the pixels are allocated. Returning false stops, without a failure. */
    bool (*may_take)(void *data, uint32_t width, uint32_t height);
    void *data;
    char failure[PHOTO_FAILURE_SIZE];
} photo_source;

/* Reads any PNG. Values stay as stored, without gamma; what is transparent lies on black. The
 * picture must be closed either way. */
bool photo_read(photo_source *source, picture *photo);

/* Dithers into a picture of the same size, whose pixels are allocated, and sets its palette. */
void photo_reduce(const picture *photo, picture *reduced);

#endif
