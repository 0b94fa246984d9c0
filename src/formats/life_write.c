/* Life 1.06, with Life 1.05's lines for comments and the rule, as Golly reads it. */
#include "engine/geometry/scan.h"
#include "formats/writer.h"

static bool write_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *data) {
    hl_sink *const sink = data;
    (void)state;
    for (int64_t cell = x; cell < x + length && !hl_failed(sink->context); cell++) {
        hl_sink_number(sink, cell);
        hl_sink_text(sink, " ");
        hl_sink_number(sink, y);
        hl_sink_text(sink, "\n");
    }
    return !hl_failed(sink->context);
}

void hl_write_life(hl_sink *sink, hl_snapshot *snapshot) {
    const char *const rule = snapshot->engine->rule.name;
    hl_extent extent;
    if (!hl_listing_extent(snapshot, "Life 1.06", SIZE_BY_CELLS, &extent))
        return;
    hl_sink_text(sink, "#Life 1.06\n");
    hl_write_comments(sink, snapshot, (hl_comment_style){"#DName:", "#DAuthor:", "#D"});
    if (strcmp(rule, DEFAULT_RULE) != 0) {
        hl_sink_text(sink, "#R ");
        hl_sink_text(sink, rule);
        hl_sink_text(sink, "\n");
    }
    if (mpz_sgn(snapshot->generation) != 0) {
        hl_sink_text(sink, "#G ");
        hl_write_generation(sink, snapshot);
        hl_sink_text(sink, "\n");
    }
    hl_scan(&snapshot->engine->store, snapshot->tree, write_run, sink);
}
