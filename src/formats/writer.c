#include "formats/writer.h"

#include "engine/geometry/measure.h"

enum {
    /* Golly neither reads nor writes cells farther from the origin. */
    FLAT_REACH = 1000000000,
    /* More would be gigabytes of text. */
    LARGEST_BULK = 1000000000,
    /* Golly cuts lines of 10,000 bytes, and takes the tail of a comment for cells. */
    LONGEST_COMMENT = 8000
};

/* Each is the start of a run. Those on a leaf's edge are left out, so long runs count little. */
static uint32_t count_changes(const uint32_t *leaf, uint32_t planes, uint32_t unused) {
    (void)unused;
    uint32_t count = 0;
    for (uint32_t row = 0; row < LEAF_SIDE; row++) {
        uint32_t changes = 0;
        for (uint32_t word = row; word < planes * LEAF_SIDE; word += LEAF_SIDE)
            changes |= leaf[word] ^ leaf[word] << 1;
        count += (uint32_t)__builtin_popcount(changes >> 1);
    }
    return count;
}

static bool is_within_reach(const hl_box *box) {
    return mpz_cmp_si(box->left, -FLAT_REACH) >= 0 && mpz_cmp_si(box->top, -FLAT_REACH) >= 0 &&
           mpz_cmp_si(box->right, FLAT_REACH) <= 0 && mpz_cmp_si(box->bottom, FLAT_REACH) <= 0;
}

static bool measure_extent(hl_store *store, const hl_outline *outline, hl_size_measure measure,
                           hl_extent *extent, const char **excess) {
    static const char *const excesses[] = {"more than 10^9 runs of cells", "more than 10^9 cells",
                                           "an area of more than 10^9 cells"};
    hl_box box;
    mpz_t amount;
    hl_box_init(&box);
    mpz_init(amount);
    const bool ok =
        hl_measure_bounds(store, outline, &box) &&
        hl_measure_sum(store, outline, measure == SIZE_BY_RUNS ? count_changes : hl_count_cells, 0,
                       amount);
    if (ok && is_within_reach(&box)) {
        extent->x = hl_number_get(box.left);
        extent->y = hl_number_get(box.top);
        extent->width = hl_number_get(box.right) - extent->x + 1;
        extent->height = hl_number_get(box.bottom) - extent->y + 1;
        if (measure == SIZE_BY_AREA)
            hl_number_set(amount, extent->width * extent->height);
        *excess = mpz_cmp_ui(amount, LARGEST_BULK) > 0 ? excesses[measure] : NULL;
    } else {
        *excess = "cells more than 10^9 from the origin";
    }
    mpz_clear(amount);
    hl_box_clear(&box);
    return ok;
}

bool hl_listing_extent(hl_snapshot *snapshot, const char *format_name, hl_size_measure measure,
                       hl_extent *extent) {
    hl_store *const store = &snapshot->engine->store;
    *extent = (hl_extent){0};
    if (measure != SIZE_BY_RUNS && snapshot->engine->rule.states > 2)
        return hl_fail(store->context, HASHLIFE_ERROR_RANGE,
                       "%s holds only two states; save the pattern as .rle or .mc instead",
                       format_name);
    if (snapshot->tree.root == EMPTY)
        return true;
    hl_outline outline;
    const char *excess = NULL;
    const bool ok = hl_outline_tree(store, snapshot->tree, &outline) &&
                    measure_extent(store, &outline, measure, extent, &excess);
    hl_outline_free(store->context, &outline);
    return ok &&
           (!excess || hl_fail(store->context, HASHLIFE_ERROR_RANGE,
                               "the pattern is too large for %s: it has %s; save it as .mc instead",
                               format_name, excess));
}

void hl_write_position(hl_sink *sink, const hl_extent *extent) {
    hl_sink_number(sink, extent->x);
    hl_sink_text(sink, ",");
    hl_sink_number(sink, extent->y);
}

void hl_write_generation(hl_sink *sink, const hl_snapshot *snapshot) {
    char *const text = hl_number_text(sink->context, snapshot->generation);
    if (text)
        hl_sink_text(sink, text);
    hl_free(sink->context, text);
}

void hl_write_comments(hl_sink *sink, const hl_snapshot *snapshot, hl_comment_style style) {
    const bool is_terminal = isatty(fileno(sink->stream));
    for (const char *line = hl_text_string(&snapshot->comments); *line;) {
        const char *text = line + 2 + (line[2] == ' ');
        const char *const end = text + strcspn(text, "\n");
        do {
            size_t size = MINIMUM((size_t)(end - text), (size_t)LONGEST_COMMENT);
            /* Do not cut a UTF-8 character, which has at most three bytes after its first. */
            while (size > LONGEST_COMMENT - 3 && ((uint8_t)text[size] & 0xc0) == 0x80)
                size--;
            hl_sink_text(sink, line[1] == 'N'   ? style.name
                               : line[1] == 'O' ? style.origin
                                                : style.other);
            hl_sink_text(sink, size ? " " : "");
            char shown[LONGEST_COMMENT];
            memcpy(shown, text, size);
            hl_sink_write(sink, shown, is_terminal ? hl_disarm(shown, size) : size);
            hl_sink_text(sink, "\n");
            text += size;
        } while (text < end);
        line = end + 1;
    }
}
