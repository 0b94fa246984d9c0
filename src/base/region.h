/* Large arrays mapped straight from the system: they grow without copying, shrink for real, and
 * sit on huge pages. They count against the context's limit. */
#ifndef HASHLIFE_BASE_REGION_H
#define HASHLIFE_BASE_REGION_H

#include "base/context.h"

/* Sizes are rounded up to this, a multiple of every common page size. */
enum { REGION_UNIT = 64 * 1024 };

enum { HUGE_PAGE = 2 * 1024 * 1024 };

/* All zero is an empty region. */
typedef struct hl_region {
    void *start;
    size_t size;
} hl_region;

/* Keeps the contents, perhaps at another address; new bytes are zero. Shrinking cannot fail, and
 * size 0 frees. */
bool hl_region_resize(hl_context *context, hl_region *region, uint64_t wanted);

#endif
