/* What a rule file says of the colours and names of its states. */
#ifndef HASHLIFE_RULES_FILES_LOOKS_H
#define HASHLIFE_RULES_FILES_LOOKS_H

#include "rules/file.h"

/* Reads @COLORS and @NAMES for a rule whose states are known. As in Golly, a line that does not fit
 * is passed over, so this fails only for lack of memory or time. */
bool hl_read_looks(hl_context *context, const char *text, hl_rule_file *file);

#endif
