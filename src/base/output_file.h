/* A file that appears whole or not at all: it is written beside its place, then renamed. */
#ifndef HASHLIFE_BASE_OUTPUT_FILE_H
#define HASHLIFE_BASE_OUTPUT_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct hl_output_file {
    FILE *stream;
    char target[PATH_MAX];    /* the path with links followed */
    char temporary[PATH_MAX]; /* empty for a pipe or device, which is written directly */
} hl_output_file;

/* These return 0 or an errno value. */

/* Whether opening would work. Leaves nothing behind. */
int hl_output_file_check(const char *path);

int hl_output_file_open(hl_output_file *file, const char *path);

/* Closes the file and puts it in place; on failure, abandons it. */
int hl_output_file_commit(hl_output_file *file);

void hl_output_file_abandon(hl_output_file *file);

/* Whether the path is a pipe or a device, and so is written in place. */
bool hl_output_file_is_direct(const char *path);

#endif
