/* Where a drawing goes. A large one takes seconds, so it asks now and then whether to go on. */
#ifndef HASHLIFE_PROGRAM_DRAW_OUTLET_H
#define HASHLIFE_PROGRAM_DRAW_OUTLET_H

#include <stdbool.h>
#include <stdio.h>

typedef struct outlet {
    FILE *stream;
    bool (*goes_on)(void *data);
    void *data;
    bool is_stopped; /* then what has been written is to be discarded */
} outlet;

static inline bool outlet_goes_on(outlet *out) {
    out->is_stopped = out->is_stopped || !out->goes_on(out->data);
    return !out->is_stopped;
}

#endif
