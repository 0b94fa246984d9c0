/* Operations that change every leaf in the same way. */
#include "engine/geometry/tree.h"

static bool split_oriented(const hl_store *store, const void *data, uint32_t level,
                           const hl_quad *task, hl_quad parts[4]) {
    (void)level;
    const uint32_t orientation = *(const uint32_t *)data;
    const hl_quad children = hl_children(store, task->part[0]);
    for (uint32_t part = 0; part < 4; part++) {
        const uint32_t swapped = orientation & SWAP_AXES ? part % 2 * 2 + part / 2 : part;
        parts[swapped ^ (orientation & (NEGATE_X | NEGATE_Y))] =
            hl_quad_of(children.part[part], 0, 0, 0);
    }
    return true;
}

/* The columns whose number has bit i clear. */
static const uint32_t low_halves[LEAF_LEVEL] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff,
                                                0x0000ffff};

static uint32_t reverse_row(uint32_t row) {
    for (uint32_t bit = 0; bit < LEAF_LEVEL; bit++)
        row = (row & low_halves[bit]) << (1U << bit) | (row >> (1U << bit) & low_halves[bit]);
    return row;
}

/* Swaps the two off-diagonal quarters of every aligned square, size by size. */
static void transpose_plane(uint32_t rows[LEAF_SIDE]) {
    for (uint32_t bit = 0; bit < LEAF_LEVEL; bit++) {
        const uint32_t half = 1U << bit;
        for (uint32_t row = 0; row < LEAF_SIDE; row = (row + half + 1) & ~half) {
            const uint32_t differ = (rows[row] >> half ^ rows[row + half]) & low_halves[bit];
            rows[row] ^= differ << half;
            rows[row + half] ^= differ;
        }
    }
}

static void make_oriented_leaf(const hl_store *store, const void *data, const hl_quad *task,
                               uint32_t *leaf) {
    const uint32_t orientation = *(const uint32_t *)data;
    for (size_t plane = 0; plane < store->planes; plane++) {
        uint32_t rows[LEAF_SIDE];
        memcpy(rows, hl_leaf_words(store, task->part[0]) + plane * LEAF_SIDE, sizeof rows);
        if (orientation & SWAP_AXES)
            transpose_plane(rows);
        for (uint32_t row = 0; row < LEAF_SIDE; row++)
            leaf[plane * LEAF_SIDE + (orientation & NEGATE_Y ? LEAF_SIDE - 1 - row : row)] =
                orientation & NEGATE_X ? reverse_row(rows[row]) : rows[row];
    }
}

bool hl_tree_transform(hl_store *store, hl_tree *tree, uint32_t orientation, const mpz_t right,
                       const mpz_t down) {
    hl_tree turned = *tree;
    if (orientation &&
        !hl_tree_build(store, hl_quad_of(tree->root, 0, 0, 0), tree->level,
                       (hl_recipe){split_oriented, make_oriented_leaf, &orientation}, &turned))
        return false;
    /* That turned the tree about its centre. Follow the cell at the origin, and make up for it. */
    const bool swapped = orientation & SWAP_AXES;
    const int32_t from_centre[] = {0, -ROOT_CENTRE_Y};
    const mpz_srcptr wanted[] = {right, down};
    mpz_t shift[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const int32_t before = from_centre[axis ^ swapped];
        const int32_t after = orientation & (uint32_t)NEGATE_X << axis ? -1 - before : before;
        mpz_init_set_si(shift[axis], from_centre[axis] - after);
        mpz_add(shift[axis], shift[axis], wanted[axis]);
    }
    const bool ok = hl_tree_shift(store, &turned, shift[0], shift[1]);
    mpz_clears(shift[0], shift[1], NULL);
    if (ok)
        *tree = turned;
    return ok;
}

static void make_low_planes_leaf(const hl_store *store, const void *data, const hl_quad *task,
                                 uint32_t *leaf) {
    memset(leaf, 0, store->leaves.item_size);
    memcpy(leaf, hl_leaf_words(store, task->part[0]),
           *(const uint32_t *)data * sizeof *leaf * LEAF_SIDE);
}

bool hl_tree_keep_planes(hl_store *store, hl_tree *tree, uint32_t planes) {
    return hl_tree_build(store, hl_quad_of(tree->root, 0, 0, 0), tree->level,
                         (hl_recipe){hl_split_children, make_low_planes_leaf, &planes}, tree);
}
