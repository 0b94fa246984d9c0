#include "rules/files/folders.h"

#include "base/path.h"
#include "rules/files/text.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* The last is preferred. */
static const char *const extensions[] = {".tree", ".table", ".rule"};

size_t hl_rule_extension(const char *name, size_t length) {
    for (size_t index = 0; index < LENGTH_OF(extensions); index++) {
        const size_t size = strlen(extensions[index]);
        if (length > size && hl_starts_with(name + length - size, extensions[index]))
            return size;
    }
    return 0;
}

uint32_t hl_rule_file_fit(const char *file_name, const char *rule_name) {
    const size_t length = strlen(rule_name);
    for (uint32_t index = 0; hl_starts_with(file_name, rule_name) && index < LENGTH_OF(extensions);
         index++)
        if (hl_same_words(file_name + length, extensions[index]))
            return 1 + index +
                   (strncmp(file_name, rule_name, length) ? 0 : (uint32_t)LENGTH_OF(extensions));
    return 0;
}

bool hl_load_rule_text(hl_context *context, const char *path, hl_found_rule *found) {
    FILE *const stream = fopen(path, "rbe");
    if (!stream)
        return hl_fail_system(context, HASHLIFE_ERROR_INPUT, path, errno);
    snprintf(found->place, sizeof found->place, "%.*s", (int)sizeof found->place - 1, path);
    const bool ok =
        hl_rule_file_text(context, (hl_input){.stream = stream, .name = path}, &found->text);
    fclose(stream);
    return ok;
}

/* Appends the names of its rule files, and returns how many files of any kind it has. */
static size_t list_rules(hl_context *context, const char *folder, hl_text *names) {
    DIR *const listing = opendir(folder);
    size_t count = 0;
    if (!listing)
        return 0;
    for (const struct dirent *entry = NULL; (entry = readdir(listing)) != NULL; count++) {
        const size_t length = strlen(entry->d_name);
        if (hl_rule_extension(entry->d_name, length))
            hl_text_append(context, names, entry->d_name, length + 1);
    }
    closedir(listing);
    return count;
}

/* A folder that changed a moment ago could change again without its time showing it. */
static const hl_text *rules_in(hl_context *context, hl_folders *folders, const char *folder,
                               hl_text *names) {
    enum { CROWD = 256, MOMENT_SECONDS = 2 };
    struct stat status;
    if (stat(folder, &status) != 0)
        return names;
    if (hl_same_inode(&status, &folders->crowded) && status.st_ctime == folders->crowded.st_ctime)
        return &folders->crowded_rules;
    const bool has_rested = status.st_ctime + MOMENT_SECONDS < time(NULL);
    if (list_rules(context, folder, names) < CROWD || !has_rested || hl_failed(context))
        return names;
    const hl_text older = folders->crowded_rules;
    folders->crowded = status;
    folders->crowded_rules = *names;
    *names = older;
    return &folders->crowded_rules;
}

static bool is_regular_file(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

/* Only names that the folder lists are opened, so no name leads out of it. */
bool hl_search_folder(hl_context *context, hl_folders *folders, const char *folder,
                      const char *name, hl_found_rule *found) {
    hl_text spare = {0};
    const hl_text *const names = rules_in(context, folders, folder, &spare);
    char best[PATH_MAX];
    uint32_t best_fit = 0;
    for (size_t start = 0; start < names->count; start += strlen(names->items + start) + 1) {
        const uint32_t fit = hl_rule_file_fit(names->items + start, name);
        char path[PATH_MAX];
        if (fit > best_fit &&
            snprintf(path, sizeof path, "%s/%s", folder, names->items + start) < PATH_MAX &&
            is_regular_file(path)) {
            memcpy(best, path, sizeof best);
            best_fit = fit;
        }
    }
    ARRAY_FREE(context, &spare);
    return !hl_failed(context) && (!best_fit || hl_load_rule_text(context, best, found));
}

static void add_folder(hl_context *context, hl_text *list, const char *start, size_t length,
                       const char *rest) {
    if (length && hl_text_append(context, list, start, length))
        hl_text_append(context, list, rest, strlen(rest) + 1);
}

static void add_under(hl_context *context, hl_text *list, const char *variable, const char *rest) {
    const char *const start = getenv(variable);
    add_folder(context, list, start, start ? strlen(start) : 0, rest);
}

bool hl_list_folders(hl_context *context, const hl_folders *folders, const char *pattern_path,
                     bool has_installed, hl_text *list) {
    static const char installed[] = "/usr/local/share/golly/Rules\0/usr/share/golly/Rules";
    hl_text_append(context, list, hl_text_string(&folders->added), folders->added.count);
    for (const char *next = getenv("HASHLIFE_RULES"); next && *next; next += *next == ':') {
        add_folder(context, list, next, strcspn(next, ":"), "");
        next += strcspn(next, ":");
    }
    const char *const slash = pattern_path ? strrchr(pattern_path, '/') : NULL;
    if (slash)
        add_folder(context, list, pattern_path, MAXIMUM((size_t)(slash - pattern_path), 1U), "");
    else if (pattern_path)
        add_folder(context, list, ".", 1, "");
#ifdef __APPLE__
    add_under(context, list, "HOME", "/Library/Application Support/Golly/Rules");
#else
    add_under(context, list, "HOME", "/.golly/Rules");
    add_under(context, list, "XDG_DATA_HOME", "/golly/Rules");
    add_under(context, list, "HOME", "/.local/share/golly/Rules");
#endif
    if (has_installed)
        hl_text_append(context, list, installed, sizeof installed);
    return !hl_failed(context);
}

void hl_folders_free(hl_context *context, hl_folders *folders) {
    ARRAY_FREE(context, &folders->added);
    ARRAY_FREE(context, &folders->crowded_rules);
}
