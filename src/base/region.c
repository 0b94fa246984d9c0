#include "base/region.h"

#include "base/memory.h"

#include <string.h>
#include <sys/mman.h>

/* A region that can hold a huge page starts on a boundary, so that moving it keeps them whole. */
static void *map_aligned(size_t size) {
    const size_t slack = size >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *const mapped =
        mmap(NULL, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    if (!slack)
        return mapped;
    const size_t head = -(uintptr_t)mapped % HUGE_PAGE;
    if (head)
        munmap(mapped, head);
    munmap(mapped + head + size, slack - head);
#ifdef MADV_HUGEPAGE
    madvise(mapped + head, size, MADV_HUGEPAGE);
#endif
    return mapped + head;
}

/* Moves the contents to the start of a new mapping and unmaps the old one. */
static bool move_contents(const hl_region *region, char *target, size_t size) {
#ifdef MREMAP_FIXED
    /* A small region is copied instead, which puts its contents on huge pages. */
    if (region->size >= HUGE_PAGE) {
        if (mremap(region->start, region->size, size, MREMAP_MAYMOVE | MREMAP_FIXED, target) !=
            MAP_FAILED)
            return true;
        munmap(target, size);
        return false;
    }
#else
    (void)size;
#endif
    /* Piece by piece, so that the two copies are never resident together. */
    for (size_t offset = 0; offset < region->size; offset += REGION_UNIT) {
        char *const piece = (char *)region->start + offset;
        memcpy(target + offset, piece, REGION_UNIT);
        munmap(piece, REGION_UNIT);
    }
    return true;
}

bool hl_region_resize(hl_context *context, hl_region *region, uint64_t wanted) {
    if (wanted > SIZE_MAX / 2)
        return hl_fail_memory_limit(context);
    const size_t size = (size_t)(wanted + -wanted % REGION_UNIT);
    if (size < region->size) {
        munmap((char *)region->start + size, region->size - size);
    } else if (size > region->size) {
        if (size - region->size > hl_memory_left(context))
            return hl_fail_memory_limit(context);
        void *const start = map_aligned(size);
        if (!start || !move_contents(region, start, size))
            return hl_fail_system_memory(context);
        region->start = start;
    }
    context->budget.memory_used += size - region->size;
    region->size = size;
    return true;
}
