/* The files in a zip file that is in memory. Nothing is written to disk. */
#ifndef HASHLIFE_FORMATS_ARCHIVE_H
#define HASHLIFE_FORMATS_ARCHIVE_H

#include "base/memory.h"

/* Appends the paths of its regular files, each ending in a zero. */
bool hl_archive_list(hl_context *context, const hl_text *zip, hl_text *paths);

/* Appends the contents of the first file of this path, which may be at most `most` bytes. */
bool hl_archive_extract(hl_context *context, const hl_text *zip, const char *path, uint64_t most,
                        hl_text *contents);

#endif
