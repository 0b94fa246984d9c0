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

/* ---- Tiles ---- */

/* Of one of Hashlife's squares. Those that are stamped have their labels. */
static uint32_t name_square(world *space, square *whole, hl_listing *listings) {
    if (!whole || whole->stamp == space->stamp)
        return whole ? whole->index : EMPTY_LABEL;
    uint32_t parts[4];
    uint32_t bits = 0;
    for (uint32_t part = 0; part < 4; part++) {
        bits |= (uint32_t)(whole->part[part] != NULL) << part;
        parts[part] = whole->level > 1 ? name_square(space, whole->part[part], listings) : 0;
    }
    whole->stamp = space->stamp;
    return whole->index = whole->level > 1
                              ? name_image(space->context, &listings[whole->level - 2], parts)
                              : label_of_cells(bits);
}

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

/* A tile is a tower of layers, one for each prime of its span. The small ones go lowest, where they
 * are met most often. */
static bool add_tiles(world *space, const hl_tiling *tiling, hl_form *form) {
    const uint32_t span = tiling->is_dyadic ? 0 : (uint32_t)mpz_get_ui(tiling->span);
    hl_dots dots = {0};
    bool ok = span || add_listings(form->context, &form->tiles, 2, tiling->level - 1);
    for (uint32_t rest = span, prime = 2; ok && rest > 1; prime++)
        for (; ok && rest % prime == 0; rest /= prime)
            ok = add_listings(form->context, &form->tiles, prime, 1);
    space->stamp++;
    for (size_t label = 1; ok && label < tiling->tiles.count; label++, dots.count = 0) {
        square *const tile = tiling->tiles.items[label];
        ok = (!span || hl_list_dots(form->context, tile, 0, 0, &dots)) &&
             add_image(form->context, &form->labels,
                       &(uint32_t){span ? name_dots(form, dots.items, dots.count, form->tiles.count,
                                                    INT64_C(2) * span)
                                        : name_square(space, tile, form->tiles.items)});
    }
    ARRAY_FREE(form->context, &dots);
    return ok;
}

/* ---- Layers ---- */

static uint32_t label_in_form(uint32_t label) {
    return label ? label - 1 + SEED_LABEL : EMPTY_LABEL;
}

static bool add_layer(const hl_labels *labels, hl_form *form) {
    const size_t places = (size_t)labels->factor * labels->factor;
    uint32_t *const image = hl_allocate(form->context, places, sizeof *image);
    bool ok = image && add_listings(form->context, &form->cycle, labels->factor, 1);
    for (uint32_t label = 1; ok && label <= labels->ends.count; label++) {
        for (size_t place = 0; place < places; place++)
            image[place] = EMPTY_LABEL;
        for (const hl_spot *spot = hl_image_begin(labels, label);
             spot < hl_image_end(labels, label); spot++)
            image[spot->y * labels->factor + spot->x] = label_in_form(spot->number);
        ok = add_image(form->context, &form->cycle.items[form->cycle.count - 1], image);
    }
    hl_free(form->context, image);
    return ok;
}

/* Each tile has one quarter of a block's centre, in the corner opposite to its own. */
static bool has_live_quarter(hl_context *context, const hl_tiling *tiling, const square *tile,
                             uint32_t part) {
    if (tiling->is_dyadic)
        return hl_plain_part(tile, 3 - part) != NULL;
    const int64_t span = hl_number_get(tiling->span);
    hl_dots dots = {0};
    bool is_live = false;
    hl_list_dots(context, tile, 0, 0, &dots);
    for (size_t index = 0; index < dots.count; index++)
        is_live |= dots.items[index].x / span + 2 * (dots.items[index].y / span) == 3 - part;
    ARRAY_FREE(context, &dots);
    return is_live;
}

static bool add_block(world *space, const hl_tiling *tiling, uint32_t number, hl_form *form) {
    const hl_labels *const labels = tiling->layers.items;
    const uint32_t *const own = hl_list_at(&labels->blocks, number);
    hl_form_block block = {.result = label_in_form(labels->results.items[number]),
                           .population = population_of(space, tiling->tiles.items[own[0]])};
    for (uint32_t part = 0; part < 4; part++) {
        block.labels[part] = label_in_form(own[part]);
        block.live_quarters |=
            (uint32_t)has_live_quarter(form->context, tiling, tiling->tiles.items[own[part]], part)
            << part;
    }
    return ARRAY_PUSH(form->context, &form->blocks, block);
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
    size_t layers = 0;
    while (extent >>= 1)
        layers++;
    if (!add_listings(context, &form->tiles, 2, MAXIMUM(span_log, layers + 1)))
        return false;
    uint32_t image[4] = {name_dots(form, dots->items, dots->count, layers, INT64_C(2) << layers),
                         EMPTY_LABEL, EMPTY_LABEL, EMPTY_LABEL};
    for (size_t layer = layers; layer < form->tiles.count; layer++, *image = SEED_LABEL)
        add_image(context, &form->tiles.items[layer], image);
    return !hl_failed(context);
}

bool hl_form_of(world *space, const hl_tiling *tiling, hl_form *form) {
    *form = (hl_form){.context = space->context, .labels.factor = 1};
    mpz_init_set(form->corner[0], tiling->place[0]);
    mpz_init_set(form->corner[1], tiling->place[1]);
    bool ok = ARRAY_PUSH(form->context, &form->blocks, (hl_form_block){0}) &&
              add_tiles(space, tiling, form);
    for (size_t layer = 1; ok && layer <= tiling->layers.count; layer++)
        ok = add_layer(&tiling->layers.items[layer % tiling->layers.count], form);
    for (uint32_t number = 0; ok && number < tiling->layers.items->results.count; number++)
        ok = add_block(space, tiling, number, form);
    return ok && !hl_failed(form->context);
}
