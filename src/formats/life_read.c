/* Life 1.05 (blocks of rows) and Life 1.06 (coordinates), which may be mixed. */
#include "formats/reader.h"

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
    if (reader->snapshot->engine && !reader->how.rule)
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

void hl_note_xlife_line(hl_reader *reader, const char *line) {
    if (reader->xlife_line || !line[1] || !strchr("IBE", line[1]) ||
        (line[2] && !hl_is_blank(line[2])))
        return;
    /* A name, and for #I perhaps numbers. More words make it a comment. */
    const char *const name = line + 2 + strspn(line + 2, " \t");
    const char *const rest = name + strcspn(name, " \t");
    if ((line[1] == 'E') == !*name && rest[strspn(rest, "+-0123456789 \t")] == '\0')
        reader->xlife_line = reader->source->line;
}

bool hl_refuse_xlife(hl_reader *reader) {
    if (!reader->xlife_line)
        return true;
    reader->source->line = reader->xlife_line;
    return hl_reader_fail(reader,
                          "Xlife's #I, #B and #E lines, which include and define blocks, are "
                          "not supported; save the pattern as RLE");
}

/* In a file without dots, blanks may be the dead cells. That shows only at its end, so the rows are
 * gathered first. Each is a line of `script`, as is each block's position, after a '#'. */
typedef struct blocks {
    hl_reader *reader;
    hl_text script;
    bool has_moved;                 /* since the latest row */
    bool has_dots, has_uneven_rows; /* which blanks indent or split */
    size_t rows, indentation;       /* of the first row */
    size_t margin;                  /* the least indentation of any line */
} blocks;

static bool add_to_script(blocks *file, const char *line) {
    return hl_text_append(file->reader->context, &file->script, line, strlen(line)) &&
           hl_text_append(file->reader->context, &file->script, "\n", 1);
}

static bool gather_row(blocks *file, const char *line, size_t indentation) {
    hl_reader *const reader = file->reader;
    const char *const row = line + indentation;
    const char stray = row[strspn(row, ".*Oo ")];
    if (stray)
        return hl_reader_fail_at(reader, stray, "in a row of a Life 1.05 pattern");
    file->indentation = file->rows++ ? file->indentation : indentation;
    file->margin = MINIMUM(file->margin, indentation);
    file->has_dots |= strchr(row, '.') != NULL;
    file->has_uneven_rows |= indentation != file->indentation || strchr(row, ' ');
    char *const place =
        file->has_moved ? hl_format(reader->context, "#%Zd %Zd", reader->x, reader->y) : NULL;
    const bool ok = (!place || add_to_script(file, place)) && add_to_script(file, line) &&
                    hl_reader_begin_cells(reader);
    hl_free(reader->context, place);
    file->has_moved = false;
    return ok && !hl_failed(reader->context);
}

static bool read_line(blocks *file, const char *line) {
    hl_reader *const reader = file->reader;
    const size_t indentation = strspn(line, " \t");
    const char *text = line + indentation;
    if (!*text)
        return file->has_moved || add_to_script(file, "");
    if (*text == '#') {
        const char *directive = text;
        file->has_moved |= take_directive(&directive, "#P");
        file->margin = MINIMUM(file->margin, indentation);
        hl_note_xlife_line(reader, text);
        return hl_refuse_xlife(reader) && hl_read_life_comment(reader, text);
    }
    if (hl_is_digit(*text) || *text == '-' || *text == '+') {
        file->has_moved = true;
        return hl_reader_pair(reader, text) && hl_reader_begin_cells(reader) &&
               hl_canvas_start_at(&reader->canvas, reader->x, reader->y) &&
               hl_canvas_run(&reader->canvas, 1, 1);
    }
    if (*text == '.' || *text == '*' || text[strspn(text, ".*Oo ")] == '\0')
        return gather_row(file, line, indentation);
    hl_reader_warn(reader, "this line holds no cells, and is kept as a comment");
    return hl_reader_comment(reader, 'C', text);
}

static bool draw_blocks(const blocks *file) {
    hl_reader *const reader = file->reader;
    const bool blanks_are_cells = !file->has_dots && file->has_uneven_rows;
    bool ok = true;
    for (size_t next = 0; ok && next < file->script.count;) {
        char *const line = file->script.items + next;
        next += strcspn(line, "\n") + 1;
        file->script.items[next - 1] = '\0';
        if (*line == '#') {
            ok = hl_reader_pair(reader, line + 1);
        } else if (*line || blanks_are_cells) {
            ok = hl_canvas_start_at(&reader->canvas, reader->x, reader->y);
            mpz_add_ui(reader->y, reader->y, 1);
            for (const char *cell =
                     line + (blanks_are_cells && *line ? file->margin : strspn(line, " \t"));
                 ok && *cell; cell++)
                ok = hl_canvas_run(&reader->canvas, 1, !strchr(". \t", *cell));
        }
    }
    return ok;
}

bool hl_read_life(hl_reader *reader) {
    blocks file = {.reader = reader, .has_moved = true, .margin = (size_t)reader->indentation};
    bool ok = hl_refuse_xlife(reader);
    while (ok && hl_reader_indented_line(reader))
        ok = read_line(&file, hl_text_string(&reader->line));
    ok = ok && hl_reader_begin_cells(reader) && draw_blocks(&file);
    ARRAY_FREE(reader->context, &file.script);
    return ok;
}
