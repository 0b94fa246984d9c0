/* The text of a rule file, and the sections in it. */
#ifndef HASHLIFE_RULES_FILES_TEXT_H
#define HASHLIFE_RULES_FILES_TEXT_H

#include "base/source.h"

enum { LARGEST_RULE_FILE = 64 << 20 };

/* The whole text, as hl_source gives it, with any code tags or fence around it left out. A failure
 * names the input. */
bool hl_rule_file_text(hl_context *context, hl_input input, hl_text *text);

/* The '@' of the first section of this name, or NULL. Prose that mentions one is passed over. */
const char *hl_find_section(const char *text, const char *name);

/* The line that opens the next section, or the end of the text. */
const char *hl_section_end(const char *section);

typedef enum hl_definition_kind {
    DEFINED_BY_TABLE,
    DEFINED_BY_TREE,
    DEFINED_BY_DIAGRAM
} hl_definition_kind;

/* The lines that say what the rule does: those of a section, or all of a .table or .tree file. NULL
 * if there are none. */
const char *hl_find_definition(const char *text, hl_definition_kind *kind);

#endif
