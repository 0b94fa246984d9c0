/* What a rule file defines. Once whole, it is shared and never changes. */
#ifndef HASHLIFE_RULE_FILE_H
#define HASHLIFE_RULE_FILE_H

#include "rule/diagram.h"

enum { LONGEST_FILE_NAME = 120, STATE_NAME_SIZE = 48 };

typedef struct hl_looks {
    bool has_colour;
    uint8_t colour[3];
    char name[STATE_NAME_SIZE];
} hl_looks;

typedef struct hl_rule_file {
    size_t references;
    char name[LONGEST_FILE_NAME + 8];
    hl_diagram diagram;
    uint32_t symmetries; /* a bit for each orientation that it is known not to mind */
    hl_looks looks[MAXIMUM_STATES];
    hl_text text; /* empty if it is built in */
    bool travels; /* with patterns when they are saved, since it was not found in a folder */
} hl_rule_file;

/* With one reference. NULL on failure. */
hl_rule_file *hl_rule_file_new(hl_context *context);

/* Both accept NULL. */
hl_rule_file *hl_rule_file_retain(hl_rule_file *file);
void hl_rule_file_release(hl_context *context, hl_rule_file *file);

/* Whether these characters can be such a rule's name: one word, and no way out of a folder. */
bool hl_is_rule_file_name(const char *name, size_t length);

/* Fails if empty space would not stay empty. */
bool hl_rule_file_check(hl_context *context, const hl_rule_file *file);

#endif
