/* Reading what a .rule, .table or .tree file does. */
#ifndef HASHLIFE_RULES_FILES_DEFINITION_H
#define HASHLIFE_RULES_FILES_DEFINITION_H

#include "rules/file.h"
#include "rules/files/folders.h"

/* The name is that of its @RULE line, or empty. Gives one reference, or NULL with the place and the
 * line named. */
hl_rule_file *hl_read_definition(hl_context *context, const hl_found_rule *found);

#endif
