/* One picture or a film: which generations it shows, and writing them out. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_RENDER_FRAMES_H
#define HASHLIFE_PROGRAM_COMMANDS_RENDER_FRAMES_H

#include "program/draw/picture.h"
#include "program/output.h"

/* For libpng or giflib. */
enum { ENCODER_BYTES = 2 * 1024 * 1024 };

typedef struct reel {
    session *session;
    output out;
    bool is_film;
    uint64_t points, delay;
    char **generations;
    size_t count;
    film animation;
    const char *failure; /* of an encoder */
} reel;

/* These return 0 or an exit status. The reel must be closed either way. */

/* Reads the options. The list of formats ends with NULL. */
int reel_open(reel *frames, session *current, const char *const *formats);
void reel_close(reel *frames);

/* Lists the generations. */
int reel_plan(reel *frames, hashlife_pattern *pattern, const char *operand);

/* Opens the output, which reel_finish() then needs to complete or abandon. */
int reel_start(reel *frames);
int reel_finish(reel *frames, int status);

/* Returns whether to go on. Without a format, the picture goes to the terminal. */
bool reel_add(reel *frames, const picture *image);

#endif
