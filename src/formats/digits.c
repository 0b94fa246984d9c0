/* Numbers in Eric Angelini's font of 3x5 cells. */
#include "formats/description.h"

enum { DIGIT_HEIGHT = 5 };

static const char *const font[10][DIGIT_HEIGHT] = {
    {"###", "#.#", "#.#", "#.#", "###"}, {"#", "#", "#", "#", "#"},
    {"###", "..#", "###", "#..", "###"}, {"###", "..#", "###", "..#", "###"},
    {"#.#", "#.#", "###", "..#", "..#"}, {"###", "#..", "###", "..#", "###"},
    {"###", "#..", "###", "#.#", "###"}, {"###", "..#", "..#", "..#", "..#"},
    {"###", "#.#", "###", "#.#", "###"}, {"###", "#.#", "###", "..#", "###"}};

bool hl_read_digits(hl_reader *reader) {
    const char *text = strchr(hl_description(reader), ':') + 1;
    if (!*text || text[strspn(text, "0123456789")])
        return hl_reader_fail(reader, "expected digits alone, as in digits:90");
    if (!hl_reader_begin_cells(reader))
        return false;
    for (int64_t left = 0; *text; text++) {
        const char *const *const rows = font[*text - '0'];
        for (int64_t y = 0; y < DIGIT_HEIGHT; y++)
            for (int64_t x = 0; rows[y][x]; x++)
                if (!hl_canvas_stamp(&reader->canvas, left + x, y, rows[y][x] == '#', 1))
                    return false;
        left += (int64_t)strlen(rows[0]) + 1;
    }
    return hl_reader_centre(reader);
}
