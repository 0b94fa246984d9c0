/* What the writers of all formats share. */
#ifndef HASHLIFE_FORMATS_WRITER_H
#define HASHLIFE_FORMATS_WRITER_H

#include "formats/format.h"

/* The corner and size of a pattern that is small enough to be written cell by cell. */
typedef struct hl_extent {
    int64_t x, y, width, height;
} hl_extent;

/* What the size of a file that lists its cells goes by. */
typedef enum hl_size_measure { SIZE_BY_RUNS, SIZE_BY_CELLS, SIZE_BY_AREA } hl_size_measure;

/* Fails, with a hint to use another format, unless the pattern suits this one. Only a format that
 * goes by runs can hold several states. */
bool hl_listing_extent(hl_snapshot *snapshot, const char *format_name, hl_size_measure measure,
                       hl_extent *extent);

void hl_write_generation(hl_sink *sink, const hl_snapshot *snapshot);

/* Writes "X,Y". */
void hl_write_position(hl_sink *sink, const hl_extent *extent);

/* How each kind of comment line starts. */
typedef struct hl_comment_style {
    const char *name, *origin, *other;
} hl_comment_style;

#define HASH_COMMENTS ((hl_comment_style){"#N", "#O", "#C"})

void hl_write_comments(hl_sink *sink, const hl_snapshot *snapshot, hl_comment_style style);

/* One for each format. A failure shows when the sink is closed. */
void hl_write_rle(hl_sink *sink, hl_snapshot *snapshot);
void hl_write_rle3(hl_sink *sink, hl_snapshot *snapshot);
void hl_write_macrocell(hl_sink *sink, hl_snapshot *snapshot);
/* The same cells. If memory is short the file is longer, and its bytes depend on the limit. */
void hl_write_macrocell_frugally(hl_sink *sink, hl_snapshot *snapshot);
void hl_write_plaintext(hl_sink *sink, hl_snapshot *snapshot);
void hl_write_life(hl_sink *sink, hl_snapshot *snapshot);

#endif
