/* One picture or a film: which generations it shows, and writing them out. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_RENDER_FRAMES_H
#define HASHLIFE_PROGRAM_COMMANDS_RENDER_FRAMES_H

#include "program/draw/picture.h"
#include "program/output.h"

/* For libpng or giflib. */
enum { ENCODER_BYTES = 2 * 1024 * 1024 };

typedef struct frame_files {
    session *session;
    output out;
    bool is_film;
    uint64_t points, delay;
    char **generations;
    size_t count;
    film animation;
    const char *failure; /* of an encoder */
} frame_files;

/* These return 0 or an exit status. They must be closed either way. */

/* Reads the options. The list of formats ends with NULL. */
int frames_open(frame_files *frames, session *current, const char *const *formats);
void frames_close(frame_files *frames);

/* Lists the generations. */
int frames_plan(frame_files *frames, hashlife_pattern *pattern, const char *operand);

/* Opens the output, which frames_finish() then needs to complete or abandon. */
int frames_start(frame_files *frames);
int frames_finish(frame_files *frames, int status);

/* Returns whether to go on. Without a format, the picture goes to the terminal. */
bool frames_add(frame_files *frames, const picture *image);

#endif
