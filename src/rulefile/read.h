/* Reading a .rule, .table or .tree file. */
#ifndef HASHLIFE_RULEFILE_READ_H
#define HASHLIFE_RULEFILE_READ_H

#include "base/source.h"
#include "rule/file.h"

enum { LARGEST_RULE_FILE = 64 << 20 };

/* The whole text of a rule file, as hl_source gives it. A failure names the input. */
bool hl_rule_file_text(hl_context *context, hl_input input, hl_text *text);

/* Reads such a text, which is in memory and starts at this line of the input. The name is that of
 * its @RULE line, or empty. Gives one reference, or NULL with the input and line named. */
hl_rule_file *hl_rule_file_read(hl_context *context, hl_input input, uint64_t first_line);

#endif
