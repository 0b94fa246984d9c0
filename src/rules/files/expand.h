/* From the transitions of a table to a diagram. */
#ifndef HASHLIFE_RULES_FILES_EXPAND_H
#define HASHLIFE_RULES_FILES_EXPAND_H

#include "rules/files/section.h"

/* Fails with HASHLIFE_ERROR_INPUT only if the diagram is beyond a limit. */
bool hl_expand_table(hl_section *section, const hl_transitions *table);

#endif
