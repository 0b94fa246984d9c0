/* All the files that make up one rule. The first that defines it counts. One before it that has
 * only looks overrides those, and a shared file adds the looks that are still missing. */
#ifndef HASHLIFE_RULES_FILES_GATHER_H
#define HASHLIFE_RULES_FILES_GATHER_H

#include "rules/files/folders.h"

/* Where to look. */
typedef struct hl_rule_places {
    hl_folders *folders;
    const char *pattern_path; /* or NULL */
    /* Looks within the pattern's own file, unless it is NULL. Finding nothing is no failure. */
    bool (*find_own)(void *data, const char *name, hl_found_rule *found);
    void *data;
} hl_rule_places;

/* All zero is nothing yet. */
typedef struct hl_gathered_rule {
    hl_found_rule definition;
    hl_text overrides, additions; /* sections */
    hl_text sources;              /* the other files that were read, each ending in a zero */
    hl_text searched;             /* the folders, for a message */
} hl_gathered_rule;

/* Finding nothing is no failure. */
bool hl_gather_by_name(hl_context *context, const hl_rule_places *places, const char *name,
                       bool tries_installed, hl_gathered_rule *rule);

/* For one that has its definition. */
bool hl_gather_shared(hl_context *context, const hl_rule_places *places, const char *name,
                      hl_gathered_rule *rule);

/* Appends one rule file of this name that says it all. */
bool hl_spell_gathered(hl_context *context, const hl_gathered_rule *rule, const char *name,
                       hl_text *text);

void hl_gathered_rule_free(hl_context *context, hl_gathered_rule *rule);

#endif
