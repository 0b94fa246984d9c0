#include "engine/geometry/measure.h"

uint32_t hl_count_population(const uint32_t *leaf, uint32_t planes, uint32_t counted) {
    return hl_count_cells(leaf, MINIMUM(planes, counted), 0);
}

uint32_t hl_count_cells(const uint32_t *leaf, uint32_t planes, uint32_t state) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < LEAF_SIDE; row++) {
        const uint32_t columns =
            state ? hl_leaf_matching(leaf, planes, row, state) : hl_leaf_live(leaf, planes, row);
        count += columns ? (uint32_t)__builtin_popcount(columns) : 0;
    }
    return count;
}

/* The sums of one level's entries, each `width` limbs long. */
typedef struct level_sums {
    ARRAY(mp_limb_t) limbs;
    size_t width;
} level_sums;

static bool zero_sums(hl_context *context, level_sums *sums, size_t entries, size_t width) {
    sums->width = width;
    if (!ARRAY_RESERVE(context, &sums->limbs, entries * width + 1))
        return false;
    memset(sums->limbs.items, 0, (entries * width + 1) * sizeof(mp_limb_t));
    return true;
}

/* Whether adding four of these sums could need another limb. */
static bool is_nearly_full(const level_sums *sums, size_t entries) {
    mp_limb_t tops = 0;
    for (size_t entry = 1; entry <= entries; entry++)
        tops |= sums->limbs.items[entry * sums->width - 1];
    return tops >> (GMP_NUMB_BITS - 2) != 0;
}

static bool sum_level(hl_context *context, const hl_outline *outline, uint32_t level,
                      const level_sums *below, level_sums *sums) {
    const uint32_t begin = hl_outline_begin(outline, level);
    const uint32_t end = hl_outline_end(outline, level);
    const size_t width =
        below->width + is_nearly_full(below, hl_outline_end(outline, level - 1) - end);
    if (!zero_sums(context, sums, end - begin, width))
        return false;
    for (uint32_t entry = begin; entry < end; entry++) {
        mp_limb_t *const sum = sums->limbs.items + (entry - begin) * width;
        for (uint32_t part = 0; part < 4; part++) {
            const uint32_t child = outline->entries.items[entry].parts.part[part];
            if (child)
                mpn_add(sum, sum, (mp_size_t)width,
                        below->limbs.items + (child - end) * below->width, (mp_size_t)below->width);
        }
    }
    return true;
}

bool hl_measure_sum(hl_store *store, const hl_outline *outline, hl_leaf_counter counter,
                    uint32_t argument, mpz_t sum) {
    enum { POLL_LEVELS = 256 };
    hl_context *const context = store->context;
    level_sums sums[2] = {0};
    level_sums *latest = &sums[0];
    const uint32_t begin = hl_outline_begin(outline, LEAF_LEVEL);
    const uint32_t end = hl_outline_end(outline, LEAF_LEVEL);
    bool ok = zero_sums(context, latest, end - begin, 1);
    for (uint32_t entry = begin; ok && entry < end; entry++)
        latest->limbs.items[entry - begin] =
            counter(hl_outline_leaf(store, outline, entry), store->planes, argument);
    for (uint32_t level = BLOCK_LEVEL; ok && level <= outline->level; level++) {
        const level_sums *const below = latest;
        latest = &sums[latest == &sums[0]];
        ok = sum_level(context, outline, level, below, latest) &&
             (level % POLL_LEVELS || hl_poll(context));
    }
    if (ok)
        mpz_import(sum, latest->width, -1, sizeof(mp_limb_t), 0, 0, latest->limbs.items);
    ARRAY_FREE(context, &sums[0].limbs);
    ARRAY_FREE(context, &sums[1].limbs);
    return ok;
}

/* Which way an edge faces: axis 0 is x and 1 is y; half 0 is the low side. */
typedef struct edge {
    uint32_t axis, half;
} edge;

/* Marks those children of marked entries that lie in one half, and tells whether there are any. */
static bool mark_half(const hl_outline *outline, uint32_t level, uint32_t axis, uint32_t half,
                      bool *marks) {
    bool found = false;
    for (uint32_t entry = hl_outline_begin(outline, level); entry < hl_outline_end(outline, level);
         entry++) {
        for (uint32_t part = 0; marks[entry] && part < 4; part++) {
            const uint32_t child = outline->entries.items[entry].parts.part[part];
            if (child && (part >> axis & 1) == half)
                found = marks[child] = true;
        }
    }
    return found;
}

/* Follows the outermost row or column of live squares down, one bit of its position per level. */
static void find_edge(const hl_store *store, const hl_outline *outline, edge side, bool *marks,
                      mpz_t position) {
    memset(marks, 0, outline->entries.count * sizeof *marks);
    marks[1] = true;
    mpz_set_ui(position, 0);
    for (uint32_t level = outline->level; level > LEAF_LEVEL; level--) {
        uint32_t half = side.half;
        if (!mark_half(outline, level, side.axis, half, marks)) {
            half ^= 1;
            mark_half(outline, level, side.axis, half, marks);
        }
        if (half)
            mpz_setbit(position, level - 1);
    }
    uint32_t occupied = 0;
    for (uint32_t entry = hl_outline_begin(outline, LEAF_LEVEL); entry < outline->entries.count;
         entry++) {
        for (uint32_t row = 0; marks[entry] && row < LEAF_SIDE; row++) {
            const uint32_t columns =
                hl_leaf_live(hl_outline_leaf(store, outline, entry), store->planes, row);
            occupied |= side.axis ? (uint32_t)(columns != 0) << row : columns;
        }
    }
    mpz_add_ui(position, position,
               (uint32_t)(side.half ? 31 - __builtin_clz(occupied) : __builtin_ctz(occupied)));
}

bool hl_measure_bounds(hl_store *store, const hl_outline *outline, hl_box *box) {
    bool *const marks = hl_allocate(store->context, outline->entries.count, sizeof *marks);
    if (!marks)
        return false;
    mpz_ptr positions[] = {box->left, box->top, box->right, box->bottom};
    mpz_t corner[2];
    mpz_inits(corner[0], corner[1], NULL);
    hl_tree_corner(outline->level, corner[0], corner[1]);
    for (uint32_t side = 0; side < 4; side++) {
        find_edge(store, outline, (edge){side % 2, side / 2}, marks, positions[side]);
        mpz_add(positions[side], positions[side], corner[side % 2]);
    }
    mpz_clears(corner[0], corner[1], NULL);
    hl_free(store->context, marks);
    return true;
}

bool hl_tree_bounds(hl_store *store, hl_tree tree, hl_box *box) {
    hl_outline outline;
    const bool ok =
        hl_outline_tree(store, tree, &outline) && hl_measure_bounds(store, &outline, box);
    hl_outline_free(store->context, &outline);
    return ok;
}
