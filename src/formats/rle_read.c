/* The cells of an RLE file. */
#include "engine/grid/cover.h"
#include "engine/store/collect.h"
#include "formats/rle.h"

typedef struct rle_reader {
    hl_reader *reader;
    bool has_count, count_is_long, count_is_closed;
    int64_t count;
    mpz_t long_count;
    /* In a file of two states, B and O may be b and o in capitals, or else states that it lacks. */
    bool two_states, saw_capital_b, saw_o, saw_state_letter;
} rle_reader;

static void lengthen_count(rle_reader *rle) {
    if (!rle->count_is_long)
        hl_number_set(rle->long_count, rle->has_count ? rle->count : 1);
    rle->count_is_long = true;
}

static bool add_digit(rle_reader *rle, uint32_t digit) {
    if (rle->count_is_closed)
        return hl_reader_fail(rle->reader, "a blank splits a count");
    rle->has_count = true;
    if (!rle->count_is_long && rle->count < CANVAS_STRIDE / 10) {
        rle->count = rle->count * 10 + digit;
        return true;
    }
    lengthen_count(rle);
    mpz_mul_ui(rle->long_count, rle->long_count, 10);
    mpz_add_ui(rle->long_count, rle->long_count, digit);
    return hl_number_check_size(rle->reader->context, rle->long_count);
}

/* Returns false if the character is no cell. */
static bool read_state(rle_reader *rle, int character, uint32_t *state) {
    hl_source *const source = rle->reader->source;
    *state = 1;
    if (character == 'o' || (character == 'O' && rle->two_states)) {
        rle->saw_o = true;
    } else if (character == 'b') {
        *state = 0;
    } else if (character == 'B' && rle->two_states) {
        rle->saw_capital_b = true;
        *state = 0;
    } else if (character == '.' || (character >= 'A' && character <= 'X')) {
        rle->saw_state_letter = true;
        *state = character == '.' ? 0 : (uint32_t)(character - 'A' + 1);
    } else if (character >= 'p' && character <= 'y') {
        if (hl_source_peek(source) >= 'A' && hl_source_peek(source) <= 'X')
            *state = (uint32_t)((character - 'o') * LETTER_STATES + hl_source_take(source) - '@');
    } else {
        return character == '*' || character == 'z';
    }
    return true;
}

static bool refuse_capital_b(hl_reader *reader) {
    uint32_t state = 2;
    return hl_reader_map_state(reader, &state);
}

static bool read_item(rle_reader *rle, int character) {
    hl_reader *const reader = rle->reader;
    hl_canvas *const canvas = &reader->canvas;
    uint32_t state = 0;
    if (character != '$' && !read_state(rle, character, &state))
        return hl_reader_fail_at(reader, character, "among the cells of an RLE pattern");
    if (rle->has_count && rle->count == 0)
        return hl_reader_fail(reader, "a count is 0");
    if (state > 1 && !hl_reader_map_state(reader, &state))
        return false;
    if (rle->saw_capital_b && rle->saw_state_letter)
        return refuse_capital_b(reader);
    bool ok = false;
    if (character == '$') {
        lengthen_count(rle);
        ok = hl_canvas_next_row(canvas, rle->long_count);
    } else if (rle->count_is_long) {
        ok = hl_canvas_long_run(canvas, rle->long_count, state);
    } else {
        ok = hl_canvas_run(canvas, rle->has_count ? rle->count : 1, state);
    }
    rle->has_count = rle->count_is_long = rle->count_is_closed = false;
    rle->count = 0;
    return ok;
}

/* Takes white space or a comment. A count may go on after a line break, but not after a blank. */
static bool skip_filler(rle_reader *rle, bool *found) {
    hl_reader *const reader = rle->reader;
    hl_source *const source = reader->source;
    const bool indented = source->after_newline;
    const char *const before = hl_source_lookahead(source);
    const bool blanks = hl_source_skip_blanks(source) > 0;
    const int next = hl_source_peek(source);
    *found = blanks || source->cursor != before || next == '\n' || next == '#';
    if (next == '#')
        return hl_reader_line(reader) && hl_read_rle_comment(reader, reader->line.items);
    if (next == '\n')
        hl_source_take(source);
    else if (blanks && !indented)
        rle->count_is_closed = rle->has_count;
    return true;
}

/* Most of a large file is b and o with counts of one digit, which go to the canvas a word at a
 * time.
 */
static bool read_short_runs(rle_reader *rle) {
    hl_source *const source = rle->reader->source;
    hl_canvas *const canvas = &rle->reader->canvas;
    for (uint32_t width = 1; width && !rle->has_count && !source->after_newline;) {
        uint32_t cells = 0;
        char *next = source->cursor;
        for (width = 0; width <= LEAF_SIDE - 9;) {
            const bool has_digit = (uint8_t)(*next - '1') < 9;
            const uint32_t count = 1 + has_digit * (uint32_t)(*next - '1');
            const bool is_alive = next[has_digit] == 'o';
            if (next[has_digit] != 'b' + ('o' - 'b') * is_alive)
                break;
            cells |= is_alive * hl_leaf_columns(width, count);
            width += count;
            next += 1 + has_digit;
        }
        source->cursor = next;
        rle->saw_o |= cells != 0;
        if (!hl_canvas_stamp(canvas, canvas->x, canvas->y, cells, 1) ||
            !hl_canvas_run(canvas, width, 0))
            return false;
    }
    return true;
}

static bool read_cells(rle_reader *rle) {
    hl_reader *const reader = rle->reader;
    int character = 0;
    while ((character = hl_source_peek(reader->source)) != EOF && character != '!') {
        if (reader->is_wrapped && strchr("[`~", character))
            break;
        bool filler = false;
        if ((character <= '#' || character > '~') && !skip_filler(rle, &filler))
            return false;
        if (filler)
            continue;
        hl_source_take(reader->source);
        if (!(hl_is_digit(character) ? add_digit(rle, (uint32_t)(character - '0'))
                                     : read_item(rle, character) && read_short_runs(rle)))
            return false;
    }
    if (character == '!') {
        hl_source_take(reader->source);
    } else {
        if (rle->has_count)
            return hl_reader_fail(reader, "the file is cut off: it ends in a count");
        hl_reader_warn(reader, "the pattern does not end in '!', so it may be cut off");
    }
    return !rle->saw_capital_b || rle->saw_o || refuse_capital_b(reader);
}

bool hl_read_rle_trailer(hl_reader *reader) {
    for (const char *line = NULL; (line = hl_reader_content(reader)) != NULL;) {
        if (hl_is_rle_header(line))
            hl_reader_leave_out(reader, "a second pattern",
                                "another pattern starts here; only the first is read");
        if (!(*line == '#' ? hl_reader_hash_comment(reader, line)
                           : hl_reader_comment(reader, 'C', line)))
            return false;
    }
    return true;
}

/* Golly centres by the header's size, and falls back on the grid's corner. */
static void place_on_grid(hl_reader *reader, const hl_grid *grid) {
    bool fits = true;
    for (uint32_t axis = 0; axis < 2; axis++)
        fits &= reader->size[axis] > 0 &&
                (grid->size[axis] == 0 || reader->size[axis] <= grid->size[axis]);
    hl_number_set(reader->x, fits ? -(reader->size[0] / 2) : hl_grid_start(grid, 0));
    hl_number_set(reader->y, fits ? -(reader->size[1] / 2) : hl_grid_start(grid, 1));
}

/* As in Golly, the data has no more columns and rows than the grid. */
static bool drop_excess(hl_reader *reader, const hl_grid *grid) {
    hl_canvas *const canvas = &reader->canvas;
    hl_box kept;
    hl_box_init(&kept);
    hl_grid_box(grid, canvas->tree.level, &kept);
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (!grid->size[axis])
            continue;
        mpz_set(BOX_LOW(&kept, axis), axis ? reader->y : reader->x);
        mpz_add_ui(BOX_HIGH(&kept, axis), BOX_LOW(&kept, axis), (uint32_t)grid->size[axis] - 1);
    }
    const hl_square before = canvas->tree.root;
    const bool ok = hl_tree_crop(canvas->store, &canvas->tree, &kept);
    hl_box_clear(&kept);
    if (canvas->tree.root != before)
        hl_reader_leave_out(reader, "the cells beyond the grid",
                            "the pattern is larger than its grid; the cells beyond are dropped");
    return ok;
}

static bool finds_wall(const char *text) {
    for (text += strcspn(text, "F#!"); *text == '#'; text += strcspn(text, "F#!"))
        text = hl_next_line_of(text);
    return *text == 'F';
}

bool hl_read_rle(hl_reader *reader) {
    reader->finds_wall = finds_wall;
    reader->line.count = 0;
    /* Here a "#P" line moves nothing. */
    if (!reader->has_position) {
        mpz_set_ui(reader->x, 0);
        mpz_set_ui(reader->y, 0);
    }
    if (!hl_read_rle_header(reader) || !hl_reader_begin_cells(reader))
        return false;
    const hl_rule *const rule = &reader->snapshot->engine->rule;
    const bool is_bounded = rule->grid.surface != SURFACE_UNBOUNDED;
    if (is_bounded && !reader->has_position)
        place_on_grid(reader, &rule->grid);
    rle_reader rle = {.reader = reader, .two_states = rule->states == 2 && !reader->annotated};
    mpz_init(rle.long_count);
    const bool ok = hl_canvas_start_at(&reader->canvas, reader->x, reader->y) && read_cells(&rle) &&
                    hl_read_rle_trailer(reader);
    mpz_clear(rle.long_count);
    return ok &&
           (!is_bounded || (hl_canvas_flush(&reader->canvas) &&
                            WITH_RECOVERY(reader->canvas.store, drop_excess(reader, &rule->grid))));
}
