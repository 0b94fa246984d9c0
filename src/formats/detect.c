/* Telling the formats apart, by content alone. Comment lines are read on the way, and the first
 * other line decides. */
#include "formats/reader.h"

static bool consists_of(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

/* A picture may use 'o', and "404" is no pattern, so cells need a letter and a count or the like.
 */
static bool is_rle_data(const char *line) {
    const size_t length = strcspn(line, "!");
    const bool has_end = line[length] == '!' && length > 0;
    if (strspn(line, "0123456789boBO$ \t") >= length)
        return strcspn(line, "boBO$") < length && (has_end || strpbrk(line, "123456789b$"));
    return has_end && strspn(line, "0123456789.ABCDEFGHIJKLMNOPQRSTUVWX$") == length &&
           strcspn(line, "$.123456789") < length;
}

static bool is_web_page(const char *line) {
    return *line == '<' && (hl_is_letter(line[1]) || line[1] == '!' || line[1] == '?');
}

/* Whether a header or a code tag opens one of the next lines. Then this one is a remark. */
static bool pattern_follows(const char *text) {
    while ((text = strchr(text, '\n')) != NULL) {
        text += strspn(text, "\n \t");
        if (hl_is_rle_header(text) || (hl_wrapping_length(text) && text[1] != '/'))
            return true;
    }
    return false;
}

typedef bool (*format_reader)(hl_reader *reader);

/* NULL if the line is a comment. `is_life` is whether a Life 1.05 line has been seen. */
static format_reader choose_format(hl_reader *reader, const char *line, bool is_life) {
    const char *const ahead = hl_source_lookahead(reader->source);
    const char *text = line;
    if (hl_take_word(&text, "[M2]") || hl_take_word(&text, "[M1]"))
        return hl_read_macrocell;
    if (hl_take_word(&text, "#MCell"))
        return hl_read_mcell;
    if (hl_starts_rle3(line))
        return hl_read_rle3;
    if (*line == '#')
        return consists_of(ahead, "#. \t\n") && strstr(ahead, "##") ? hl_read_plaintext : NULL;
    if (hl_is_rle_header(line) || is_rle_data(line))
        return hl_read_rle;
    if (is_life || hl_is_coordinate_pair(line))
        return hl_read_life;
    if (hl_is_matrix(ahead, reader->is_wrapped))
        return hl_read_matrix;
    return *line != '!' && !reader->is_wrapped && pattern_follows(ahead) ? NULL : hl_read_plaintext;
}

static bool marks_life(const char *line) {
    return hl_take_word(&line, "#Life 1.0") || (line[0] == '#' && hl_to_upper(line[1]) == 'P' &&
                                                consists_of(line + 2, "+-0123456789 \t"));
}

static bool read_preamble_line(hl_reader *reader, bool *is_life) {
    const uint64_t indentation = hl_source_skip_blanks(reader->source);
    const char *const line = hl_reader_line(reader);
    if (!line || !*line)
        return !hl_failed(reader->context);
    if (*line != '#')
        return hl_reader_comment(reader, 'C', line);
    reader->indentation = indentation;
    hl_note_xlife_line(reader, line);
    *is_life |= marks_life(line);
    return *is_life ? hl_read_life_comment(reader, line) : hl_read_rle_comment(reader, line);
}

/* Goes on with the pattern in a zip file. */
static bool unzip(hl_reader *reader) {
    hl_input pattern;
    reader->source->input.is_inline = true;
    hl_source *const source =
        hl_zip_open(&reader->zip, reader->source, reader->how.member, &pattern)
            ? hl_source_open(reader->context, pattern)
            : NULL;
    if (!source)
        return false;
    hl_source_close(reader->source);
    reader->source = source;
    return true;
}

static bool read_any_format(hl_reader *reader) {
    bool is_life = false;
    while (hl_source_peek(reader->source) != EOF) {
        char preview[LOOKAHEAD];
        hl_source_preview(reader->source, preview);
        const char *const line = preview + strspn(preview, " \t\x1a");
        const size_t wrapping =
            reader->is_wrapped && line[0] != '[' && line[0] != 'C' ? 0 : hl_wrapping_length(line);
        if (wrapping) {
            hl_source_skip(reader->source, (size_t)(line - preview) + wrapping);
            reader->is_wrapped = reader->own_rules.is_wrapped = true;
            continue;
        }
        if (is_web_page(line)) {
            hl_source_take(reader->source);
            return hl_reader_fail(reader,
                                  "this is a web page, not a pattern; did the download fail?");
        }
        if (hl_starts_with(line, "@RULE") && !reader->own_rules.is_held) {
            if (!hl_set_own_rules_apart(&reader->own_rules, reader->source, !is_life))
                return false;
            continue;
        }
        const format_reader read = *line ? choose_format(reader, line, is_life) : NULL;
        if (read)
            return read(reader);
        if (!read_preamble_line(reader, &is_life))
            return false;
    }
    if (!hl_refuse_xlife(reader))
        return false;
    hl_reader_warn(reader, "the file holds no cells and no header, so it may be cut off");
    return hl_reader_begin_cells(reader);
}

static bool read_any_file(hl_reader *reader) {
    if (hl_source_is_zip(reader->source))
        return unzip(reader) && read_any_format(reader);
    return reader->how.member ? hl_reader_fail(reader, "this is neither a folder nor a zip file")
                              : read_any_format(reader);
}

bool hl_read_pattern(hl_engines *engines, hl_input input, hl_reading how, hl_snapshot *snapshot) {
    return hl_read_with(read_any_file, engines, input, how, snapshot);
}
