/* The view is from above, to the right and in front. An edge of a cube along each axis is a whole
 * number of pixels, so one sprite serves for all. Cubes are painted from the back. */
#include "engine3d/picture.h"

#include <string.h>

/* Of the edges along x, y and z, to the right and down, in units. */
static const int32_t edges[3][2] = {{4, 1}, {0, 4}, {-2, 2}};

enum { SPRITE_WIDTH = 6, SPRITE_HEIGHT = 7, LARGEST_UNIT = 16 };

typedef struct painter {
    const hl_space *space;
    hashlife_cube_picture *picture;
    int32_t unit;
    int32_t size[3], start[2]; /* of the window in cubes, and where its least corner is drawn */
    uint8_t *sprite;           /* the brightness of each pixel, or 0 */
} painter;

/* The brightness of a point on the face that starts at one edge's end, and spans two others. */
static double shade_face(const painter *work, double x, double y, size_t normal) {
    static const double brightness[3] = {0.55, 1, 0.78};
    const int32_t *const first = edges[(normal + 1) % 3];
    const int32_t *const second = edges[(normal + 2) % 3];
    x -= normal == 1 ? 0 : edges[normal][0];
    y -= normal == 1 ? 0 : edges[normal][1];
    const double area = first[0] * second[1] - first[1] * second[0];
    const double along = (x * second[1] - y * second[0]) / area;
    const double across = (first[0] * y - first[1] * x) / area;
    const double rim = MINIMUM(MINIMUM(along, 1 - along), MINIMUM(across, 1 - across));
    const bool is_edge = work->unit > 1 && rim < 0.2 / work->unit;
    return rim < 0 ? 0 : brightness[normal] * (is_edge ? 0.7 : 1);
}

static void draw_sprite(const painter *work) {
    const int32_t width = SPRITE_WIDTH * work->unit;
    for (int32_t y = 0; y < SPRITE_HEIGHT * work->unit; y++) {
        for (int32_t x = 0; x < width; x++) {
            double shade = 0;
            for (size_t normal = 0; normal < 3 && shade == 0; normal++)
                shade = shade_face(work, (x + 0.5) / work->unit + edges[2][0],
                                   (y + 0.51) / work->unit, normal);
            work->sprite[y * width + x] = (uint8_t)(255 * shade);
        }
    }
}

/* Far cubes are darker. */
static void paint_cube(const painter *work, const int32_t at[3]) {
    const hashlife_cube_picture *const picture = work->picture;
    const int32_t *const size = work->size;
    const int32_t nearness = at[0] + size[1] - at[1] + at[2];
    const int32_t light =
        150 +
        106 * MINIMUM(MAXIMUM(nearness, 0) * 256 / (size[0] + size[1] + size[2] - 2), 256) / 256;
    int32_t corner[2] = {work->start[0] + edges[2][0] * work->unit, work->start[1]};
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t way = 0; way < 2; way++)
            corner[way] += at[axis] * edges[axis][way] * work->unit;
    const int32_t width = SPRITE_WIDTH * work->unit;
    for (int32_t y = 0; y < SPRITE_HEIGHT * work->unit; y++) {
        for (int32_t x = 0; x < width; x++) {
            const uint32_t column = (uint32_t)(corner[0] + x);
            const uint32_t row = (uint32_t)(corner[1] + y);
            const uint8_t shade = work->sprite[y * width + x];
            if (shade && column < picture->width && row < picture->height)
                picture->shades[(size_t)row * picture->width + column] =
                    (uint8_t)(shade * light / 256);
        }
    }
}

/* A cube, or below BRICK_LEVEL the piece of a brick from `within` on. */
typedef struct piece {
    hl_cube cube;
    uint32_t level, within[3];
    int32_t at[3];
} piece;

static bool is_empty(const hl_space *space, const piece *own) {
    if (!own->cube || own->level >= BRICK_LEVEL)
        return !own->cube;
    const uint32_t side = 1U << own->level;
    uint32_t rows = 0;
    for (uint32_t z = own->within[2]; z < own->within[2] + side; z++)
        for (uint32_t y = own->within[1]; y < own->within[1] + side; y++)
            rows |= hl_brick_at(space, own->cube)->rows[z][y];
    return (rows >> own->within[0] & ((1U << side) - 1)) == 0;
}

static bool paint(const painter *work, const piece *own) {
    if (is_empty(work->space, own))
        return true;
    if (own->level <= work->picture->scale) {
        paint_cube(work, own->at);
        return hl_add_work(work->space->context, (uint64_t)work->unit);
    }
    for (uint32_t turn = 0; turn < 8; turn++) {
        const uint32_t part = turn ^ 2; /* the lower half first */
        piece inner = *own;
        inner.level--;
        if (own->level > BRICK_LEVEL)
            inner.cube = hl_cube_part(work->space, own->cube, part);
        for (uint32_t axis = 0; axis < 3; axis++) {
            const uint32_t half = part >> axis & 1;
            inner.within[axis] += own->level > BRICK_LEVEL ? 0 : half << inner.level;
            inner.at[axis] += (int32_t)(half << (inner.level - work->picture->scale));
        }
        if (!paint(work, &inner))
            return false;
    }
    return true;
}

/* Sets the sizes at the picture's scale, and returns the largest unit at which they fit, or 0. */
static int32_t fit(painter *work, const hl_measures *window) {
    hashlife_cube_picture *const picture = work->picture;
    mpz_t cubes;
    mpz_init(cubes);
    for (size_t axis = 0; axis < 3; axis++) {
        mpz_cdiv_q_2exp(cubes, window->size[axis], picture->scale);
        work->size[axis] = MAXIMUM((int32_t)mpz_get_ui(cubes), 1);
    }
    mpz_clear(cubes);
    const int32_t *const size = work->size;
    const int32_t width = edges[0][0] * size[0] - edges[2][0] * size[2];
    const int32_t height = edges[0][1] * size[0] + edges[1][1] * size[1] + edges[2][1] * size[2];
    const int32_t unit = MINIMUM(MINIMUM((int32_t)picture->width / (width + SPRITE_WIDTH),
                                         (int32_t)picture->height / (height + SPRITE_HEIGHT)),
                                 LARGEST_UNIT);
    if (unit) {
        picture->width = (uint32_t)MAXIMUM((width + SPRITE_WIDTH) * unit, SMALLEST_CUBE_PICTURE);
        picture->height = (uint32_t)MAXIMUM((height + SPRITE_HEIGHT) * unit, SMALLEST_CUBE_PICTURE);
    }
    work->start[0] = (SPRITE_WIDTH / 2 - edges[2][0] * size[2]) * unit;
    work->start[1] = SPRITE_HEIGHT * unit / 2;
    return unit;
}

bool hl_draw_solid(const hl_solid *solid, const hl_measures *window,
                   hashlife_cube_picture *picture) {
    enum { MOST_CUBES_LOG = 14 };
    hl_context *const context = solid->space->context;
    painter work = {.space = solid->space, .picture = picture};
    size_t bits = MOST_CUBES_LOG;
    for (size_t axis = 0; axis < 3; axis++)
        bits = MAXIMUM(bits, mpz_sizeinbase(window->size[axis], 2));
    picture->scale = (uint32_t)bits - MOST_CUBES_LOG;
    while ((work.unit = fit(&work, window)) == 0)
        picture->scale++;
    if (!picture->shades)
        return true;
    work.sprite = hl_allocate(context, (size_t)work.unit * (size_t)work.unit,
                              (size_t)SPRITE_WIDTH * SPRITE_HEIGHT);
    if (!work.sprite)
        return false;
    draw_sprite(&work);
    memset(picture->shades, 0, (size_t)picture->width * picture->height);
    piece whole = {.cube = solid->root, .level = solid->level};
    mpz_t offset;
    mpz_init(offset);
    for (size_t axis = 0; solid->root && axis < 3; axis++) {
        mpz_sub(offset, solid->corner[axis], window->low[axis]);
        mpz_fdiv_q_2exp(offset, offset, picture->scale);
        whole.at[axis] = (int32_t)mpz_get_si(offset);
    }
    mpz_clear(offset);
    const bool ok = paint(&work, &whole);
    hl_free(context, work.sprite);
    return ok;
}
