/* The text of a pattern file, streamed: unpacked if it is gzip, in UTF-8 if it was UTF-16, without
 * a byte-order mark, and with every line ending in '\n' alone.
 *
 * After a failure the text simply ends, with the cause in the context. */
#ifndef HASHLIFE_BASE_SOURCE_H
#define HASHLIFE_BASE_SOURCE_H

#include "base/memory.h"

#include <iconv.h>
#define ZLIB_CONST
#include <zlib.h>

enum { SOURCE_CHUNK = 16 * 1024, CHUNK_LEAD = 4, LOOKAHEAD = 4096 };

/* Limits, in bytes after unpacking. A line is limited only where it must be held whole. */
#define LARGEST_TEXT (UINT64_C(4) << 30)
enum { LONGEST_BLANK = 64 << 20, LONGEST_LINE = 64 << 20, LARGEST_COMMENTS = 64 << 20 };

/* A stream, or else bytes in memory. */
typedef struct hl_input {
    FILE *stream;
    const void *bytes;
    size_t size;
    const char *name;
    bool is_inline; /* not a file, so messages give no line */
} hl_input;

typedef enum hl_encoding { ENCODING_UNKNOWN, ENCODING_BYTES, ENCODING_UTF16 } hl_encoding;

typedef struct hl_source {
    hl_context *context;
    hl_input input;
    z_stream zlib; /* its input is the unread part of `raw`, packed or not */
    bool packed, within_member, has_trailer;
    hl_encoding encoding;
    iconv_t converter;
    char left_over[CHUNK_LEAD]; /* the start of a character that a chunk cut */
    size_t left_count;
    bool after_return, after_newline, ended;
    uint64_t total,
        blanks;    /* the bytes so far, and those of the latest chunks that were all blank */
    uint64_t line; /* of the character taken last */
    char *cursor, *end;
    uint8_t raw[CHUNK_LEAD + SOURCE_CHUNK];
    uint8_t unpacked[CHUNK_LEAD + SOURCE_CHUNK];
    char text[LOOKAHEAD + 2 * SOURCE_CHUNK];
} hl_source;

/* NULL on failure. */
hl_source *hl_source_open(hl_context *context, hl_input input);
void hl_source_close(hl_source *source);

/* At least LOOKAHEAD characters of what comes next, or all of it, followed by a zero. */
const char *hl_source_lookahead(hl_source *source);

/* Copies the start of what is left of the line, with each byte of a no-break space as a blank. */
void hl_source_preview(hl_source *source, char line[LOOKAHEAD]);

/* The next character, or EOF. */
static inline int hl_source_peek(hl_source *source) {
    if (source->cursor == source->end)
        hl_source_lookahead(source);
    return source->cursor == source->end ? EOF : (uint8_t)*source->cursor;
}

static inline int hl_source_take(hl_source *source) {
    const int character = hl_source_peek(source);
    if (character != EOF) {
        source->cursor++;
        source->line += source->after_newline;
        source->after_newline = character == '\n';
    }
    return character;
}

/* Takes characters that the lookahead has shown. */
void hl_source_skip(hl_source *source, size_t count);

/* Takes spaces and tabs, and the Unicode spaces that web pages put in their place. Returns how many
 * columns they fill. */
uint64_t hl_source_skip_blanks(hl_source *source);

/* Takes the rest of the line into `line`, without blanks at its end. False at the end of the text.
 */
bool hl_source_line(hl_source *source, hl_text *line);

/* Appends all that is left, which may be at most `most` bytes. The line stays as it is, unless this
 * fails. */
bool hl_source_drain(hl_source *source, uint64_t most, hl_text *text);

/* Of a source that nothing has been taken from: whether it is a zip file, and its bytes as they
 * are. */
bool hl_source_is_zip(const hl_source *source);
bool hl_source_drain_bytes(hl_source *source, uint64_t most, hl_text *bytes);

/* After draining, makes the source go on with these bytes of text, which must outlive it. */
void hl_source_refill(hl_source *source, const char *text, size_t size);

#endif
