/* The conditions of the substitution theorem, numbered as in doc/growth.md, and what follows. */
#include "proof/check/certificate.h"

/* 2. Each tile has one image, and the seed's has it in the corner. An empty tile's is empty.
 * Leaves each tile's image as its memo. */
static bool check_tiles(hl_certificate *proof, const hl_tiling *tiling, uint32_t *zoom) {
    const uint32_t level = tiling->seed->level;
    const uint64_t listed = ++proof->space.stamp;
    for (size_t index = 0; index < tiling->tiles.count; index++) {
        const square_pair tile = tiling->tiles.items[index];
        if (!hl_require(proof,
                        tile.first && tile.first->level == level && tile.first->stamp != listed,
                        tile.line, "the tile is empty, repeated, or not of the seed's level") ||
            !tile.first)
            return false;
        *zoom =
            *zoom || !tile.second ? *zoom : (uint32_t)MAXIMUM(tile.second->level - (int)level, 1);
        if (!hl_require(proof, !tile.second || tile.second->level == level + *zoom, tile.line,
                        "the images must all be of one level, above the seed's"))
            return false;
        tile.first->stamp = listed;
        tile.first->memo = tile.second;
    }
    return hl_require(
        proof,
        *zoom && tiling->seed->stamp == listed &&
            tiling->seed->memo == hl_plain_in_corner(&proof->space, tiling->seed, level + *zoom),
        tiling->line, "the seed's image is not the seed in the corner of an empty square");
}

static square *image_of(hl_certificate *proof, square *tile, uint64_t line) {
    if (!tile || !hl_require(proof, tile->stamp == proof->space.stamp, line,
                             "a part or the result of the block is no tile"))
        return NULL;
    return tile->memo;
}

/* 3. Results are right, and the result of the image is the image of the result. Lists the blocks as
 * the walk's first list, and their images as its current one. */
static bool check_blocks(hl_certificate *proof, const hl_tiling *tiling, hl_descent *walk) {
    world *const space = &proof->space;
    hl_context *const context = space->context;
    const uint64_t listed = space->stamp;
    bool ok = hl_require(proof, tiling->blocks.count >= FIRST_BLOCKS - 1, tiling->line,
                         "blocks are missing") &&
              ARRAY_PUSH(context, &walk->current, NULL);
    for (size_t index = 0; ok && index < tiling->blocks.count; index++) {
        const square_pair stated = tiling->blocks.items[index];
        square *const block = stated.first;
        const uint64_t line = stated.line;
        if (!hl_require(proof,
                        block && block->level == tiling->seed->level + 1 && block->stamp != listed,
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
static bool check_closure(hl_certificate *proof, const hl_tiling *tiling, hl_descent *walk,
                          uint32_t zoom, hl_cycle *cycle) {
    world *const space = &proof->space;
    bool ok = ARRAY_RESERVE(space->context, cycle, zoom);
    for (uint32_t above = zoom; ok && above-- > 0;) {
        square_list below = {0};
        hl_list_first_blocks(
            space, hl_plain_in_corner(space, tiling->seed, tiling->seed->level + above), &below);
        for (size_t index = FIRST_BLOCKS; above == 0 && index < walk->first.count; index++)
            (void)ARRAY_PUSH(space->context, &below, walk->first.items[index]);
        cycle->items[cycle->count] = (hl_layer){0};
        ok = hl_descent_split(walk, EVERY_PART, below, &cycle->items[cycle->count++]);
    }
    return ok && hl_require(proof, walk->current.count == walk->first.count, tiling->line,
                            "the recursion for an image meets a block that is not listed");
}

static bool derive_class(hl_certificate *proof, hl_descent *walk, const hl_cycle *cycle,
                         hl_powers powers, hl_claim *derived) {
    hl_claim claim;
    hl_claim_init(&claim);
    const bool ok = hl_derive_along_powers(walk, cycle, powers, 1, &claim);
    if (ok && hl_claim_keep_faster(derived, &claim))
        proof->powers = powers;
    hl_claim_clear(&claim);
    return ok;
}

static bool derive_bounds(hl_context *context, const hl_cycle *outline, hl_claim *derived) {
    hl_digits digits;
    const bool ok = hl_digits_of_cycle(context, outline, &digits) &&
                    hl_derive_bounds(context, &digits, derived) &&
                    hl_derive_rising(context, &digits, derived);
    hl_digits_free(context, &digits);
    return ok;
}

/* A population falls by any factor in a generation, but rises by at most nine. So where the outline
 * is regular, every residue grows as the powers of two do. */
static bool derive(hl_certificate *proof, hl_descent *walk, const hl_cycle *cycle,
                   const hl_cycle *outline, hl_wishes wishes, hl_claim *derived) {
    hl_context *const context = proof->space.context;
    bool is_regular = false;
    bool ok =
        derive_class(proof, walk, cycle, wishes.wants_best ? AT_POWERS : proof->powers, derived);
    const uint32_t order = derived->is_unbounded ? (uint32_t)derived->exponent : 0;
    if (ok && (!derived->is_unbounded || derived->class == HASHLIFE_GROWTH_LINEAR ||
               derived->class == HASHLIFE_GROWTH_QUADRATIC))
        ok = hl_test_regularity(context, outline, order, &is_regular);
    if (ok && !is_regular && wishes.wants_best)
        ok = derive_class(proof, walk, cycle, ONE_BEFORE_POWERS, derived) &&
             derive_class(proof, walk, cycle, SPAN_BEFORE_POWERS, derived);
    for (hl_powers powers = AT_POWERS;
         !is_regular && proof->leads > 1 && powers <= SPAN_BEFORE_POWERS; powers++)
        ok = ok && hl_derive_along_powers(walk, cycle, powers, proof->leads, derived);
    proof->has_used_leads |= derived->along.multiple > 1;
    if (ok && wishes.wants_bounds && (!is_regular || order == 0))
        ok = derive_bounds(context, outline, derived);
    if (!is_regular)
        return ok;
    derived->is_regular = true;
    derived->tends_to_infinity = order > 0;
    derived->class = order ? derived->class : HASHLIFE_GROWTH_BOUNDED;
    derived->exponent = derived->upper_exponent = order;
    derived->lower_exponent = order ? order : derived->lower_exponent;
    proof->lacks_only_law = ok && proof->method == METHOD_SUBSTITUTION;
    return ok && (!wishes.wants_law || hl_derive_law(walk, cycle, order, &derived->law));
}

bool hl_check_tiling(hl_certificate *proof, const hl_tiling *tiling, hl_wishes wishes,
                     hl_claim *derived) {
    hl_context *const context = proof->space.context;
    if (!hl_require(proof, hl_plain_level(tiling->seed) >= TRACED_LEVEL, tiling->line,
                    "the seed must be of level 6 or more"))
        return false;
    uint32_t zoom = 0;
    hl_descent walk;
    hl_cycle *const cycle = &proof->cycle;
    hl_cycle_free(context, cycle);
    hl_cycle outline = {0};
    bool has_cone = false;
    bool ok = hl_descent_open(&walk, &proof->space, tiling->seed) &&
              check_tiles(proof, tiling, &zoom) && check_blocks(proof, tiling, &walk) &&
              check_closure(proof, tiling, &walk, zoom, cycle) &&
              hl_outline_cycle(context, cycle, &outline) &&
              derive(proof, &walk, cycle, &outline, wishes, derived) &&
              (!wishes.cone ||
               (hl_derive_cone(&walk, cycle, wishes.cone, &has_cone) &&
                hl_require(proof, has_cone, tiling->line, "no octagon is found around the part")));
    derived->along.base = 2;
    mpz_ui_pow_ui(derived->along.step, 2, walk.level - 2);
    derived->anatomy =
        (hl_anatomy){.zoom = zoom, .tiles = tiling->tiles.count, .blocks = tiling->blocks.count};
    if (derived->is_unbounded)
        derived->lower_exponent = MAXIMUM(derived->lower_exponent, 0);
    if (ok && proof->method == METHOD_SUBSTITUTION && wishes.wants_bounds &&
        derived->is_unbounded && !derived->tends_to_infinity)
        ok = hl_digits_of_cycle(context, cycle, &proof->digits);
    hl_cycle_free(context, &outline);
    hl_descent_close(&walk);
    return ok;
}
