#include "base/text.h"

#include <string.h>
#include <unistr.h>

bool hl_starts_with(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (hl_to_lower(*text) != hl_to_lower(*start))
            return false;
    return true;
}

bool hl_same_words(const char *first, const char *second) {
    return hl_starts_with(first, second) && first[strlen(second)] == '\0';
}

bool hl_take_word(const char **text, const char *word) {
    if (!hl_starts_with(*text, word))
        return false;
    *text += strlen(word);
    *text += strspn(*text, " \t");
    return true;
}

const char *hl_next_line_of(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

uint64_t hl_count_lines(const char *text, const char *end) {
    uint64_t count = 0;
    for (; text < end; text++)
        count += *text == '\n';
    return count;
}

size_t hl_character_size(const char *text, size_t left) {
    const int size = u8_mblen((const uint8_t *)text, left);
    return size > 0 ? (size_t)size : 0;
}

size_t hl_disarm(char *text, size_t size) {
    const uint8_t *const bytes = (const uint8_t *)text;
    size_t kept = 0;
    for (size_t index = 0, length = 0; index < size; index += length) {
        length = hl_character_size(text + index, size - index);
        length += !length;
        const uint8_t code = bytes[index + (length == 2 && bytes[index] == 0xc2)];
        if (code < ' ' || (code >= 0x7f && code < 0xa0)) {
            text[kept++] = '?';
        } else {
            memmove(text + kept, text + index, length);
            kept += length;
        }
    }
    return kept;
}

void hl_disarm_string(char *text) {
    text[hl_disarm(text, strlen(text))] = '\0';
}
