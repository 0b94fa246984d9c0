/* The sections of a rule file. Each takes its lines without comment and indentation, and fails with
 * the bare cause. */
#ifndef HASHLIFE_RULES_FILES_SECTION_H
#define HASHLIFE_RULES_FILES_SECTION_H

#include "base/source.h"
#include "rules/file.h"

/* Turning a table or a tree into a diagram may take so many steps: a few seconds. */
enum { MOST_EXPANSION_STEPS = 1 << 28 };

typedef struct hl_section {
    hl_context *context;
    hl_source *source;
    hl_rule_file *file;
    hl_text line;
    uint64_t steps;
} hl_section;

/* Starts at the section's second line. It must be closed either way. */
bool hl_section_open(hl_section *section, hl_context *context, const char *text,
                     hl_rule_file *file);
void hl_section_close(hl_section *section);

#define hl_section_fail(section, ...) hl_fail((section)->context, HASHLIFE_ERROR_INPUT, __VA_ARGS__)

/* The next line that has content. NULL at the next section, at the end, or on failure. */
const char *hl_section_line(hl_section *section);

/* Moves past blanks and any of the separators, and gives the length of the word there. */
size_t hl_next_word(const char **text, const char *separators);

/* Whether the next word is a number. If so, moves past it. A very large one reads as 2^31. */
bool hl_take_number(const char **text, const char *separators, uint32_t *number);

/* Whether the text starts with the key and ':' or '='. If so, moves to the value. */
bool hl_take_key(const char **text, const char *key);

/* Reads the value of a line that gives the number of states. */
bool hl_section_states(hl_section *section, const char *text);

/* Counts steps of the expansion, and polls. */
bool hl_section_spend(hl_section *section, uint64_t steps);

bool hl_read_table(hl_section *section);
bool hl_read_tree(hl_section *section);

#endif
