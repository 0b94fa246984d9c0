/* The conditions of the substitution theorem, numbered as in doc/growth.md. */
#include "verify/certificate.h"

/* 1. The seed is the starting pattern, somewhere in empty space. */
static bool holds_only(const square *outer, const square *start) {
    while (outer && outer->level > start->level) {
        const square *only = NULL;
        for (uint32_t part = 0; part < 4; part++) {
            if (only && outer->part[part])
                return false;
            only = only ? only : outer->part[part];
        }
        outer = only;
    }
    return outer == start;
}

/* 2. Each tile has one image, and the seed's has it in the corner. An empty tile's is empty. */
static bool check_tiles(hl_certificate *proof, uint32_t *stride) {
    const uint32_t level = proof->seed->level;
    for (size_t index = 0; index < proof->tiles.count; index++) {
        const square_pair tile = proof->tiles.items[index];
        if (!hl_require(proof, tile.first && tile.first->level == level && !tile.first->image,
                        tile.line, "the tile is empty, repeated, or not of the seed's level"))
            return false;
        *stride = *stride || !tile.second ? *stride
                                          : (uint32_t)MAXIMUM(tile.second->level - (int)level, 1);
        if (!hl_require(proof, !tile.second || tile.second->level == level + *stride, tile.line,
                        "the images must all be of one level, above the seed's"))
            return false;
        /* A tile that stands for itself marks an empty image. */
        tile.first->image = tile.second ? tile.second : tile.first;
    }
    return hl_require(
        proof,
        *stride &&
            proof->seed->image == hl_plain_in_corner(&proof->space, proof->seed, level + *stride),
        proof->method_line, "the seed's image is not the seed in the corner of an empty square");
}

static square *image_of(hl_certificate *proof, square *tile, uint64_t line) {
    if (!tile || !hl_require(proof, tile->image != NULL, line,
                             "a part or the result of the block is no tile"))
        return NULL;
    return tile->image == tile ? NULL : tile->image;
}

/* 3. Results are right, and the result of the image is the image of the result. Lists the blocks as
 * the walk's first list, and their images as its current one. */
static bool check_blocks(hl_certificate *proof, plain_descent *walk) {
    world *const space = &proof->space;
    hl_context *const context = space->context;
    const uint64_t listed = ++space->stamp;
    bool ok = hl_require(proof, proof->blocks.count >= FIRST_BLOCKS - 1, proof->method_line,
                         "blocks are missing") &&
              ARRAY_PUSH(context, &walk->current, NULL);
    for (size_t index = 0; ok && index < proof->blocks.count; index++) {
        const square_pair stated = proof->blocks.items[index];
        square *const block = stated.first;
        const uint64_t line = stated.line;
        if (!hl_require(proof,
                        block && block->level == proof->seed->level + 1 && block->stamp != listed,
                        line, "the block is empty, repeated, or not one level above the seed") ||
            !block)
            return false;
        block->stamp = listed;
        square *images[4];
        for (uint32_t part = 0; part < 4; part++)
            images[part] = image_of(proof, block->part[part], line);
        square *const image = hl_plain_join(space, images[0], images[1], images[2], images[3]);
        ok =
            (index + 1 < FIRST_BLOCKS
                 ? hl_require(proof, block == walk->first.items[index + 1], line,
                              "the first four blocks must hold the seed alone")
                 : ARRAY_PUSH(context, &walk->first, block)) &&
            ARRAY_PUSH(context, &walk->current, image) &&
            hl_require(proof, hl_plain_result(space, block) == stated.second, line,
                       "that is not the block's result") &&
            hl_require(proof, hl_plain_result(space, image) == image_of(proof, stated.second, line),
                       line, "the result of the block's image is not the image of its result");
    }
    return ok;
}

/* 4. The recursion for the images' results meets no block but the listed ones. */
static bool check_closure(hl_certificate *proof, plain_descent *walk, uint32_t stride,
                          hl_cycle *cycle) {
    world *const space = &proof->space;
    bool ok = ARRAY_RESERVE(space->context, cycle, stride);
    for (uint32_t above = stride; ok && above-- > 0;) {
        square_list below = {0};
        hl_plain_first_blocks(
            space, hl_plain_in_corner(space, proof->seed, proof->seed->level + above), &below);
        for (size_t index = FIRST_BLOCKS; above == 0 && index < walk->first.count; index++)
            (void)ARRAY_PUSH(space->context, &below, walk->first.items[index]);
        cycle->items[cycle->count] = (hl_layer){0};
        if (hl_failed(space->context))
            ARRAY_FREE(space->context, &below);
        ok = hl_plain_split(walk, true, &below, &cycle->items[cycle->count++]);
    }
    return ok && hl_require(proof, walk->current.count == walk->first.count, proof->method_line,
                            "the recursion for an image meets a block that is not listed");
}

static bool derive(const hl_certificate *proof, const hl_descent *descent, const hl_cycle *cycle,
                   hl_claim *derived) {
    const hl_claim *const stated = &proof->claim;
    bool is_regular = false;
    if (stated->class != HASHLIFE_GROWTH_BOUNDED)
        return hl_derive_class(descent, cycle, proof->digit, derived) &&
               (!stated->law.period || derived->exponent < 1 ||
                hl_derive_law(descent, cycle, (uint32_t)derived->exponent, &is_regular,
                              &derived->law));
    const bool ok = hl_derive_law(descent, cycle, 0, &is_regular, &derived->law);
    derived->class = is_regular ? HASHLIFE_GROWTH_BOUNDED : HASHLIFE_GROWTH_UNKNOWN;
    return ok;
}

bool hl_check_substitution(hl_certificate *proof, hl_claim *derived) {
    const square *const start = proof->squares.items[proof->start];
    if (!hl_require(proof,
                    start && holds_only(proof->seed, start) && proof->seed->level >= TRACED_LEVEL,
                    proof->method_line,
                    "the seed must hold just the starting pattern, and be of level 6 or more"))
        return false;
    uint32_t stride = 0;
    plain_descent walk;
    hl_cycle cycle = {0};
    const hl_descent descent = hl_plain_descent(&walk, &proof->space, proof->seed);
    const bool ok = !hl_failed(proof->space.context) && check_tiles(proof, &stride) &&
                    check_blocks(proof, &walk) && check_closure(proof, &walk, stride, &cycle) &&
                    derive(proof, &descent, &cycle, derived);
    hl_cycle_free(proof->space.context, &cycle);
    hl_plain_descent_free(&walk);
    return ok;
}
