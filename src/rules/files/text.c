#include "rules/files/text.h"

#include "base/wrapping.h"

#include <inttypes.h>
#include <string.h>

/* Past blanks, and the bytes of the Unicode spaces that stand for them. */
static const char *unindented(const char *line) {
    return line + strspn(line, " \t\f\xc2\xa0\xe2\x80\x8b\xef\xbb\xbf");
}

/* Lines keep their numbers. */
static void unwrap(hl_text *text) {
    const char *line = hl_text_string(text);
    while (*line && *unindented(line) != '@' && !hl_wrapping_length(unindented(line)))
        line = hl_next_line_of(line);
    const size_t opening = hl_wrapping_length(unindented(line));
    if (!opening)
        return;
    const size_t start = (size_t)(unindented(line) - text->items) + opening;
    for (size_t index = 0; index < start; index++)
        text->items[index] = text->items[index] == '\n' ? '\n' : ' ';
    text->count = start + hl_wrapped_length(text->items + start);
    text->items[text->count] = '\0';
}

bool hl_rule_file_text(hl_context *context, hl_input input, hl_text *text) {
    hl_source *const source = hl_source_open(context, input);
    if (!source)
        return false;
    if (hl_source_drain(source, LARGEST_RULE_FILE, text))
        unwrap(text);
    else
        hl_prefix_failure(context, "%s:%" PRIu64, input.name, source->line);
    hl_source_close(source);
    return !hl_failed(context);
}

static const char *first_content(const char *line) {
    while (*line && strchr("#\n", *unindented(line)))
        line = hl_next_line_of(line);
    return unindented(line);
}

static bool is_table_setting(const char *line) {
    return hl_starts_with(line, "n_states") || hl_starts_with(line, "neighbo");
}

/* Whether it starts as the sections that we read do: with a number or a setting. */
static bool has_data(const char *section) {
    const char *const line = first_content(hl_next_line_of(section));
    return hl_is_digit(*line) || is_table_setting(line) || hl_starts_with(line, "num_") ||
           hl_starts_with(line, "states");
}

/* The first with data, or else the first of all, so that its fault is named. */
static const char *find_any(const char *text, const char *const *names, size_t count,
                            size_t *which) {
    const char *found = NULL;
    for (const char *line = text; *line; line = hl_next_line_of(line)) {
        const char *const start = unindented(line);
        for (size_t index = 0; *start == '@' && index < count; index++) {
            if (!hl_starts_with(start, names[index]) ||
                !strchr(" \t#\n", start[strlen(names[index])]) || (found && !has_data(start)))
                continue;
            found = start;
            *which = index;
            if (has_data(start))
                return found;
        }
    }
    return found;
}

const char *hl_find_section(const char *text, const char *name) {
    size_t which = 0;
    return find_any(text, &name, 1, &which);
}

const char *hl_section_end(const char *section) {
    do
        section = hl_next_line_of(section);
    while (*section && *unindented(section) != '@');
    return section;
}

const char *hl_find_definition(const char *text, hl_definition_kind *kind) {
    static const char *const names[] = {"@TABLE", "@TREE", "@DIAGRAM"};
    const char *const start = first_content(text);
    *kind = hl_starts_with(start, "num_") ? DEFINED_BY_TREE : DEFINED_BY_TABLE;
    if (*kind == DEFINED_BY_TREE || is_table_setting(start))
        return text;
    size_t which = 0;
    const char *const section = find_any(text, names, LENGTH_OF(names), &which);
    *kind = (hl_definition_kind)which;
    return section ? hl_next_line_of(section) : NULL;
}
