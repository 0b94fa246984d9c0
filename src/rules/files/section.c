#include "rules/files/section.h"

#include <string.h>

bool hl_section_open(hl_section *section, hl_context *context, const char *text,
                     hl_rule_file *file) {
    *section =
        (hl_section){.context = context,
                     .source = hl_source_open(
                         context, (hl_input){.bytes = text, .size = strlen(text), .name = ""}),
                     .file = file};
    return section->source != NULL;
}

void hl_section_close(hl_section *section) {
    if (section->source)
        hl_source_close(section->source);
    ARRAY_FREE(section->context, &section->line);
}

const char *hl_section_line(hl_section *section) {
    for (;;) {
        hl_source_skip_blanks(section->source);
        if (hl_source_peek(section->source) == '@' ||
            !hl_source_line(section->source, &section->line))
            return NULL;
        char *const line = section->line.items;
        if (!section->line.count || *line == '#')
            continue;
        size_t length = strcspn(line, "#");
        for (char *space = line; (space = strstr(space, "\xc2\xa0")) != NULL;)
            space[0] = space[1] = ' ';
        while (length && hl_is_blank(line[length - 1]))
            length--;
        line[length] = '\0';
        return line;
    }
}

static bool is_separator(char character, const char *separators) {
    return hl_is_blank(character) || (character && strchr(separators, character));
}

size_t hl_next_word(const char **text, const char *separators) {
    while (is_separator(**text, separators))
        ++*text;
    size_t length = 0;
    while ((*text)[length] && !is_separator((*text)[length], separators))
        length++;
    return length;
}

bool hl_take_number(const char **text, const char *separators, uint32_t *number) {
    const size_t length = hl_next_word(text, separators);
    uint64_t value = 0;
    for (size_t index = 0; index < length; index++) {
        if (!hl_is_digit((*text)[index]))
            return false;
        value = MINIMUM(value * 10 + (uint64_t)((*text)[index] - '0'), UINT64_C(1) << 31);
    }
    *number = (uint32_t)value;
    *text += length;
    return length > 0;
}

bool hl_take_key(const char **text, const char *key) {
    if (!hl_starts_with(*text, key))
        return false;
    const char *const sign = *text + strlen(key) + strspn(*text + strlen(key), " \t");
    if (*sign != ':' && *sign != '=')
        return false;
    *text = sign + 1 + strspn(sign + 1, " \t");
    return true;
}

bool hl_section_states(hl_section *section, const char *text) {
    uint32_t states = 0;
    if (!hl_take_number(&text, "", &states) || states < 2 || states > MAXIMUM_STATES)
        return hl_section_fail(section, "the number of states must be from 2 to %d",
                               MAXIMUM_STATES);
    if (section->file->diagram.states && section->file->diagram.states != states)
        return hl_section_fail(section, "the number of states was given as %u before",
                               section->file->diagram.states);
    section->file->diagram.states = states;
    return true;
}

bool hl_section_spend(hl_section *section, uint64_t steps) {
    enum { POLL_STEPS = 1 << 20 };
    const uint64_t before = section->steps;
    section->steps += steps;
    if (section->steps > MOST_EXPANSION_STEPS)
        return hl_section_fail(section, "the rule takes more than the limit of %d steps to expand",
                               MOST_EXPANSION_STEPS);
    return (before ^ section->steps) < POLL_STEPS || hl_poll(section->context);
}
