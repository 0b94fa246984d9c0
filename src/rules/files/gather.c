#include "rules/files/gather.h"

#include "rules/file.h"
#include "rules/files/text.h"

#include <string.h>

static const char *const looks[] = {"@COLORS", "@NAMES", "@ICONS"};

static bool append(hl_context *context, hl_text *text, const char *more) {
    return hl_text_append(context, text, more, strlen(more));
}

static bool is_only_looks(const char *text) {
    hl_definition_kind kind = DEFINED_BY_TABLE;
    bool has_looks = false;
    for (size_t index = 0; index < LENGTH_OF(looks); index++)
        has_looks |= hl_find_section(text, looks[index]) != NULL;
    return has_looks && !hl_find_definition(text, &kind);
}

static bool lacks(const hl_gathered_rule *rule, const char *section) {
    return !hl_find_section(hl_text_string(&rule->overrides), section) &&
           !hl_find_section(hl_text_string(&rule->definition.text), section);
}

/* Takes the sections that the rule lacks so far. */
static bool take_looks(hl_context *context, const hl_found_rule *found, hl_gathered_rule *rule,
                       hl_text *sections) {
    bool ok = hl_text_append(context, &rule->sources, found->place, strlen(found->place) + 1);
    for (size_t index = 0; ok && index < LENGTH_OF(looks); index++) {
        const char *const start = hl_find_section(hl_text_string(&found->text), looks[index]);
        if (start && lacks(rule, looks[index]))
            ok =
                hl_text_append(context, sections, start, (size_t)(hl_section_end(start) - start)) &&
                append(context, sections, "\n");
    }
    return ok;
}

typedef struct search {
    hl_context *context;
    const hl_rule_places *places;
    const char *name;
    hl_text folders;
    size_t next; /* where the next folder starts */
    bool has_begun;
} search;

/* Finds the next file of the name. At the end, or on failure, it returns false. */
static bool find_next(search *work, hl_found_rule *found) {
    const hl_rule_places *const places = work->places;
    found->text.count = 0;
    found->first_line = 1;
    *found->place = '\0';
    bool ok =
        work->has_begun || !places->find_own || places->find_own(places->data, work->name, found);
    work->has_begun = true;
    while (ok && !*found->place && work->next < work->folders.count) {
        const char *const folder = work->folders.items + work->next;
        work->next += strlen(folder) + 1;
        ok = hl_search_folder(work->context, places->folders, folder, work->name, found);
    }
    return ok && *found->place;
}

bool hl_gather_by_name(hl_context *context, const hl_rule_places *places, const char *name,
                       bool tries_installed, hl_gathered_rule *rule) {
    search work = {.context = context, .places = places, .name = name};
    hl_found_rule found = {0};
    bool ok = hl_list_folders(context, places->folders, places->pattern_path, tries_installed,
                              &work.folders);
    while (ok && find_next(&work, &found) && is_only_looks(hl_text_string(&found.text)))
        ok = take_looks(context, &found, rule, &rule->overrides);
    rule->definition = found;
    for (size_t start = 0; ok && start < work.folders.count;
         start += strlen(work.folders.items + start) + 1)
        ok = append(context, &rule->searched, start ? ", " : "") &&
             append(context, &rule->searched, work.folders.items + start);
    ARRAY_FREE(context, &work.folders);
    return !hl_failed(context);
}

/* As in Golly, the prefix ends at the last hyphen. */
bool hl_gather_shared(hl_context *context, const hl_rule_places *places, const char *name,
                      hl_gathered_rule *rule) {
    const char *const hyphen = strrchr(name, '-');
    char shared[LONGEST_FILE_NAME + sizeof "-shared"];
    if (!hyphen || !(lacks(rule, looks[0]) || lacks(rule, looks[1])))
        return true;
    snprintf(shared, sizeof shared, "%.*s-shared", (int)(hyphen - name), name);
    search work = {.context = context, .places = places, .name = shared};
    hl_found_rule found = {0};
    if (hl_list_folders(context, places->folders, places->pattern_path, true, &work.folders) &&
        find_next(&work, &found))
        take_looks(context, &found, rule, &rule->additions);
    ARRAY_FREE(context, &found.text);
    ARRAY_FREE(context, &work.folders);
    return !hl_failed(context);
}

bool hl_spell_gathered(hl_context *context, const hl_gathered_rule *rule, const char *name,
                       hl_text *text) {
    const char *body = hl_text_string(&rule->definition.text);
    const char *const heading = hl_find_section(body, "@RULE");
    hl_definition_kind kind = DEFINED_BY_TABLE;
    const char *const definition = hl_find_definition(body, &kind);
    const char *opening = rule->overrides.count ? "@REMARK\n" : "";
    if (definition == body)
        opening = kind == DEFINED_BY_TREE ? "@TREE\n" : "@TABLE\n";
    else if (heading && heading < definition && !memchr(body, '@', (size_t)(heading - body)))
        body = hl_next_line_of(heading);
    const char *const pieces[] = {"@RULE ",
                                  name,
                                  "\n",
                                  hl_text_string(&rule->overrides),
                                  opening,
                                  body,
                                  rule->additions.count ? "\n" : "",
                                  hl_text_string(&rule->additions)};
    bool ok = true;
    for (size_t index = 0; ok && index < LENGTH_OF(pieces); index++)
        ok = append(context, text, pieces[index]);
    return ok;
}

void hl_gathered_rule_free(hl_context *context, hl_gathered_rule *rule) {
    hl_text *const texts[] = {&rule->definition.text, &rule->overrides, &rule->additions,
                              &rule->sources, &rule->searched};
    for (size_t index = 0; index < LENGTH_OF(texts); index++)
        ARRAY_FREE(context, texts[index]);
}
