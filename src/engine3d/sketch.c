#include "engine3d/cells.h"
#include "engine3d/collect.h"
#include "engine3d/step.h"

#include <string.h>

static bool refuse_size(hl_context *context) {
    return hl_fail(context, HASHLIFE_ERROR_INPUT,
                   "the cells lie in more than %d cubes of side %d, which is the limit",
                   MOST_LISTED_BRICKS, BRICK_SIDE);
}

bool hl_sketch_row(hl_sketch *sketch, uint32_t x, uint32_t y, uint32_t z, uint32_t cells) {
    hl_context *const context = sketch->context;
    const uint32_t place[3] = {x / BRICK_SIDE, y / BRICK_SIDE, z / BRICK_SIDE};
    if (!cells)
        return true;
    if ((!sketch->bricks.count ||
         memcmp(place, hl_list_at(&sketch->places, sketch->latest), sizeof place) != 0) &&
        !hl_lists_add(context, &sketch->places, place, 3, &sketch->latest))
        return false;
    if (sketch->latest == MOST_LISTED_BRICKS)
        return refuse_size(context);
    if (sketch->latest == sketch->bricks.count &&
        !ARRAY_PUSH(context, &sketch->bricks, (hl_brick){0}))
        return false;
    sketch->bricks.items[sketch->latest].rows[z % BRICK_SIDE][y % BRICK_SIDE] |=
        (uint16_t)(cells << x % BRICK_SIDE);
    return hl_add_work(context, 1);
}

bool hl_sketch_run(hl_sketch *sketch, uint32_t x, uint32_t y, uint32_t z, uint32_t length) {
    if (length / BRICK_SIDE > MOST_LISTED_BRICKS)
        return refuse_size(sketch->context);
    for (const uint32_t end = x + length; x < end; x += length) {
        length = MINIMUM(end - x, BRICK_SIDE - x % BRICK_SIDE);
        if (!hl_sketch_row(sketch, x, y, z, (1U << length) - 1))
            return false;
    }
    return true;
}

void hl_sketch_free(hl_sketch *sketch) {
    hl_lists_free(sketch->context, &sketch->places);
    ARRAY_FREE(sketch->context, &sketch->bricks);
}

/* Replaces the cubes at some places by their parents, at those of `above`. */
static bool join_level(hl_space *space, const hl_lists *places, hl_words *cubes, hl_lists *above) {
    hl_context *const context = space->context;
    ARRAY(hl_octet) octets = {0};
    bool ok = true;
    for (uint32_t index = 0; ok && index < cubes->count; index++) {
        const uint32_t *const own = hl_list_at(places, index);
        const uint32_t place[3] = {own[0] / 2, own[1] / 2, own[2] / 2};
        uint32_t number = 0;
        ok = hl_lists_add(context, above, place, 3, &number) && hl_add_work(context, 1) &&
             (number < octets.count || ARRAY_PUSH(context, &octets, (hl_octet){0}));
        if (ok)
            octets.items[number].part[own[0] % 2 + own[1] % 2 * 2 + own[2] % 2 * 4] =
                cubes->items[index];
    }
    ok = ok && hl_space_reserve(space, octets.count, 0);
    for (cubes->count = 0; ok && cubes->count < octets.count; cubes->count++)
        cubes->items[cubes->count] = hl_space_join(space, &octets.items[cubes->count]);
    ARRAY_FREE(context, &octets);
    return ok;
}

static bool build(const hl_sketch *sketch, hl_solid *solid) {
    hl_space *const space = solid->space;
    hl_context *const context = space->context;
    hl_words cubes = {0};
    hl_lists places = {0};
    uint32_t level = BRICK_LEVEL;
    bool ok = true;
    for (size_t index = 0; ok && index < sketch->bricks.count; index++)
        ok = hl_space_reserve(space, 0, 1) && hl_add_work(context, 4) &&
             ARRAY_PUSH(context, &cubes, hl_space_intern(space, &sketch->bricks.items[index]));
    for (; ok && (level == BRICK_LEVEL || cubes.count > 1); level++) {
        hl_lists above = {0};
        ok = join_level(space, level == BRICK_LEVEL ? &sketch->places : &places, &cubes, &above);
        hl_lists_free(context, &places);
        places = above;
    }
    if (ok && cubes.count) {
        solid->root = cubes.items[0];
        solid->level = level;
        for (size_t axis = 0; axis < 3; axis++)
            mpz_add_ui(solid->corner[axis], solid->corner[axis], places.words.items[axis] << level);
    }
    hl_lists_free(context, &places);
    ARRAY_FREE(context, &cubes);
    return ok;
}

bool hl_sketch_finish(const hl_sketch *sketch, hl_solid *solid) {
    return WITH_SPACE_RECOVERY(solid->space, build(sketch, solid)) && hl_solid_shrink(solid);
}
