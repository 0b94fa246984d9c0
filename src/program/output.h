/* The files that the program writes itself: tables, plots and pictures. */
#ifndef HASHLIFE_PROGRAM_OUTPUT_H
#define HASHLIFE_PROGRAM_OUTPUT_H

#include "base/output_file.h"
#include "program/draw/outlet.h"
#include "program/session.h"

typedef struct output {
    const char *path;   /* NULL for standard output */
    const char *format; /* one of the list given to output_plan(); NULL if the user named none */
    session *session;
    outlet drawn; /* has the stream, once it is open */
    hl_output_file file;
} output;

/* These return 0 or an exit status. */

/* Reads -o and --format, and checks that the file can be made. The list ends with NULL. */
int output_plan(session *current, const char *const *formats, output *out);

/* Checks that a file can be made there. */
int output_check(const char *path);

/* Until it is closed, the time limit and signals stop waits for it, and drawing to it. */
int output_open(output *out);

/* Puts the file in place if `status` is 0 and `failure` NULL, and else leaves the old one. */
int output_close(output *out, int status, const char *failure);

/* Reports why the output cannot be made, unless `failure` is NULL. */
int output_refuse(const output *out, const char *failure);

/* Reads --size, which overrides the width and height given. */
int output_size(session *current, uint32_t *width, uint32_t *height);

/* That of the terminal, less a row for the prompt, or else 80 by 24. */
void terminal_size(uint32_t *columns, uint32_t *rows);

bool terminal_has_colours(void);

#endif
