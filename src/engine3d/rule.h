/* Rules in three dimensions. */
#ifndef HASHLIFE_ENGINE3D_RULE_H
#define HASHLIFE_ENGINE3D_RULE_H

#include "base/context.h"

/* What a cell shares with its neighbours. The hexahedral ones share a face, or lie at +1 along one
 * axis and -1 along another. */
typedef enum hl_touch {
    TOUCH_ANY,
    TOUCH_FACE,
    TOUCH_EDGE,
    TOUCH_CORNER,
    TOUCH_HEXAHEDRAL
} hl_touch;

enum { MOST_NEIGHBOURS = 26 };

typedef struct hl_space_rule {
    hl_touch touch;
    uint32_t survivals, births; /* a bit for each number of neighbours */
    char name[128];             /* as Golly's 3D.lua spells it */
} hl_space_rule;

/* That of 3D.lua. */
#define DEFAULT_SPACE_RULE "3D5..7/6"

/* Whether the text is meant as such a rule, though perhaps a bad one. */
bool hl_is_space_rule(const char *text);

bool hl_parse_space_rule(hl_context *context, const char *text, hl_space_rule *rule);

#endif
