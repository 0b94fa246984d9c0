/* From the name of a rule to the rule, wherever it is defined. */
#ifndef HASHLIFE_RULES_FILES_FIND_H
#define HASHLIFE_RULES_FILES_FIND_H

#include "rules/files/folders.h"
#include "rules/rule.h"

/* A universe's. All zero is empty. */
typedef struct hl_rule_finder {
    hl_folders folders;
    bool runs_history;
    /* The file read last, and all that it was made from: a thousand patterns of one rule expand it
     * once. */
    hl_rule_file *latest;
    hl_text latest_text;
} hl_rule_finder;

/* What is known of a pattern that helps to find its rule. All zero is nothing. */
typedef struct hl_rule_clues {
    bool is_from_caller; /* so it may be a path */
    const char *pattern_path;
    hl_rule_file *known; /* stands for its name, before anything else */
    bool is_literal; /* we wrote the name, so no other file overrides it, nor does `runs_history` */
    /* Looks within the pattern's own file. Finding nothing is no failure. */
    bool (*find_own)(void *data, const char *name, hl_found_rule *found);
    void *data;
} hl_rule_clues;

/* The rule holds a reference to its file, if it has one. A name that is not found is an error of
 * the argument, and a bad file one of the input. */
bool hl_find_rule_file(hl_context *context, hl_rule_finder *finder, const char *text,
                       const hl_rule_clues *clues, hl_rule *rule);

/* Whether a pattern's own file or folder could define this. */
bool hl_may_name_rule_file(const char *text);

void hl_rule_finder_clear(hl_context *context, hl_rule_finder *finder);

#endif
