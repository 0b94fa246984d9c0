#include "game/notation.h"

#include <stdlib.h>
#include <string.h>

static const char separators[] = ", \t\r\n";

bool hl_read_squares(hl_context *context, uint32_t board, const char *text, hl_squares_set *set) {
    *set = (hl_squares_set){0};
    for (size_t length = 0; *(text += strspn(text, separators)); text += length) {
        length = strcspn(text, separators);
        const int shown = (int)MINIMUM(length, (size_t)20);
        if (!hl_is_letter(*text) || length < 2 || strspn(text + 1, "0123456789") != length - 1)
            return hl_fail(context, HASHLIFE_ERROR_INPUT, "'%.*s' is not a square, such as b2",
                           shown, text);
        const uint32_t file = (uint32_t)(hl_to_lower(*text) - 'a');
        const unsigned long rank = strtoul(text + 1, NULL, 10) - 1;
        if (file >= board || rank >= board)
            return hl_fail(context, HASHLIFE_ERROR_INPUT,
                           "%.*s is off the board, which ends at %c%u", shown, text,
                           (char)('a' + board - 1), board);
        if (hl_has_square(set, file, (uint32_t)rank))
            return hl_fail(context, HASHLIFE_ERROR_INPUT, "%.*s is named twice", shown, text);
        set->ranks[rank] |= 1U << file;
    }
    return true;
}

void hl_spell_squares(const hl_squares_set *set, char text[SQUARES_TEXT_SIZE]) {
    char *end = text;
    *end = '\0';
    for (uint32_t file = 0; file < LARGEST_BOARD; file++)
        for (uint32_t rank = 0; rank < LARGEST_BOARD; rank++)
            if (hl_has_square(set, file, rank))
                end += snprintf(end, (size_t)(text + SQUARES_TEXT_SIZE - end), "%s%c%u",
                                end > text ? "," : "", (char)('a' + file), rank + 1);
}
