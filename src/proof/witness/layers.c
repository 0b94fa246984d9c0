/* From a substitution on Hashlife's squares to layers of labels. Its tiles are the labels of layer
 * 0. Those of layer k are squares k levels higher, whose images are their own four parts. */
#include "proof/witness/rewriting.h"

/* A tile with its image, or a block with its result. */
typedef struct pair {
    square *first, *second;
    uint32_t number; /* of the first */
    uint64_t line;
} pair;

typedef ARRAY(pair) pairs;

typedef struct layer {
    square_list labels, blocks;
} layer;

typedef struct builder {
    hl_migration *work;
    world *space;
    hl_lines *old;
    square *seed;
    pairs tiles, blocks;
    uint32_t zoom;
    layer *layers;
} builder;

static void read_pairs(builder *own, const char *form, uint32_t level, pairs *list) {
    hl_lines *const old = own->old;
    for (; hl_line_is(old, form); hl_next_line(old)) {
        const pair fresh = {hl_square_word(old, 1), hl_square_word(old, 3),
                            hl_small_word(old, 1, 0, INT32_MAX), old->line};
        if (hl_expect(old, hl_plain_level(fresh.first) == level,
                      "the square is empty, or not of the seed's size"))
            (void)ARRAY_PUSH(old->context, list, fresh);
    }
}

/* Puts the seed first, and gives each tile its image as its memo. */
static bool order_tiles(builder *own) {
    const uint32_t level = own->seed->level;
    own->space->stamp++;
    for (size_t index = 0; index < own->tiles.count; index++) {
        const pair tile = own->tiles.items[index];
        const uint32_t above = hl_plain_level(tile.second);
        own->zoom = own->zoom || above <= level ? own->zoom : above - level;
        hl_require(own->old,
                   tile.first->stamp != own->space->stamp &&
                       (!above || (own->zoom && above == level + own->zoom)),
                   tile.line, "the tile is repeated, or its image is of the wrong level");
        tile.first->stamp = own->space->stamp;
        tile.first->memo = tile.second;
        if (tile.first == own->seed)
            SWAP(pair, own->tiles.items[0], own->tiles.items[index]);
    }
    for (size_t index = 0; index < own->blocks.count; index++) {
        const pair block = own->blocks.items[index];
        for (uint32_t part = 0; part < 5; part++) {
            const square *const tile = part < 4 ? block.first->part[part] : block.second;
            hl_require(own->old, !tile || tile->stamp == own->space->stamp, block.line,
                       "a part or the result of the block is no tile");
        }
    }
    return hl_require(own->old, own->zoom && own->seed->stamp == own->space->stamp,
                      own->work->tiling_line, "the seed has no image");
}

/* Numbers it from 1, unless it has the current stamp. */
static void add_square(world *space, square_list *list, square *whole) {
    if (whole && whole->stamp != space->stamp && ARRAY_PUSH(space->context, list, whole)) {
        whole->stamp = space->stamp;
        whole->index = (uint32_t)list->count;
    }
}

static square *image_of(const square *tile) {
    return tile ? tile->memo : NULL;
}

/* From the top down. Layer `zoom` is layer 0 again, as its images. */
static bool list_blocks(builder *own) {
    world *const space = own->space;
    for (size_t index = 0; index < own->blocks.count; index++) {
        square *const *const parts = own->blocks.items[index].first->part;
        (void)ARRAY_PUSH(space->context, &own->layers[own->zoom].blocks,
                         hl_plain_join(space, image_of(parts[0]), image_of(parts[1]),
                                       image_of(parts[2]), image_of(parts[3])));
    }
    for (uint32_t above = own->zoom; above > 1 && !hl_failed(space->context); above--) {
        const square_list *const higher = &own->layers[above].blocks;
        square_list *const blocks = &own->layers[above - 1].blocks;
        space->stamp++;
        for (uint32_t corner = 0; corner < 4; corner++) {
            square *parts[4] = {NULL};
            parts[corner] = hl_plain_in_corner(space, own->seed, own->seed->level + above - 1);
            add_square(space, blocks, hl_plain_join(space, parts[0], parts[1], parts[2], parts[3]));
        }
        for (size_t index = 0; index < higher->count && hl_add_work(space->context, 1); index++) {
            square *parts[13];
            hl_plain_unfold(space, higher->items[index], parts);
            for (size_t part = 0; part < 13; part++)
                add_square(space, blocks, parts[part]);
        }
    }
    return !hl_failed(space->context);
}

/* Leaves each label's number as its index. */
static bool list_labels(builder *own) {
    world *const space = own->space;
    space->stamp++;
    for (size_t index = 0; index < own->tiles.count; index++) {
        add_square(space, &own->layers[0].labels, own->tiles.items[index].first);
        (void)ARRAY_PUSH(space->context, &own->layers[own->zoom].labels,
                         own->tiles.items[index].second);
    }
    for (uint32_t above = own->zoom; above > 1 && !hl_failed(space->context); above--) {
        const square_list *const higher = &own->layers[above].labels;
        layer *const lower = &own->layers[above - 1];
        add_square(space, &lower->labels,
                   hl_plain_in_corner(space, own->seed, own->seed->level + above - 1));
        for (size_t index = 0; index < 4 * higher->count; index++)
            add_square(space, &lower->labels, hl_plain_part(higher->items[index / 4], index % 4));
        for (size_t index = 0; index < lower->blocks.count; index++) {
            for (size_t part = 0; part < 4; part++)
                add_square(space, &lower->labels, lower->blocks.items[index]->part[part]);
            add_square(space, &lower->labels, hl_plain_result(space, lower->blocks.items[index]));
        }
    }
    return !hl_failed(space->context);
}

/* What is no label gets a number that none has. */
static uint32_t label_of(const builder *own, const square *whole) {
    return !whole ? 0 : whole->stamp == own->space->stamp ? whole->index : INT32_MAX;
}

static void spell_image(const builder *own, const square *image) {
    for (uint32_t part = 0; part < 4; part++)
        if (hl_plain_part(image, part))
            hl_spell_line(own->space->context, &own->work->text, "put %u %u %u",
                          label_of(own, image->part[part]), part % 2, part / 2);
}

static void spell_block(const builder *own, const square *block, const square *result) {
    hl_spell_line(own->space->context, &own->work->text, "block %u %u %u %u result %u",
                  label_of(own, block->part[0]), label_of(own, block->part[1]),
                  label_of(own, block->part[2]), label_of(own, block->part[3]),
                  label_of(own, result));
}

static void spell_tiling(const builder *own) {
    hl_context *const context = own->space->context;
    hl_migration *const work = own->work;
    mpz_t span;
    mpz_init(span);
    mpz_setbit(span, own->seed->level - 1U);
    hl_blame(work, work->tiling_line);
    hl_spell_line(context, &work->text, "tiling base 2 step %Zd\nlayer", span);
    mpz_clear(span);
    for (size_t index = 0; index < own->tiles.count; index++) {
        hl_blame(work, own->tiles.items[index].line);
        hl_spell_line(context, &work->text, "label %u", own->tiles.items[index].number);
        spell_image(own, own->tiles.items[index].second);
    }
    for (size_t index = 0; index < own->blocks.count; index++) {
        hl_blame(work, own->blocks.items[index].line);
        spell_block(own, own->blocks.items[index].first, own->blocks.items[index].second);
    }
    hl_blame(work, work->tiling_line);
    for (const layer *next = own->layers + 1; next < own->layers + own->zoom; next++) {
        hl_spell_line(context, &work->text, "layer");
        for (size_t index = 0; index < next->labels.count; index++) {
            hl_spell_line(context, &work->text, "label");
            spell_image(own, next->labels.items[index]);
        }
        for (size_t index = 0; index < next->blocks.count; index++)
            spell_block(own, next->blocks.items[index], next->blocks.items[index]->result);
    }
    hl_spell_line(context, &work->text, "witnesses");
}

bool hl_spell_layers(hl_migration *work) {
    hl_context *const context = work->space->context;
    builder own = {work, work->space, &work->old, hl_square_word(&work->old, 1), .zoom = 0};
    work->tiling_line = work->old.line;
    if (!hl_expect(own.old, hl_plain_level(own.seed) >= TRACED_LEVEL,
                   "the seed must be of level 6 or more") ||
        !own.seed)
        return false;
    hl_next_line(own.old);
    read_pairs(&own, "tile SQUARE image SQUARE", own.seed->level, &own.tiles);
    read_pairs(&own, "block SQUARE result SQUARE", own.seed->level + 1U, &own.blocks);
    own.layers = order_tiles(&own) ? hl_allocate(context, own.zoom + 1, sizeof *own.layers) : NULL;
    if (own.layers && list_blocks(&own) && list_labels(&own))
        spell_tiling(&own);
    for (size_t index = 0; own.layers && index <= own.zoom; index++) {
        ARRAY_FREE(context, &own.layers[index].labels);
        ARRAY_FREE(context, &own.layers[index].blocks);
    }
    hl_free(context, own.layers);
    ARRAY_FREE(context, &own.tiles);
    ARRAY_FREE(context, &own.blocks);
    return !hl_failed(context);
}
