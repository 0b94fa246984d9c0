#include "rule/rule.h"

#include <string.h>
#include <strings.h>

bool hl_rule_parse(hl_context *context, const char *text, hl_rule *rule) {
    /* Without letters, survival comes first. */
    uint32_t survival = 0;
    uint32_t birth = 0;
    uint32_t *side = &survival;
    bool understood = true;
    for (const char *cursor = text; *cursor && understood; cursor++) {
        if (*cursor >= '0' && *cursor <= '8')
            *side |= 1U << (*cursor - '0');
        else if (*cursor == 'B' || *cursor == 'b')
            side = &birth;
        else if (*cursor == 'S' || *cursor == 's')
            side = &survival;
        else if (*cursor == '/')
            side = side == &birth ? &survival : &birth;
        else
            understood = *cursor == ' ';
    }
    const bool is_life = understood && birth == 1U << 3 && survival == (1U << 2 | 1U << 3);
    if (!is_life && strcasecmp(text, "Life") != 0)
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                       "rule '%.100s' is not supported: only " DEFAULT_RULE " is", text);
    *rule = (hl_rule){.name = DEFAULT_RULE, .states = 2};
    return true;
}
