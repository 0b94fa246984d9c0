#include "formats/sink.h"

#include "base/output_file.h"

#include <errno.h>
#include <string.h>

enum { GZIP_WINDOW = MAX_WBITS + 16, GZIP_MEMORY_LEVEL = 8 };

hl_sink *hl_sink_open(hl_context *context, FILE *stream, bool packed) {
    hl_sink *const sink = hl_allocate(context, 1, sizeof *sink);
    if (!sink)
        return NULL;
    sink->context = context;
    sink->stream = stream;
    sink->packed = packed;
    sink->zlib = (z_stream){.zalloc = hl_zlib_allocate, .zfree = hl_zlib_free, .opaque = context};
    if (!packed || deflateInit2(&sink->zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                                GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK)
        return sink;
    hl_fail_system_memory(context);
    hl_free(context, sink);
    return NULL;
}

static void fail_to_write(hl_sink *sink) {
    hl_fail_system(sink->context, HASHLIFE_ERROR_OUTPUT, "cannot write", errno);
}

static void put(hl_sink *sink, const uint8_t *bytes, size_t size) {
    if (fwrite(bytes, 1, size, sink->stream) != size)
        fail_to_write(sink);
}

static void drain(hl_sink *sink, int flush) {
    z_stream *const zlib = &sink->zlib;
    const size_t count = sink->count;
    sink->count = 0;
    if (hl_failed(sink->context) || !hl_poll(sink->context))
        return;
    if (!sink->packed) {
        put(sink, sink->text, count);
        return;
    }
    zlib->next_in = sink->text;
    zlib->avail_in = (uInt)count;
    do {
        zlib->next_out = sink->deflated;
        zlib->avail_out = sizeof sink->deflated;
        deflate(zlib, flush);
        put(sink, sink->deflated, sizeof sink->deflated - zlib->avail_out);
    } while (zlib->avail_out == 0);
}

bool hl_sink_close(hl_sink *sink) {
    hl_context *const context = sink->context;
    drain(sink, Z_FINISH);
    if (fflush(sink->stream) != 0)
        fail_to_write(sink);
    if (sink->packed)
        deflateEnd(&sink->zlib);
    hl_free(context, sink);
    return !hl_failed(context);
}

void hl_sink_write(hl_sink *sink, const char *bytes, size_t size) {
    while (size > 0) {
        const size_t part = MINIMUM(size, sizeof sink->text - sink->count);
        memcpy(sink->text + sink->count, bytes, part);
        sink->count += part;
        bytes += part;
        size -= part;
        if (sink->count == sizeof sink->text)
            drain(sink, Z_NO_FLUSH);
    }
}

void hl_sink_text(hl_sink *sink, const char *text) {
    hl_sink_write(sink, text, strlen(text));
}

size_t hl_format_decimal(char out[DECIMAL_SIZE], int64_t number) {
    char digits[DECIMAL_SIZE];
    size_t first = sizeof digits;
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        digits[--first] = (char)('0' + magnitude % 10);
    while ((magnitude /= 10) != 0);
    if (number < 0)
        digits[--first] = '-';
    memcpy(out, digits + first, sizeof digits - first);
    return sizeof digits - first;
}

void hl_sink_number(hl_sink *sink, int64_t number) {
    char digits[DECIMAL_SIZE];
    hl_sink_write(sink, digits, hl_format_decimal(digits, number));
}

bool hl_save_text(hl_context *context, const char *path,
                  bool (*write)(const void *data, hl_sink *sink), const void *data) {
    const size_t length = strlen(path);
    hl_output_file file;
    int error = hl_output_file_open(&file, path);
    if (error)
        return hl_fail_system(context, HASHLIFE_ERROR_OUTPUT, path, error);
    hl_sink *const sink =
        hl_sink_open(context, file.stream, length > 3 && strcmp(path + length - 3, ".gz") == 0);
    if (sink)
        write(data, sink);
    if (!sink || !hl_sink_close(sink)) {
        hl_output_file_abandon(&file);
        hl_prefix_failure(context, "%s", path);
        return false;
    }
    error = hl_output_file_commit(&file);
    return !error || hl_fail_system(context, HASHLIFE_ERROR_OUTPUT, path, error);
}
