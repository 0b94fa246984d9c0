#include "proof/coq/form.h"

static void free_listing(hl_context *context, hl_listing *listing) {
    ARRAY_FREE(context, &listing->packed);
    ARRAY_FREE(context, &listing->ends);
    hl_lists_free(context, &listing->names);
}

void hl_form_clear(hl_form *form) {
    for (size_t index = 0; index < form->tiles.count; index++)
        free_listing(form->context, &form->tiles.items[index]);
    for (size_t index = 0; index < form->cycle.count; index++)
        free_listing(form->context, &form->cycle.items[index]);
    free_listing(form->context, &form->labels);
    ARRAY_FREE(form->context, &form->tiles);
    ARRAY_FREE(form->context, &form->cycle);
    ARRAY_FREE(form->context, &form->blocks);
    mpz_clears(form->corner[0], form->corner[1], NULL);
}

bool hl_list_dots(hl_context *context, const square *whole, int64_t x, int64_t y, hl_dots *dots) {
    if (!whole || whole->level == 0)
        return !whole || (ARRAY_PUSH(context, dots, ((hl_dot){x, y})) && hl_add_work(context, 1));
    const int64_t half = INT64_C(1) << (whole->level - 1);
    for (uint32_t part = 0; part < 4; part++)
        if (!hl_list_dots(context, whole->part[part], x + part % 2 * half, y + part / 2 * half,
                          dots))
            return false;
    return true;
}

static bool add_image(hl_context *context, hl_listing *listing, const uint32_t *labels) {
    const size_t count = (size_t)listing->factor * listing->factor;
    bool ok = hl_add_work(context, count / 64 + 1);
    for (size_t index = 0; ok && index < count; index++) {
        if (index && labels[index] == EMPTY_LABEL && labels[index - 1] == EMPTY_LABEL) {
            int32_t *const last = &listing->packed.items[listing->packed.count - 1];
            *last = MINIMUM(*last, -1) - 1;
        } else {
            ok = ARRAY_PUSH(context, &listing->packed, (int32_t)labels[index]);
        }
    }
    return ok && ARRAY_PUSH(context, &listing->ends, (uint32_t)listing->packed.count);
}

/* For an image that is not empty. */
static uint32_t name_image(hl_context *context, hl_listing *listing, const uint32_t *labels) {
    uint32_t number = 0;
    if (hl_lists_add(context, &listing->names, labels, (size_t)listing->factor * listing->factor,
                     &number) &&
        number == listing->ends.count)
        add_image(context, listing, labels);
    return SEED_LABEL + number;
}

/* As src/proof/coq/Stages.v has it, given a bit for each cell. */
static uint32_t label_of_cells(uint32_t bits) {
    return bits ? 16 + bits : EMPTY_LABEL;
}

static bool add_listings(hl_context *context, hl_listings *listings, uint32_t factor,
                         size_t count) {
    for (; count > 0; count--)
        if (!ARRAY_PUSH(context, listings, (hl_listing){.factor = factor}))
            return false;
    return true;
}

static uint64_t population_of(world *space, square *tile) {
    enum { MOST_BITS = 40 };
    mpz_t count;
    mpz_init(count);
    hl_plain_population(space, tile, count);
    const uint64_t population = hl_number_fits(count, MOST_BITS) ? (uint64_t)hl_number_get(count)
                                                                 : UINT64_C(1) << MOST_BITS;
    mpz_clear(count);
    return population;
}

/* ---- From a substitution ---- */

/* The listings are those of the levels above `lowest`, whose squares are cells or are stamped. */
static uint32_t name_square(world *space, square *whole, hl_listing *listings, uint32_t lowest) {
    if (!whole || whole->stamp == space->stamp)
        return whole ? whole->index : EMPTY_LABEL;
    if (whole->level == lowest && lowest > 1)
        return UNKNOWN_LABEL;
    uint32_t parts[4];
    uint32_t bits = 0;
    for (uint32_t part = 0; part < 4; part++) {
        bits |= (uint32_t)(whole->part[part] != NULL) << part;
        parts[part] =
            whole->level > 1 ? name_square(space, whole->part[part], listings, lowest) : 0;
    }
    whole->stamp = space->stamp;
    return whole->index = whole->level > 1 ? name_image(space->context,
                                                        &listings[whole->level - lowest - 1], parts)
                                           : label_of_cells(bits);
}

/* The seed's comes first. */
static const square_pair *tile_at(const hl_tiling *tiling, size_t seed, size_t index) {
    return &tiling->tiles.items[index == 0 ? seed : index == seed ? 0 : index];
}

static void find_corner(const square *seed, uint32_t start_level, hl_form *form) {
    while (seed->level > start_level) {
        uint32_t part = 0;
        while (!seed->part[part])
            part++;
        seed = seed->part[part];
        for (uint32_t axis = 0; axis < 2; axis++)
            if (part >> axis & 1)
                mpz_setbit(form->corner[axis], seed->level);
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        mpz_setbit(form->corner[axis], start_level - 1);
        mpz_neg(form->corner[axis], form->corner[axis]);
    }
}

static bool list_tiling_blocks(world *space, const hl_tiling *tiling, hl_form *form) {
    bool ok = true;
    for (size_t index = 0; ok && index < tiling->blocks.count; index++) {
        const square_pair stated = tiling->blocks.items[index];
        hl_form_block block = {.result = stated.second ? stated.second->index : EMPTY_LABEL};
        for (uint32_t part = 0; part < 4; part++) {
            const square *const tile = stated.first->part[part];
            block.labels[part] = tile ? tile->index : EMPTY_LABEL;
            block.live_quarters |= (uint32_t)(hl_plain_part(tile, 3 - part) != NULL) << part;
        }
        ok = ARRAY_PUSH(form->context, &form->blocks, block);
    }
    for (size_t index = 0; ok && index < tiling->blocks.count; index++)
        form->blocks.items[1 + index].population =
            population_of(space, tiling->blocks.items[index].first->part[0]);
    return ok;
}

static bool form_of_tiling(hl_certificate *proof, hl_form *form) {
    world *const space = &proof->space;
    const hl_tiling *const tiling = proof->tilings.items;
    const uint32_t level = tiling->seed->level;
    size_t seed = 0;
    while (tiling->tiles.items[seed].first != tiling->seed)
        seed++;
    find_corner(tiling->seed, proof->squares.items[proof->start]->level, form);
    bool ok = add_listings(form->context, &form->tiles, 2, level - 1) &&
              add_listings(form->context, &form->cycle, 2, proof->cycle.count);
    space->stamp++;
    for (size_t index = 0; ok && index < tiling->tiles.count; index++) {
        const uint32_t tile =
            name_square(space, tile_at(tiling, seed, index)->first, form->tiles.items, 1);
        ok = add_image(form->context, &form->labels, &tile);
    }
    space->stamp++;
    for (uint32_t index = 0; index < tiling->tiles.count; index++) {
        tile_at(tiling, seed, index)->first->stamp = space->stamp;
        tile_at(tiling, seed, index)->first->index = SEED_LABEL + index;
    }
    for (size_t index = 0; ok && index < tiling->tiles.count; index++) {
        uint32_t parts[4];
        for (uint32_t part = 0; part < 4; part++)
            parts[part] =
                name_square(space, hl_plain_part(tile_at(tiling, seed, index)->second, part),
                            form->cycle.items, level);
        ok = add_image(form->context, &form->cycle.items[form->cycle.count - 1], parts);
    }
    return ok && list_tiling_blocks(space, tiling, form);
}

/* ---- From a flat certificate ---- */

/* Of the square of this side that has these cells, which lie in it modulo the side. */
static uint32_t name_dots(hl_form *form, hl_dot *dots, size_t count, size_t layers, int64_t side) {
    uint32_t bits = 0;
    for (size_t index = 0; layers == 0 && index < count; index++)
        bits |= 1U << (dots[index].y % 2 * 2 + dots[index].x % 2);
    if (layers == 0 || count == 0)
        return label_of_cells(bits);
    hl_listing *const listing = &form->tiles.items[layers - 1];
    const int64_t factor = listing->factor;
    const int64_t small = side / factor;
    uint32_t *const labels = hl_allocate(form->context, (size_t)(factor * factor), sizeof *labels);
    for (int64_t place = 0; labels && place < factor * factor; place++) {
        size_t own = 0;
        for (size_t index = 0; index < count; index++) {
            const hl_dot dot = dots[index];
            if (dot.y % side / small * factor + dot.x % side / small == place) {
                dots[index] = dots[own];
                dots[own++] = dot;
            }
        }
        labels[place] = name_dots(form, dots, own, layers - 1, small);
        dots += own;
        count -= own;
    }
    const uint32_t label = labels ? name_image(form->context, listing, labels) : 0;
    hl_free(form->context, labels);
    return label;
}

static uint32_t flat_label(uint32_t label) {
    return label ? label - 1 + SEED_LABEL : EMPTY_LABEL;
}

static bool add_flat_label(const hl_flat *flat, uint32_t label, hl_form *form) {
    const hl_labels *const labels = &flat->labels;
    const size_t places = (size_t)labels->factor * labels->factor;
    hl_dots dots = {0};
    uint32_t *const image = hl_allocate(form->context, places, sizeof *image);
    if (image && hl_list_dots(form->context, flat->tiles.items[label], 0, 0, &dots)) {
        const uint32_t tile =
            name_dots(form, dots.items, dots.count, form->tiles.count, flat->side);
        for (size_t place = 0; place < places; place++)
            image[place] = EMPTY_LABEL;
        for (const hl_spot *spot = hl_image_begin(labels, label);
             spot < hl_image_end(labels, label); spot++)
            image[spot->y * labels->factor + spot->x] = flat_label(spot->number);
        add_image(form->context, &form->labels, &tile);
        add_image(form->context, form->cycle.items, image);
    }
    hl_free(form->context, image);
    ARRAY_FREE(form->context, &dots);
    return !hl_failed(form->context);
}

/* Each tile has one quarter of the block's centre, in its opposite corner. */
static uint32_t find_live_quarters(hl_context *context, const hl_flat *flat,
                                   const uint32_t block[4]) {
    hl_dots dots = {0};
    uint32_t live = 0;
    for (uint32_t part = 0; part < 4; part++) {
        dots.count = 0;
        hl_list_dots(context, flat->tiles.items[block[part]], 0, 0, &dots);
        for (size_t index = 0; index < dots.count; index++)
            live |= (uint32_t)(2 * dots.items[index].x / flat->side +
                                   2 * (2 * dots.items[index].y / flat->side) ==
                               3 - part)
                    << part;
    }
    ARRAY_FREE(context, &dots);
    return live;
}

/* A tile is a tower of layers, one for each prime of half its side. The small ones go lowest, where
 * they are met most often. */
static bool form_of_flat(hl_certificate *proof, hl_form *form) {
    const hl_flat *const flat = &proof->flat;
    const hl_labels *const labels = &flat->labels;
    bool ok = add_listings(form->context, &form->cycle, labels->factor, 1);
    for (uint32_t rest = flat->side / 2, prime = 2; ok && rest > 1; prime++)
        for (; ok && rest % prime == 0; rest /= prime)
            ok = add_listings(form->context, &form->tiles, prime, 1);
    for (uint32_t label = 1; ok && label <= labels->ends.count; label++)
        ok = add_flat_label(flat, label, form);
    for (uint32_t number = 0; ok && number < labels->results.count; number++) {
        const uint32_t *const own = hl_list_at(&labels->blocks, number);
        const hl_form_block block = {
            {flat_label(own[0]), flat_label(own[1]), flat_label(own[2]), flat_label(own[3])},
            flat_label(labels->results.items[number]),
            population_of(&proof->space, flat->tiles.items[own[0]]),
            find_live_quarters(form->context, flat, own)};
        ok = ARRAY_PUSH(form->context, &form->blocks, block);
    }
    for (size_t axis = 0; axis < 2; axis++)
        hl_number_set(form->corner[axis], -flat->origin[axis]);
    return ok;
}

bool hl_form_of_cells(hl_context *context, hl_dots *dots, size_t span_log, hl_form *form) {
    *form = (hl_form){.context = context};
    mpz_inits(form->corner[0], form->corner[1], NULL);
    hl_dot corner = dots->count ? dots->items[0] : (hl_dot){0};
    uint64_t extent = 0;
    for (size_t index = 0; index < dots->count; index++)
        corner = (hl_dot){MINIMUM(corner.x, dots->items[index].x),
                          MINIMUM(corner.y, dots->items[index].y)};
    for (size_t index = 0; index < dots->count; index++) {
        hl_dot *const dot = &dots->items[index];
        *dot = (hl_dot){dot->x - corner.x, dot->y - corner.y};
        extent |= (uint64_t)(dot->x | dot->y);
    }
    hl_number_set(form->corner[0], corner.x);
    hl_number_set(form->corner[1], corner.y);
    const size_t layers = 63 - (size_t)__builtin_clzll(extent | 1);
    if (!add_listings(context, &form->tiles, 2, MAXIMUM(span_log, layers + 1)))
        return false;
    uint32_t image[4] = {name_dots(form, dots->items, dots->count, layers, INT64_C(2) << layers),
                         EMPTY_LABEL, EMPTY_LABEL, EMPTY_LABEL};
    for (size_t layer = layers; layer < form->tiles.count; layer++, *image = SEED_LABEL)
        add_image(context, &form->tiles.items[layer], image);
    return !hl_failed(context);
}

bool hl_form_of(hl_certificate *proof, hl_form *form) {
    *form = (hl_form){.context = proof->space.context, .labels.factor = 1};
    mpz_inits(form->corner[0], form->corner[1], NULL);
    return ARRAY_PUSH(form->context, &form->blocks, (hl_form_block){0}) &&
           (proof->method == METHOD_FLAT ? form_of_flat : form_of_tiling)(proof, form) &&
           !hl_failed(form->context);
}
