#include "rulefile/folders.h"

#include "rulefile/read.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

typedef struct search {
    hl_context *context;
    const char *name;
    hl_found_rule *found;
    hl_text *searched;
} search;

/* Only names that the folder lists are opened, so no name leads out of it. */
static void try_folder(const search *work, const char *start, size_t length, const char *rest) {
    char folder[PATH_MAX];
    if (*work->found->place || hl_failed(work->context) || length == 0 ||
        snprintf(folder, sizeof folder, "%.*s%s", (int)length, start, rest) >= PATH_MAX)
        return;
    hl_text_append(work->context, work->searched, ", ", work->searched->count ? 2 : 0);
    hl_text_append(work->context, work->searched, folder, strlen(folder));
    DIR *const listing = opendir(folder);
    if (!listing)
        return;
    char best[PATH_MAX + NAME_MAX + 2] = "";
    uint32_t best_fit = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(listing)) != NULL;) {
        const uint32_t fit = hl_rule_file_fit(entry->d_name, work->name);
        struct stat file;
        if (fit > best_fit && fstatat(dirfd(listing), entry->d_name, &file, 0) == 0 &&
            S_ISREG(file.st_mode)) {
            best_fit = fit;
            snprintf(best, sizeof best, "%s/%s", folder, entry->d_name);
        }
    }
    closedir(listing);
    if (best_fit)
        hl_load_rule_text(work->context, best, work->found);
}

static void try_under(const search *work, const char *variable, const char *rest) {
    const char *const start = getenv(variable);
    if (start)
        try_folder(work, start, strlen(start), rest);
}

bool hl_search_folders(hl_context *context, const hl_text *first_folders, const char *pattern_path,
                       const char *name, hl_found_rule *found, hl_text *searched) {
    static const char *const installed[] = {"/usr/local/share/golly/Rules",
                                            "/usr/share/golly/Rules"};
    const search work = {context, name, found, searched};
    for (size_t start = 0; start < first_folders->count;) {
        const char *const folder = first_folders->items + start;
        try_folder(&work, folder, strlen(folder), "");
        start += strlen(folder) + 1;
    }
    for (const char *list = getenv("HASHLIFE_RULES"); list && *list; list += *list == ':') {
        try_folder(&work, list, strcspn(list, ":"), "");
        list += strcspn(list, ":");
    }
    const char *const slash = pattern_path ? strrchr(pattern_path, '/') : NULL;
    if (slash)
        try_folder(&work, pattern_path, MAXIMUM((size_t)(slash - pattern_path), 1U), "");
    else if (pattern_path)
        try_folder(&work, ".", 1, "");
#ifdef __APPLE__
    try_under(&work, "HOME", "/Library/Application Support/Golly/Rules");
#else
    try_under(&work, "HOME", "/.golly/Rules");
    try_under(&work, "XDG_DATA_HOME", "/golly/Rules");
    try_under(&work, "HOME", "/.local/share/golly/Rules");
#endif
    for (size_t index = 0; index < LENGTH_OF(installed); index++)
        try_folder(&work, installed[index], strlen(installed[index]), "");
    return !hl_failed(context);
}
