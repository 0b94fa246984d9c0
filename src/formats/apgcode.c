/* apgcodes: a prefix, '_', and strips of five rows, one character per column. */
#include "formats/description.h"

#include <inttypes.h>
#include <stdlib.h>

enum { STRIP_HEIGHT = 5 };

static const char base36[] = "0123456789abcdefghijklmnopqrstuvwxyz";

bool hl_is_apgcode(const char *text) {
    const char *rest = text;
    return (text[0] == 'x' && text[1] && strchr("spq", text[1]) && hl_is_digit(text[2])) ||
           (hl_take_word(&rest, "yl") && hl_is_digit(*rest)) || hl_take_word(&rest, "zz_") ||
           hl_take_word(&rest, "ov_");
}

static int32_t value_of(char symbol) {
    const char *const place = symbol ? strchr(base36, symbol) : NULL;
    return place ? (int32_t)(place - base36) : -1;
}

static bool draw_strips(hl_reader *reader, const char *text, uint64_t *population) {
    for (int64_t x = 0, top = 0; *text; text++) {
        const int32_t column = value_of(*text);
        if (column < 0 || (*text == 'y' && value_of(text[1]) < 0))
            return hl_reader_fail_at(reader, *text, "in an apgcode");
        if (*text == 'z') {
            x = 0;
            top += STRIP_HEIGHT;
        } else if (*text == 'y') {
            x += 4 + value_of(*++text);
        } else if (*text == 'w' || *text == 'x') {
            x += *text == 'w' ? 2 : 3;
        } else {
            for (int32_t row = 0; row < STRIP_HEIGHT; row++)
                if (!hl_canvas_stamp(&reader->canvas, x, top + row, column >> row & 1, 1))
                    return false;
            *population += (uint32_t)__builtin_popcount((uint32_t)column);
            x++;
        }
    }
    return true;
}

bool hl_read_apgcode(hl_reader *reader) {
    const char *const code = hl_description(reader);
    if (*code != 'x')
        return hl_reader_fail(reader, "an apgcode of this kind holds no cells");
    const char *const separator = code + 2 + strspn(code + 2, "0123456789");
    if (*separator != '_' || !separator[1])
        return hl_reader_fail(reader, "expected an apgcode such as xq4_153");
    uint64_t population = 0;
    if (!hl_reader_begin_cells(reader) || !draw_strips(reader, separator + 1, &population))
        return false;
    if (code[1] == 's' && strtoull(code + 2, NULL, 10) != population)
        return hl_reader_fail(reader, "the apgcode holds %" PRIu64 " cells, not as many as it says",
                              population);
    return hl_reader_centre(reader);
}
