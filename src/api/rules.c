/* Where rules are found, and what their files say of the states. */
#include "api/handles.h"

#include <errno.h>
#include <sys/stat.h>

hashlife_status hashlife_check_rule(hashlife_universe *universe, const char *rule) {
    hl_context *const context = hl_enter(universe);
    hl_rule found;
    if (hl_find_rule_file(context, &universe->engines.finder, rule,
                          &(hl_rule_clues){.is_from_caller = true}, &found))
        hl_rule_file_release(context, found.file);
    if (context->call.status == HASHLIFE_ERROR_ARGUMENT && hl_is_space_rule(rule)) {
        hl_clear_failure(context);
        hl_parse_space_rule(context, rule, &(hl_space_rule){0});
    }
    return context->call.status;
}

hashlife_status hashlife_add_rule_folder(hashlife_universe *universe, const char *path) {
    hl_context *const context = hl_enter(universe);
    struct stat folder;
    const int error = stat(path, &folder) != 0 ? errno : S_ISDIR(folder.st_mode) ? 0 : ENOTDIR;
    if (error)
        hl_fail_system(context, HASHLIFE_ERROR_ARGUMENT, path, error);
    else
        hl_text_append(context, &universe->engines.finder.folders.added, path, strlen(path) + 1);
    return context->call.status;
}

void hashlife_set_history(hashlife_universe *universe, bool runs_all_states) {
    universe->engines.finder.runs_history = runs_all_states;
}

const char *hashlife_rule_file(const hashlife_pattern *pattern, size_t index) {
    const hl_rule_file *const file =
        hl_is_solid(&pattern->snapshot) ? NULL : pattern->snapshot.engine->rule.file;
    for (size_t start = 0; file && start < file->sources.count;
         start += strlen(file->sources.items + start) + 1)
        if (index-- == 0)
            return file->sources.items + start;
    return NULL;
}

static const hl_looks *looks_of(const hashlife_pattern *pattern, uint32_t state) {
    if (hl_is_solid(&pattern->snapshot))
        return NULL;
    const hl_rule *const rule = &pattern->snapshot.engine->rule;
    return rule->file && state < rule->states ? &rule->file->looks[state] : NULL;
}

const char *hashlife_state_name(const hashlife_pattern *pattern, uint32_t state) {
    const hl_looks *const looks = looks_of(pattern, state);
    return looks && *looks->name ? looks->name : NULL;
}

const uint8_t *hashlife_state_colour(const hashlife_pattern *pattern, uint32_t state) {
    const hl_looks *const looks = looks_of(pattern, state);
    return looks && looks->has_colour ? looks->colour : NULL;
}
