#include "formats/own_rule.h"

#include "base/wrapping.h"

#include <string.h>
#include <unistd.h>

/* Past the indentation, and any code tag or fence. */
static const char *start_of(const char *line) {
    line += strspn(line, " \t");
    line += hl_wrapping_length(line);
    return line + strspn(line, " \t");
}

/* What follows "@RULE" on a line that opens a rule; or NULL. */
static const char *block_name(const char *line) {
    line = start_of(line);
    line += *line == '#' || *line == '!';
    return hl_take_word(&line, "@RULE") && hl_is_blank(line[-1]) ? line : NULL;
}

bool hl_opens_own_rule(const char *line) {
    return block_name(line) != NULL;
}

static const char *next_block(const char *line, const char *end) {
    while (line < end && !block_name(line))
        line = hl_next_line_of(line);
    return line;
}

/* Within a rule, a sentence that starts with "@RULE" is prose. */
static const char *block_end(const char *line, const char *end) {
    while ((line = next_block(hl_next_line_of(line), end)) < end) {
        const char *const rest = block_name(line) + strcspn(block_name(line), " \t\n");
        if (strchr("#\n", rest[strspn(rest, " \t")]))
            break;
    }
    return MINIMUM(line, end);
}

/* Where the tag or fence starts that opens on this line, or alone on the one before; else NULL. */
static const char *opening_at(const char *text, const char *line) {
    if (hl_wrapping_length(line + strspn(line, " \t")))
        return line;
    const char *before = line - (line > text);
    while (before > text && before[-1] != '\n')
        before--;
    const char *const tag = before + strspn(before, " \t");
    return hl_wrapping_length(tag) && tag[1] != '/' && *start_of(before) == '\n' ? before : NULL;
}

/* The last RLE header, with the comments before it, unless a section follows. Else NULL. */
static const char *find_pattern(const char *text) {
    const char *pattern = NULL;
    const char *comments = text;
    for (const char *line = text; *line; line = hl_next_line_of(line)) {
        const char *const start = start_of(line);
        if (*start == '@')
            pattern = NULL;
        if (hl_to_lower(*start) == 'x' && start[1 + strspn(start + 1, " \t")] == '=')
            pattern = comments;
        if (*start != '#')
            comments = hl_next_line_of(line);
    }
    return pattern;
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
        const char *const opening = opening_at(text, text + own->begin);
        own->is_wrapped |= opening != NULL;
        hl_source_refill(source, text, opening ? (size_t)(opening - text) : own->begin);
        return true;
    }
    const char *const pattern = find_pattern(text);
    if (!pattern)
        return hl_fail(source->context, HASHLIFE_ERROR_INPUT,
                       "this is a rule file, not a pattern; give it with --rule");
    own->end = (size_t)(pattern - text);
    source->line += hl_count_lines(text, pattern);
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
        line = next_block(hl_next_line_of(line), end);
    if (line >= end)
        return true;
    snprintf(found->place, sizeof found->place, "%.500s", source->input.name);
    found->first_line = own->first_line + hl_count_lines(text, line);
    const char *last = block_end(line, end);
    line = start_of(line);
    if (own->is_wrapped)
        last = MINIMUM(last, line + hl_wrapped_length(line));
    const char comment = *line;
    bool ok = true;
    for (; ok && line < last; line = hl_next_line_of(line)) {
        const char *const start =
            line + (comment != '@' && *line == comment ? 1 + (line[1] == ' ') : 0);
        ok = hl_text_append(source->context, &found->text, start,
                            (size_t)(MAXIMUM(MINIMUM(hl_next_line_of(line), last), start) - start));
    }
    return ok;
}

void hl_write_own_rule(hl_sink *sink, const hl_rule *rule, const char *comment) {
    const char *line = rule->file ? hl_text_string(&rule->file->text) : "";
    const bool is_terminal = *line && isatty(fileno(sink->stream));
    for (const char *const first = line; *line; line = hl_next_line_of(line)) {
        /* A later "@RULE" means nothing in a rule file, but here it would start another. */
        if (line != first && block_name(line)) {
            hl_sink_text(sink, comment);
            hl_sink_text(sink, *start_of(line) == '@' ? "@REMARK\n" : "\n");
            continue;
        }
        hl_sink_text(sink, comment);
        hl_sink_text(sink, *comment && *line != '@' ? " " : "");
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
