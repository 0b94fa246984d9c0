#include "rulefile/read.h"

#include "rulefile/section.h"

#include <inttypes.h>
#include <string.h>

static bool are_bytes(const uint32_t *numbers, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (numbers[index] > UINT8_MAX)
            return false;
    return true;
}

static void set_colour(hl_looks *looks, const uint32_t *from, const uint32_t *to, uint32_t step,
                       uint32_t steps) {
    looks->has_colour = true;
    for (size_t channel = 0; channel < 3; channel++)
        looks->colour[channel] =
            (uint8_t)((from[channel] * (steps - step) + to[channel] * step + steps / 2) / steps);
}

/* A gradient over the live states needs their number, which may come later. */
typedef struct gradient {
    bool is_given;
    uint32_t ends[6];
} gradient;

/* Looks never stop a run: as in Golly, a line that does not fit is passed over. */
static void read_colours(hl_section *section, gradient *range) {
    hl_looks *const looks = section->file->looks;
    for (const char *line = NULL; (line = hl_section_line(section)) != NULL;) {
        uint32_t numbers[6];
        size_t count = 0;
        while (count < 6 && hl_take_number(&line, ",", &numbers[count]))
            count++;
        if (count == 6 && are_bytes(numbers, 6)) {
            range->is_given = true;
            memcpy(range->ends, numbers, sizeof numbers);
            for (size_t state = 1; state < MAXIMUM_STATES; state++)
                looks[state].has_colour = false;
        } else if (count >= 4 && are_bytes(numbers, 4)) {
            set_colour(&looks[numbers[0]], numbers + 1, numbers + 1, 0, 1);
        }
    }
}

static void apply_gradient(hl_rule_file *file, const gradient *range) {
    const uint32_t states = file->diagram.states;
    for (uint32_t state = 1; range->is_given && state < states; state++)
        if (!file->looks[state].has_colour)
            set_colour(&file->looks[state], range->ends, range->ends + 3, state - 1,
                       MAXIMUM(states - 2, 1U));
}

static void read_names(hl_section *section) {
    for (const char *line = NULL; (line = hl_section_line(section)) != NULL;) {
        uint32_t state = 0;
        if (!hl_take_number(&line, ":", &state) || state >= MAXIMUM_STATES)
            continue;
        hl_next_word(&line, ":");
        size_t length = MINIMUM(strlen(line), (size_t)STATE_NAME_SIZE - 1);
        /* Do not cut a UTF-8 character. */
        while (length && ((uint8_t)line[length] & 0xc0) == 0x80)
            length--;
        char *const name = memset(section->file->looks[state].name, 0, STATE_NAME_SIZE);
        snprintf(name, STATE_NAME_SIZE, "%.*s", (int)length, line);
        hl_disarm_string(name);
    }
}

/* Our own section, for a rule that came from a certificate. */
static bool read_diagram(hl_section *section) {
    bool is_whole = false;
    for (const char *line = NULL; !is_whole && (line = hl_section_line(section)) != NULL;)
        if (!hl_diagram_read_line(section->context, &section->file->diagram, line, &is_whole))
            return false;
    return is_whole || hl_section_fail(section, "the diagram ends before its root");
}

/* Whether the line opens this section. */
static bool opens(const char *line, const char *name) {
    return hl_starts_with(line, name) && strchr(" \t#", line[strlen(name)]);
}

/* Of two sections of a kind, the first counts. */
typedef struct found_sections {
    bool has_name, has_colours, has_names;
    gradient range;
} found_sections;

static bool read_section(hl_section *section, const char *line, found_sections *found) {
    hl_rule_file *const file = section->file;
    if (opens(line, "@RULE") && !found->has_name) {
        line += strlen("@RULE");
        const size_t length = hl_next_word(&line, "");
        found->has_name = true;
        memcpy(file->name, line, hl_is_rule_file_name(line, length) ? length : 0);
    } else if (opens(line, "@COLORS") && !found->has_colours) {
        found->has_colours = true;
        read_colours(section, &found->range);
    } else if (opens(line, "@NAMES") && !found->has_names) {
        found->has_names = true;
        read_names(section);
    } else if (!file->diagram.states) {
        const bool ok = opens(line, "@TABLE")     ? hl_read_table(section)
                        : opens(line, "@TREE")    ? hl_read_tree(section)
                        : opens(line, "@DIAGRAM") ? read_diagram(section)
                                                  : true;
        return ok && (!file->diagram.states || hl_rule_file_check(section->context, file));
    }
    return true;
}

static bool read_sections(hl_section *section) {
    found_sections found = {0};
    for (;;) {
        while (hl_section_line(section))
            continue;
        if (!hl_source_line(section->source, &section->line))
            break;
        if (!read_section(section, hl_text_string(&section->line), &found))
            return false;
    }
    apply_gradient(section->file, &found.range);
    return section->file->diagram.states ||
           hl_section_fail(section, "the rule file has no @TABLE or @TREE section");
}

/* The older files are a bare table or tree, whose first line is one of its settings. */
static bool read_any(hl_section *section) {
    hl_source *const source = section->source;
    while (hl_source_skip_blanks(source), strchr("#\n", hl_source_peek(source)))
        if (!hl_source_line(source, &section->line))
            return false;
    const char *const start = hl_source_lookahead(source);
    if (hl_starts_with(start, "num_"))
        return hl_read_tree(section) && hl_rule_file_check(section->context, section->file);
    if (hl_starts_with(start, "n_states") || hl_starts_with(start, "neighbo"))
        return hl_read_table(section) && hl_rule_file_check(section->context, section->file);
    return read_sections(section);
}

bool hl_rule_file_text(hl_context *context, hl_input input, hl_text *text) {
    hl_source *const source = hl_source_open(context, input);
    if (!source)
        return false;
    if (!hl_source_drain(source, LARGEST_RULE_FILE, text))
        hl_prefix_failure(context, "%s:%" PRIu64, input.name, source->line);
    hl_source_close(source);
    return !hl_failed(context);
}

hl_rule_file *hl_rule_file_read(hl_context *context, hl_input input, uint64_t first_line) {
    hl_section section = {.context = context,
                          .source = hl_source_open(context, input),
                          .file = hl_rule_file_new(context)};
    if (section.source && section.file) {
        section.source->line = first_line;
        if (!read_any(&section) || hl_failed(context))
            hl_prefix_failure(context, "%s:%" PRIu64, input.name, section.source->line);
    }
    if (section.source)
        hl_source_close(section.source);
    ARRAY_FREE(context, &section.line);
    if (!hl_failed(context))
        return section.file;
    hl_rule_file_release(context, section.file);
    return NULL;
}
