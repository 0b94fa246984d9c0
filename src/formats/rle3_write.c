#include "engine3d/measure.h"
#include "formats/rle.h"
#include "formats/writer.h"

/* The least grid that 3D.lua offers, and the largest. */
enum { SMALLEST_GRID = 3, LARGEST_GRID = 100 };

typedef struct rle3_writer {
    hl_sink *sink;
    const hl_snapshot *snapshot;
    hl_measures measures;
    int64_t x, y, z;
    size_t column;
    bool has_head;
} rle3_writer;

static void write_formatted(hl_sink *sink, char *text) {
    if (text)
        hl_sink_text(sink, text);
    hl_free(sink->context, text);
}

/* That of the least grid that holds the cells where they are; 0 if Golly has none. */
static int64_t grid_in_place(const hl_measures *measures) {
    int64_t size = SMALLEST_GRID;
    for (size_t axis = 0; axis < 3; axis++) {
        if (mpz_sgn(measures->low[axis]) < 0 || mpz_cmp_ui(measures->low[axis], LARGEST_GRID) > 0)
            return 0;
        size =
            MAXIMUM(size, hl_number_get(measures->low[axis]) + hl_number_get(measures->size[axis]));
    }
    return size <= LARGEST_GRID ? size : 0;
}

/* 3D.lua refuses a `pos` outside its grid, but passes over a key that it does not know. */
static void write_place(hl_sink *sink, const hl_measures *measures) {
    const int64_t in_place = grid_in_place(measures);
    int64_t size = MAXIMUM(in_place, SMALLEST_GRID);
    for (size_t axis = 0; axis < 3; axis++)
        size = MAXIMUM(size, hl_number_get(measures->size[axis]));
    hl_sink_number(sink, size);
    write_formatted(sink, hl_format(sink->context, " %s=%Zd,%Zd,%Zd", in_place ? "pos" : "origin",
                                    measures->low[0], measures->low[1], measures->low[2]));
}

/* It waits for the first cell, so that a solid that is refused leaves nothing on a stream. */
static void write_head(rle3_writer *writer) {
    hl_sink *const sink = writer->sink;
    const hl_measures *const measures = &writer->measures;
    if (writer->has_head)
        return;
    writer->has_head = true;
    hl_sink_text(sink, "3D version=1 size=");
    write_place(sink, measures);
    write_formatted(sink, hl_format(sink->context,
                                    mpz_sgn(writer->snapshot->generation) ? " gen=%Zd\n" : "\n",
                                    writer->snapshot->generation));
    hl_write_comments(sink, writer->snapshot, HASH_COMMENTS);
    write_formatted(sink, hl_format(sink->context, "x=%Zd y=%Zd z=%Zd rule=%s\n", measures->size[0],
                                    measures->size[1], measures->size[2],
                                    writer->snapshot->solid.space->rule.name));
}

static bool write_run(int64_t x, int64_t y, int64_t z, int64_t length, void *data) {
    rle3_writer *const writer = data;
    write_head(writer);
    hl_write_rle_item(writer->sink, &writer->column, z - writer->z, "/");
    hl_write_rle_item(writer->sink, &writer->column, y - (z == writer->z ? writer->y : 0), "$");
    hl_write_rle_item(writer->sink, &writer->column,
                      x - (z == writer->z && y == writer->y ? writer->x : 0), "b");
    hl_write_rle_item(writer->sink, &writer->column, length, "o");
    writer->x = x + length;
    writer->y = y;
    writer->z = z;
    return !hl_failed(writer->sink->context);
}

void hl_write_rle3(hl_sink *sink, hl_snapshot *snapshot) {
    rle3_writer writer = {.sink = sink, .snapshot = snapshot};
    hl_measures_init(&writer.measures);
    bool ok = hl_measure_solid(&snapshot->solid, &writer.measures);
    for (size_t axis = 0; ok && axis < 3; axis++)
        ok = mpz_cmp_ui(writer.measures.size[axis], LONGEST_LISTED_SIDE) <= 0 ||
             hl_fail(sink->context, HASHLIFE_ERROR_RANGE,
                     "the pattern is too large for RLE3: a side is longer than 10^9 cells");
    if (ok && hl_scan_solid(&snapshot->solid, writer.measures.low, write_run, &writer)) {
        write_head(&writer);
        hl_write_rle_item(sink, &writer.column, 1, "!");
        hl_sink_text(sink, "\n");
    }
    hl_measures_clear(&writer.measures);
}
