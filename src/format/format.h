/* Pattern files, in and out. */
#ifndef HASHLIFE_FORMAT_FORMAT_H
#define HASHLIFE_FORMAT_FORMAT_H

#include "base/source.h"
#include "format/sink.h"
#include "store/engine.h"

/* In RLE and MCell, A to X are states 1 to 24, and a lower-case prefix adds multiples of that. */
enum { LETTER_STATES = 24 };

/* Fills a fresh snapshot. `rule` overrides the file's unless it is NULL. */
bool hl_read_pattern(hl_engines *engines, hl_input input, const hl_rule *rule,
                     hl_snapshot *snapshot);

/* The same for a bundled name, an apgcode, "digits:N" or "soup:WxH[,SEED]". */
bool hl_make_pattern(hl_engines *engines, const char *description, const hl_rule *rule,
                     hl_snapshot *snapshot);

/* In alphabetical order; NULL past the last. */
const char *hl_bundled_name(size_t index);

typedef struct hl_output_format {
    void (*write)(hl_sink *sink, hl_snapshot *snapshot);
    bool packed;
} hl_output_format;

/* From a path, or from an extension alone, such as "rle.gz". */
bool hl_output_format_of(hl_context *context, const char *name, bool is_path,
                         hl_output_format *format);

/* Does not collect. A stream cannot be taken back for a second attempt, so make room before. */
bool hl_write_pattern(hl_snapshot *snapshot, FILE *stream, hl_output_format format);
void hl_make_room_to_write(hl_store *store);

/* The file appears whole or not at all. May collect. */
bool hl_save_pattern(hl_snapshot *snapshot, const char *path, hl_output_format format);

#endif
