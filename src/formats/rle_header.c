/* What precedes the cells of an RLE file: comment lines and the header line. */
#include "formats/rle.h"

#include <stdlib.h>

static bool read_extended_line(hl_reader *reader, const char *text) {
    while (*text) {
        if (hl_take_word(&text, "Pos") && hl_take_word(&text, "=")) {
            reader->has_position = true;
            if (!hl_reader_integer(reader, &text, reader->x) || !hl_take_word(&text, ",") ||
                !hl_reader_integer(reader, &text, reader->y))
                return hl_reader_fail(reader, "expected Pos=X,Y");
        } else if (hl_take_word(&text, "Gen") && hl_take_word(&text, "=")) {
            if (!hl_reader_generation(reader, &text))
                return false;
        } else {
            text += strcspn(text, " \t");
            text += strspn(text, " \t");
        }
    }
    return true;
}

bool hl_read_rle_comment(hl_reader *reader, const char *line) {
    const char *text = line;
    if (hl_take_word(&text, "#CXRLE")) {
        if (reader->snapshot->comments.count == 0 && !reader->snapshot->engine)
            return read_extended_line(reader, text);
        hl_reader_warn(reader, "as in Golly, #CXRLE counts only before all other comments; its "
                               "position and generation are ignored");
    } else if (strncmp(line, "#r", 2) == 0 && hl_is_blank(line[2]) && !reader->snapshot->engine) {
        hl_take_word(&text, "#r");
        hl_reader_note_rule(reader, text, strlen(text));
        return true;
    }
    return hl_reader_hash_comment(reader, line);
}

/* The length of "NAME =" and the blanks after it, or 0 if the text does not start so. */
static size_t key_length(const char *text) {
    const char *end = text;
    while (hl_is_letter(*end))
        end++;
    if (end == text)
        return 0;
    end += strspn(end, " \t");
    return hl_take_word(&end, "=") ? (size_t)(end - text) : 0;
}

static bool is_key(const char *text, const char *name) {
    return hl_take_word(&text, name) && *text == '=';
}

bool hl_is_rle_header(const char *line) {
    return is_key(line, "x") || is_key(line, "y") || is_key(line, "rule");
}

static bool looks_like_cells(const char *word) {
    const size_t length = strcspn(word, " \t");
    return strcspn(word, "$!") < length ||
           (strspn(word, "0123456789bo") == length && strcspn(word, "o") < length);
}

/* A value may hold commas and blanks. It ends before the next field, a comment or cells. */
static size_t value_length(const char *text) {
    size_t length = 0;
    for (;;) {
        const char *const next = text + length + strspn(text + length, " \t,;");
        if (strchr("#", *next) || (length && (key_length(next) || looks_like_cells(next))))
            return length;
        length = (size_t)(next - text) + strcspn(next, " \t,;");
    }
}

/* Returns the length of the field at `text`, whose key has length `key`, or 0 on failure. */
static size_t read_field(hl_reader *reader, const char *text, size_t key) {
    const char *const value = text + key;
    size_t length = strcspn(value, " \t,;");
    if (is_key(text, "rule")) {
        length = value_length(value);
        hl_reader_note_rule(reader, value, length);
    } else if (is_key(text, "x") || is_key(text, "y")) {
        /* The size neither clips nor pads, but what is no number would be lost cells. */
        const char *digits = value + (*value == '+');
        const int64_t size = hl_is_digit(*digits) ? strtoll(digits, NULL, 10) : 0;
        reader->size[is_key(text, "y")] = MINIMUM(size, CANVAS_STRIDE);
        if (strspn(value, "+-0123456789") != length)
            return hl_reader_fail(reader, "the header's x and y must be numbers");
    } else {
        length = value_length(value);
    }
    return key + length;
}

bool hl_read_rle_header(hl_reader *reader) {
    char line[LOOKAHEAD];
    hl_source_skip_blanks(reader->source);
    hl_source_preview(reader->source, line);
    if (!hl_is_rle_header(line))
        return true;
    /* From here on the source counts this line as the current one. */
    hl_source_take(reader->source);
    const char *text = line;
    for (size_t key = 0; (key = key_length(text)) != 0;) {
        const size_t length = read_field(reader, text, key);
        if (!length)
            return false;
        text += length;
        text += strspn(text, " \t,;");
    }
    hl_source_skip(reader->source, (size_t)(text - line) - 1);
    return true;
}
