/* Pictures: .cells files, dblife, and free text. What a blank means shows only in the whole
 * picture, so the rows are gathered first and drawn afterwards. */
#include "formats/reader.h"

#define DEAD ".,-_"
#define ALIVE "Oo*Xx#@"

typedef struct picture {
    hl_reader *reader;
    hl_text rows;    /* each ends in '\n' */
    bool has_counts; /* as dblife, which opens with '!', has; elsewhere '0' is a live cell */
    bool has_dead, has_alive;
    char other_alive;   /* any one symbol may stand for life, if no usual one does */
    bool is_spaced;     /* so far, single blanks have set off all cells */
    size_t indentation; /* the least so far */
} picture;

static bool read_bang_line(hl_reader *reader, const char *text) {
    const char *value = text;
    hl_context scratch = {0};
    hl_rule rule;
    /* A sentence about the rule is a comment; one word is a rule, even if we cannot run it. */
    if (hl_take_word(&value, "Rule:") &&
        (!strchr(value, ' ') || hl_rule_parse(&scratch, value, &rule))) {
        hl_reader_note_rule(reader, value, strlen(value));
        return true;
    }
    value = text;
    if (hl_take_word(&value, "Generation:") && *value && !value[strspn(value, "0123456789")])
        return hl_reader_generation(reader, &value);
    value = text;
    if (hl_take_word(&value, "Position:") && hl_is_coordinate_pair(value)) {
        reader->has_position = true;
        return hl_reader_pair(reader, value);
    }
    return hl_reader_labelled_comment(reader, text);
}

static bool check_symbol(picture *image, char symbol) {
    if (strchr(DEAD, symbol))
        image->has_dead = true;
    else if (strchr(ALIVE, symbol) || (symbol == '0' && !image->has_counts))
        image->has_alive = true;
    else if (hl_is_blank(symbol) || symbol == '$' || (hl_is_digit(symbol) && image->has_counts))
        return true;
    else if (!image->other_alive && hl_is_visible(symbol) && !hl_is_digit(symbol))
        image->other_alive = symbol;
    else if (symbol != image->other_alive)
        return false;
    return !image->other_alive || !image->has_alive;
}

static void plain_spaces(hl_text *line) {
    size_t size = 0;
    for (size_t index = 0; index < line->count; index++) {
        const bool is_no_break = strncmp(line->items + index, "\xc2\xa0", 2) == 0;
        line->items[size++] = (char)(is_no_break ? ' ' : line->items[index]);
        index += is_no_break;
    }
    if (size < line->count)
        line->items[size] = '\0';
}

static bool gather_row(picture *image, const char *row) {
    hl_reader *const reader = image->reader;
    const size_t indentation = strspn(row, " \t");
    for (const char *symbol = row + indentation; *symbol; symbol++) {
        if (!check_symbol(image, *symbol))
            return hl_reader_fail_at(
                reader, image->other_alive && image->has_alive ? image->other_alive : *symbol,
                "for a picture of cells, and no other format fits");
        image->is_spaced &= (*symbol == ' ') == (symbol - row - (ptrdiff_t)indentation) % 2;
    }
    if (row[indentation])
        image->indentation = MINIMUM(image->indentation, indentation);
    return hl_text_append(reader->context, &image->rows, row, strlen(row)) &&
           hl_text_append(reader->context, &image->rows, "\n", 1);
}

/* Such as "3k2h@!", which moves dblife's cursor. Before the cells that only places the whole, and
 * as in Golly it counts as an empty row. */
static bool is_cursor_line(const char *line) {
    const size_t length = strspn(line, "0123456789hjkl");
    return strcspn(line, "hjkl") < length &&
           (strcmp(line + length, "@!") == 0 || strcmp(line + length, "@") == 0 ||
            strcmp(line + length, "!") == 0);
}

static bool gather(picture *image) {
    hl_reader *const reader = image->reader;
    bool is_first = true;
    for (const char *line = NULL; (line = hl_reader_line(reader)) != NULL; is_first = false) {
        plain_spaces(&reader->line);
        const char *const text = line + strspn(line, " \t");
        image->has_counts |= is_first && (*text == '!' || is_cursor_line(text));

        bool ok = false;
        if (*text == '!')
            ok = read_bang_line(reader, text + 1);
        else if (*text == '#' && text[strspn(text, "#. \t")])
            ok = hl_reader_hash_comment(reader, text);
        else if (!is_cursor_line(text))
            ok = gather_row(image, line);
        else if (image->has_alive || image->other_alive)
            ok = hl_reader_fail(reader,
                                "dblife's cursor moves are not supported between rows of cells");
        else
            ok = gather_row(image, "");
        if (!ok)
            return false;
    }
    return !hl_failed(reader->context);
}

static bool draw_row(const picture *image, const char *row, bool blanks_are_cells) {
    enum { DOLLAR_CELLS = 10, LONGEST_COUNT = 1000000000 };
    hl_reader *const reader = image->reader;
    row += MINIMUM(strspn(row, " \t"), image->indentation);
    int64_t count = 0;
    for (; *row != '\n'; row++) {
        const bool is_blank = hl_is_blank(*row);
        if (image->has_counts && hl_is_digit(*row)) {
            count = count * 10 + (*row - '0');
            if (count == 0 || count > LONGEST_COUNT)
                return hl_reader_fail(reader, "a count in the picture is 0 or above 10^9");
        } else if (blanks_are_cells || !is_blank) {
            if (!hl_canvas_run(&reader->canvas,
                               MAXIMUM(count, 1) * (*row == '$' ? DOLLAR_CELLS : 1),
                               !is_blank && !strchr(DEAD "$", *row)))
                return false;
            count = 0;
        }
    }
    return count == 0 || hl_reader_fail(reader, "a row of the picture ends in a count");
}

static bool draw(const picture *image) {
    hl_reader *const reader = image->reader;
    const bool blanks_are_cells = !image->has_dead || !(image->has_counts || image->is_spaced);
    for (const char *row = hl_text_string(&image->rows); *row; row = strchr(row, '\n') + 1) {
        if (!hl_canvas_start_at(&reader->canvas, reader->x, reader->y) ||
            !draw_row(image, row, blanks_are_cells))
            return false;
        mpz_add_ui(reader->y, reader->y, 1);
    }
    return true;
}

bool hl_read_plaintext(hl_reader *reader) {
    picture image = {.reader = reader, .is_spaced = true, .indentation = SIZE_MAX};
    const bool ok = gather(&image) && hl_reader_begin_cells(reader) && draw(&image) &&
                    (reader->has_position || hl_reader_centre(reader));
    ARRAY_FREE(reader->context, &image.rows);
    return ok;
}
