#include "rules/diagram.h"

#include <stdlib.h>
#include <string.h>

bool hl_diagram_choose(hl_context *context, hl_diagram *diagram, uint32_t input,
                       const hl_branch *branches, hl_branch *choice) {
    const size_t states = diagram->states;
    uint32_t words[1 + MAXIMUM_STATES];
    uint32_t number = 0;
    *choice = branches[0];
    if (memcmp(branches, branches + 1, (states - 1) * sizeof *branches) == 0)
        return true;
    if (hl_choice_count(diagram) * states >= MOST_BRANCHES)
        return hl_fail(context, HASHLIFE_ERROR_INPUT,
                       "the rule expands to a tree of more than the limit of %d branches",
                       MOST_BRANCHES);
    words[0] = input;
    memcpy(words + 1, branches, states * sizeof *branches);
    if (!hl_lists_add(context, &diagram->choices, words, 1 + states, &number))
        return false;
    *choice = FIRST_CHOICE + number;
    return true;
}

uint32_t hl_diagram_next(const hl_diagram *diagram, const uint8_t cells[CELL_COUNT]) {
    hl_branch branch = diagram->root;
    for (uint32_t input = 0; input < CELL_COUNT; input++)
        branch = hl_follow(diagram, branch, input, cells[input]);
    return branch;
}

uint32_t hl_diagram_inputs(const hl_diagram *diagram) {
    uint32_t inputs = 0;
    for (uint32_t number = 0; number < hl_choice_count(diagram); number++)
        inputs |= 1U << hl_branch_input(diagram, FIRST_CHOICE + number);
    return inputs;
}

bool hl_diagram_equal(const hl_diagram *first, const hl_diagram *second) {
    const hl_words *const own = &first->choices.words;
    const hl_words *const other = &second->choices.words;
    return first->states == second->states && first->root == second->root &&
           own->count == other->count &&
           (!own->count || memcmp(own->items, other->items, own->count * sizeof *own->items) == 0);
}

static bool spell_line(hl_context *context, const char *word, const uint32_t *numbers, size_t count,
                       hl_text *text) {
    bool ok = hl_text_append(context, text, word, strlen(word));
    for (size_t index = 0; ok && index < count; index++) {
        char digits[16];
        ok = hl_text_append(context, text, digits,
                            (size_t)snprintf(digits, sizeof digits, " %u", numbers[index]));
    }
    return ok && hl_text_append(context, text, "\n", 1);
}

bool hl_diagram_spell(hl_context *context, const hl_diagram *diagram, hl_text *text) {
    bool ok = spell_line(context, "states", &diagram->states, 1, text);
    for (uint32_t number = 0; ok && number < hl_choice_count(diagram); number++)
        ok = spell_line(context, "choice", hl_list_at(&diagram->choices, number),
                        1 + diagram->states, text);
    return ok && spell_line(context, "root", &diagram->root, 1, text);
}

/* Whether the line is the word and so many numbers. */
static bool scan_line(const char *line, const char *word, uint32_t *numbers, size_t count) {
    line += strspn(line, " \t");
    if (strncmp(line, word, strlen(word)) != 0)
        return false;
    line += strlen(word);
    for (size_t index = 0; index < count; index++) {
        const char *const digits = line + strspn(line, " \t");
        const size_t length = strspn(digits, "0123456789");
        if (digits == line || length == 0 || length > 9)
            return false;
        numbers[index] = (uint32_t)strtoul(digits, NULL, 10);
        line = digits + length;
    }
    return *line == '\0';
}

static bool is_defined(const hl_diagram *diagram, hl_branch branch) {
    return branch < diagram->states || branch - FIRST_CHOICE < hl_choice_count(diagram);
}

bool hl_diagram_read_line(hl_context *context, hl_diagram *diagram, const char *line,
                          bool *is_whole) {
    uint32_t numbers[1 + MAXIMUM_STATES] = {0};
    *is_whole = false;
    if (!diagram->states) {
        if (!scan_line(line, "states", numbers, 1) || *numbers < 2 || *numbers > MAXIMUM_STATES)
            return hl_fail(context, HASHLIFE_ERROR_INPUT, "expected 'states N', from 2 to %d",
                           MAXIMUM_STATES);
        diagram->states = *numbers;
        return true;
    }
    if (scan_line(line, "root", numbers, 1) && is_defined(diagram, *numbers)) {
        diagram->root = *numbers;
        return *is_whole = true;
    }
    const hl_branch expected = FIRST_CHOICE + hl_choice_count(diagram);
    hl_branch added = 0;
    bool ok = scan_line(line, "choice", numbers, 1 + diagram->states);
    for (uint32_t index = 1; ok && index <= diagram->states; index++)
        ok = is_defined(diagram, numbers[index]) &&
             hl_branch_input(diagram, numbers[index]) > numbers[0];
    return (ok && hl_diagram_choose(context, diagram, numbers[0], numbers + 1, &added) &&
            added == expected) ||
           hl_fail(context, HASHLIFE_ERROR_INPUT,
                   "expected 'root BRANCH', or a new 'choice INPUT BRANCH...' whose %u branches "
                   "differ, are defined, and look only at later inputs",
                   diagram->states);
}
