/* Rule strings. */
#ifndef HASHLIFE_RULE_RULE_H
#define HASHLIFE_RULE_RULE_H

#include "base/context.h"

#define DEFAULT_RULE "B3/S23"

enum { RULE_NAME_SIZE = 192 };

typedef struct hl_rule {
    char name[RULE_NAME_SIZE]; /* canonical: equal names mean equal rules */
    uint32_t states;           /* the dead state included */
} hl_rule;

bool hl_rule_parse(hl_context *context, const char *text, hl_rule *rule);

#endif
