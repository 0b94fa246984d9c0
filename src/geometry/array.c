#include "geometry/array.h"

#include "geometry/locate.h"
#include "store/collect.h"

/* Eight states, as the bytes of a word, go to and from eight bits by one multiplication. */
static const uint64_t low_bits = UINT64_C(0x0101010101010101);

static uint64_t in_byte_order(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

/* Also returns all the bits that the states have. */
static uint64_t pack_row(const uint8_t *states, uint32_t planes, uint32_t *words) {
    uint64_t groups[LEAF_SIDE / 8];
    memcpy(groups, states, sizeof groups);
    for (size_t plane = 0; plane < planes; plane++) {
        uint32_t word = 0;
#pragma GCC unroll 4
        for (uint32_t group = 0; group < LENGTH_OF(groups); group++)
            word |= (uint32_t)((in_byte_order(groups[group]) >> plane & low_bits) *
                                   UINT64_C(0x0102040810204080) >>
                               56)
                    << 8 * group;
        words[plane * LEAF_SIDE] = word;
    }
    return groups[0] | groups[1] | groups[2] | groups[3];
}

static void unpack_row(const uint32_t *words, uint32_t planes, uint8_t *states) {
    uint64_t groups[LEAF_SIDE / 8] = {0};
    for (size_t plane = 0; plane < planes; plane++) {
#pragma GCC unroll 4
        for (uint32_t group = 0; group < LENGTH_OF(groups); group++) {
            const uint64_t spread = (words[plane * LEAF_SIDE] >> 8 * group & 255) * low_bits &
                                    UINT64_C(0x8040201008040201);
            groups[group] |= in_byte_order((spread + 127 * low_bits) >> 7 & low_bits) << plane;
        }
    }
    memcpy(states, groups, sizeof groups);
}

/* The part of a leaf, at (x, y) in the array, that lies within it. */
typedef struct overlap {
    uint32_t first_column, columns, first_row, end_row;
    int64_t start; /* the index in the array of the first column, in the leaf's row 0 */
} overlap;

static overlap overlap_of(const hl_frame *frame, int64_t x, int64_t y) {
    const int64_t first = MAXIMUM(-x, 0);
    return (overlap){
        (uint32_t)first, (uint32_t)(MINIMUM(frame->width - x, (int64_t)LEAF_SIDE) - first),
        (uint32_t)MAXIMUM(-y, 0), (uint32_t)MINIMUM(frame->height - y, (int64_t)LEAF_SIDE),
        y * frame->width + x + first};
}

typedef struct packing {
    hl_store *store;
    const hl_frame *frame;
    const uint8_t *states;
    uint32_t planes;
    uint64_t bits;
} packing;

static hl_square pack_leaf(packing *work, int64_t x, int64_t y) {
    const overlap part = overlap_of(work->frame, x, y);
    uint32_t leaf[MAXIMUM_LEAF_WORDS];
    uint8_t padded[LEAF_SIDE] = {0};
    memset(leaf, 0, work->store->leaves.item_size);
    for (uint32_t row = part.first_row; row < part.end_row; row++) {
        const uint8_t *const states =
            work->states + (part.start + row * (int64_t)work->frame->width);
        if (part.columns < LEAF_SIDE)
            memcpy(padded + part.first_column, states, part.columns);
        work->bits |=
            pack_row(part.columns < LEAF_SIDE ? padded : states, work->planes, leaf + row);
    }
    return hl_store_intern(work->store, leaf);
}

/* Leaves go row by row, as the array lies in memory. Each level then replaces the one below. */
static bool pack_squares(packing *work, int64_t left, int64_t top, hl_square *squares,
                         size_t columns, size_t rows, hl_tree *tree) {
    hl_store *const store = work->store;
    for (size_t row = 0; row < rows; row++) {
        if (!hl_store_reserve(store, 0, columns) || !hl_add_work(store->context, 4 * columns))
            return false;
        for (size_t column = 0; column < columns; column++)
            squares[row * columns + column] =
                pack_leaf(work, left + (int64_t)column * LEAF_SIDE, top + (int64_t)row * LEAF_SIDE);
    }
    uint32_t level = LEAF_LEVEL;
    for (; columns * rows > 1; level++, columns = (columns + 1) / 2, rows = (rows + 1) / 2) {
        if (!hl_store_reserve(store, (columns + 1) / 2 * ((rows + 1) / 2), 0))
            return false;
        hl_square *parent = squares;
        for (size_t row = 0; row < rows; row += 2) {
            for (size_t column = 0; column < columns; column += 2) {
                hl_quad children = {0};
                for (size_t part = 0; part < 4; part++)
                    if (column + part % 2 < columns && row + part / 2 < rows)
                        children.part[part] =
                            squares[(row + part / 2) * columns + column + part % 2];
                *parent++ = hl_store_join(store, children);
            }
        }
    }
    if (!hl_store_reserve(store, 1, 0))
        return false;
    *tree = (hl_tree){hl_store_join(store, hl_quad_of(EMPTY, EMPTY, EMPTY, *squares)), level + 1};
    return true;
}

/* The leaves are cut where they will lie, so that the shift moves only whole ones. */
static bool pack(packing *work, hl_tree *tree) {
    hl_context *const context = work->store->context;
    const hl_frame *const frame = work->frame;
    hl_tree packed = EMPTY_TREE;
    mpz_t x;
    mpz_t y;
    mpz_inits(x, y, NULL);
    mpz_sub_ui(y, frame->y, ROOT_CENTRE_Y);
    const uint32_t left = (uint32_t)mpz_fdiv_ui(frame->x, LEAF_SIDE);
    const uint32_t top = (uint32_t)mpz_fdiv_ui(y, LEAF_SIDE);
    mpz_sub_ui(x, frame->x, left);
    mpz_sub_ui(y, y, top);
    const size_t columns = (size_t)(((uint64_t)left + frame->width - 1) / LEAF_SIDE + 1);
    const size_t rows = (size_t)(((uint64_t)top + frame->height - 1) / LEAF_SIDE + 1);
    hl_square *const squares = hl_allocate(context, columns * rows, sizeof *squares);
    const bool ok =
        squares &&
        pack_squares(work, -(int64_t)left, -(int64_t)top, squares, columns, rows, &packed) &&
        hl_tree_shift(work->store, &packed, x, y) && hl_tree_shrink(work->store, &packed);
    if (ok)
        *tree = packed;
    hl_free(context, squares);
    mpz_clears(x, y, NULL);
    return ok;
}

bool hl_tree_of_array(hl_engine *engine, const hl_frame *frame, const uint8_t *states,
                      hl_tree *tree, uint32_t *state_bits) {
    packing work = {&engine->store, frame, states, engine->program.state_planes, 0};
    const bool ok = !frame->width || !frame->height || WITH_RECOVERY(work.store, pack(&work, tree));
    for (*state_bits = 0; work.bits; work.bits >>= 8)
        *state_bits |= work.bits & 255;
    return ok;
}

typedef struct unpacking {
    const hl_engine *engine;
    const hl_frame *frame;
    uint8_t *states;
} unpacking;

static bool unpack_leaf(void *data, hl_square leaf, uint32_t level, int64_t x, int64_t y) {
    (void)level;
    const unpacking *const work = data;
    const uint32_t *const words = hl_leaf_words(&work->engine->store, leaf);
    const overlap part = overlap_of(work->frame, x, y);
    uint8_t padded[LEAF_SIDE];
    for (uint32_t row = part.first_row; row < part.end_row; row++) {
        uint8_t *const states = work->states + (part.start + row * (int64_t)work->frame->width);
        unpack_row(words + row, work->engine->program.state_planes,
                   part.columns < LEAF_SIDE ? padded : states);
        if (part.columns < LEAF_SIDE)
            memcpy(states, padded + part.first_column, part.columns);
    }
    return hl_add_work(work->engine->store.context, 4);
}

/* In bands of one leaf, so that the rows being written stay in the cache. */
bool hl_array_of_tree(const hl_engine *engine, hl_tree tree, const hl_frame *frame,
                      uint8_t *states) {
    mpz_t top;
    mpz_init_set(top, frame->y);
    bool ok = true;
    for (uint32_t row = 0; ok && frame->width && row < frame->height;) {
        const uint32_t within = (uint32_t)mpz_fdiv_ui(top, LEAF_SIDE) + LEAF_SIDE - ROOT_CENTRE_Y;
        const hl_frame band = {.width = frame->width,
                               .height =
                                   MINIMUM(LEAF_SIDE - within % LEAF_SIDE, frame->height - row)};
        unpacking work = {
            engine, &band,
            memset(states + (size_t)row * band.width, 0, (size_t)band.width * band.height)};
        ok = hl_visit_viewport(&engine->store, tree,
                               &(hl_viewport){frame->x, top, 0, band.width, band.height},
                               unpack_leaf, &work);
        row += band.height;
        mpz_add_ui(top, top, band.height);
    }
    mpz_clear(top);
    return ok;
}
