/* Life 1.05 (blocks of rows) and Life 1.06 (coordinates), which may be mixed. */
#include "format/reader.h"

/* Whether the line is this directive, and not a comment that starts with its letter. */
static bool take_directive(const char **line, const char *name) {
    const char *text = *line;
    const char next = text[strnlen(text, 2)];
    if (!hl_take_word(&text, name) || !(strchr(" \t+-/", next) || hl_is_digit(next)))
        return false;
    *line = text;
    return true;
}

static bool read_rule(hl_reader *reader, const char *text) {
    if (reader->snapshot->engine && !reader->forced_rule)
        return hl_reader_fail(reader, "the rule must come before the cells");
    hl_reader_note_rule(reader, text, strlen(text));
    return true;
}

bool hl_read_life_comment(hl_reader *reader, const char *line) {
    const char *text = line;
    if (hl_take_word(&text, "#Life 1.0"))
        return true;
    if (take_directive(&text, "#P")) {
        mpz_set_ui(reader->x, 0);
        mpz_set_ui(reader->y, 0);
        return !*text || hl_reader_pair(reader, text);
    }
    /* In RLE files with a Life 1.05 line, "#R x y" is a position, and moves nothing. */
    if (take_directive(&text, "#R"))
        return hl_is_coordinate_pair(text) || read_rule(reader, text);
    if (take_directive(&text, "#G") && hl_is_digit(*text))
        return hl_reader_generation(reader, &text);
    text = line;
    if (take_directive(&text, "#N") && !*text)
        return reader->snapshot->engine || read_rule(reader, DEFAULT_RULE);
    if (strncmp(line, "#D", 2) == 0)
        return hl_reader_labelled_comment(reader, line + 2);
    return hl_reader_hash_comment(reader, line);
}

static bool read_row(hl_reader *reader, const char *row) {
    if (!hl_canvas_start_at(&reader->canvas, reader->x, reader->y))
        return false;
    mpz_add_ui(reader->y, reader->y, 1);
    for (; *row; row++) {
        if (!strchr(".*Oo ", *row))
            return hl_reader_fail_at(reader, *row, "in a row of a Life 1.05 pattern");
        if (!hl_canvas_run(&reader->canvas, 1, *row != '.' && *row != ' '))
            return false;
    }
    return true;
}

static bool read_line(hl_reader *reader, const char *line) {
    if (*line == '#')
        return hl_read_life_comment(reader, line);
    if (hl_is_digit(*line) || *line == '-' || *line == '+')
        return hl_reader_pair(reader, line) && hl_reader_begin_cells(reader) &&
               hl_canvas_start_at(&reader->canvas, reader->x, reader->y) &&
               hl_canvas_run(&reader->canvas, 1, 1);
    if (*line == '.' || *line == '*' || line[strspn(line, ".*Oo")] == '\0')
        return hl_reader_begin_cells(reader) && read_row(reader, line);
    hl_reader_warn(reader, "this line holds no cells, and is kept as a comment");
    return hl_reader_comment(reader, 'C', line);
}

bool hl_read_life(hl_reader *reader) {
    for (const char *line = NULL; (line = hl_reader_content(reader)) != NULL;)
        if (!read_line(reader, line))
            return false;
    return hl_reader_begin_cells(reader);
}
