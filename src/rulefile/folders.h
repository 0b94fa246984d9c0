/* Rule files on disk. */
#ifndef HASHLIFE_RULEFILE_FOLDERS_H
#define HASHLIFE_RULEFILE_FOLDERS_H

#include "base/source.h"

/* The text of a rule file, and where it came from. */
typedef struct hl_found_rule {
    hl_text text;
    char place[MESSAGE_SIZE / 2]; /* empty if none was found */
    uint64_t first_line;
} hl_found_rule;

/* The length of .rule, .table or .tree at the end of so many characters, or 0. */
size_t hl_rule_extension(const char *name, size_t length);

/* How well a file's name, without its folder, fits a rule's. Higher is better, and 0 not at all.
 * Case counts only between equals, since most patterns were written where it did not. */
uint32_t hl_rule_file_fit(const char *file_name, const char *rule_name);

bool hl_load_rule_text(hl_context *context, const char *path, hl_found_rule *found);

/* Tries the first folders, which each end in a zero, then the others of doc/rules.md, and adds its
 * name to `searched`. Finding nothing is no failure. */
bool hl_search_folders(hl_context *context, const hl_text *first_folders, const char *pattern_path,
                       const char *name, hl_found_rule *found, hl_text *searched);

#endif
