/* Checkpoints: Macrocell files whose first comment names the run that they belong to. */
#include "api/handles.h"
#include "base/output_file.h"
#include "engine/universe/fingerprint.h"
#include "formats/format.h"
#include "formats/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MARK "#C hashlife checkpoint "

/* Version 2 adds the fingerprint of a rule file, if there is one. */
enum { CHECKPOINT_VERSION = 2, LABEL_SIZE = 128 };

static bool write_label(hashlife_pattern *start, const hashlife_pattern *reached, uint32_t version,
                        char label[LABEL_SIZE]) {
    uint64_t state = 0;
    if ((!start->fingerprint && !hl_fingerprint(&start->snapshot, &start->fingerprint)) ||
        !hl_fingerprint(&reached->snapshot, &state))
        return false;
    const hl_rule_file *const file = start->snapshot.engine->rule.file;
    char rule[LABEL_SIZE / 4] = "";
    if (file)
        snprintf(rule, sizeof rule, " rule %016" PRIx64, hl_fingerprint_rule(file));
    snprintf(label, LABEL_SIZE, MARK "%u%s start %016" PRIx64 " state %016" PRIx64 "\n", version,
             rule, start->fingerprint, state);
    return true;
}

/* Any name will do, unless it promises another format. */
static bool choose_format(hl_context *context, const char *path, hl_output_format *format) {
    hl_context scratch = {0};
    hl_output_format promised;
    const bool has_promise = hl_output_format_of(&scratch, path, true, &promised);
    hl_output_format_of(context, promised.packed ? "mc.gz" : "mc", false, format);
    return !has_promise || promised.write == format->write ||
           hl_fail(context, HASHLIFE_ERROR_ARGUMENT,
                   "%s: a checkpoint is a Macrocell file, so end its name in .mc", path);
}

hashlife_status hashlife_save_checkpoint(hashlife_pattern *start, hashlife_pattern *reached,
                                         const char *path) {
    hl_context *const context = hl_enter_pattern(reached);
    hl_snapshot labelled = reached->snapshot;
    hl_output_format format;
    char label[LABEL_SIZE];
    labelled.comments = (hl_text){0};
    if (hl_check_universe(context, start, reached) &&
        hl_require_dimensions(start, 2, "a checkpoint") &&
        hl_require_dimensions(reached, 2, "a checkpoint") &&
        choose_format(context, path, &format) &&
        write_label(start, reached, CHECKPOINT_VERSION, label) &&
        hl_text_append(context, &labelled.comments, label, strlen(label)) &&
        hl_text_append(context, &labelled.comments, hashlife_comments(reached),
                       reached->snapshot.comments.count)) {
        labelled.tree = reached->snapshot.tree;
        hl_snapshot_attach(&labelled, labelled.engine);
        if (!hl_save_pattern(&labelled, path, format) && hl_forgive_memory_failure(context)) {
            format.write = hl_write_macrocell_frugally;
            hl_save_pattern(&labelled, path, format);
        }
        hl_store_remove_root(&labelled.engine->store, &labelled.root);
    }
    ARRAY_FREE(context, &labelled.comments);
    return context->call.status;
}

static bool check_and_remove_label(hl_context *context, hashlife_pattern *start,
                                   hashlife_pattern *saved, const char *path) {
    hl_text *const comments = &saved->snapshot.comments;
    const char *const found = hl_text_string(comments);
    const char *fault = NULL;
    char label[LABEL_SIZE];
    if (hl_is_solid(&saved->snapshot))
        return hl_fail(context, HASHLIFE_ERROR_INPUT, "%s is not a checkpoint; it is left as it is",
                       path);
    const uint64_t version =
        strncmp(found, MARK, strlen(MARK)) ? 0 : strtoull(found + strlen(MARK), NULL, 10);
    if (!write_label(start, saved, (uint32_t)version, label))
        return false;
    if (version == 0)
        fault = "is not a checkpoint";
    else if (version > CHECKPOINT_VERSION)
        fault = "needs a later version of hashlife";
    else if (saved->snapshot.engine != start->snapshot.engine)
        fault = "is a checkpoint under another rule";
    else if (strncmp(found, label, (size_t)(strstr(label, " start") - label)) != 0)
        fault = "was saved before its rule file was changed";
    else if (strncmp(found, label, (size_t)(strstr(label, " state") - label)) != 0)
        fault =
            "is a checkpoint of another pattern (to resume, name the one that the run began with)";
    else if (strncmp(found, label, strlen(label)) != 0)
        fault = "has been changed or cut off since it was saved";
    if (fault)
        return hl_fail(context, HASHLIFE_ERROR_INPUT, "%s %s; it is left as it is", path, fault);
    comments->count -= strlen(label);
    memmove(comments->items, found + strlen(label), comments->count + 1);
    return true;
}

hashlife_status hashlife_load_checkpoint(hashlife_pattern *start, const char *path,
                                         hashlife_pattern **reached) {
    hl_context *const context = hl_enter_pattern(start);
    hl_output_format format;
    struct stat file;
    *reached = NULL;
    if (!hl_require_dimensions(start, 2, "a checkpoint") || !choose_format(context, path, &format))
        return context->call.status;
    const int error = hl_output_file_is_direct(path) ? ESPIPE : hl_output_file_check(path);
    if (error) {
        hl_fail_system(context, HASHLIFE_ERROR_OUTPUT, path, error);
    } else if (stat(path, &file) == 0 && file.st_size > 0 &&
               hl_load_file(
                   start->universe, path,
                   (hl_reading){.known = start->snapshot.engine->rule.file, .is_literal = true},
                   reached) == HASHLIFE_OK &&
               !check_and_remove_label(context, start, *reached, path)) {
        hashlife_pattern_free(*reached);
        *reached = NULL;
    }
    return context->call.status;
}
