/* What the writers of all formats share. */
#ifndef HASHLIFE_FORMAT_WRITER_H
#define HASHLIFE_FORMAT_WRITER_H

#include "format/format.h"

/* The corner and size of a pattern that is small enough to be written cell by cell. */
typedef struct hl_extent {
    int64_t x, y, width, height;
} hl_extent;

/* Fails, with a hint to use Macrocell, unless Golly could read the pattern in a flat format. */
bool hl_flat_extent(hl_snapshot *snapshot, const char *format_name, hl_extent *extent);

void hl_write_generation(hl_sink *sink, const hl_snapshot *snapshot);

void hl_write_comments(hl_sink *sink, const hl_snapshot *snapshot);

/* One for each format. A failure shows when the sink is closed. */
void hl_write_rle(hl_sink *sink, hl_snapshot *snapshot);
void hl_write_macrocell(hl_sink *sink, hl_snapshot *snapshot);

#endif
