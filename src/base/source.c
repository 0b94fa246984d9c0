#include "base/source.h"

#include <errno.h>
#include <string.h>

#define GZIP_MARK "\x1f\x8b"

/* A signal that interrupts the wait for input lets the caller cancel. */
static size_t read_stream(hl_source *source, FILE *stream, uint8_t *bytes) {
    size_t size = 0;
    while (size < SOURCE_CHUNK && !feof(stream) && !hl_failed(source->context)) {
        size += fread(bytes + size, 1, SOURCE_CHUNK - size, stream);
        const int error = errno;
        if (!ferror(stream) || !hl_poll(source->context))
            continue;
        if (error == EINTR)
            clearerr(stream);
        else
            hl_fail_system(source->context, HASHLIFE_ERROR_INPUT, "cannot read", error);
    }
    return hl_failed(source->context) ? 0 : size;
}

/* Whether there are raw bytes to use. */
static bool have_raw(hl_source *source) {
    if (source->zlib.avail_in)
        return true;
    hl_input *const input = &source->input;
    uint8_t *const raw = source->raw + CHUNK_LEAD;
    size_t size = MINIMUM(input->size, (size_t)SOURCE_CHUNK);
    if (input->stream) {
        size = read_stream(source, input->stream, raw);
    } else if (size) {
        memcpy(raw, input->bytes, size);
        input->bytes = (const uint8_t *)input->bytes + size;
        input->size -= size;
    }
    source->zlib.next_in = raw;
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
    if (have_raw(source) && memcmp(source->zlib.next_in, GZIP_MARK, 2) == 0) {
        source->zlib.zalloc = hl_zlib_allocate;
        source->zlib.zfree = hl_zlib_free;
        source->zlib.opaque = context;
        source->packed = inflateInit2(&source->zlib, MAX_WBITS + 16) == Z_OK;
        if (!source->packed)
            hl_fail_system_memory(context);
    }
    return source;
}

static void end_decoding(hl_source *source) {
    if (source->packed)
        inflateEnd(&source->zlib);
    if (source->encoding == ENCODING_UTF16)
        iconv_close(source->converter);
}

void hl_source_close(hl_source *source) {
    end_decoding(source);
    hl_free(source->context, source);
}

/* Members may follow each other, with zeros between. As in gzip, anything else ends the data. */
static bool find_member(hl_source *source) {
    z_stream *const zlib = &source->zlib;
    while (!source->has_trailer && have_raw(source)) {
        if (*zlib->next_in == 0) {
            zlib->next_in++;
            zlib->avail_in--;
        } else if (memcmp(zlib->next_in, GZIP_MARK, MINIMUM(zlib->avail_in, 2U)) == 0) {
            return true;
        } else {
            source->has_trailer = true;
            hl_warn(source->context, "%s: the bytes after the gzip data are ignored",
                    source->input.name);
        }
    }
    return false;
}

static size_t inflate_chunk(hl_source *source) {
    z_stream *const zlib = &source->zlib;
    zlib->next_out = source->unpacked + CHUNK_LEAD;
    zlib->avail_out = SOURCE_CHUNK;
    while (zlib->avail_out && (source->within_member || find_member(source))) {
        have_raw(source);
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
    return SOURCE_CHUNK - zlib->avail_out;
}

static char *next_chunk(hl_source *source, size_t *size) {
    if (source->packed) {
        *size = inflate_chunk(source);
        return (char *)source->unpacked + CHUNK_LEAD;
    }
    *size = have_raw(source) ? source->zlib.avail_in : 0;
    source->zlib.avail_in = 0;
    return (char *)source->raw + CHUNK_LEAD;
}

/* Returns the length of the byte-order mark. Without one, UTF-16 shows by its zeros. */
static size_t detect_encoding(hl_source *source, const char *start, size_t size) {
    const uint8_t *const bytes = (const uint8_t *)start;
    source->encoding = ENCODING_BYTES;
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0)
        return 3;
    if (size < 2)
        return 0;
    const bool marked = memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0;
    if (!marked && (bytes[0] == 0) == (bytes[1] == 0))
        return 0;
    source->converter = iconv_open("UTF-8", bytes[0] > bytes[1] ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)source->converter == -1)
        hl_fail_system(source->context, HASHLIFE_ERROR_INPUT, "cannot read UTF-16", errno);
    else
        source->encoding = ENCODING_UTF16;
    return marked ? 2 : 0;
}

/* Half a surrogate pair may be left over. It goes into the room before the next chunk. */
static char *decode(hl_source *source, char *bytes, size_t size, char *start) {
    if (source->encoding == ENCODING_BYTES)
        return (char *)memcpy(start, bytes, size) + size;
    char *out = start;
    char *in = memcpy(bytes - source->left_count, source->left_over, source->left_count);
    size_t left = size + source->left_count;
    const size_t capacity = (size_t)(source->text + sizeof source->text - out);
    size_t room = capacity;
    if (iconv(source->converter, &in, &left, &out, &room) == SIZE_MAX && errno != EINVAL) {
        hl_record_failure(source->context, HASHLIFE_ERROR_INPUT,
                          "not a pattern: the file holds binary data or damaged UTF-16");
        left = 0;
    }
    source->left_count = left;
    memcpy(source->left_over, in, left);
    return start + (capacity - room);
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
    char *const bytes = next_chunk(source, &size);
    const size_t mark =
        source->encoding == ENCODING_UNKNOWN ? detect_encoding(source, bytes, size) : 0;
    char *const start = source->end;
    char *const end =
        unify_line_ends(source, start, decode(source, bytes + mark, size - mark, start));
    const char *const zero = memchr(start, '\0', (size_t)(end - start));
    if (zero) {
        hl_record_failure(source->context, HASHLIFE_ERROR_INPUT, "not a pattern: %s",
                          size >= 4 && memcmp(bytes, "PK\3\4", 4) == 0
                              ? "this is a zip file inside another packing, so unpack it first"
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

bool hl_source_drain(hl_source *source, uint64_t most, hl_text *text) {
    const uint64_t first_line = source->line;
    while (hl_source_peek(source) != EOF) {
        const size_t size = (size_t)(source->end - source->cursor);
        if (text->count + size > most)
            return hl_fail(source->context, HASHLIFE_ERROR_INPUT,
                           "the text is larger than the limit of %d MiB", (int)(most >> 20));
        if (!hl_text_append(source->context, text, source->cursor, size))
            return false;
        for (; source->cursor < source->end; source->cursor++)
            source->line += *source->cursor == '\n';
    }
    source->line = hl_failed(source->context) ? source->line : first_line;
    return !hl_failed(source->context);
}

void hl_source_refill(hl_source *source, const char *text, size_t size) {
    end_decoding(source);
    source->input = (hl_input){NULL, text, size, source->input.name, source->input.is_inline};
    source->encoding = ENCODING_BYTES;
    source->packed = source->ended = source->after_return = false;
    source->zlib.avail_in = 0;
    source->total = 0;
}

bool hl_source_is_zip(const hl_source *source) {
    return source->zlib.avail_in >= 4 && (memcmp(source->zlib.next_in, "PK\3\4", 4) == 0 ||
                                          memcmp(source->zlib.next_in, "PK\5\6", 4) == 0);
}

bool hl_source_drain_bytes(hl_source *source, uint64_t most, hl_text *bytes) {
    for (; have_raw(source); source->zlib.avail_in = 0) {
        if (bytes->count + source->zlib.avail_in > most)
            return hl_fail(source->context, HASHLIFE_ERROR_INPUT,
                           "the file is larger than the limit of %d MiB", (int)(most >> 20));
        if (!hl_text_append(source->context, bytes, (const char *)source->zlib.next_in,
                            source->zlib.avail_in))
            return false;
    }
    return !hl_failed(source->context);
}
