/* Pattern files, in and out. */
#ifndef HASHLIFE_FORMATS_FORMAT_H
#define HASHLIFE_FORMATS_FORMAT_H

#include "base/source.h"
#include "engine/universe/engines.h"
#include "engine/universe/snapshot.h"
#include "formats/sink.h"

/* In RLE and MCell, A to X are states 1 to 24, and a lower-case prefix adds multiples of that. */
enum { LETTER_STATES = 24 };

/* How to read a pattern. All zero is as the file says. */
typedef struct hl_reading {
    const char *rule;    /* overrides the file's */
    const char *path;    /* of the file, whose folder may hold its rule */
    const char *member;  /* of a zip file */
    hl_rule_file *known; /* is meant if the file names it */
    bool is_literal;     /* a rule string never gains the states of History */
} hl_reading;

/* Fills a fresh snapshot. */
bool hl_read_pattern(hl_engines *engines, hl_input input, hl_reading how, hl_snapshot *snapshot);

/* The same for a bundled name, an apgcode, "digits:N" or a soup. */
bool hl_make_pattern(hl_engines *engines, const char *description, hl_reading how,
                     hl_snapshot *snapshot);

/* In alphabetical order; NULL past the last. */
const char *hl_bundled_name(size_t index, bool is_solid);

typedef struct hl_output_format {
    void (*write)(hl_sink *sink, hl_snapshot *snapshot);
    bool packed;
    const char *comment; /* what starts a line of the rule's file */
} hl_output_format;

/* From a path, or from an extension alone, such as "rle.gz". */
bool hl_output_format_of(hl_context *context, const char *name, bool is_path,
                         hl_output_format *format);

/* Fails unless the format has the snapshot's dimensions. */
bool hl_check_dimensions(const hl_snapshot *snapshot, hl_output_format format);

/* Does not collect. A stream cannot be taken back for a second attempt, so make room before. */
bool hl_write_pattern(hl_snapshot *snapshot, FILE *stream, hl_output_format format);
void hl_make_room_to_write(const hl_snapshot *snapshot);

/* The file appears whole or not at all. May collect. */
bool hl_save_pattern(hl_snapshot *snapshot, const char *path, hl_output_format format);

#endif
