/* The rules of many states that need no file. Each gives one reference, or NULL on failure. */
#ifndef HASHLIFE_RULEFILE_BUILT_IN_H
#define HASHLIFE_RULEFILE_BUILT_IN_H

#include "rule/rule.h"

#define WIREWORLD "WireWorld"

hl_rule_file *hl_wireworld(hl_context *context);

/* The seven states of History, over a rule of two states without B0. */
hl_rule_file *hl_history_of(hl_context *context, const hl_rule *rule);

#endif
