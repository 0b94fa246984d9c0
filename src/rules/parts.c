#include "rules/parts.h"

#include <stdarg.h>
#include <string.h>

void hl_rule_append(hl_rule *rule, const char *format, ...) {
    const size_t used = strlen(rule->name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rule->name + used, sizeof rule->name - used, format, arguments);
    va_end(arguments);
}

int64_t hl_rule_number(const char **text, int64_t largest) {
    int64_t number = -1;
    for (; hl_is_digit(**text); ++*text)
        number = MINIMUM(MAXIMUM(number, 0) * 10 + (**text - '0'), largest + 1);
    return number;
}

bool hl_parse_states(hl_context *context, const char *text, hl_rule *rule) {
    text += *text && strchr("cgCG", *text);
    const int64_t states = hl_rule_number(&text, MAXIMUM_STATES);
    if (states < 2 || states > MAXIMUM_STATES)
        return hl_rule_fail(context, "the number of states must be from 2 to %d", MAXIMUM_STATES);
    rule->states = (uint32_t)states;
    rule->family = states > 2 ? FAMILY_GENERATIONS : FAMILY_TWO_STATES;
    return true;
}
