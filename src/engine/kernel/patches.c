#include "engine/kernel/patches.h"

#include "base/region.h"
#include "engine/kernel/cells.h"

#include <string.h>

#define SPECIALIZED static inline __attribute__((always_inline))

enum {
    BLOCK_PATCHES = BLOCK_SIDE / PATCH_SIDE,
    NAME_BITS = 21,
    /* A block takes 64 patches, and 10 for each of 126 squares of four. */
    PATCHES_PER_BLOCK = 64 + 10 * 126,
    FEWEST_PATCHES_LOG = 12,
    MOST_PATCHES_LOG = 18,
    /* All threads' memos may take this fraction of the memory limit. */
    MEMORY_SHARE = 8
};

/* The first word of a result. One that really is this is just computed again. */
#define UNKNOWN_RESULT UINT64_C(0x9e3779b97f4a7c15)

/* Four patches, a number of generations, and the result. All zero is right, for empty space. */
typedef struct square {
    uint64_t three_names;
    uint32_t last_name_and_generations;
    uint32_t result;
} square;

/* A patch is four fine leaves and the result, each of `width` words. Patch 0 is empty. */
struct hl_patches {
    const hl_cell_rule *rule;
    hl_hash_keys keys;
    hl_region memory;
    uint32_t count, capacity, largest_capacity;
    uint32_t shift; /* from a hash to a place among twice as many */
    square *squares;
    uint64_t *words;
    uint32_t *names;
};

hl_patches *hl_patches_new(hl_context *context, const hl_cell_rule *rule) {
    const size_t patch_size = 5 * sizeof(uint64_t) * hl_fine_leaf_words(rule->planes);
    const size_t each = patch_size + 2 * (sizeof(square) + sizeof(uint32_t));
    uint32_t size_log = MOST_PATCHES_LOG;
    while (size_log > FEWEST_PATCHES_LOG &&
           each << size_log >
               context->budget.memory_limit / MEMORY_SHARE / MINIMUM(context->budget.threads, 64U))
        size_log--;
    hl_patches *const memo = hl_allocate(context, 1, sizeof *memo);
    if (!memo || !hl_region_resize(context, &memo->memory, each << size_log)) {
        hl_free(context, memo);
        return NULL;
    }
    *memo = (hl_patches){.rule = rule,
                         .keys = context->hash_keys,
                         .memory = memo->memory,
                         .count = 1,
                         .capacity = 1U << FEWEST_PATCHES_LOG,
                         .largest_capacity = 1U << size_log,
                         .shift = 63 - FEWEST_PATCHES_LOG,
                         .squares = memo->memory.start};
    memo->words = (uint64_t *)(memo->squares + ((size_t)2 << size_log));
    memo->names = (uint32_t *)(memo->words + (patch_size / sizeof(uint64_t) << size_log));
    return memo;
}

void hl_patches_free(hl_context *context, hl_patches *memo) {
    if (memo)
        hl_region_resize(context, &memo->memory, 0);
    hl_free(context, memo);
}

/* The memos grow only when they have been filled, since small ones stay in the cache. */
static void forget(hl_patches *memo) {
    memo->count = 1;
    memset(memo->squares, 0, 2 * sizeof *memo->squares * memo->capacity);
    memset(memo->names, 0, 2 * sizeof *memo->names * memo->capacity);
    if (memo->capacity < memo->largest_capacity) {
        memo->capacity *= 2;
        memo->shift--;
    }
}

/* ---- Patches ---- */

SPECIALIZED uint64_t *patch_at(const hl_patches *memo, size_t width, uint32_t name) {
    return memo->words + 5 * width * name;
}

/* Where the name of two by two fine leaves, in rows of `across`, may be. */
SPECIALIZED uint32_t *locate_patch(const hl_patches *memo, size_t width, const uint64_t *corner,
                                   size_t across) {
    const uint64_t *const lower = corner + across * width;
    uint64_t hash = 0;
    for (size_t word = 0; word < 2 * width; word++) {
        const uint64_t both =
            corner[word] * memo->keys.north + (lower[word] ^ lower[word] >> 32) * memo->keys.south;
        hash = (hash ^ both ^ both >> 32) * UINT64_C(0xd6e8feb86659fd93);
    }
    return &memo->names[hash >> memo->shift];
}

SPECIALIZED uint32_t name_patch(hl_patches *memo, size_t width, const uint64_t *corner,
                                size_t across, uint32_t *slot) {
    const uint64_t *const lower = corner + across * width;
    const uint32_t name = *slot;
    const uint64_t *const known = patch_at(memo, width, name);
    uint64_t difference = 0;
    uint64_t any = 0;
    for (size_t word = 0; word < 2 * width; word++) {
        any |= corner[word] | lower[word];
        difference |= (known[word] ^ corner[word]) | (known[2 * width + word] ^ lower[word]);
    }
    if (!difference || !any)
        return difference ? 0 : name;
    *slot = memo->count++;
    memcpy(patch_at(memo, width, *slot), corner, 2 * width * sizeof *corner);
    memcpy(patch_at(memo, width, *slot) + 2 * width, lower, 2 * width * sizeof *lower);
    patch_at(memo, width, *slot)[4 * width] = UNKNOWN_RESULT;
    return *slot;
}

/* Names so many by so many patches, `gap` fine leaves apart, with their cache misses overlapped. */
SPECIALIZED void name_patches(hl_patches *memo, size_t width, const uint64_t *fine_leaves,
                              size_t across, size_t side, size_t gap, uint32_t *names) {
    uint32_t *slots[BLOCK_PATCHES * BLOCK_PATCHES];
    for (size_t at = 0; at < side * side; at++) {
        slots[at] = locate_patch(
            memo, width, fine_leaves + (at / side * across + at % side) * gap * width, across);
        __builtin_prefetch(slots[at]);
    }
    for (size_t at = 0; at < side * side; at++) {
        __builtin_prefetch(patch_at(memo, width, *slots[at]));
        __builtin_prefetch(patch_at(memo, width, *slots[at]) + 4 * width);
    }
    for (size_t at = 0; at < side * side; at++)
        names[at] =
            name_patch(memo, width, fine_leaves + (at / side * across + at % side) * gap * width,
                       across, slots[at]);
}

/* Gives each patch of so many by so many fine leaves its centre, after up to two generations. */
SPECIALIZED void advance_fine_leaves(hl_patches *memo, size_t width, const uint64_t *fine_leaves,
                                     size_t across, uint32_t generations, uint64_t *results) {
    uint32_t names[9];
    const size_t side = across - 1;
    name_patches(memo, width, fine_leaves, across, side, 1, names);
    for (size_t index = 0; index < side * side; index++, results += width) {
        uint64_t *const patch = patch_at(memo, width, names[index]);
        if (generations == 2 && patch[4 * width] != UNKNOWN_RESULT) {
            memcpy(results, patch + 4 * width, width * sizeof *results);
        } else {
            hl_advance_patch(memo->rule, patch, generations, results);
            if (generations == 2)
                memcpy(patch + 4 * width, results, width * sizeof *results);
        }
    }
}

/* `names` is the north-west of four in a block's rows. */
SPECIALIZED uint32_t solve_square(hl_patches *memo, size_t width, const uint32_t *names,
                                  uint32_t generations) {
    uint64_t start[16 * MOST_FINE_LEAF_WORDS];
    uint64_t halfway[9 * MOST_FINE_LEAF_WORDS];
    uint64_t end[4 * MOST_FINE_LEAF_WORDS];
    for (size_t row = 0; row < 8; row++)
        memcpy(start + 2 * row * width,
               patch_at(memo, width, names[row / 4 * BLOCK_PATCHES + row % 2]) + (row & 2) * width,
               2 * width * sizeof *start);
    advance_fine_leaves(memo, width, start, 4, MINIMUM(generations, 2U), halfway);
    advance_fine_leaves(memo, width, halfway, 3, generations - MINIMUM(generations, 2U), end);
    return name_patch(memo, width, end, 2, locate_patch(memo, width, end, 2));
}

/* Replaces so many by so many patches by the centres of their squares, one fewer each way. */
SPECIALIZED void advance_patches(hl_patches *memo, size_t width, uint32_t *names, size_t across,
                                 uint32_t generations) {
    square wanted[BLOCK_PATCHES * BLOCK_PATCHES];
    for (size_t y = 0; y + 1 < across; y++) {
        for (size_t at = y * BLOCK_PATCHES; at + 1 < y * BLOCK_PATCHES + across; at++) {
            const uint64_t three = names[at] | (uint64_t)names[at + 1] << NAME_BITS |
                                   (uint64_t)names[at + BLOCK_PATCHES] << 2 * NAME_BITS;
            const uint32_t rest = names[at + BLOCK_PATCHES + 1] | (4 - generations) << NAME_BITS;
            const uint64_t mixed = three * memo->keys.north;
            wanted[at] = (square){
                three, rest,
                (uint32_t)((mixed ^ mixed >> 32 ^ rest) * memo->keys.south >> memo->shift)};
            __builtin_prefetch(&memo->squares[wanted[at].result]);
        }
    }
    for (size_t y = 0; y + 1 < across; y++) {
        for (size_t at = y * BLOCK_PATCHES; at + 1 < y * BLOCK_PATCHES + across; at++) {
            square *const known = &memo->squares[wanted[at].result];
            if (known->three_names != wanted[at].three_names ||
                known->last_name_and_generations != wanted[at].last_name_and_generations) {
                *known = wanted[at];
                known->result = solve_square(memo, width, names + at, generations);
            }
            names[at] = known->result;
        }
    }
}

/* ---- Blocks ---- */

/* Into a block's rows of fine leaves. */
SPECIALIZED void cut_leaf(const hl_patches *memo, size_t width, const uint32_t *leaf,
                          uint64_t *corner) {
    for (size_t word = 0; word < width; word++) {
        uint64_t cut[FINE_LEAVES_ACROSS][FINE_LEAVES_ACROSS];
        hl_cut_leaf(leaf + word * WORD_PLANES * LEAF_SIDE, memo->rule->planes - word * WORD_PLANES,
                    cut);
        for (size_t y = 0; y < FINE_LEAVES_ACROSS; y++) {
#pragma GCC unroll 8
            for (size_t x = 0; x < FINE_LEAVES_ACROSS; x++)
                corner[(y * 2 * FINE_LEAVES_ACROSS + x) * width + word] = cut[x][y];
        }
    }
}

SPECIALIZED void write_leaf(const hl_patches *memo, size_t width, const uint32_t *names,
                            uint32_t *leaf) {
    for (size_t word = 0; word < width; word++) {
        uint64_t cut[FINE_LEAVES_ACROSS][FINE_LEAVES_ACROSS];
        for (size_t y = 0; y < FINE_LEAVES_ACROSS; y++) {
#pragma GCC unroll 8
            for (size_t x = 0; x < FINE_LEAVES_ACROSS; x++)
                cut[x][y] = patch_at(
                    memo, width,
                    names[y / 2 * BLOCK_PATCHES + x / 2])[(y % 2 * 2 + x % 2) * width + word];
        }
        hl_paste_leaf(cut, memo->rule->planes - word * WORD_PLANES,
                      leaf + word * WORD_PLANES * LEAF_SIDE);
    }
}

SPECIALIZED void advance_block(hl_patches *memo, size_t width, const uint32_t *const block[4],
                               uint32_t generations, uint32_t *centre) {
    enum { HALF = BLOCK_PATCHES / 2 };
    uint32_t names[BLOCK_PATCHES * BLOCK_PATCHES];
    if (memo->capacity - memo->count < PATCHES_PER_BLOCK)
        forget(memo);
    uint64_t fine_leaves[4 * FINE_LEAVES_ACROSS * FINE_LEAVES_ACROSS * MOST_FINE_LEAF_WORDS];
    for (size_t part = 0; part < 4; part++)
        cut_leaf(memo, width, block[part],
                 fine_leaves +
                     (part / 2 * 2 * FINE_LEAVES_ACROSS + part % 2) * FINE_LEAVES_ACROSS * width);
    name_patches(memo, width, fine_leaves, (size_t)2 * FINE_LEAVES_ACROSS, BLOCK_PATCHES, 2, names);
    for (size_t across = BLOCK_PATCHES; across > HALF; across--) {
        advance_patches(memo, width, names, across, MINIMUM(generations, 4U));
        generations -= MINIMUM(generations, 4U);
    }
    write_leaf(memo, width, names, centre);
}

static void advance_by_width(hl_patches *memo, const uint32_t *const block[4], uint32_t generations,
                             uint32_t *centre) {
    if (memo->rule->planes <= WORD_PLANES)
        advance_block(memo, 1, block, generations, centre);
    else if (memo->rule->planes <= 2 * WORD_PLANES)
        advance_block(memo, 2, block, generations, centre);
    else
        advance_block(memo, MOST_FINE_LEAF_WORDS, block, generations, centre);
}

void hl_advance_by_patches(hl_patches *memo, const uint32_t *const block[4], hl_span span,
                           uint32_t *centre) {
    for (uint32_t generation = 0; span.populations && generation < span.generations; generation++) {
        advance_by_width(memo, block, generation, centre);
        span.populations[generation] = 0;
        for (uint32_t y = 0; y < LEAF_SIDE; y++)
            span.populations[generation] +=
                (uint32_t)__builtin_popcount(hl_leaf_live(centre, memo->rule->counted_planes, y));
    }
    advance_by_width(memo, block, span.generations, centre);
}
