#include "engine3d/measure.h"

#include "base/lists.h"
#include "engine3d/collect.h"

/* The distinct cubes of one level. */
typedef struct tier {
    hl_lists cubes;
    ARRAY(mp_limb_t) counts; /* how often each occurs, in `width` limbs */
    size_t width;
    ARRAY(uint8_t) sides; /* a bit for each side of the bounds that one of them may touch */
} tier;

enum { SIDES = 6 };

void hl_measures_init(hl_measures *measures) {
    mpz_init(measures->population);
    for (size_t axis = 0; axis < 3; axis++)
        mpz_inits(measures->low[axis], measures->size[axis], NULL);
}

void hl_measures_clear(hl_measures *measures) {
    mpz_clear(measures->population);
    for (size_t axis = 0; axis < 3; axis++)
        mpz_clears(measures->low[axis], measures->size[axis], NULL);
}

static void free_tier(hl_context *context, tier *own) {
    hl_lists_free(context, &own->cubes);
    ARRAY_FREE(context, &own->counts);
    ARRAY_FREE(context, &own->sides);
}

static bool add_cube(hl_context *context, tier *own, hl_cube cube, const mp_limb_t *count,
                     size_t width, uint32_t sides) {
    uint32_t number = 0;
    if (!hl_lists_add(context, &own->cubes, &cube, 1, &number))
        return false;
    if (number == own->sides.count) {
        if (!ARRAY_RESERVE(context, &own->counts, own->width) ||
            !ARRAY_PUSH(context, &own->sides, 0))
            return false;
        mpn_zero(own->counts.items + own->counts.count, (mp_size_t)own->width);
        own->counts.count += own->width;
    }
    mp_limb_t *const sum = own->counts.items + number * own->width;
    mpn_add(sum, sum, (mp_size_t)own->width, count, (mp_size_t)width);
    own->sides.items[number] |= (uint8_t)sides;
    return hl_add_work(context, 1 + width / 16);
}

/* Sides 0 to 2 are the low ones of each axis, and 3 to 5 the high. */
static uint32_t sides_of_part(uint32_t part) {
    return (part ^ 7) | part << 3;
}

/* `gaps` count the empty cells between each side of the root and the bounds. */
static bool descend(const hl_space *space, const tier *above, uint32_t level, tier *below,
                    mpz_t gaps[SIDES]) {
    uint32_t reached = 0;
    bool is_near_carry = false;
    for (size_t index = 0; index < above->sides.count; index++) {
        for (uint32_t part = 0; part < 8; part++)
            if (hl_cube_part(space, above->cubes.words.items[index], part))
                reached |= above->sides.items[index] & sides_of_part(part);
        is_near_carry |= above->counts.items[(index + 1) * above->width - 1] != 0;
    }
    for (uint32_t side = 0; side < SIDES; side++)
        if (!(reached >> side & 1))
            mpz_setbit(gaps[side], level - 1);
    /* An empty top limb holds whatever a level can add. */
    below->width = above->width + is_near_carry;
    for (size_t index = 0; index < 8 * above->sides.count; index++) {
        const uint32_t part = index % 8;
        const hl_cube child = hl_cube_part(space, above->cubes.words.items[index / 8], part);
        if (child && !add_cube(space->context, below, child,
                               above->counts.items + index / 8 * above->width, above->width,
                               above->sides.items[index / 8] & (sides_of_part(part) | ~reached)))
            return false;
    }
    return true;
}

/* Returns its population. For each axis, sets a bit for each slab with a live cell. */
static uint32_t survey_brick(const hl_brick *brick, uint32_t slabs[3]) {
    uint32_t population = 0;
    for (uint32_t z = 0; z < BRICK_SIDE; z++) {
        for (uint32_t y = 0; y < BRICK_SIDE; y++) {
            const uint32_t row = brick->rows[z][y];
            if (row) {
                population += (uint32_t)__builtin_popcount(row);
                slabs[0] |= row;
                slabs[1] |= 1U << y;
                slabs[2] |= 1U << z;
            }
        }
    }
    return population;
}

static void add_up(const hl_solid *solid, const tier *bricks, mpz_t gaps[SIDES],
                   hl_measures *measures) {
    uint32_t outermost[SIDES] = {0};
    for (size_t index = 0; index < bricks->sides.count; index++) {
        uint32_t slabs[3] = {0};
        mpz_t count;
        mpz_addmul_ui(
            measures->population,
            mpz_roinit_n(count, bricks->counts.items + index * bricks->width,
                         (mp_size_t)bricks->width),
            survey_brick(hl_brick_at(solid->space, bricks->cubes.words.items[index]), slabs));
        for (uint32_t side = 0; side < SIDES; side++)
            outermost[side] |= bricks->sides.items[index] >> side & 1 ? slabs[side % 3] : 0;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        mpz_add_ui(gaps[axis], gaps[axis], (uint32_t)__builtin_ctz(outermost[axis]));
        mpz_add_ui(gaps[3 + axis], gaps[3 + axis],
                   (uint32_t)__builtin_clz(outermost[3 + axis] << BRICK_SIDE));
        mpz_add(measures->low[axis], solid->corner[axis], gaps[axis]);
        mpz_setbit(measures->size[axis], solid->level);
        mpz_sub(measures->size[axis], measures->size[axis], gaps[axis]);
        mpz_sub(measures->size[axis], measures->size[axis], gaps[3 + axis]);
    }
}

static bool measure(const hl_solid *solid, hl_measures *measures) {
    hl_context *const context = solid->space->context;
    const mp_limb_t one = 1;
    tier current = {.width = 2};
    mpz_t gaps[SIDES];
    for (size_t side = 0; side < SIDES; side++)
        mpz_init(gaps[side]);
    bool ok = add_cube(context, &current, solid->root, &one, 1, (1U << SIDES) - 1);
    for (uint32_t level = solid->level; ok && level > BRICK_LEVEL; level--) {
        tier below = {0};
        ok = descend(solid->space, &current, level, &below, gaps);
        free_tier(context, &current);
        current = below;
    }
    if (ok)
        add_up(solid, &current, gaps, measures);
    free_tier(context, &current);
    for (size_t side = 0; side < SIDES; side++)
        mpz_clear(gaps[side]);
    return ok;
}

bool hl_measure_solid(const hl_solid *solid, hl_measures *measures) {
    hl_measures_clear(measures);
    hl_measures_init(measures);
    return !solid->root || WITH_SPACE_RECOVERY(solid->space, measure(solid, measures));
}
