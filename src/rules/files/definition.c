#include "rules/files/definition.h"

#include "rules/files/section.h"
#include "rules/files/text.h"

#include <inttypes.h>
#include <string.h>

/* Our own section, for a rule that came from a certificate. */
static bool read_diagram(hl_section *section) {
    bool is_whole = false;
    for (const char *line = NULL; !is_whole && (line = hl_section_line(section)) != NULL;)
        if (!hl_diagram_read_line(section->context, &section->file->diagram, line, &is_whole))
            return false;
    return is_whole || hl_section_fail(section, "the diagram ends before its root");
}

static void read_name(const char *text, hl_rule_file *file) {
    const char *name = hl_find_section(text, "@RULE");
    if (!name)
        return;
    hl_take_word(&name, "@RULE");
    const size_t length = strcspn(name, " \t\n");
    memcpy(file->name, name, hl_is_rule_file_name(name, length) ? length : 0);
}

static bool read_definition(hl_context *context, const hl_found_rule *found, hl_rule_file *file) {
    static bool (*const readers[])(hl_section * section) = {[DEFINED_BY_TABLE] = hl_read_table,
                                                            [DEFINED_BY_TREE] = hl_read_tree,
                                                            [DEFINED_BY_DIAGRAM] = read_diagram};
    const char *const text = hl_text_string(&found->text);
    hl_definition_kind kind = DEFINED_BY_TABLE;
    const char *const start = hl_find_definition(text, &kind);
    const char *const first = start ? start : text + found->text.count;
    hl_section section;
    if (hl_section_open(&section, context, first, file)) {
        /* The source stands at the end of the line before. */
        section.source->line =
            found->first_line + hl_count_lines(text, first) - (first == text || first[-1] == '\n');
        section.source->after_newline = true;
        if (!start)
            hl_record_failure(context, HASHLIFE_ERROR_INPUT,
                              "the rule file has no @TABLE or @TREE section");
        if (!start || !readers[kind](&section) || !hl_rule_file_check(context, file) ||
            hl_failed(context))
            hl_prefix_failure(context, "%s:%" PRIu64, found->place,
                              MAXIMUM(section.source->line, 1U));
    }
    hl_section_close(&section);
    return !hl_failed(context);
}

hl_rule_file *hl_read_definition(hl_context *context, const hl_found_rule *found) {
    hl_rule_file *const file = hl_rule_file_new(context);
    if (file && read_definition(context, found, file)) {
        read_name(hl_text_string(&found->text), file);
        return file;
    }
    hl_rule_file_release(context, file);
    return NULL;
}
