/* What a rule file defines. Once whole, it is shared and never changes. */
#ifndef HASHLIFE_RULES_FILE_H
#define HASHLIFE_RULES_FILE_H

#include "rules/matching.h"

enum { LONGEST_FILE_NAME = 250, STATE_NAME_SIZE = 48 };

typedef struct hl_looks {
    bool has_colour;
    uint8_t colour[3];
    char name[STATE_NAME_SIZE];
} hl_looks;

typedef struct hl_rule_file {
    size_t references;
    char name[LONGEST_FILE_NAME + 8];
    hl_diagram diagram;   /* has only its states, if the rule is matched */
    hl_transitions table; /* empty unless it is */
    bool hides_walls;     /* only live cells count as its population */
    uint32_t symmetries;  /* a bit for each orientation that it is known not to mind */
    hl_looks looks[MAXIMUM_STATES];
    hl_text text;    /* empty if it is built in */
    hl_text sources; /* the files that were read, its definition first, each ending in a zero */
} hl_rule_file;

/* With one reference. NULL on failure. */
hl_rule_file *hl_rule_file_new(hl_context *context);

/* Both accept NULL. */
hl_rule_file *hl_rule_file_retain(hl_rule_file *file);
void hl_rule_file_release(hl_context *context, hl_rule_file *file);

static inline bool hl_is_matched(const hl_rule_file *file) {
    return file && file->table.allowed;
}

uint32_t hl_rule_file_next(const hl_rule_file *file, const uint8_t cells[CELL_COUNT]);

/* Tables that are matched count as alike only if they list the same. */
bool hl_rule_files_act_alike(const hl_rule_file *first, const hl_rule_file *second);

/* Whether these characters can be such a rule's name: one word, and no way out of a folder. */
bool hl_is_rule_file_name(const char *name, size_t length);

/* Fails if empty space would not stay empty. */
bool hl_rule_file_check(hl_context *context, const hl_rule_file *file);

#endif
