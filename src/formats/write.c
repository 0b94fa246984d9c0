#include "base/output_file.h"
#include "engine/store/collect.h"
#include "engine3d/collect.h"
#include "formats/own_rule.h"
#include "formats/writer.h"

#include <unistd.h>

static bool take_suffix(const char *name, size_t *length, const char *suffix) {
    const size_t size = strlen(suffix);
    if (*length < size || !hl_starts_with(name + *length - size, suffix))
        return false;
    *length -= size;
    return true;
}

bool hl_output_format_of(hl_context *context, const char *name, bool is_path,
                         hl_output_format *format) {
    static const struct {
        const char *extension;
        void (*write)(hl_sink *sink, hl_snapshot *snapshot);
        const char *comment;
    } formats[] = {{"rle", hl_write_rle, ""},          {"mc", hl_write_macrocell, "#"},
                   {"cells", hl_write_plaintext, "!"}, {"lif", hl_write_life, "#"},
                   {"life", hl_write_life, "#"},       {"rle3", hl_write_rle3, ""}};
    size_t unpacked_length = strlen(name);
    *format = (hl_output_format){.packed = take_suffix(name, &unpacked_length, ".gz")};
    for (size_t index = 0; index < LENGTH_OF(formats); index++) {
        size_t length = unpacked_length;
        format->write = formats[index].write;
        format->comment = formats[index].comment;
        if (take_suffix(name, &length, formats[index].extension) &&
            (take_suffix(name, &length, ".") || (!is_path && length == 0)))
            return true;
    }
    return hl_fail(
        context, HASHLIFE_ERROR_ARGUMENT,
        "%s: unknown format; use .rle, .mc, .cells, .lif or .rle3, with .gz added to compress",
        name);
}

bool hl_check_dimensions(const hl_snapshot *snapshot, hl_output_format format) {
    return hl_is_solid(snapshot) == (format.write == hl_write_rle3) ||
           hl_fail(hl_context_of(snapshot), HASHLIFE_ERROR_RANGE, "%s",
                   hl_is_solid(snapshot) ? "a pattern in three dimensions is saved as .rle3"
                                         : "RLE3 is for three dimensions, but the pattern has two");
}

void hl_make_room_to_write(const hl_snapshot *snapshot) {
    const hl_context *const context = hl_context_of(snapshot);
    if (hl_memory_left(context) >= context->budget.memory_limit / 2)
        return;
    if (hl_is_solid(snapshot))
        hl_space_release(snapshot->solid.space);
    else
        hl_collect_everything(&snapshot->engine->store);
}

static bool save_once(hl_snapshot *snapshot, const char *path, hl_output_format format) {
    hl_context *const context = hl_context_of(snapshot);
    hl_output_file file;
    int error = hl_output_file_open(&file, path);
    if (error)
        return hl_fail_system(context, HASHLIFE_ERROR_OUTPUT, path, error);
    if (!hl_write_pattern(snapshot, file.stream, format)) {
        hl_output_file_abandon(&file);
        hl_prefix_failure(context, "%s", path);
        return false;
    }
    error = hl_output_file_commit(&file);
    return !error || hl_fail_system(context, HASHLIFE_ERROR_OUTPUT, path, error);
}

/* A first attempt keeps the memo, which a run that goes on will need. */
bool hl_save_pattern(hl_snapshot *snapshot, const char *path, hl_output_format format) {
    if (!hl_output_file_is_direct(path) && !hl_is_solid(snapshot))
        return WITH_RECOVERY(&snapshot->engine->store, save_once(snapshot, path, format));
    hl_make_room_to_write(snapshot);
    return save_once(snapshot, path, format);
}

bool hl_write_pattern(hl_snapshot *snapshot, FILE *stream, hl_output_format format) {
    hl_sink *const sink = hl_check_dimensions(snapshot, format)
                              ? hl_sink_open(hl_context_of(snapshot), stream, format.packed)
                              : NULL;
    if (!sink)
        return false;
    format.write(sink, snapshot);
    if (!hl_is_solid(snapshot))
        hl_write_own_rule(sink, &snapshot->engine->rule, format.comment);
    return hl_sink_close(sink);
}
