/* The conditions of a flat certificate, numbered as in doc/growth.md, and what follows. */
#include "proof/check/certificate.h"

static square *place(world *space, square *tile, int64_t x, int64_t y) {
    mpz_t right;
    mpz_t down;
    mpz_inits(right, down, NULL);
    hl_number_set(right, x);
    hl_number_set(down, y);
    square *const placed = hl_plain_place(space, tile, right, down);
    mpz_clears(right, down, NULL);
    return placed;
}

/* 1. Label 1 has the starting pattern as its tile, and itself in the corner as its image. */
static bool check_seed(hl_certificate *proof) {
    const hl_flat *const flat = &proof->flat;
    const hl_labels *const labels = &flat->labels;
    world *const space = &proof->space;
    bool ok = hl_require(proof, labels->ends.count && labels->results.count >= FIRST_BLOCKS - 1,
                         proof->method_line, "labels or blocks are missing");
    for (uint32_t corner = 0; ok && corner < 4; corner++)
        for (uint32_t other = 0; ok && other < 4; other++)
            ok = hl_require(proof, hl_list_at(&labels->blocks, corner)[other] == (other == corner),
                            flat->block_lines.items[1 + corner],
                            "the first four blocks must hold label 1 alone");
    if (!ok)
        return false;
    const hl_spot *const image = hl_image_begin(labels, 1);
    const uint64_t line = flat->label_lines.items[1];
    return hl_require(proof,
                      hl_image_end(labels, 1) == image + 1 && image->number == 1 && !image->x &&
                          !image->y,
                      line, "the image of label 1 must be that label alone, in the corner") &&
           hl_require(proof,
                      proof->start && hl_plain_equal(space, proof->squares.items[proof->start],
                                                     place(space, flat->tiles.items[1],
                                                           -flat->origin[0], -flat->origin[1])),
                      line, "the tile of label 1 is not the starting pattern");
}

static bool check_labels(hl_certificate *proof) {
    const hl_flat *const flat = &proof->flat;
    const hl_labels *const labels = &flat->labels;
    bool ok = hl_require(proof, flat->side % (hl_rule_strobes(&proof->space.rule) ? 4 : 2) == 0,
                         proof->method_line, "the side is odd, or under this rule its half is");
    for (uint32_t label = 1; ok && label <= labels->ends.count; label++) {
        square *const tile = flat->tiles.items[label];
        const uint64_t line = flat->label_lines.items[label];
        ok = hl_require(proof,
                        hl_plain_level(tile) <= 30 &&
                            hl_plain_crop(&proof->space, tile, flat->side) == tile,
                        line, "the tile is too large");
        for (const hl_spot *place = hl_image_begin(labels, label);
             ok && place < hl_image_end(labels, label); place++)
            ok = hl_require(proof, place->number <= labels->ends.count, line,
                            "the image has a label that is not listed");
    }
    return ok;
}

/* 2. The tile of a block's result is the centre of its tiles, half a side of generations on. */
static bool check_results(hl_certificate *proof) {
    const hl_flat *const flat = &proof->flat;
    const hl_labels *const labels = &flat->labels;
    world *const space = &proof->space;
    const int64_t half = flat->side / 2;
    square_list placed = {0};
    mpz_t span;
    mpz_init_set_ui(span, flat->side / 2);
    bool ok = true;
    for (size_t index = 0; ok && index < 4 * flat->tiles.count; index++)
        ok = ARRAY_PUSH(space->context, &placed,
                        place(space, flat->tiles.items[index / 4], index & 1 ? half : -half,
                              index & 2 ? half : -half));
    for (uint32_t block = 0; ok && placed.items && block < labels->results.count; block++) {
        square *whole = NULL;
        for (size_t corner = 0; corner < 4; corner++)
            whole = hl_plain_unite(
                space, whole,
                placed.items[4 * (size_t)hl_list_at(&labels->blocks, block)[corner] + corner]);
        square *const centre = hl_plain_crop(
            space, hl_plain_part(hl_plain_advance(space, whole, span), 3), flat->side);
        square *const stated = flat->tiles.items[labels->results.items[block]];
        ok = hl_require(proof,
                        hl_plain_in_corner(space, centre, hl_plain_level(stated)) ==
                            hl_plain_in_corner(space, stated, hl_plain_level(centre)),
                        flat->block_lines.items[block + 1], "that is not the block's result");
    }
    mpz_clear(span);
    ARRAY_FREE(space->context, &placed);
    return ok;
}

/* 3 and 4. A block's image meets only listed blocks, and ends as the image of its result. */
static bool check_image(hl_certificate *proof, hl_board *board, uint32_t number) {
    const hl_flat *const flat = &proof->flat;
    const hl_labels *const labels = &flat->labels;
    const uint64_t line = flat->block_lines.items[number];
    uint32_t block[4] = {0};
    bool is_alive = false;
    for (size_t corner = 0; number && corner < 4; corner++) {
        block[corner] = hl_list_at(&labels->blocks, number - 1)[corner];
        is_alive |= flat->tiles.items[block[corner]] != NULL;
    }
    bool ok =
        ARRAY_PUSH(board->context, &proof->digits.is_alive, is_alive) && hl_board_lay(board, block);
    for (uint32_t digit = 0; ok && digit < labels->factor; digit++)
        ok = hl_board_meet(board) &&
             hl_require(proof, labels->blocks.ends.count == labels->results.count, line,
                        "the block's image meets a block that is not listed") &&
             hl_digits_add(board->context, &proof->digits, digit, board->met.items,
                           board->met.count) &&
             hl_board_step(board);
    return ok &&
           hl_require(proof, hl_board_shows(board, number ? labels->results.items[number - 1] : 0),
                      line, "the result of the block's image is not the image of its result");
}

/* Counts the blocks that have a live cell, which is the population to within constant factors. */
static bool derive_class(hl_certificate *proof, uint32_t lead, uint32_t digit, hl_claim *derived) {
    hl_context *const context = proof->space.context;
    const hl_digits *const digits = &proof->digits;
    hl_numbers weights = {0};
    hl_claim claim;
    hl_claim_init(&claim);
    bool ok = hl_numbers_resize(context, &weights, hl_kind_count(digits));
    for (size_t kind = 0; kind < weights.count; kind++)
        mpz_set_ui(weights.items[kind], digits->is_alive.items[kind / 4]);
    ok = ok && hl_derive_class(context,
                               &(hl_ladder){digits->base, 1, &digits->matrices[lead],
                                            &digits->matrices[digit], 4, FIRST_KINDS, &weights, 0},
                               &claim);
    claim.along.base = digits->base;
    claim.along.lead = lead;
    claim.along.digit = digit;
    mpz_set_ui(claim.along.step, proof->flat.side / 2);
    hl_claim_keep_faster(derived, &claim);
    hl_claim_clear(&claim);
    hl_numbers_resize(context, &weights, 0);
    return ok;
}

/* First the steps lead * b^n, and then those whose digits are all the same. */
static bool derive_best_class(hl_certificate *proof, hl_claim *derived) {
    bool ok = true;
    for (uint32_t repeats = 0; repeats < 2; repeats++)
        for (uint32_t lead = 1; ok && lead < proof->digits.base && !hl_claim_has_peaks(derived);
             lead++)
            ok = derive_class(proof, lead, repeats * lead, derived);
    return ok;
}

bool hl_check_flat(hl_certificate *proof, hl_wishes wishes, hl_claim *derived) {
    hl_context *const context = proof->space.context;
    hl_labels *const labels = &proof->flat.labels;
    hl_board board;
    bool ok = hl_board_open(&board, context, labels) && check_labels(proof) && check_seed(proof) &&
              check_results(proof) && hl_digits_open(context, &proof->digits, labels->factor) &&
              ARRAY_PUSH(context, &proof->digits.starts, 1);
    for (uint32_t block = 0; ok && block <= labels->results.count; block++)
        ok = check_image(proof, &board, block);
    hl_board_close(&board);
    ok = ok && hl_derive_bounds(context, &proof->digits, derived) &&
         (wishes.wants_best
              ? derive_best_class(proof, derived)
              : derive_class(proof, proof->claim.along.lead, proof->claim.along.digit, derived)) &&
         hl_derive_rising(context, &proof->digits, derived);
    derived->anatomy =
        (hl_anatomy){.zoom = 1, .tiles = labels->ends.count, .blocks = labels->results.count};
    if (derived->is_unbounded)
        derived->lower_exponent = MAXIMUM(derived->lower_exponent, 0);
    return ok;
}
