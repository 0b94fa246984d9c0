/* Buffered output, gzip or not. After a failure, recorded in the context, writes do nothing. */
#ifndef HASHLIFE_FORMATS_SINK_H
#define HASHLIFE_FORMATS_SINK_H

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum { SINK_CHUNK = 32 * 1024 };

typedef struct hl_sink {
    hl_context *context;
    FILE *stream;
    bool packed;
    z_stream zlib;
    size_t count;
    uint8_t text[SINK_CHUNK];
    uint8_t deflated[SINK_CHUNK];
} hl_sink;

/* NULL on failure. */
hl_sink *hl_sink_open(hl_context *context, FILE *stream, bool packed);

/* Flushes and frees the sink. Whether nothing has failed. */
bool hl_sink_close(hl_sink *sink);

void hl_sink_write(hl_sink *sink, const char *bytes, size_t size);
void hl_sink_text(hl_sink *sink, const char *text);
void hl_sink_number(hl_sink *sink, int64_t number);

enum { DECIMAL_SIZE = 21 };

/* Writes the digits and no terminator, and returns their number. */
size_t hl_format_decimal(char out[DECIMAL_SIZE], int64_t number);

/* Makes a file that appears whole or not at all, compressed if the path ends in ".gz". */
bool hl_save_text(hl_context *context, const char *path,
                  bool (*write)(const void *data, hl_sink *sink), const void *data);

#endif
