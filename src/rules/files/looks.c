#include "rules/files/looks.h"

#include "rules/files/section.h"
#include "rules/files/text.h"

#include <stdio.h>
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

/* Six numbers are the ends of a gradient over the live states. */
static void read_colours(hl_section *section) {
    hl_looks *const looks = section->file->looks;
    const uint32_t states = section->file->diagram.states;
    for (const char *line = NULL; (line = hl_section_line(section)) != NULL;) {
        uint32_t numbers[6];
        size_t count = 0;
        while (count < 6 && hl_take_number(&line, ",", &numbers[count]))
            count++;
        if (count == 6 && are_bytes(numbers, 6))
            for (uint32_t state = 1; state < states; state++)
                set_colour(&looks[state], numbers, numbers + 3, state - 1, MAXIMUM(states - 2, 1U));
        else if (count >= 4 && are_bytes(numbers, 4))
            set_colour(&looks[numbers[0]], numbers + 1, numbers + 1, 0, 1);
    }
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

static bool read_section(hl_context *context, const char *start, void (*read)(hl_section *section),
                         hl_rule_file *file) {
    hl_section section;
    if (!start)
        return true;
    if (hl_section_open(&section, context, hl_next_line_of(start), file))
        read(&section);
    hl_section_close(&section);
    return !hl_failed(context);
}

bool hl_read_looks(hl_context *context, const char *text, hl_rule_file *file) {
    return read_section(context, hl_find_section(text, "@COLORS"), read_colours, file) &&
           read_section(context, hl_find_section(text, "@NAMES"), read_names, file);
}
