/* A file that appears whole or not at all: it is written beside its place, then renamed.
 *
 * Renaming makes a new file. Where that would lose the old one's owner or its other names, or is
 * not allowed, the finished bytes are copied into the old file instead. */
#ifndef HASHLIFE_BASE_OUTPUT_FILE_H
#define HASHLIFE_BASE_OUTPUT_FILE_H

#include "base/path.h"

#include <stdio.h>

typedef struct hl_output_file {
    FILE *stream;
    hl_place_on_disk target;
    char temporary[PATH_MAX]; /* empty if it is written directly */
    bool must_copy;
} hl_output_file;

/* These return 0 or an errno value. */

/* Whether opening would work. Leaves nothing behind. */
int hl_output_file_check(const char *path);

int hl_output_file_open(hl_output_file *file, const char *path);

/* Closes the file and puts it in place; on failure, abandons it. */
int hl_output_file_commit(hl_output_file *file);

void hl_output_file_abandon(hl_output_file *file);

/* Whether the path is a pipe, a device or an open descriptor, and so is written as it stands. */
bool hl_output_file_is_direct(const char *path);

#endif
