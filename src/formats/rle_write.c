#include "engine/geometry/scan.h"
#include "formats/rle.h"
#include "formats/writer.h"

enum { LINE_WIDTH = 70 };

typedef struct rle_writer {
    hl_sink *sink;
    int64_t margin, x, y;
    size_t column;
    bool two_states;
} rle_writer;

void hl_write_rle_item(hl_sink *sink, size_t *column, int64_t count, const char *symbol) {
    if (count == 0)
        return;
    char item[DECIMAL_SIZE + 2];
    size_t size = count > 1 ? hl_format_decimal(item, count) : 0;
    while (*symbol)
        item[size++] = *symbol++;
    if (*column + size > LINE_WIDTH) {
        hl_sink_text(sink, "\n");
        *column = 0;
    }
    hl_sink_write(sink, item, size);
    *column += size;
}

static void write_item(rle_writer *writer, int64_t count, const char *symbol) {
    hl_write_rle_item(writer->sink, &writer->column, count, symbol);
}

static bool write_run(int64_t x, int64_t y, int64_t length, uint32_t state, void *data) {
    rle_writer *const writer = data;
    const char letters[] = {(char)('o' + (state - 1) / LETTER_STATES),
                            (char)('A' + (state - 1) % LETTER_STATES), '\0'};
    write_item(writer, y - writer->y, "$");
    write_item(writer, x - (y == writer->y ? writer->x : writer->margin),
               writer->two_states ? "b" : ".");
    write_item(writer, length, writer->two_states ? "o" : letters + (state <= LETTER_STATES));
    writer->x = x + length;
    writer->y = y;
    return !hl_failed(writer->sink->context);
}

static void write_header(hl_sink *sink, const hl_snapshot *snapshot, const hl_extent *extent) {
    const bool has_generation = mpz_sgn(snapshot->generation) != 0;
    /* On a bounded grid, cells without a position would be centred. */
    if (extent->x || extent->y || has_generation ||
        snapshot->engine->rule.grid.surface != SURFACE_UNBOUNDED) {
        hl_sink_text(sink, "#CXRLE Pos=");
        hl_write_position(sink, extent);
        if (has_generation) {
            hl_sink_text(sink, " Gen=");
            hl_write_generation(sink, snapshot);
        }
        hl_sink_text(sink, "\n");
    }
    hl_write_comments(sink, snapshot, HASH_COMMENTS);
    hl_sink_text(sink, "x = ");
    hl_sink_number(sink, extent->width);
    hl_sink_text(sink, ", y = ");
    hl_sink_number(sink, extent->height);
    hl_sink_text(sink, ", rule = ");
    hl_sink_text(sink, snapshot->engine->rule.name);
    hl_sink_text(sink, "\n");
}

void hl_write_rle(hl_sink *sink, hl_snapshot *snapshot) {
    hl_extent extent;
    if (!hl_listing_extent(snapshot, "RLE", SIZE_BY_RUNS, &extent))
        return;
    write_header(sink, snapshot, &extent);
    rle_writer writer = {.sink = sink,
                         .margin = extent.x,
                         .x = extent.x,
                         .y = extent.y,
                         .two_states = snapshot->engine->rule.states == 2};
    if (!hl_scan(&snapshot->engine->store, snapshot->tree, write_run, &writer))
        return;
    write_item(&writer, 1, "!");
    hl_sink_text(sink, "\n");
}
