#include "formats/reader.h"

#include "engine/geometry/measure.h"
#include "engine/store/collect.h"

#include <inttypes.h>

bool hl_reader_fail_at(hl_reader *reader, int character, const char *where) {
    if (hl_is_visible(character))
        return hl_reader_fail(reader, "unexpected '%c' %s", character, where);
    return hl_reader_fail(reader, "unexpected byte 0x%02x %s", (uint8_t)character, where);
}

void hl_reader_warn(const hl_reader *reader, const char *remark) {
    const hl_source *const source = reader->source;
    if (hl_failed(reader->context))
        return;
    if (source->input.is_inline)
        hl_warn(reader->context, "%s: %s", source->input.name, remark);
    else
        hl_warn(reader->context, "%s:%" PRIu64 ": %s", source->input.name, source->line, remark);
}

void hl_reader_leave_out(const hl_reader *reader, const char *what, const char *remark) {
    if (!reader->snapshot->left_out)
        reader->snapshot->left_out = what;
    if (remark)
        hl_reader_warn(reader, remark);
}

/* Where the wrapping closes on this line, or NULL. */
static char *find_closing(char *line) {
    for (char *tag = line; (tag = strchr(tag, '[')) != NULL; tag++)
        if (hl_starts_with(tag, "[/code]"))
            return tag;
    size_t end = strlen(line);
    while (end && strchr("`~", line[end - 1]))
        end--;
    /* A comment may end in a quoted word. */
    const bool is_comment = strchr("#!", line[strspn(line, " \t")]) != NULL;
    return line[end] && (!is_comment || end == 0 || strlen(line + end) >= 3) ? line + end : NULL;
}

const char *hl_reader_line(hl_reader *reader) {
    /* Some formats settle their rule only at the end, or have no cells to do it at. */
    if (*reader->rule_text && !reader->snapshot->engine && !reader->own_rules.is_held &&
        hl_opens_own_rule(hl_source_lookahead(reader->source)))
        hl_set_own_rules_apart(&reader->own_rules, reader->source, false);
    if (!hl_source_line(reader->source, &reader->line))
        return NULL;
    char *const closing =
        reader->is_wrapped && reader->line.count ? find_closing(reader->line.items) : NULL;
    if (!closing)
        return hl_text_string(&reader->line);
    *closing = '\0';
    const uint64_t line = reader->source->line;
    bool has_more = false;
    for (int character = 0; (character = hl_source_take(reader->source)) != EOF;)
        has_more |= character == '`' || character == '[';
    reader->source->line = line;
    if (has_more)
        hl_reader_leave_out(reader, "the code that follows it",
                            "more code follows; only the first block is read");
    return reader->line.items[strspn(reader->line.items, " \t")] ? reader->line.items : NULL;
}

const char *hl_reader_indented_line(hl_reader *reader) {
    hl_text *const line = &reader->line;
    const size_t indentation = (size_t)hl_source_skip_blanks(reader->source);
    if (!hl_reader_line(reader) || !ARRAY_RESERVE(reader->context, line, indentation + 1))
        return NULL;
    if (line->count && indentation) {
        memmove(line->items + indentation, line->items, line->count + 1);
        memset(line->items, ' ', indentation);
        line->count += indentation;
    }
    return hl_text_string(line);
}

const char *hl_reader_content(hl_reader *reader) {
    const char *line = "";
    while (line && !*line) {
        hl_source_skip_blanks(reader->source);
        line = hl_reader_line(reader);
    }
    return line;
}

bool hl_reader_integer(hl_reader *reader, const char **text, mpz_t value) {
    const bool negative = **text == '-';
    *text += negative || **text == '+';
    if (!hl_number_scan(reader->context, text, value))
        return false;
    if (negative)
        mpz_neg(value, value);
    *text += strspn(*text, " \t");
    return true;
}

static const char *skip_integer(const char *text) {
    text += *text == '+' || *text == '-';
    return hl_is_digit(*text) ? text + strspn(text, "0123456789") : NULL;
}

bool hl_is_coordinate_pair(const char *line) {
    line = skip_integer(line);
    if (!line || !*line || !strchr(" \t,", *line))
        return false;
    line = skip_integer(line + strspn(line, " \t,"));
    return line && line[strspn(line, " \t")] == '\0';
}

bool hl_reader_pair(hl_reader *reader, const char *text) {
    if (!hl_is_coordinate_pair(text))
        return hl_reader_fail(reader, "expected two whole numbers, x and y");
    if (!hl_reader_integer(reader, &text, reader->x))
        return false;
    text += strspn(text, " \t,");
    return hl_reader_integer(reader, &text, reader->y);
}

bool hl_reader_generation(hl_reader *reader, const char **text) {
    mpz_set_ui(reader->snapshot->generation, 0);
    if (hl_is_digit(**text) && !hl_number_scan(reader->context, text, reader->snapshot->generation))
        return false;
    const size_t left_over = strcspn(*text, " \t");
    if (left_over)
        hl_reader_warn(reader, "the generation is not plain digits; as in Golly, it ends at the "
                               "first other character");
    *text += left_over;
    *text += strspn(*text, " \t");
    return true;
}

bool hl_reader_comment(hl_reader *reader, char kind, const char *text) {
    hl_text *const comments = &reader->snapshot->comments;
    const char start[] = {'#', kind, ' '};
    if (comments->count > LARGEST_COMMENTS)
        return hl_reader_fail(reader, "the comments are larger than the limit of %d MiB",
                              LARGEST_COMMENTS >> 20);
    return hl_text_append(reader->context, comments, start, *text ? 3 : 2) &&
           hl_text_append(reader->context, comments, text, strlen(text)) &&
           hl_text_append(reader->context, comments, "\n", 1);
}

bool hl_reader_labelled_comment(hl_reader *reader, const char *text) {
    if (hl_take_word(&text, "Name:"))
        return hl_reader_comment(reader, 'N', text);
    if (hl_take_word(&text, "Author:"))
        return hl_reader_comment(reader, 'O', text);
    return hl_reader_comment(reader, 'C', text + (*text == ' '));
}

bool hl_reader_hash_comment(hl_reader *reader, const char *line) {
    const bool has_kind = line[1] && strchr("NOCDnocd", line[1]) && strchr(" \t", line[2]);
    const char *const text = line + 1 + has_kind;
    char kind = 'C';
    if (has_kind && strchr("NnOo", line[1]))
        kind = strchr("Nn", line[1]) ? 'N' : 'O';
    return hl_reader_comment(reader, kind, text + (*text == ' ' || *text == '\t'));
}

static bool centre_tree(const hl_reader *reader, hl_store *store, hl_tree *tree) {
    const hl_grid *const grid = &reader->snapshot->engine->rule.grid;
    hl_box box;
    hl_box_init(&box);
    bool ok = hl_tree_bounds(store, *tree, &box);
    for (uint32_t axis = 0; axis < 2; axis++) {
        /* The first column moves to start + floor((side + 1 - width) / 2), as MCell's does. */
        mpz_ptr low = BOX_LOW(&box, axis);
        mpz_ptr shift = BOX_HIGH(&box, axis);
        if (reader->size[axis]) {
            mpz_set_ui(low, 0);
            hl_number_set(shift, reader->size[axis] - 1);
        }
        mpz_sub(shift, low, shift);
        mpz_add_ui(shift, shift, (uint32_t)(grid->size[axis] % 2));
        mpz_fdiv_q_2exp(shift, shift, 1);
        mpz_sub(shift, shift, low);
    }
    ok = ok && hl_tree_shift(store, tree, box.right, box.bottom);
    hl_box_clear(&box);
    return ok;
}

bool hl_reader_centre(hl_reader *reader) {
    hl_canvas *const canvas = &reader->canvas;
    if (reader->snapshot->engine->rule.grid.surface == SURFACE_UNBOUNDED)
        return true;
    return hl_canvas_flush(canvas) &&
           (canvas->tree.root == EMPTY ||
            WITH_RECOVERY(canvas->store, centre_tree(reader, canvas->store, &canvas->tree)));
}
