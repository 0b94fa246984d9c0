#include "format/own_rule.h"

#include <string.h>
#include <unistd.h>

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* What follows "@RULE" on a line that opens a block; or NULL. */
static const char *block_name(const char *line) {
    line += strspn(line, " \t");
    line += *line == '#';
    if (!hl_starts_with(line, "@RULE") || !hl_is_blank(line[strlen("@RULE")]))
        return NULL;
    return line + strlen("@RULE") + strspn(line + strlen("@RULE"), " \t");
}

static const char *next_block(const char *line, const char *end) {
    while (line < end && !block_name(line))
        line = next_line(line);
    return line;
}

/* The last RLE header, with the comments before it, unless a section follows. Else NULL. */
static const char *find_pattern(const char *text) {
    const char *pattern = NULL;
    const char *comments = text;
    for (const char *line = text; *line; line = next_line(line)) {
        const char *const start = line + strspn(line, " \t");
        if (*start == '@')
            pattern = NULL;
        if (hl_to_lower(*start) == 'x' && start[1 + strspn(start + 1, " \t")] == '=')
            pattern = comments;
        if (*start != '#')
            comments = next_line(line);
    }
    return pattern;
}

static uint64_t count_lines(const char *text, size_t size) {
    uint64_t count = 0;
    for (size_t index = 0; index < size; index++)
        count += text[index] == '\n';
    return count;
}

bool hl_set_own_rules_apart(hl_own_rules *own, hl_source *source, bool is_at_block) {
    if (own->is_held)
        return true;
    own->is_held = true;
    own->first_line = source->line + source->after_newline;
    if (!hl_source_drain(source, LARGEST_TEXT, &own->text))
        return false;
    const char *const text = hl_text_string(&own->text);
    if (!is_at_block) {
        own->end = own->text.count;
        own->begin = (size_t)(next_block(text, text + own->end) - text);
        hl_source_refill(source, text, own->begin);
        return true;
    }
    const char *const pattern = find_pattern(text);
    if (!pattern)
        return hl_fail(source->context, HASHLIFE_ERROR_INPUT,
                       "this is a rule file, not a pattern; give it with --rule");
    own->end = (size_t)(pattern - text);
    source->line += count_lines(text, own->end);
    hl_source_refill(source, pattern, own->text.count - own->end);
    return true;
}

bool hl_find_own_rule(const hl_own_rules *own, const hl_source *source, const char *name,
                      hl_found_rule *found) {
    const char *const text = hl_text_string(&own->text);
    const char *const end = text + own->end;
    const char *line = next_block(text + own->begin, end);
    while (line < end && !(hl_starts_with(block_name(line), name) &&
                           strchr(" \t\n", block_name(line)[strlen(name)])))
        line = next_block(next_line(line), end);
    if (line >= end)
        return true;
    snprintf(found->place, sizeof found->place, "%.500s", source->input.name);
    found->first_line = own->first_line + count_lines(text, (size_t)(line - text));
    const bool is_commented = line[strspn(line, " \t")] == '#';
    bool ok = true;
    for (const char *const last = next_block(next_line(line), end); ok && line < last;
         line = next_line(line)) {
        const char *const start = line + (is_commented && *line == '#' ? 1 + (line[1] == ' ') : 0);
        /* A forum's code tag or a fence may close the block. */
        if (hl_starts_with(start, "[/code]") || hl_starts_with(start, "```"))
            break;
        ok =
            hl_text_append(source->context, &found->text, start, (size_t)(next_line(line) - start));
    }
    return ok;
}

void hl_write_own_rule(hl_sink *sink, const hl_rule *rule, bool as_comments) {
    const char *line = rule->file ? hl_text_string(&rule->file->text) : "";
    const bool is_terminal = *line && isatty(fileno(sink->stream));
    for (const char *const first = line; *line; line = next_line(line)) {
        /* A later "@RULE" means nothing in a rule file, but here it would start another. */
        if (line != first && block_name(line)) {
            hl_sink_text(sink, as_comments ? "#" : "");
            hl_sink_text(sink, line[strspn(line, " \t")] == '#' ? "\n" : "@REMARK\n");
            continue;
        }
        hl_sink_text(sink, !as_comments ? "" : *line == '@' ? "#" : "# ");
        const size_t length = strcspn(line, "\n");
        char shown[LOOKAHEAD];
        for (size_t done = 0; done < length; done += sizeof shown) {
            const size_t size = MINIMUM(length - done, sizeof shown);
            memcpy(shown, line + done, size);
            hl_sink_write(sink, shown, is_terminal ? hl_disarm(shown, size) : size);
        }
        hl_sink_text(sink, "\n");
    }
}
