/* The format has no place for a rule, position or generation. They go into labelled comments, which
 * our reader knows; a user's own comments start with a blank, and so are never taken for them. */
#include "engine/geometry/scan.h"
#include "formats/writer.h"

typedef struct picture_writer {
    hl_sink *sink;
    hl_extent extent;
    int64_t x, y;
} picture_writer;

static void repeat(hl_sink *sink, char symbol, int64_t count) {
    char chunk[256];
    memset(chunk, symbol, sizeof chunk);
    for (; count > 0; count -= (int64_t)sizeof chunk)
        hl_sink_write(sink, chunk, (size_t)MINIMUM(count, (int64_t)sizeof chunk));
}

/* Rows are written in full, as programs that expect a rectangle need. */
static void end_row(picture_writer *writer) {
    repeat(writer->sink, '.', writer->extent.x + writer->extent.width - writer->x);
    hl_sink_text(writer->sink, "\n");
    writer->x = writer->extent.x;
    writer->y++;
}

static bool write_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *data) {
    picture_writer *const writer = data;
    (void)state;
    while (writer->y < y && !hl_failed(writer->sink->context))
        end_row(writer);
    repeat(writer->sink, '.', x - writer->x);
    repeat(writer->sink, 'O', length);
    writer->x = x + length;
    return !hl_failed(writer->sink->context);
}

static void write_header(hl_sink *sink, const hl_snapshot *snapshot, const hl_extent *extent) {
    const hl_rule *const rule = &snapshot->engine->rule;
    const bool has_position = extent->x || extent->y || rule->grid.surface != SURFACE_UNBOUNDED;
    hl_write_comments(sink, snapshot, (hl_comment_style){"!Name:", "!Author:", "!"});
    /* Golly knows the format by a first line that starts with '!'. */
    if (strcmp(rule->name, DEFAULT_RULE) != 0 || snapshot->comments.count == 0) {
        hl_sink_text(sink, "!Rule: ");
        hl_sink_text(sink, rule->name);
        hl_sink_text(sink, "\n");
    }
    if (has_position) {
        hl_sink_text(sink, "!Position: ");
        hl_write_position(sink, extent);
        hl_sink_text(sink, "\n");
    }
    if (mpz_sgn(snapshot->generation) != 0) {
        hl_sink_text(sink, "!Generation: ");
        hl_write_generation(sink, snapshot);
        hl_sink_text(sink, "\n");
    }
}

void hl_write_plaintext(hl_sink *sink, hl_snapshot *snapshot) {
    picture_writer writer = {.sink = sink};
    if (!hl_listing_extent(snapshot, "plaintext", SIZE_BY_AREA, &writer.extent))
        return;
    write_header(sink, snapshot, &writer.extent);
    writer.x = writer.extent.x;
    writer.y = writer.extent.y;
    if (hl_scan(&snapshot->engine->store, snapshot->tree, write_run, &writer) &&
        writer.extent.height)
        end_row(&writer);
}
