/* Rule files on disk. */
#ifndef HASHLIFE_RULES_FILES_FOLDERS_H
#define HASHLIFE_RULES_FILES_FOLDERS_H

#include "base/source.h"

#include <limits.h>
#include <sys/stat.h>

/* The text of a rule file, and where it came from. */
typedef struct hl_found_rule {
    hl_text text;
    char place[PATH_MAX]; /* empty if none was found */
    uint64_t first_line;
} hl_found_rule;

/* The length of .rule, .table or .tree at the end of so many characters, or 0. */
size_t hl_rule_extension(const char *name, size_t length);

/* How well a file's name, without its folder, fits a rule's. Higher is better, and 0 not at all.
 * Case counts only between equals, since most patterns were written where it did not. */
uint32_t hl_rule_file_fit(const char *file_name, const char *rule_name);

bool hl_load_rule_text(hl_context *context, const char *path, hl_found_rule *found);

/* All zero is none. Each list has names that end in a zero. */
typedef struct hl_folders {
    hl_text added; /* by the caller */
    /* The rule files in a large folder, so that it is not listed for each of its patterns. */
    struct stat crowded;
    hl_text crowded_rules;
} hl_folders;

/* Appends the folders to search, in the order of doc/rules.md. */
bool hl_list_folders(hl_context *context, const hl_folders *folders, const char *pattern_path,
                     bool has_installed, hl_text *list);

/* Finding nothing is no failure. */
bool hl_search_folder(hl_context *context, hl_folders *folders, const char *folder,
                      const char *name, hl_found_rule *found);

void hl_folders_free(hl_context *context, hl_folders *folders);

#endif
