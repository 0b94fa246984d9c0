/* A table of states, as spreadsheets and array libraries save it: a row of cells to a line, set off
 * by commas, semicolons or blanks, or else one digit to a cell. */
#include "formats/reader.h"

#define SEPARATORS ",;\t "

/* A whole number, perhaps quoted or spelt as "1.0" or "1.000e+00". NULL if there is none. */
static const char *take_state(const char *text, uint32_t *state) {
    const bool is_quoted = *text == '"';
    text += is_quoted;
    const char *const digits = text;
    for (*state = 0; hl_is_digit(*text); text++)
        *state = MINIMUM(*state * 10 + (uint32_t)(*text - '0'), (uint32_t)MAXIMUM_STATES);
    if (text == digits && !is_quoted)
        return NULL;
    if (text[0] == '.' && text[1] == '0')
        text += 1 + strspn(text + 1, "0");
    if (hl_starts_with(text, "e+0"))
        text += 2 + strspn(text + 2, "0");
    return is_quoted && *text != '"' ? NULL : text + is_quoted;
}

/* In free text '0' is alive. So digits that nothing separates need a '1', or must fill the view. */
bool hl_is_matrix(const char *text, bool is_wrapped) {
    const size_t length = strcspn(text, is_wrapped ? "[`~" : "");
    const char *const first = text + strspn(text, " \t");
    uint32_t state = 0;
    const char *const next = take_state(first + strspn(first, ",;"), &state);
    const bool is_separated =
        (next && *next && strchr(SEPARATORS, *next) && !strchr("\n", next[strspn(next, " \t")])) ||
        *first == ',' || *first == ';';
    const bool has_life = strcspn(text, is_separated ? "123456789" : "1") < length;
    return strspn(text, is_separated ? "0123456789.e+\"\n\x1a" SEPARATORS : "01 \t\n\x1a") >=
               length &&
           (has_life || length >= LOOKAHEAD ||
            (is_separated && next && !memchr(text, '.', length) && *next != ' '));
}

static bool draw_cell(hl_reader *reader, uint32_t state) {
    return hl_reader_map_state(reader, &state) && hl_canvas_run(&reader->canvas, 1, state);
}

/* A field that is empty is dead. */
static bool draw_fields(hl_reader *reader, const char *row) {
    const char *const separator = strpbrk(row, ",;") ? strpbrk(row, ",;") : strchr(row, '\t');
    const char *const blanks = separator && *separator == '\t' ? " " : " \t";
    for (row += strspn(row, blanks); *row; row += strspn(row, blanks)) {
        uint32_t state = 0;
        const char *const end = separator && *row == *separator ? row : take_state(row, &state);
        if (!end || (*end && !strchr(SEPARATORS, *end)))
            return hl_reader_fail_at(reader, end ? *end : *row, "in a table of cells");
        if (!draw_cell(reader, state))
            return false;
        row = end + strspn(end, blanks);
        row += separator && *row == *separator;
    }
    return true;
}

static bool draw_digits(hl_reader *reader, const char *row) {
    for (; *row; row++)
        if (!(hl_is_digit(*row) ? draw_cell(reader, (uint32_t)(*row - '0'))
                                : hl_reader_fail_at(reader, *row, "in a table of cells")))
            return false;
    return true;
}

bool hl_read_matrix(hl_reader *reader) {
    bool is_separated = false;
    bool ok = hl_reader_begin_cells(reader);
    for (const char *row = NULL; ok && (row = hl_reader_line(reader)) != NULL;) {
        const char *const text = row + strspn(row, " \t");
        if (!*text)
            continue;
        is_separated |= strpbrk(text, SEPARATORS) != NULL;
        ok = hl_canvas_start_at(&reader->canvas, reader->x, reader->y) &&
             (is_separated ? draw_fields(reader, row) : draw_digits(reader, text));
        mpz_add_ui(reader->y, reader->y, 1);
    }
    return ok && hl_reader_centre(reader);
}
