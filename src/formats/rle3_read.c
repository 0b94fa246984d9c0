/* RLE3, the format of Golly's 3D.lua. */
#include "formats/rle.h"

static bool take_key(const char **text, const char *name) {
    const char *rest = *text;
    if (!hl_take_word(&rest, name) || !hl_take_word(&rest, "="))
        return false;
    *text = rest;
    return true;
}

static bool is_first_line(const char *line) {
    return hl_take_word(&line, "3D") && take_key(&line, "version");
}

bool hl_starts_rle3(const char *line) {
    const char *rule = strstr(line, "rule");
    const char *depth = strchr(line, 'z');
    return is_first_line(line) || (hl_is_rle_header(line) && depth && take_key(&depth, "z") &&
                                   rule && take_key(&rule, "rule") && hl_is_space_rule(rule));
}

static bool read_position(hl_reader *reader, const char **text, mpz_t position[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (!hl_is_digit((*text)[**text == '-' || **text == '+']) ||
            !hl_reader_integer(reader, text, position[axis]) ||
            (axis < 2 && !hl_take_word(text, ",")))
            return hl_reader_fail(reader, "expected a position as X,Y,Z");
    }
    return true;
}

/* The size is that of Golly's grid, which neither clips nor wraps here. */
static bool read_first_line(hl_reader *reader, const char *text, mpz_t position[3]) {
    hl_take_word(&text, "3D");
    while (*text) {
        if (take_key(&text, "version")) {
            if (!hl_take_word(&text, "1") || hl_is_digit(*text))
                return hl_reader_fail(reader, "only version 1 of RLE3 is known");
        } else if (take_key(&text, "pos") || take_key(&text, "origin")) {
            if (!read_position(reader, &text, position))
                return false;
        } else if (take_key(&text, "gen")) {
            if (!hl_reader_generation(reader, &text))
                return false;
        } else {
            text += strcspn(text, " \t");
            text += strspn(text, " \t");
        }
    }
    return true;
}

static bool read_head(hl_reader *reader, mpz_t position[3]) {
    for (;;) {
        char preview[LOOKAHEAD];
        hl_source_skip_blanks(reader->source);
        hl_source_preview(reader->source, preview);
        if (hl_is_rle_header(preview))
            return hl_read_rle_header(reader);
        const char *const line = hl_reader_line(reader);
        if (!line || (*line && *line != '#' && !is_first_line(line)))
            return hl_reader_fail(reader, "expected the header of RLE3: x=W y=H z=D rule=RULE");
        if (*line && !(*line == '#' ? hl_reader_hash_comment(reader, line)
                                    : read_first_line(reader, line, position)))
            return false;
    }
}

/* `pen` has x, y and z. */
static bool read_item(hl_reader *reader, int character, uint64_t count, uint32_t pen[3]) {
    const char symbol = hl_to_lower((char)character);
    if (!symbol || !strchr("bo$/", symbol))
        return hl_reader_fail_at(reader, character, "among the cells of an RLE3 pattern");
    const size_t axis = symbol == '/' ? 2 : symbol == '$';
    if (count == 0)
        return hl_reader_fail(reader, "a count is 0");
    if (pen[axis] + count + (axis > 0) > LONGEST_LISTED_SIDE)
        return hl_reader_fail(reader, "a side of an RLE3 pattern is at most %d",
                              LONGEST_LISTED_SIDE);
    if (symbol == 'o' && !hl_sketch_run(&reader->sketch, pen[0], pen[1], pen[2], (uint32_t)count))
        return false;
    pen[axis] += (uint32_t)count;
    memset(pen, 0, axis * sizeof *pen);
    return true;
}

/* As in RLE, a count may go on after a line break, but not after a blank. */
static bool read_cells(hl_reader *reader) {
    hl_source *const source = reader->source;
    uint32_t pen[3] = {0};
    uint64_t count = 0;
    bool has_count = false;
    for (bool ok = true; ok;) {
        const bool is_indented = source->after_newline;
        const bool is_apart = hl_source_skip_blanks(source) && !is_indented;
        const int character = hl_source_peek(source);
        if (character == '#') {
            ok = hl_reader_line(reader) && hl_reader_hash_comment(reader, reader->line.items);
            continue;
        }
        if (character == EOF || (reader->is_wrapped && strchr("[`~", character))) {
            hl_reader_warn(reader, "the pattern does not end in '!', so it may be cut off");
            return !has_count || hl_reader_fail(reader, "the file is cut off: it ends in a count");
        }
        hl_source_take(source);
        if (character == '!')
            return true;
        if (hl_is_digit(character)) {
            ok = !(has_count && is_apart) || hl_reader_fail(reader, "a blank splits a count");
            count = MINIMUM(10 * count + (uint64_t)(character - '0'), UINT32_MAX);
            has_count = true;
        } else if (character != '\n') {
            ok = read_item(reader, character, has_count ? count : 1, pen);
            count = has_count = false;
        }
    }
    return false;
}

bool hl_read_rle3(hl_reader *reader) {
    mpz_t position[3];
    mpz_inits(position[0], position[1], position[2], NULL);
    const bool ok = read_head(reader, position) && hl_reader_begin_solid(reader);
    for (size_t axis = 0; axis < 3; axis++) {
        if (ok)
            mpz_set(reader->snapshot->solid.corner[axis], position[axis]);
        mpz_clear(position[axis]);
    }
    return ok && read_cells(reader) && hl_read_rle_trailer(reader);
}
