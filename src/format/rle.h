/* The two parts of the RLE reader. */
#ifndef HASHLIFE_FORMAT_RLE_H
#define HASHLIFE_FORMAT_RLE_H

#include "format/reader.h"

/* Takes the header's fields, and stops before any cells on the same line. */
bool hl_read_rle_header(hl_reader *reader);

#endif
