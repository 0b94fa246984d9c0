#include "rulefile/shelf.h"

#include "rulefile/built_in.h"
#include "rulefile/folders.h"
#include "rulefile/read.h"

#include <limits.h>
#include <string.h>

/* A rule as it is written: a name or a path, then perhaps a grid. */
typedef struct request {
    hl_context *context;
    hl_shelf *shelf;
    const hl_rule_clues *clues;
    char name[PATH_MAX];
    const char *grid; /* from its ':', or empty */
    bool is_path;
} request;

static void split_request(const char *text, bool may_be_path, request *asked) {
    text += strspn(text, " \t");
    const char *const colon = strrchr(text, ':');
    asked->grid = colon && !strpbrk(colon, "/.") ? colon : text + strlen(text);
    size_t length = MINIMUM((size_t)(asked->grid - text), sizeof asked->name - 1);
    while (length && hl_is_blank(text[length - 1]))
        length--;
    const size_t extension = hl_rule_extension(text, length);
    asked->is_path = may_be_path && extension;
    length -= asked->is_path ? 0 : extension;
    memcpy(asked->name, text, length);
    asked->name[length] = '\0';
}

bool hl_may_name_rule_file(const char *text) {
    request asked;
    split_request(text, false, &asked);
    return hl_is_rule_file_name(asked.name, strlen(asked.name));
}

/* ---- Files ---- */

/* Whether a pattern saved under this name would open under another rule. */
static bool is_misnamed(hl_context *context, hl_rule_file *file) {
    hl_context scratch = {0};
    hl_rule namesake;
    hl_rule own;
    if (hl_same_words(file->name, WIREWORLD)) {
        hl_rule_file *const built_in = hl_wireworld(context);
        const bool differs = !built_in || !hl_diagram_equal(&built_in->diagram, &file->diagram);
        hl_rule_file_release(context, built_in);
        return differs;
    }
    return hl_rule_parse(&scratch, file->name, &namesake) &&
           hl_rule_of_file(&scratch, file, "", &own) &&
           (own.states > 2 || namesake.states > 2 ||
            memcmp(own.alive_next, namesake.alive_next, sizeof own.alive_next) != 0);
}

/* A file that was sought by name keeps that name. One given by path has its own, or the path's. */
static void name_file(const request *asked, hl_rule_file *file) {
    const char *const slash = strrchr(asked->name, '/');
    const char *const stem = slash ? slash + 1 : asked->name;
    const size_t length =
        strlen(stem) - (asked->is_path ? hl_rule_extension(stem, strlen(stem)) : 0);
    if (!*file->name || !(asked->is_path || hl_same_words(file->name, stem))) {
        const bool is_fit = hl_is_rule_file_name(stem, length);
        snprintf(file->name, sizeof file->name, "%.*s", is_fit ? (int)length : LONGEST_FILE_NAME,
                 is_fit ? stem : "Unnamed");
    }
    if (asked->is_path && is_misnamed(asked->context, file))
        memcpy(file->name + MINIMUM(strlen(file->name), LONGEST_FILE_NAME - strlen("-file")),
               "-file", sizeof "-file");
}

/* Gives it a first line that has its name, and the older files a section. */
static bool keep_text(hl_context *context, hl_rule_file *file, const char *text) {
    const char *heading = hl_starts_with(text, "@RULE") ? text : strstr(text, "\n@RULE");
    heading = heading ? heading + strspn(heading, "\n") : NULL;
    const bool has_sections = *text == '@' || strstr(text, "\n@");
    const char *const kind = strstr(text, "num_nodes") ? "\n@TREE\n" : "\n@TABLE\n";
    const char *const pieces[] = {"@RULE ", file->name,
                                  heading        ? ""
                                  : has_sections ? "\n"
                                                 : kind,
                                  heading ? heading + strcspn(heading, "\n") : text};
    bool ok = true;
    for (size_t index = 0; ok && index < LENGTH_OF(pieces); index++)
        ok = hl_text_append(context, &file->text, pieces[index], strlen(pieces[index]));
    return ok;
}

static hl_rule_file *open_found(const request *asked, hl_found_rule *found, bool travels) {
    hl_context *const context = asked->context;
    hl_shelf *const shelf = asked->shelf;
    const size_t size = found->text.count;
    /* How it was asked for follows the text, since that decides its name. */
    const bool is_whole = hl_text_append(context, &found->text, travels ? "\0+" : "\0-", 2) &&
                          hl_text_append(context, &found->text, asked->name, strlen(asked->name));
    const char *const text = is_whole ? found->text.items : NULL;
    if (!text)
        return NULL;
    if (shelf->latest && shelf->latest_text.count == found->text.count &&
        memcmp(shelf->latest_text.items, text, found->text.count) == 0)
        return hl_rule_file_retain(shelf->latest);
    hl_rule_file *const file = hl_rule_file_read(
        context, (hl_input){.bytes = text, .size = size, .name = found->place}, found->first_line);
    if (file) {
        name_file(asked, file);
        file->travels = travels;
    }
    if (!file || hl_failed(context) || !keep_text(context, file, text)) {
        hl_rule_file_release(context, file);
        return NULL;
    }
    const hl_text older = shelf->latest_text;
    shelf->latest_text = found->text;
    found->text = older;
    hl_rule_file_release(context, shelf->latest);
    shelf->latest = hl_rule_file_retain(file);
    return file;
}

/* `as_string` tells why it is no rule string. */
static void fail_unfound(const request *asked, const hl_context *as_string, const char *searched) {
    const char *const name = asked->name;
    if (hl_same_words(name, "JvN29") || hl_same_words(name, "Nobili32") ||
        hl_same_words(name, "Hutton32"))
        hl_record_failure(asked->context, HASHLIFE_ERROR_ARGUMENT,
                          "%s is built into Golly, which has no file for it; hashlife runs it only "
                          "from a %s.rule, and found none in %s",
                          name, name, searched);
    else
        hl_record_failure(asked->context, HASHLIFE_ERROR_ARGUMENT, "%s, and %s.rule is not in %s",
                          as_string->call.message, name, searched);
}

static hl_rule_file *find_file(const request *asked, const hl_context *as_string) {
    hl_context *const context = asked->context;
    const hl_rule_clues *const clues = asked->clues;
    hl_found_rule found = {.first_line = 1};
    hl_text searched = {0};
    bool ok = asked->is_path
                  ? hl_load_rule_text(context, asked->name, &found)
                  : !clues->find_own || clues->find_own(clues->data, asked->name, &found);
    const bool travels = *found.place;
    ok = ok && hl_search_folders(context, &asked->shelf->folders, clues->pattern_path, asked->name,
                                 &found, &searched);
    if (ok && !*found.place)
        fail_unfound(asked, as_string, hl_text_string(&searched));
    hl_rule_file *const file = hl_failed(context) ? NULL : open_found(asked, &found, travels);
    ARRAY_FREE(context, &found.text);
    ARRAY_FREE(context, &searched);
    return file;
}

/* ---- Any rule ---- */

/* Takes over the reference, which may be NULL after a failure. */
static bool adopt(hl_context *context, hl_rule_file *file, const char *grid, hl_rule *rule) {
    if (file && hl_rule_of_file(context, file, grid, rule))
        return true;
    hl_rule_file_release(context, file);
    return false;
}

static bool add_history(hl_context *context, hl_rule *rule) {
    const hl_rule under = *rule;
    if (under.states > 2 || under.alive_next[0] || under.annotations == SUPER_STATES)
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                       "--history needs a rule of two states, without B0 or Super, unlike %s%s",
                       under.name, under.annotations == SUPER_STATES ? "Super" : "");
    return adopt(context, hl_history_of(context, &under), under.name, rule);
}

bool hl_shelf_find(hl_context *context, hl_shelf *shelf, const char *text,
                   const hl_rule_clues *clues, hl_rule *rule) {
    request asked = {.context = context, .shelf = shelf, .clues = clues};
    hl_context as_string = {0};
    split_request(text, clues->is_from_caller, &asked);
    if (clues->known && strcmp(clues->known->name, asked.name) == 0)
        return adopt(context, hl_rule_file_retain(clues->known), asked.grid, rule);
    if (!asked.is_path && hl_same_words(asked.name, WIREWORLD))
        return adopt(context, hl_wireworld(context), asked.grid, rule);
    if (!asked.is_path && hl_rule_parse(&as_string, text, rule))
        return !shelf->runs_history || clues->is_literal || add_history(context, rule);
    hl_context without_grid = {0};
    if (!asked.is_path && (!hl_is_rule_file_name(asked.name, strlen(asked.name)) ||
                           (*asked.grid && hl_rule_parse(&without_grid, asked.name, rule))))
        return hl_fail(context, HASHLIFE_ERROR_ARGUMENT, "%s", as_string.call.message);
    return adopt(context, find_file(&asked, &as_string), asked.grid, rule);
}

void hl_shelf_clear(hl_context *context, hl_shelf *shelf) {
    hl_rule_file_release(context, shelf->latest);
    ARRAY_FREE(context, &shelf->latest_text);
    ARRAY_FREE(context, &shelf->folders);
}
