#include "rules/file.h"

#include <string.h>

hl_rule_file *hl_rule_file_new(hl_context *context) {
    return hl_rule_file_retain(hl_allocate(context, 1, sizeof(hl_rule_file)));
}

/* The threads of a survey share one file. */
hl_rule_file *hl_rule_file_retain(hl_rule_file *file) {
    if (file)
        __atomic_add_fetch(&file->references, 1, __ATOMIC_RELAXED);
    return file;
}

void hl_rule_file_release(hl_context *context, hl_rule_file *file) {
    if (!file || __atomic_sub_fetch(&file->references, 1, __ATOMIC_ACQ_REL))
        return;
    hl_lists_free(context, &file->diagram.choices);
    hl_transitions_free(context, &file->table);
    ARRAY_FREE(context, &file->text);
    ARRAY_FREE(context, &file->sources);
    hl_free(context, file);
}

uint32_t hl_rule_file_next(const hl_rule_file *file, const uint8_t cells[CELL_COUNT]) {
    return hl_is_matched(file) ? hl_match(&file->table, cells)
                               : hl_diagram_next(&file->diagram, cells);
}

bool hl_rule_files_act_alike(const hl_rule_file *first, const hl_rule_file *second) {
    return hl_diagram_equal(&first->diagram, &second->diagram) &&
           hl_transitions_equal(&first->table, &second->table);
}

bool hl_is_rule_file_name(const char *name, size_t length) {
    for (size_t index = 0; index < length; index++)
        if (!hl_is_visible(name[index]) || strchr("/\\:,;#$!", name[index]))
            return false;
    return length > 0 && length <= LONGEST_FILE_NAME && *name != '.';
}

bool hl_rule_file_check(hl_context *context, const hl_rule_file *file) {
    const uint32_t next = hl_rule_file_next(file, (const uint8_t[CELL_COUNT]){0});
    return next == 0 ||
           hl_fail(context, HASHLIFE_ERROR_INPUT,
                   "a cell in empty space gets state %u, so the whole plane would change", next);
}
