/* Rule files inside a pattern file. Each starts with a line "@RULE NAME", and follows the
 * cells or precedes an RLE header. In formats other than RLE, each of its lines is a comment. */
#ifndef HASHLIFE_FORMATS_OWN_RULE_H
#define HASHLIFE_FORMATS_OWN_RULE_H

#include "formats/sink.h"
#include "rules/files/find.h"

/* All zero is a file that has not been searched. */
typedef struct hl_own_rules {
    hl_text text;      /* what was left of the source */
    size_t begin, end; /* of the rules in it */
    uint64_t first_line;
    bool is_held;
    bool is_wrapped; /* so a closing tag or fence ends a rule */
} hl_own_rules;

bool hl_opens_own_rule(const char *line);

/* Takes the rest of the source into memory, and leaves it only the pattern to go on with. Does
 * nothing a second time. */
bool hl_set_own_rules_apart(hl_own_rules *own, hl_source *source, bool is_at_block);

/* Finding nothing is no failure. */
bool hl_find_own_rule(const hl_own_rules *own, const hl_source *source, const char *name,
                      hl_found_rule *found);

/* Writes nothing unless the rule has a file. */
void hl_write_own_rule(hl_sink *sink, const hl_rule *rule, const char *comment);

#endif
