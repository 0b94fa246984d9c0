/* A curve as CSV, TSV or JSON Lines. Only whole rows ever reach the file. */
#ifndef HASHLIFE_PROGRAM_COMMANDS_CURVE_ROWS_H
#define HASHLIFE_PROGRAM_COMMANDS_CURVE_ROWS_H

#include "program/monitor.h"

enum {
    COLUMN_BOUNDS = 1,
    COLUMN_DENSITY = 2,
    COLUMN_STATES = 4,
    COLUMN_BIRTHS = 8,
    COLUMN_DEATHS = 16,
    COLUMN_PATTERN = 32,
    COLUMN_DEPTH = 64
};

/* The caller sets the first five fields and zeroes the rest. */
typedef struct row_writer {
    int descriptor;
    char separator; /* 0 for JSON */
    uint32_t columns;
    uint32_t states; /* the most that any pattern has */
    monitor *monitor;
    char *name; /* of the current pattern, quoted */
    uint32_t pattern_states;
    bool has_header;
    char *buffer;
    size_t size, capacity;
    int error; /* the first errno */
} row_writer;

/* A name as a cell of CSV or TSV, to be freed. NULL if out of memory. */
char *rows_quote(const char *name, char separator);

void rows_start_pattern(row_writer *rows, const char *name, uint32_t states);

/* A hashlife_sample_callback. */
bool rows_add(const hashlife_sample *sample, void *data);

/* Returns whether all has gone well so far. */
bool rows_flush(void *data);

void rows_close(row_writer *rows);

#endif
