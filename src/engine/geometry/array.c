#include "engine/geometry/array.h"

#include "engine/geometry/locate.h"
#include "engine/store/collect.h"

/* Eight states, as the bytes of a word, become eight bits by one multiplication. */
static const uint64_t low_bits = UINT64_C(0x0101010101010101);

static uint64_t in_byte_order(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline uint32_t pack_word(const uint8_t *states, uint32_t plane, uint64_t *seen) {
    uint32_t word = 0;
#pragma GCC unroll 4
    for (size_t first = 0; first < LEAF_SIDE; first += 8) {
        uint64_t group = 0;
        memcpy(&group, states + first, sizeof group);
        *seen |= group;
        group = (in_byte_order(group) >> plane & low_bits) * UINT64_C(0x0102040810204080);
        word |= (uint32_t)(group >> 56) << first;
    }
    return word;
}

#define SPREAD(bits)                                                         \
    ((((bits)*UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201)) + \
      UINT64_C(0x7f7f7f7f7f7f7f7f)) >>                                       \
         7 &                                                                 \
     UINT64_C(0x0101010101010101))
#define SPREAD_4(bits) SPREAD(bits), SPREAD((bits) + 1), SPREAD((bits) + 2), SPREAD((bits) + 3)
#define SPREAD_16(bits) \
    SPREAD_4(bits), SPREAD_4((bits) + 4), SPREAD_4((bits) + 8), SPREAD_4((bits) + 12)
#define SPREAD_64(bits) \
    SPREAD_16(bits), SPREAD_16((bits) + 16), SPREAD_16((bits) + 32), SPREAD_16((bits) + 48)

/* Each bit of the index, as a byte. */
static const uint64_t spread[256] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

static inline void unpack_words(const uint32_t *words, uint32_t planes, uint8_t *states) {
#pragma GCC unroll 4
    for (size_t first = 0; first < LEAF_SIDE; first += 8) {
        uint64_t group = 0;
        for (size_t plane = 0; plane < planes; plane++)
            group |= in_byte_order(spread[words[plane * LEAF_SIDE] >> first & 255]) << plane;
        memcpy(states + first, &group, sizeof group);
    }
}

/* A *strip* is up to this many leaves side by side. It is converted row by row, as the array lies
 * in memory: the rows of one leaf often compete for one line of the cache. */
enum { STRIP_LEAVES = 32, STRIP_CELLS = STRIP_LEAVES * LEAF_SIDE };

/* The part of a strip, at (x, y) in the array, that lies within it. */
typedef struct overlap {
    uint32_t first_column, columns, leaves, first_row, end_row;
    int64_t start;  /* the index in the array of the first column, in the strip's row 0 */
    bool is_ragged; /* it has part of a leaf, so its rows go through a buffer */
} overlap;

static overlap overlap_of(const hl_frame *frame, int64_t x, int64_t y) {
    const uint32_t first = (uint32_t)MAXIMUM(-x, 0);
    const uint32_t end = (uint32_t)MINIMUM(frame->width - x, (int64_t)STRIP_CELLS);
    return (overlap){first,
                     end - first,
                     (end + LEAF_SIDE - 1) / LEAF_SIDE,
                     (uint32_t)MAXIMUM(-y, 0),
                     (uint32_t)MINIMUM(frame->height - y, (int64_t)LEAF_SIDE),
                     y * frame->width + x + first,
                     first || end % LEAF_SIDE};
}

typedef struct packing {
    hl_store *store;
    const hl_frame *frame;
    const uint8_t *states;
    uint32_t planes;
    uint64_t bits;
} packing;

static bool pack_strip(packing *work, int64_t x, int64_t y, hl_square *squares) {
    const overlap part = overlap_of(work->frame, x, y);
    const size_t leaf_words = (size_t)work->store->planes * LEAF_SIDE;
    uint32_t words[STRIP_LEAVES * MAXIMUM_LEAF_WORDS];
    uint8_t buffer[STRIP_CELLS] = {0};
    uint64_t seen = 0;
    memset(words, 0, part.leaves * leaf_words * sizeof *words);
    for (uint32_t row = part.first_row; row < part.end_row; row++) {
        const uint8_t *states = work->states + (part.start + row * (int64_t)work->frame->width);
        if (part.is_ragged) {
            memcpy(buffer + part.first_column, states, part.columns);
            states = buffer;
        }
        for (size_t leaf = 0; leaf < part.leaves; leaf++)
            words[leaf * leaf_words + row] = pack_word(states + leaf * LEAF_SIDE, 0, &seen);
        for (uint32_t plane = 1; plane < work->planes; plane++)
            for (size_t leaf = 0; leaf < part.leaves; leaf++)
                words[leaf * leaf_words + (size_t)plane * LEAF_SIDE + row] =
                    pack_word(states + leaf * LEAF_SIDE, plane, &seen);
    }
    work->bits |= seen;
    if (!hl_store_reserve(work->store, 0, part.leaves))
        return false;
    for (size_t leaf = 0; leaf < part.leaves; leaf += LEAF_BATCH)
        hl_store_intern_many(work->store, NULL, words + leaf * leaf_words,
                             MINIMUM(part.leaves - leaf, (size_t)LEAF_BATCH), squares + leaf);
    return hl_add_work(work->store->context, (uint64_t)4 * part.leaves);
}

/* Squares of one level, row by row. The corner counts from the centre of a tree. */
typedef struct layer {
    hl_square *squares;
    size_t sizes[2];
    uint32_t level;
    mpz_t corner[2];
} layer;

/* From column x and row y, each less one if it is odd. */
static hl_quad quad_within(const layer *below, size_t x, size_t y, const size_t odd[2]) {
    hl_quad children = {0};
    for (size_t part = 0; part < 4; part++) {
        const size_t column = x + part % 2 - odd[0];
        const size_t row = y + part / 2 - odd[1];
        if (column < below->sizes[0] && row < below->sizes[1])
            children.part[part] = below->squares[row * below->sizes[0] + column];
    }
    return children;
}

/* Replaces the squares by their parents, which lie where a tree has them. */
static bool rise(hl_store *store, layer *work) {
    size_t odd[2];
    size_t sizes[2];
    for (size_t axis = 0; axis < 2; axis++) {
        odd[axis] = (size_t)mpz_tstbit(work->corner[axis], work->level);
        sizes[axis] = (work->sizes[axis] + odd[axis] + 1) / 2;
        mpz_clrbit(work->corner[axis], work->level);
    }
    if (!hl_store_reserve(store, sizes[0] * sizes[1], 0))
        return false;
    for (size_t y = 0; y < sizes[1]; y++)
        for (size_t x = 0; x < sizes[0]; x++)
            work->squares[y * sizes[0] + x] =
                hl_store_join(store, quad_within(work, 2 * x, 2 * y, odd));
    memcpy(work->sizes, sizes, sizeof sizes);
    work->level++;
    return true;
}

/* The last shift is by whole squares of the top level, and so makes next to nothing. */
static bool stack_up(hl_store *store, layer *work, hl_tree *tree) {
    while (work->sizes[0] > 2 || work->sizes[1] > 2)
        if (!rise(store, work))
            return false;
    if (!hl_store_reserve(store, 1, 0))
        return false;
    hl_tree top = {hl_store_join(store, quad_within(work, 0, 0, (size_t[]){0, 0})),
                   work->level + 1};
    for (size_t axis = 0; axis < 2; axis++) {
        mpz_fdiv_q_2exp(work->corner[axis], work->corner[axis], work->level);
        mpz_add_ui(work->corner[axis], work->corner[axis], 1);
        mpz_mul_2exp(work->corner[axis], work->corner[axis], work->level);
    }
    if (!hl_tree_shift(store, &top, work->corner[0], work->corner[1]) ||
        !hl_tree_shrink(store, &top))
        return false;
    *tree = top;
    return true;
}

static bool pack(packing *work, hl_tree *tree) {
    hl_context *const context = work->store->context;
    const hl_frame *const frame = work->frame;
    layer leaves = {.level = LEAF_LEVEL};
    int64_t before[2];
    for (size_t axis = 0; axis < 2; axis++) {
        mpz_ptr corner = leaves.corner[axis];
        mpz_init(corner);
        mpz_sub_ui(corner, axis ? frame->y : frame->x, axis ? ROOT_CENTRE_Y : 0);
        before[axis] = (int64_t)mpz_fdiv_ui(corner, LEAF_SIDE);
        mpz_sub_ui(corner, corner, (uint32_t)before[axis]);
        leaves.sizes[axis] =
            (size_t)((before[axis] + (axis ? frame->height : frame->width) - 1) / LEAF_SIDE + 1);
    }
    leaves.squares = hl_allocate(context, leaves.sizes[0] * leaves.sizes[1], sizeof(hl_square));
    bool ok = leaves.squares != NULL;
    for (size_t row = 0; ok && row < leaves.sizes[1]; row++)
        for (size_t column = 0; ok && column < leaves.sizes[0]; column += STRIP_LEAVES)
            ok = pack_strip(work, (int64_t)column * LEAF_SIDE - before[0],
                            (int64_t)row * LEAF_SIDE - before[1],
                            leaves.squares + row * leaves.sizes[0] + column);
    ok = ok && stack_up(work->store, &leaves, tree);
    hl_free(context, leaves.squares);
    mpz_clears(leaves.corner[0], leaves.corner[1], NULL);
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

static bool note_leaf(void *leaves, hl_square leaf, uint32_t level, int64_t x, int64_t y) {
    (void)level, (void)y;
    ((hl_square *)leaves)[x / LEAF_SIDE] = leaf;
    return true;
}

static void unpack_strip(const hl_engine *engine, const hl_square *leaves, overlap part,
                         size_t width, uint8_t *array) {
    const uint32_t planes = engine->program.state_planes;
    const uint32_t *words[STRIP_LEAVES];
    uint8_t buffer[STRIP_CELLS];
    for (size_t leaf = 0; leaf < part.leaves; leaf++)
        words[leaf] = hl_leaf_words(&engine->store, leaves[leaf]);
    for (uint32_t row = part.first_row; row < part.end_row; row++) {
        uint8_t *const target = array + (part.start + row * (int64_t)width);
        uint8_t *const states = part.is_ragged ? buffer : target;
        for (size_t leaf = 0; planes == 1 && leaf < part.leaves; leaf++)
            unpack_words(words[leaf] + row, 1, states + leaf * LEAF_SIDE);
        for (size_t leaf = 0; planes > 1 && leaf < part.leaves; leaf++)
            unpack_words(words[leaf] + row, planes, states + leaf * LEAF_SIDE);
        if (part.is_ragged)
            memcpy(target, buffer + part.first_column, part.columns);
    }
}

bool hl_array_of_tree(const hl_engine *engine, hl_tree tree, const hl_frame *frame,
                      uint8_t *states) {
    const int64_t left = (int64_t)mpz_fdiv_ui(frame->x, LEAF_SIDE);
    const int64_t top =
        (int64_t)(mpz_fdiv_ui(frame->y, LEAF_SIDE) + LEAF_SIDE - ROOT_CENTRE_Y) % LEAF_SIDE;
    mpz_t corner[2];
    mpz_inits(corner[0], corner[1], NULL);
    bool ok = true;
    for (int64_t y = -top; ok && frame->width && y < frame->height; y += LEAF_SIDE) {
        hl_number_set(corner[1], y);
        mpz_add(corner[1], corner[1], frame->y);
        for (int64_t x = -left; ok && x < frame->width; x += STRIP_CELLS) {
            const overlap part = overlap_of(frame, x, y);
            hl_square leaves[STRIP_LEAVES] = {EMPTY};
            hl_number_set(corner[0], x);
            mpz_add(corner[0], corner[0], frame->x);
            hl_visit_viewport(
                hl_store_nodes(&engine->store), tree,
                &(hl_viewport){corner[0], corner[1], 0, part.leaves * LEAF_SIDE, LEAF_SIDE},
                note_leaf, leaves);
            unpack_strip(engine, leaves, part, frame->width, states);
            ok = hl_add_work(engine->store.context, (uint64_t)4 * part.leaves);
        }
    }
    mpz_clears(corner[0], corner[1], NULL);
    return ok;
}
