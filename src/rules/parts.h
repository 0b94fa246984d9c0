/* The pieces of a rule string. Each parser takes text without blanks, fills in its part of the rule
 * and appends its canonical spelling to the rule's name. */
#ifndef HASHLIFE_RULES_PARTS_H
#define HASHLIFE_RULES_PARTS_H

#include "rules/rule.h"

#define hl_rule_fail(context, ...) hl_fail((context), HASHLIFE_ERROR_ARGUMENT, __VA_ARGS__)

void hl_rule_append(hl_rule *rule, const char *format, ...) PRINTF_LIKE(2);

/* Reads digits. A number above `largest` gives largest + 1; no digit gives -1. */
int64_t hl_rule_number(const char **text, int64_t largest);

/* Sets the number of states, and with it the family, from what follows a rule's last '/'. */
bool hl_parse_states(hl_context *context, const char *text, hl_rule *rule);

/* B3/S23, 23/3, B2-a/S12, B2/S34H, 345/2/4 and the like, in lower case. Records no cause if the
 * text is not of this form at all. */
bool hl_parse_birth_survival(hl_context *context, const char *text, hl_rule *rule);

/* What follows the ':'. */
bool hl_parse_grid(hl_context *context, const char *text, hl_rule *rule);

/* The rule string for a common name in lower case, or NULL. */
const char *hl_rule_named(const char *name);

#endif
