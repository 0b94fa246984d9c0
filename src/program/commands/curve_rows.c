#include "program/commands/curve_rows.h"

#include "program/print.h"

#include <errno.h>
#include <gmp.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void append_bytes(row_writer *rows, const char *bytes, size_t count) {
    if (rows->size + count >= rows->capacity) {
        const size_t capacity = 2 * (rows->size + count + PIPE_BUF);
        char *const larger = realloc(rows->buffer, capacity);
        if (!larger) {
            rows->error = ENOMEM;
            return;
        }
        rows->buffer = larger;
        rows->capacity = capacity;
    }
    memcpy(rows->buffer + rows->size, bytes, count);
    rows->size += count;
}

static void append(row_writer *rows, const char *text) {
    append_bytes(rows, text, strlen(text));
}

/* A pipe takes up to PIPE_BUF bytes whole or not at all. A longer row is finished regardless. */
static void send_rows(row_writer *rows, size_t count) {
    monitor_clear_line(rows->monitor);
    for (size_t sent = 0; sent < count && !rows->error;) {
        const ssize_t done = write(rows->descriptor, rows->buffer + sent, count - sent);
        if (done >= 0)
            sent += (size_t)done;
        else if (errno != EINTR || sent == 0)
            rows->error = errno;
    }
    rows->size -= count;
    memmove(rows->buffer, rows->buffer + count, rows->size);
}

bool rows_flush(void *data) {
    row_writer *const rows = data;
    if (rows->size)
        send_rows(rows, rows->size);
    return !rows->error;
}

/* A spreadsheet would run a cell that starts with one of = + - @, so an apostrophe goes first. */
char *rows_quote(const char *name, char separator) {
    char *const plain = plain_text(name);
    char *const cell = plain ? malloc(2 * strlen(plain) + 4) : NULL;
    if (cell) {
        const bool needs_quotes = strchr(plain, '"') || strchr(plain, separator);
        const char first = plain[strspn(plain, " ")];
        char *end = stpcpy(cell, needs_quotes ? "\"" : "");
        end = stpcpy(end, first && strchr("=+-@", first) ? "'" : "");
        for (const char *text = plain; *text; text++) {
            *end++ = *text;
            end = stpcpy(end, *text == '"' ? "\"" : "");
        }
        stpcpy(end, needs_quotes ? "\"" : "");
    }
    free(plain);
    return cell;
}

void rows_start_pattern(row_writer *rows, const char *name, uint32_t states) {
    free(rows->name);
    rows->name = rows->separator ? rows_quote(name, rows->separator) : spell_json(json_text(name));
    rows->pattern_states = states;
    if (!rows->name)
        rows->error = ENOMEM;
}

/* NULL is a missing value. In JSON, `key` includes the punctuation before the value. */
static void add_field(row_writer *rows, const char *key, const char *value, const char *quote) {
    if (rows->separator) {
        append_bytes(rows, &rows->separator, *key == ',');
        append(rows, value ? value : "");
        return;
    }
    append(rows, key);
    append(rows, value ? quote : "null");
    append(rows, value ? value : "");
    append(rows, value ? quote : "");
}

static void add_bounds(row_writer *rows, const hashlife_sample *sample) {
    const hashlife_rectangle *const bounds = sample->bounds;
    const bool has_depth = rows->separator ? rows->columns & COLUMN_DEPTH : sample->z != NULL;
    if (!bounds && !rows->separator) {
        append(rows, ", \"bounds\": null");
        return;
    }
    add_field(rows, ", \"bounds\": {\"x\": ", bounds ? bounds->x : NULL, "\"");
    add_field(rows, ", \"y\": ", bounds ? bounds->y : NULL, "\"");
    if (has_depth)
        add_field(rows, ", \"z\": ", sample->z, "\"");
    add_field(rows, ", \"width\": ", bounds ? bounds->width : NULL, "\"");
    add_field(rows, ", \"height\": ", bounds ? bounds->height : NULL, "\"");
    if (has_depth)
        add_field(rows, ", \"depth\": ", sample->depth, "\"");
    append(rows, rows->separator ? "" : "}");
}

static void add_density(row_writer *rows, const hashlife_sample *sample) {
    char text[48] = "";
    if (sample->bounds) {
        mpf_t density;
        mpf_t side;
        mpf_init_set_str(density, sample->population, 10);
        mpf_init_set_str(side, sample->bounds->width, 10);
        mpf_div(density, density, side);
        mpf_set_str(side, sample->bounds->height, 10);
        mpf_div(density, density, side);
        mpf_set_str(side, sample->depth ? sample->depth : "1", 10);
        mpf_div(density, density, side);
        gmp_snprintf(text, sizeof text, "%.9Fg", density);
        mpf_clears(density, side, NULL);
    }
    add_field(rows, ", \"density\": ", *text ? text : NULL, "");
}

static void add_states(row_writer *rows, const hashlife_sample *sample) {
    const uint32_t count = rows->separator ? rows->states : rows->pattern_states;
    for (uint32_t state = 1; state < count; state++) {
        char key[48];
        snprintf(key, sizeof key, ", %s\"%u\": ", state == 1 ? "\"states\": {" : "", state);
        add_field(rows, key, state < rows->pattern_states ? sample->state_populations[state] : "0",
                  "\"");
    }
    append(rows, rows->separator ? "" : "}");
}

static void add_changes(row_writer *rows, const char *births, const char *deaths) {
    if (rows->columns & COLUMN_BIRTHS)
        add_field(rows, ", \"births\": ", births, "\"");
    if (rows->columns & COLUMN_DEATHS)
        add_field(rows, ", \"deaths\": ", deaths, "\"");
}

static void add_header(row_writer *rows) {
    const hashlife_rectangle names = {"x", "y", "width", "height"};
    const bool has_name = rows->columns & COLUMN_PATTERN;
    append(rows, has_name ? "pattern" : "");
    add_field(rows, has_name ? "," : "", "generation", "");
    add_field(rows, ",", "population", "");
    if (rows->columns & COLUMN_BOUNDS)
        add_bounds(rows, &(hashlife_sample){.bounds = &names, .z = "z", .depth = "depth"});
    if (rows->columns & COLUMN_DENSITY)
        add_field(rows, ",", "density", "");
    for (uint32_t state = 1; rows->columns & COLUMN_STATES && state < rows->states; state++) {
        char name[24];
        snprintf(name, sizeof name, "state_%u", state);
        add_field(rows, ",", name, "");
    }
    add_changes(rows, "births", "deaths");
    append(rows, "\n");
}

bool rows_add(const hashlife_sample *sample, void *data) {
    row_writer *const rows = data;
    if (rows->separator && !rows->has_header)
        add_header(rows);
    rows->has_header = true;
    const size_t before = rows->size;
    const bool has_name = !rows->separator || rows->columns & COLUMN_PATTERN;
    if (has_name)
        add_field(rows, "{\"pattern\": ", rows->name, "");
    add_field(rows, has_name ? ", \"generation\": " : "", sample->generation, "\"");
    add_field(rows, ", \"population\": ", sample->population, "\"");
    if (rows->columns & COLUMN_BOUNDS)
        add_bounds(rows, sample);
    if (rows->columns & COLUMN_DENSITY)
        add_density(rows, sample);
    if (rows->columns & COLUMN_STATES)
        add_states(rows, sample);
    add_changes(rows, sample->births, sample->deaths);
    append(rows, rows->separator ? "\n" : "}\n");
    if (rows->size <= PIPE_BUF)
        return !rows->error && !caught_signal();
    send_rows(rows, before);
    return !rows->error && monitor_is_in_time(rows->monitor);
}

void rows_close(row_writer *rows) {
    free(rows->name);
    free(rows->buffer);
}
