#include "format/reader.h"

#include <inttypes.h>
#include <strings.h>

bool hl_reader_fail_at(hl_reader *reader, int character, const char *where) {
    if (character > ' ' && character <= '~')
        return hl_reader_fail(reader, "unexpected '%c' %s", character, where);
    return hl_reader_fail(reader, "unexpected byte 0x%02x %s", (uint8_t)character, where);
}

void hl_reader_warn(const hl_reader *reader, const char *remark) {
    if (!hl_failed(reader->context))
        hl_warn(reader->context, "%s:%" PRIu64 ": %s", reader->source->input.name,
                reader->source->line, remark);
}

const char *hl_reader_line(hl_reader *reader) {
    return hl_source_line(reader->source, &reader->line) ? hl_text_string(&reader->line) : NULL;
}

bool hl_take_word(const char **text, const char *word) {
    if (strncasecmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    *text += strspn(*text, " \t");
    return true;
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
    return hl_text_append(reader->context, comments, start, *text ? 3 : 2) &&
           hl_text_append(reader->context, comments, text, strlen(text)) &&
           hl_text_append(reader->context, comments, "\n", 1);
}

bool hl_reader_hash_comment(hl_reader *reader, const char *line) {
    const bool has_kind = line[1] && strchr("NOCDnocd", line[1]) && strchr(" \t", line[2]);
    const char *const text = line + 1 + has_kind;
    char kind = 'C';
    if (has_kind && strchr("NnOo", line[1]))
        kind = strchr("Nn", line[1]) ? 'N' : 'O';
    return hl_reader_comment(reader, kind, text + (*text == ' ' || *text == '\t'));
}

void hl_reader_note_rule(hl_reader *reader, const char *text, size_t size) {
    size = MINIMUM(size, sizeof reader->rule_text - 1);
    memcpy(reader->rule_text, text, size);
    reader->rule_text[size] = '\0';
    reader->rule_line = reader->source->line;
}

bool hl_reader_begin_cells(hl_reader *reader) {
    if (reader->snapshot->engine)
        return true;
    hl_rule rule;
    if (reader->forced_rule) {
        rule = *reader->forced_rule;
    } else if (!hl_rule_parse(reader->context,
                              reader->rule_text[0] ? reader->rule_text : DEFAULT_RULE, &rule)) {
        reader->source->line = reader->rule_line;
        return false;
    }
    hl_engine *const engine = hl_engine_for(reader->engines, &rule);
    if (!engine)
        return false;
    hl_snapshot_attach(reader->snapshot, engine);
    hl_canvas_open(&reader->canvas, &engine->store);
    return true;
}

bool hl_reader_check_state(hl_reader *reader, uint32_t state) {
    const hl_rule *const rule = &reader->snapshot->engine->rule;
    return state < rule->states ||
           hl_reader_fail(reader,
                          "a cell has state %" PRIu32 ", but rule %s has only 0 to %" PRIu32, state,
                          rule->name, rule->states - 1);
}
