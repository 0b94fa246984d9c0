/* Telling the formats apart, by content alone. */
#include "engine/collect.h"
#include "format/reader.h"

#include <inttypes.h>

static bool read_any_format(hl_reader *reader) {
    for (;;) {
        hl_source_skip_blanks(reader->source);
        const char *text = hl_source_lookahead(reader->source);
        if (*text == '\0')
            return hl_reader_begin_cells(reader);
        if (hl_take_word(&text, "[M2]"))
            return hl_read_macrocell(reader);
        if (*text != '#' && *text != '\n')
            return hl_read_rle(reader);
        const char *const line = hl_reader_line(reader);
        if (!line || (*line && !hl_read_rle_comment(reader, line)))
            return false;
    }
}

static bool finish_cells(hl_reader *reader) {
    hl_canvas *const canvas = &reader->canvas;
    if (!hl_canvas_flush(canvas) ||
        !WITH_RECOVERY(canvas->store, hl_tree_shrink(canvas->store, &canvas->tree)))
        return false;
    reader->snapshot->tree = canvas->tree;
    return true;
}

static void locate_failure(hl_context *context, const char *name, uint64_t line) {
    /* A bad rule or number inside a file is the file's fault, not the caller's. */
    if (context->status == HASHLIFE_ERROR_ARGUMENT)
        context->status = HASHLIFE_ERROR_INPUT;
    if (context->status == HASHLIFE_ERROR_INPUT)
        hl_prefix_failure(context, "%s:%" PRIu64, name, line);
    else
        hl_prefix_failure(context, "%s", name);
}

bool hl_read_pattern(hl_engines *engines, hl_input input, const hl_rule *rule,
                     hl_snapshot *snapshot) {
    hl_context *const context = &engines->context;
    hl_reader reader = {.context = context,
                        .engines = engines,
                        .source = hl_source_open(context, input),
                        .snapshot = snapshot,
                        .forced_rule = rule};
    if (!reader.source)
        return false;
    mpz_inits(reader.x, reader.y, NULL);
    const bool ok = read_any_format(&reader) && !hl_failed(context) && finish_cells(&reader);
    if (!ok)
        locate_failure(context, input.name, reader.source->line);
    if (snapshot->engine)
        hl_canvas_close(&reader.canvas);
    mpz_clears(reader.x, reader.y, NULL);
    ARRAY_FREE(context, &reader.line);
    hl_source_close(reader.source);
    return ok;
}
