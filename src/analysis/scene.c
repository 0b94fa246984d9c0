#include "analysis/scene.h"

#include "engine/geometry/locate.h"

#include <float.h>

enum {
    PANEL_LOG = 5,
    PANEL_PIXELS = HASHLIFE_PANEL_SIDE * HASHLIFE_PANEL_SIDE,
    /* A leaf keeps the shades of its blocks of this level. Finer ones are counted as needed. */
    KEPT_LEVEL = 3,
    KEPT_SIDE = 1 << (LEAF_LEVEL - KEPT_LEVEL),
    SEEN_LOG = 12
};

_Static_assert(HASHLIFE_PANEL_SIDE == 1 << PANEL_LOG, "a panel is a square of the tree");

typedef struct kept_blocks {
    hl_shade at[KEPT_SIDE][KEPT_SIDE];
} kept_blocks;

/* Squares are named by their entries in the tree's outline. */
struct hashlife_scene {
    hl_context *context;
    hl_tree tree;
    uint32_t planes, first_leaf;
    hl_shade *shades;
    kept_blocks *blocks; /* these two go by leaf */
    uint32_t *words;
    hl_node nodes[];
};

hl_context *hl_scene_context(const hashlife_scene *scene) {
    return scene->context;
}

static hl_shade blend_blocks(const kept_blocks *blocks, size_t x, size_t y) {
    return hl_blend((hl_shade[]){blocks->at[2 * y][2 * x], blocks->at[2 * y][2 * x + 1],
                                 blocks->at[2 * y + 1][2 * x], blocks->at[2 * y + 1][2 * x + 1]});
}

static hl_shade copy_leaf(hashlife_scene *scene, size_t leaf, const uint32_t *words) {
    const size_t count = (size_t)scene->planes * LEAF_SIDE;
    kept_blocks *const blocks = &scene->blocks[leaf];
    memcpy(scene->words + leaf * count, words, count * sizeof *words);
    for (uint32_t y = 0; y < KEPT_SIDE; y++)
        for (uint32_t x = 0; x < KEPT_SIDE; x++)
            blocks->at[y][x] = hl_shade_cells(words, scene->planes, x << KEPT_LEVEL,
                                              y << KEPT_LEVEL, 1 << KEPT_LEVEL);
    return hl_blend((hl_shade[]){blend_blocks(blocks, 0, 0), blend_blocks(blocks, 1, 0),
                                 blend_blocks(blocks, 0, 1), blend_blocks(blocks, 1, 1)});
}

static hashlife_scene *copy_outline(hl_engine *engine, const hl_outline *outline) {
    hl_context *const context = engine->store.context;
    const uint32_t planes = engine->program.state_planes;
    const size_t count = outline->entries.count;
    const uint32_t first_leaf = hl_outline_begin(outline, LEAF_LEVEL);
    const size_t leaves = count - first_leaf;
    hashlife_scene *const scene =
        hl_allocate(context, 1,
                    sizeof *scene + first_leaf * sizeof(hl_node) + count * sizeof(hl_shade) +
                        leaves * (sizeof(kept_blocks) + sizeof(uint32_t) * planes * LEAF_SIDE));
    if (!scene)
        return NULL;
    *scene = (hashlife_scene){.context = context,
                              .tree = {count > 1, outline->level},
                              .planes = planes,
                              .first_leaf = first_leaf};
    scene->shades = (hl_shade *)(scene->nodes + first_leaf);
    scene->blocks = (kept_blocks *)(scene->shades + count);
    scene->words = (uint32_t *)(scene->blocks + leaves);
    hl_shade *const shades = scene->shades;
    for (uint32_t entry = (uint32_t)count - 1; entry > 0 && hl_add_work(context, 1); entry--) {
        if (entry >= first_leaf) {
            shades[entry] = copy_leaf(scene, entry - first_leaf,
                                      hl_outline_leaf(&engine->store, outline, entry));
            continue;
        }
        const hl_quad parts = scene->nodes[entry].children = outline->entries.items[entry].parts;
        shades[entry] = hl_blend((hl_shade[]){shades[parts.part[0]], shades[parts.part[1]],
                                              shades[parts.part[2]], shades[parts.part[3]]});
    }
    if (!hl_failed(context))
        return scene;
    hl_free(context, scene);
    return NULL;
}

hashlife_scene *hl_scene_new(hl_engine *engine, hl_tree tree) {
    hl_outline outline;
    hashlife_scene *const scene =
        hl_outline_tree(&engine->store, tree, &outline) ? copy_outline(engine, &outline) : NULL;
    hl_outline_free(engine->store.context, &outline);
    return scene;
}

typedef struct drawing {
    const hashlife_scene *scene;
    uint32_t scale;
    mpz_t corner[2]; /* of the viewport, in panels from the tree's centre */
    int32_t offset[2];
    hashlife_panel_callback callback;
    void *data;
    uint32_t panels;
    uint8_t shades[PANEL_PIXELS], states[PANEL_PIXELS];
    /* Panels that have been drawn. It may forget. */
    struct {
        hl_square square;
        uint32_t index;
    } seen[1 << SEEN_LOG];
} drawing;

/* A float's exponent and next three bits are nearly eight times its logarithm. */
static void put_pixel(drawing *work, size_t pixel, hl_shade shade) {
    enum { DROPPED_BITS = 20, OF_ONE = 127 << 3 };
    int32_t bits = 0;
    memcpy(&bits, &shade.density, sizeof bits);
    work->shades[pixel] = (uint8_t)MAXIMUM((bits >> DROPPED_BITS) - OF_ONE + UINT8_MAX, bits != 0);
    work->states[pixel] = shade.state;
}

/* One row of pixels, below the kept level. */
static void draw_fine_row(drawing *work, const uint32_t *words, uint32_t y, size_t start) {
    const uint64_t bits_in_nibble = UINT64_C(0x4332322132212110);
    const uint32_t planes = work->scene->planes;
    const uint32_t scale = work->scale;
    const uint32_t side = 1U << scale;
    const float share = 1 / (float)(side * side);
    uint32_t rows[1 << (KEPT_LEVEL - 1)] = {0};
    for (uint32_t row = 0; row < side; row++)
        rows[row] = hl_leaf_live(words, planes, y * side + row);
    for (uint32_t columns = rows[0] | rows[1] | rows[2] | rows[3]; columns;) {
        const uint32_t first = (uint32_t)__builtin_ctz(columns) & ~(side - 1);
        uint32_t count = 0;
        for (uint32_t row = 0; row < side; row++)
            count +=
                (uint32_t)(bits_in_nibble >> 4 * (rows[row] >> first & hl_leaf_columns(0, side))) &
                15;
        put_pixel(work, start + (first >> scale),
                  planes == 1 ? (hl_shade){(float)count * share, 1}
                              : hl_shade_cells(words, planes, first, y * side, side));
        columns &= ~hl_leaf_columns(first, side);
    }
}

static void draw_leaf(drawing *work, size_t leaf, size_t corner) {
    const hashlife_scene *const scene = work->scene;
    const kept_blocks *const blocks = &scene->blocks[leaf];
    const uint32_t pixels = (uint32_t)LEAF_SIDE >> work->scale;
    for (uint32_t y = 0; y < pixels; y++, corner += HASHLIFE_PANEL_SIDE) {
        if (work->scale < KEPT_LEVEL)
            draw_fine_row(work, scene->words + leaf * scene->planes * LEAF_SIDE, y, corner);
        for (uint32_t x = 0; work->scale >= KEPT_LEVEL && x < pixels; x++)
            put_pixel(work, corner + x,
                      work->scale > KEPT_LEVEL ? blend_blocks(blocks, x, y) : blocks->at[y][x]);
    }
}

/* Recurses at most PANEL_LOG levels. */
static void draw_square(drawing *work, hl_square square, uint32_t level, size_t corner) {
    const hashlife_scene *const scene = work->scene;
    if (level <= work->scale) {
        hl_shade shade = scene->shades[square];
        for (; level < work->scale && shade.density > FLT_MIN; level++)
            shade.density /= 4;
        put_pixel(work, corner, shade);
    } else if (level == LEAF_LEVEL) {
        draw_leaf(work, square - scene->first_leaf, corner);
    } else {
        for (size_t part = 0; part < 4; part++) {
            const hl_square child = scene->nodes[square].children.part[part];
            const size_t step = (part % 2 + part / 2 * HASHLIFE_PANEL_SIDE)
                                << (level - 1 - work->scale);
            if (child != EMPTY && level - 1 == work->scale)
                put_pixel(work, corner + step, scene->shades[child]);
            else if (child != EMPTY)
                draw_square(work, child, level - 1, corner + step);
        }
    }
}

/* A quarter of a small tree lies in that corner of its panel which is at the tree's centre. */
static size_t place_in_panel(const drawing *work, uint32_t level, int64_t x, int64_t y) {
    const size_t gap = HASHLIFE_PANEL_SIDE - (1U << (level - MINIMUM(level, work->scale)));
    return (mpz_cmp_si(work->corner[0], (int32_t)-x) < 0 ? gap : 0) +
           (mpz_cmp_si(work->corner[1], (int32_t)-y) < 0 ? gap * HASHLIFE_PANEL_SIDE : 0);
}

static bool draw_panel(void *data, hl_square square, uint32_t level, int64_t x, int64_t y) {
    drawing *const work = data;
    const size_t slot = square * UINT32_C(0x9e3779b1) >> (32 - SEEN_LOG);
    hashlife_panel panel = {(int32_t)x * HASHLIFE_PANEL_SIDE - work->offset[0],
                            (int32_t)y * HASHLIFE_PANEL_SIDE - work->offset[1],
                            work->seen[slot].index, NULL, NULL};
    if (work->seen[slot].square != square || level < work->scale + PANEL_LOG) {
        work->seen[slot].square = square;
        panel.index = work->seen[slot].index = work->panels++;
        panel.shades = memset(work->shades, 0, sizeof work->shades);
        panel.states = memset(work->states, 0, sizeof work->states);
        draw_square(work, square, level, place_in_panel(work, level, x, y));
    }
    return work->callback(&panel, work->data);
}

bool hl_scene_draw(const hashlife_scene *scene, const mpz_t x, const mpz_t y, uint32_t scale,
                   uint32_t width, uint32_t height, hashlife_panel_callback callback, void *data) {
    drawing work = {.scene = scene, .scale = scale, .callback = callback, .data = data};
    mpz_t cell[2];
    uint32_t sides[] = {width, height};
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_ptr corner = work.corner[axis];
        mpz_inits(corner, cell[axis], NULL);
        mpz_sub_ui(corner, axis ? y : x, axis ? ROOT_CENTRE_Y : 0);
        mpz_fdiv_q_2exp(corner, corner, scale);
        work.offset[axis] = (int32_t)mpz_fdiv_q_ui(corner, corner, HASHLIFE_PANEL_SIDE);
        sides[axis] = (sides[axis] + (uint32_t)work.offset[axis] - 1) / HASHLIFE_PANEL_SIDE + 1;
        mpz_mul_2exp(cell[axis], corner, scale + PANEL_LOG);
        mpz_add_ui(cell[axis], cell[axis], axis ? ROOT_CENTRE_Y : 0);
    }
    const hl_viewport view = {cell[0], cell[1], scale + PANEL_LOG, sides[0], sides[1]};
    const bool ok = hl_visit_viewport(scene->nodes, scene->tree, &view, draw_panel, &work);
    mpz_clears(work.corner[0], work.corner[1], cell[0], cell[1], NULL);
    return ok;
}
