#include "base/wrapping.h"

#include "base/text.h"

#include <string.h>

size_t hl_wrapping_length(const char *text) {
    const char *rest = text;
    if (hl_take_word(&rest, "[code") || hl_take_word(&rest, "[/code")) {
        rest += *rest == '=' ? strcspn(rest, "]\n") : 0;
        return *rest == ']' ? (size_t)(rest + 1 - text) : 0;
    }
    if (hl_take_word(&rest, "Code: Select all"))
        return (size_t)(rest - text);
    if (*text != '`' && strncmp(text, "~~~", 3) != 0)
        return 0;
    /* A fence may name a language. */
    rest += strspn(rest, "`~");
    const char *end = rest + strspn(rest, " ");
    while (hl_is_letter_or_digit(*end))
        end++;
    end += strspn(end, " \t");
    return (size_t)((*end == '\n' || *end == '\0' ? end : rest) - text);
}

size_t hl_wrapped_length(const char *text) {
    const char *end = text;
    while (*end && !hl_starts_with(end, "[/code]") && !hl_starts_with(end, "```") &&
           !hl_starts_with(end, "\n~~~"))
        end++;
    return (size_t)(end - text);
}
