/* What the readers and writers of RLE and RLE3 share. */
#ifndef HASHLIFE_FORMATS_RLE_H
#define HASHLIFE_FORMATS_RLE_H

#include "formats/reader.h"

/* Takes the header's fields, and stops before any cells on the same line. */
bool hl_read_rle_header(hl_reader *reader);

/* Old files keep their description after the '!'. */
bool hl_read_rle_trailer(hl_reader *reader);

/* A count and its symbol, unless the count is 0. Lines are wrapped by `column`. */
void hl_write_rle_item(hl_sink *sink, size_t *column, int64_t count, const char *symbol);

#endif
