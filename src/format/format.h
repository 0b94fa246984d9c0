/* Pattern files, in and out. */
#ifndef HASHLIFE_FORMAT_FORMAT_H
#define HASHLIFE_FORMAT_FORMAT_H

#include "engine/engine.h"
#include "format/sink.h"
#include "format/source.h"

/* Fills a fresh snapshot. `rule` overrides the file's unless it is NULL. */
bool hl_read_pattern(hl_engines *engines, hl_input input, const hl_rule *rule,
                     hl_snapshot *snapshot);

typedef struct hl_output_format {
    void (*write)(hl_sink *sink, hl_snapshot *snapshot);
    bool packed;
} hl_output_format;

/* From a path, or from an extension alone, such as "rle.gz". */
bool hl_output_format_of(hl_context *context, const char *name, bool is_path,
                         hl_output_format *format);

bool hl_write_pattern(hl_snapshot *snapshot, FILE *stream, hl_output_format format);

#endif
