/* Reading the lines of each method. */
#include "proof/check/lines.h"

static square_pair read_pair(hl_lines *file) {
    return (square_pair){hl_square_word(file, 1), hl_square_word(file, 3), file->source->line};
}

/* From the current line, which has the seed. */
static bool read_tiling(hl_lines *file) {
    hl_certificate *const proof = file->proof;
    if (!hl_expect_line(file, "seed SQUARE") ||
        !ARRAY_PUSH(file->context, &proof->tilings,
                    ((hl_tiling){.seed = hl_square_word(file, 1), .line = file->source->line})))
        return false;
    hl_tiling *const tiling = &proof->tilings.items[proof->tilings.count - 1];
    bool ok = hl_next_line(file);
    while (ok && hl_line_matches(file, "tile SQUARE image SQUARE"))
        ok = ARRAY_PUSH(file->context, &tiling->tiles, read_pair(file)) && hl_next_line(file);
    while (ok && hl_line_matches(file, "block SQUARE result SQUARE"))
        ok = ARRAY_PUSH(file->context, &tiling->blocks, read_pair(file)) && hl_next_line(file);
    return ok;
}

static bool read_substitution(hl_lines *file) {
    if (!hl_take_line(file, "digit D"))
        return false;
    file->proof->powers = (hl_powers)hl_number_word(file, 1, 0, SPAN_BEFORE_POWERS);
    return (file->proof->powers != SPAN_BEFORE_POWERS || hl_expect_latest(file)) &&
           hl_next_line(file) && read_tiling(file);
}

static bool read_growing_parts(hl_lines *file) {
    hl_certificate *const proof = file->proof;
    bool ok = hl_expect_latest(file) && read_tiling(file) && hl_expect_line(file, "at X Y");
    while (ok && hl_line_matches(file, "at X Y")) {
        const growing_part part = {proof->tilings.count - 1,
                                   {hl_coordinate_word(file, 1), hl_coordinate_word(file, 2)},
                                   file->source->line};
        ok = ARRAY_PUSH(file->context, &proof->growing_parts, part) && hl_next_line(file);
    }
    return ok;
}

static bool read_separation(hl_lines *file) {
    hl_certificate *const proof = file->proof;
    bool ok = hl_take_line(file, "after T") &&
              hl_big_word(file, 1, false, LONGEST_NUMBER, proof->after) && hl_next_line(file);
    while (ok && hl_line_matches(file, "part SQUARE period P shift X Y stride S")) {
        if (!ARRAY_RESERVE(file->context, &proof->parts, 1))
            return false;
        periodic_part *const part = &proof->parts.items[proof->parts.count++];
        *part = (periodic_part){.cells = hl_square_word(file, 1), .line = file->source->line};
        hl_track_init(&part->track);
        ok = hl_big_word(file, 3, false, LONGEST_NUMBER, part->track.motion.period) &&
             hl_big_word(file, 5, true, LONGEST_NUMBER, part->track.motion.shift[0]) &&
             hl_big_word(file, 6, true, LONGEST_NUMBER, part->track.motion.shift[1]) &&
             hl_big_word(file, 8, false, LONGEST_NUMBER, part->track.stride) && hl_next_line(file);
    }
    while (ok && hl_line_matches(file, "seed SQUARE"))
        ok = read_growing_parts(file);
    return ok;
}

/* Its places must come in reading order, so that none comes twice. */
static bool read_label(hl_lines *file) {
    hl_flat *const flat = &file->proof->flat;
    hl_labels *const labels = &flat->labels;
    bool ok = ARRAY_PUSH(file->context, &flat->tiles, hl_square_word(file, 1)) &&
              ARRAY_PUSH(file->context, &flat->label_lines, file->source->line) &&
              hl_next_line(file);
    for (uint32_t least = 0; ok && hl_line_matches(file, "put LABEL X Y");) {
        const hl_spot place = {(uint32_t)hl_number_word(file, 1, 1, INT32_MAX),
                               (uint32_t)hl_number_word(file, 2, 0, labels->factor - 1),
                               (uint32_t)hl_number_word(file, 3, 0, labels->factor - 1)};
        const uint32_t position = place.y * labels->factor + place.x;
        ok = hl_expect(file, position >= least && labels->places.count < INT32_MAX,
                       "the place is out of order") &&
             ARRAY_PUSH(file->context, &labels->places, place) && hl_next_line(file);
        least = position + 1;
    }
    return ok && ARRAY_PUSH(file->context, &labels->ends, (uint32_t)labels->places.count);
}

static bool read_block(hl_lines *file) {
    hl_flat *const flat = &file->proof->flat;
    hl_labels *const labels = &flat->labels;
    uint32_t block[4];
    uint32_t index = 0;
    for (size_t corner = 0; corner < 4; corner++)
        block[corner] = (uint32_t)hl_number_word(file, 1 + corner, 0, labels->ends.count);
    return hl_lists_add(file->context, &labels->blocks, block, 4, &index) &&
           hl_expect(file,
                     index == labels->results.count && (block[0] | block[1] | block[2] | block[3]),
                     "the block is empty or repeated") &&
           ARRAY_PUSH(file->context, &labels->results,
                      (uint32_t)hl_number_word(file, 6, 0, labels->ends.count)) &&
           ARRAY_PUSH(file->context, &flat->block_lines, file->source->line) && hl_next_line(file);
}

static bool read_flat(hl_lines *file) {
    hl_flat *const flat = &file->proof->flat;
    hl_sequence *const along = &file->proof->claim.along;
    if (!hl_expect_latest(file) || !hl_take_line(file, "digits FIRST REST"))
        return false;
    along->lead = (uint32_t)hl_number_word(file, 1, 1, LARGEST_FACTOR - 1);
    along->digit = (uint32_t)hl_number_word(file, 2, 0, LARGEST_FACTOR - 1);
    if (!hl_take_line(file, "factor B side S origin X Y"))
        return false;
    flat->labels.factor =
        (uint32_t)hl_number_word(file, 1, MAXIMUM(along->lead, along->digit) + 1, LARGEST_FACTOR);
    flat->side = (uint32_t)hl_number_word(file, 3, 2, LARGEST_TILE_SIDE);
    for (size_t axis = 0; axis < 2; axis++)
        flat->origin[axis] = hl_coordinate_word(file, 5 + axis);
    bool ok = ARRAY_RESERVE(file->context, &flat->labels.places, 1) &&
              ARRAY_PUSH(file->context, &flat->tiles, NULL) &&
              ARRAY_PUSH(file->context, &flat->label_lines, 0) &&
              ARRAY_PUSH(file->context, &flat->block_lines, 0) && hl_next_line(file);
    while (ok && hl_line_matches(file, "label SQUARE"))
        ok = read_label(file);
    while (ok && hl_line_matches(file, "block NW NE SW SE result LABEL"))
        ok = read_block(file);
    return ok;
}

bool hl_read_method(hl_lines *file) {
    const hl_method method = file->proof->method;
    if (method == METHOD_SUBSTITUTION)
        return read_substitution(file);
    if (method == METHOD_SEPARATION)
        return read_separation(file);
    return method == METHOD_FLAT ? read_flat(file) : hl_next_line(file);
}
