#include "format/source.h"

#include <errno.h>
#include <string.h>

/* Whether there are raw bytes to use. */
static bool have_raw(hl_source *source) {
    if (source->zlib.avail_in)
        return true;
    hl_input *const input = &source->input;
    size_t size = MINIMUM(input->size, sizeof source->raw);
    if (input->stream) {
        size = feof(input->stream) ? 0 : fread(source->raw, 1, sizeof source->raw, input->stream);
        if (ferror(input->stream)) {
            const int error = errno;
            return hl_poll(source->context) &&
                   hl_fail_system(source->context, HASHLIFE_ERROR_INPUT, "cannot read", error);
        }
    } else if (size) {
        memcpy(source->raw, input->bytes, size);
        input->bytes = (const uint8_t *)input->bytes + size;
        input->size -= size;
    }
    source->zlib.next_in = source->raw;
    source->zlib.avail_in = (uInt)size;
    return size > 0;
}

hl_source *hl_source_open(hl_context *context, hl_input input) {
    hl_source *const source = hl_allocate(context, 1, sizeof *source);
    if (!source)
        return NULL;
    source->context = context;
    source->input = input;
    source->line = 1;
    source->cursor = source->end = source->text;
    if (have_raw(source) && source->raw[0] == 0x1f && source->raw[1] == 0x8b) {
        source->zlib.zalloc = hl_zlib_allocate;
        source->zlib.zfree = hl_zlib_free;
        source->zlib.opaque = context;
        source->packed = inflateInit2(&source->zlib, MAX_WBITS + 16) == Z_OK;
        if (!source->packed)
            hl_fail_system_memory(context);
    }
    return source;
}

void hl_source_close(hl_source *source) {
    if (source->packed)
        inflateEnd(&source->zlib);
    hl_free(source->context, source);
}

/* A gzip file may hold several members, and padding of zeros after them. */
static size_t inflate_chunk(hl_source *source) {
    z_stream *const zlib = &source->zlib;
    zlib->next_out = source->unpacked;
    zlib->avail_out = sizeof source->unpacked;
    while (zlib->avail_out && (have_raw(source) || source->within_member)) {
        if (!source->within_member && *zlib->next_in == 0) {
            zlib->next_in++;
            zlib->avail_in--;
            continue;
        }
        const int outcome = inflate(zlib, Z_NO_FLUSH);
        source->within_member = outcome != Z_STREAM_END;
        if (outcome == Z_STREAM_END) {
            inflateReset(zlib);
        } else if (outcome != Z_OK) {
            hl_record_failure(source->context, HASHLIFE_ERROR_INPUT, "the gzip data is %s",
                              outcome == Z_BUF_ERROR ? "cut off" : "damaged");
            return 0;
        }
    }
    return sizeof source->unpacked - zlib->avail_out;
}

/* Every chunk but the last is full, so a UTF-16 unit is never split. */
static const uint8_t *next_chunk(hl_source *source, size_t *size) {
    if (source->packed) {
        *size = inflate_chunk(source);
        return source->unpacked;
    }
    *size = have_raw(source) ? source->zlib.avail_in : 0;
    source->zlib.avail_in = 0;
    return source->raw;
}

/* Returns the length of the byte-order mark. Without one, UTF-16 shows by its zeros. */
static size_t detect_encoding(hl_source *source, const uint8_t *bytes, size_t size) {
    source->encoding = ENCODING_BYTES;
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0)
        return 3;
    if (size < 2)
        return 0;
    const bool marked = memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0;
    if (marked || (bytes[0] == 0) != (bytes[1] == 0))
        source->encoding = bytes[0] > bytes[1] ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
    return marked ? 2 : 0;
}

static char *put_utf8(char *out, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    const uint32_t followers = (uint32_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[followers] | code >> 6 * followers);
    for (uint32_t left = followers; left > 0; left--)
        *out++ = (char)(0x80 | (code >> 6 * (left - 1) & 0x3f));
    return out;
}

static char *decode(hl_source *source, const uint8_t *bytes, size_t size, char *out) {
    if (source->encoding == ENCODING_BYTES)
        return (char *)memcpy(out, bytes, size) + size;
    const size_t high_byte = source->encoding == ENCODING_UTF16_LITTLE;
    for (size_t index = 0; index + 1 < size; index += 2) {
        const uint32_t unit = (uint32_t)bytes[index + high_byte] << 8 | bytes[index + !high_byte];
        if (unit >> 10 == 0x36)
            source->high_surrogate = unit & 0x3ff;
        else if (unit >> 10 == 0x37)
            out = put_utf8(out, 0x10000 + (source->high_surrogate << 10 | (unit & 0x3ff)));
        else
            out = put_utf8(out, unit);
    }
    return out;
}

/* Works in place, and returns the new end. CR CR LF, which two conversions leave, is one end. */
static char *unify_line_ends(hl_source *source, char *start, char *end) {
    if (!source->after_return && !memchr(start, '\r', (size_t)(end - start)))
        return end;
    char *out = start;
    for (const char *in = start; in < end; in++) {
        if (*in == '\r' && end - in > 2 && in[1] == '\r' && in[2] == '\n')
            continue;
        const bool is_return = *in == '\r';
        if (*in != '\n' || !source->after_return)
            *out++ = (char)(is_return ? '\n' : *in);
        source->after_return = is_return;
    }
    return out;
}

static void enforce_limits(hl_source *source, const char *start, char *end) {
    const size_t size = (size_t)(end - start);
    *end = '\0';
    source->total += size;
    source->blanks = strspn(start, " \t\n") == size ? source->blanks + size : 0;
    if (source->total > LARGEST_TEXT)
        hl_record_failure(source->context, HASHLIFE_ERROR_INPUT,
                          "the text is larger than the limit of %d GiB", (int)(LARGEST_TEXT >> 30));
    if (source->blanks > LONGEST_BLANK)
        hl_record_failure(source->context, HASHLIFE_ERROR_INPUT,
                          "blank space goes on for more than the limit of %d MiB",
                          LONGEST_BLANK >> 20);
}

static void append_chunk(hl_source *source) {
    size_t size = 0;
    const uint8_t *const bytes = next_chunk(source, &size);
    const size_t mark =
        source->encoding == ENCODING_UNKNOWN ? detect_encoding(source, bytes, size) : 0;
    char *const start = source->end;
    char *const end =
        unify_line_ends(source, start, decode(source, bytes + mark, size - mark, start));
    const char *const zero = memchr(start, '\0', (size_t)(end - start));
    if (zero) {
        hl_record_failure(source->context, HASHLIFE_ERROR_INPUT, "not a pattern: %s",
                          size >= 4 && memcmp(bytes, "PK\3\4", 4) == 0
                              ? "this is a zip archive, so unzip it first"
                              : "the file holds binary data");
        for (source->line += source->after_newline; source->cursor < zero; source->cursor++)
            source->line += *source->cursor == '\n';
        source->cursor = start;
    }
    enforce_limits(source, start, end);
    source->ended = size == 0 || hl_failed(source->context) || !hl_poll(source->context);
    source->end = source->ended ? start : end;
}

const char *hl_source_lookahead(hl_source *source) {
    while (!source->ended && source->end - source->cursor < LOOKAHEAD) {
        const size_t left = (size_t)(source->end - source->cursor);
        source->cursor = memmove(source->text, source->cursor, left);
        source->end = source->text + left;
        append_chunk(source);
        *source->end = '\0';
    }
    return source->cursor;
}

void hl_source_preview(hl_source *source, char line[LOOKAHEAD]) {
    const char *const text = hl_source_lookahead(source);
    const size_t length = strcspn(text, "\n");
    const size_t size = MINIMUM(length, (size_t)LOOKAHEAD - 1);
    memcpy(line, text, size);
    line[size] = '\0';
    for (char *space = line; (space = strstr(space, "\xc2\xa0")) != NULL;)
        space[0] = space[1] = ' ';
}

void hl_source_skip(hl_source *source, size_t count) {
    for (; count > 0; count--)
        hl_source_take(source);
}

uint64_t hl_source_skip_blanks(hl_source *source) {
    static const struct {
        const char *bytes;
        uint32_t columns;
    } blanks[] = {{" ", 1},    {"\t", 1},           {"\xc2\xa0", 1},     {"\xa0", 1},
                  {"\x1a", 0}, {"\xe2\x80\x8b", 0}, {"\xef\xbb\xbf", 0}, {"\f", 0}};
    const int first = hl_source_peek(source);
    if (first == '\n' || (first > ' ' && first <= '~'))
        return 0;
    uint64_t columns = 0;
    for (size_t kind = 0; kind < LENGTH_OF(blanks);) {
        for (; kind == 0 && hl_source_peek(source) == ' '; columns++)
            hl_source_take(source);
        const size_t size = strlen(blanks[kind].bytes);
        if (strncmp(hl_source_lookahead(source), blanks[kind].bytes, size) == 0) {
            hl_source_skip(source, size);
            columns += blanks[kind].columns;
            kind = 0;
        } else {
            kind++;
        }
    }
    return columns;
}

bool hl_source_line(hl_source *source, hl_text *line) {
    line->count = 0;
    if (hl_source_peek(source) == EOF)
        return false;
    source->line += source->after_newline;
    source->after_newline = false;
    while (!source->after_newline && hl_source_peek(source) != EOF) {
        const size_t left = (size_t)(source->end - source->cursor);
        const char *const newline = memchr(source->cursor, '\n', left);
        const size_t size = newline ? (size_t)(newline - source->cursor) : left;
        if (line->count + size > LONGEST_LINE)
            return hl_fail(source->context, HASHLIFE_ERROR_INPUT,
                           "the line is longer than the limit of %d MiB", LONGEST_LINE >> 20);
        if (!hl_text_append(source->context, line, source->cursor, size))
            return false;
        source->after_newline = newline != NULL;
        source->cursor += size + source->after_newline;
    }
    while (line->count && strchr(" \t\x1a", line->items[line->count - 1]))
        line->items[--line->count] = '\0';
    return !hl_failed(source->context);
}
